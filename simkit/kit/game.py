"""The declaration of a game that is made with the kit."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar

from simkit.engine import game as engine
from simkit.engine.chance import Chance
from simkit.engine.dealer import Dealer
from simkit.engine.features import Appraiser
from simkit.engine.game import CardFacts
from simkit.engine.log import Log
from simkit.engine.move import Move
from simkit.engine.narration import Narrator
from simkit.engine.party import Party
from simkit.engine.picture import Picture
from simkit.engine.rule_set import CARDS, PRICE_COLUMNS, Model, RuleSet
from simkit.errors import GameMistake
from simkit.kit.appraiser import TableAppraiser
from simkit.kit.card import Card
from simkit.kit.components import Setup, empty_components
from simkit.kit.copying import OWN_ATTRIBUTES
from simkit.kit.effects.effect_row import EffectRow, take_up_words
from simkit.kit.encoder import TableEncoder
from simkit.kit.feature_names import FeatureNames
from simkit.kit.narration import TableNarrator
from simkit.kit.parts import Part
from simkit.kit.picture import draw_picture
from simkit.kit.table import Table
from simkit.kit.table_class import (
    OBSERVATION_KEYS,
    OPTIONAL,
    TableClass,
    location_in_class,
    read_table_class,
)

RESERVED = {*dir(Table), *OWN_ATTRIBUTES, *OBSERVATION_KEYS} - {*OPTIONAL}


class Game(engine.Game):
    """A game that is made with the kit. Subclass it, and set `name`, `table` and `card_sheet`.

    It is a `simkit.Game`, so it can also set `title`, `about`, `players`, `values`, `goal`,
    `levers`, `price_columns` and `max_steps`. All its methods are derived from the table.

    Attributes:
        table: The subclass of `Table` that has the rules.
        card_sheet: The kinds of card, as a list of `Card`, or as `simkit.read_sheet` reads them
            from a file. A game without cards leaves it out.
    """

    table: ClassVar[type[Table]]
    card_sheet: ClassVar[Sequence[Card]] = ()
    _declared: ClassVar[TableClass]
    _feature_names: ClassVar[FeatureNames]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # A class that is being unpickled is still empty, and gets all of this along with the rest.
        if not any(not name.startswith("_") for name in vars(cls)):
            return
        table = getattr(cls, "table", None)
        if not (isinstance(table, type) and issubclass(table, Table)):
            raise GameMistake(f"{cls.__name__} needs a line `table = ...` that names its kit.Table")
        for name, member in vars(cls).items():
            if mistake := _mistake_in_member(name, member):
                raise GameMistake(mistake, location_in_class(cls, name))
        card_class = type(cls.card_sheet[0]) if cls.card_sheet else Card
        if cls.card_sheet:
            cls.sheets = {**cls.sheets, CARDS: card_class}
            cls.rows = {**cls.rows, CARDS: list(cls.card_sheet)}
        take_up_words(cls)
        if "title" not in vars(cls) and "name" in vars(cls):
            cls.title = cls.name.replace("_", " ").capitalize()
        cls._declared = read_table_class(table, RESERVED)
        cls._feature_names = FeatureNames(cls._declared, card_class, cls.card_sheet)
        cls.features = cls._feature_names.features

    def __init__(self, rule_set: RuleSet, party: Party) -> None:
        super().__init__(rule_set, party)
        self._cards: list[Any] = list(rule_set.sheets.get(CARDS, ()))
        self._setup = Setup(self._declared, rule_set.values, self._cards, *party)

    def deal(self, chance: Chance, log: Log) -> Table:
        """For the engine: set up a new table with the luck of `chance`, recording to `log`."""
        table = self.table(empty_components(self._setup, chance, log))
        table.start()
        return table

    def deal_stacked(self, chance: Chance, log: Log, dealer: Dealer) -> Table:
        """For the engine: as `deal` with `chance` and `log`, but `dealer` picks what is dealt."""
        components = empty_components(self._setup, chance, log)
        components.play.dealer = dealer
        table = self.table(components)
        table.start()
        return table

    def describe(self, action: int) -> Move:
        """For the engine: return the name and the arguments of the move that `action` makes."""
        return self._setup.codes.describe(action)

    def appraiser(self) -> Appraiser:
        """For the engine: return what computes the game's features."""
        return TableAppraiser(self._feature_names, self._setup)

    def make_encoder(self) -> TableEncoder:
        """For the engine: return what shows the zones and the rest to a learned bot."""
        return TableEncoder(self, self._setup, self._feature_names.for_nets())

    def cards(self) -> list[CardFacts]:
        """For the engine: return the cards, as one group of peers, each with its price."""
        return [_facts_of(card) for card in self._cards]

    def picture(self, seen: dict[str, Any]) -> Picture:
        """For the engine: return a drawing of the position `seen`."""
        return draw_picture(seen, self._declared)

    def narrator(self, you: int | None) -> Narrator:
        """For the engine: return what puts the game into words for the person in seat `you`."""
        return TableNarrator(self, you)


def count_discards_as_uses(game: Game) -> None:
    """Let a ban forbid discarding a card in `game`, and a forced choice be a discard."""
    moves = [replace(move, discarded=()) for move in game._declared.moves]
    declared, old = replace(game._declared, moves=moves), game._setup
    game._setup = Setup(declared, old.rules, game._cards, old.players, old.level)


def _mistake_in_member(name: str, member: Any) -> str | None:
    if isinstance(member, Part):
        return f"'{name}' is a part of the table. Move this line into the kit.Table"
    if name == "cards" and not callable(member):
        return "a game gives its cards as `card_sheet`, not as `cards`"
    if name == "players" and not isinstance(member, Sequence):
        return "give the player counts as a list, such as `players = [3]`"
    if name == "values" and not (isinstance(member, type) and issubclass(member, Model)):
        return "`values` must name a subclass of simkit.Model, without brackets"
    return _mistake_in_sheet(member) if name == "card_sheet" else None


def _mistake_in_sheet(cards: Any) -> str | None:
    if isinstance(cards, str) or not isinstance(cards, Sequence):
        return 'card_sheet must be a list of cards, or simkit.read_sheet("cards.csv", YourCard)'
    classes = {type(card) for card in cards}
    if len(classes) > 1 or not all(issubclass(each, Card) for each in classes):
        return (
            "the cards of card_sheet must all be of one subclass of kit.Card. To tell kinds of "
            "card apart, give it a column such as `kind: str`"
        )
    for name, times in Counter(card.name for card in cards).items():
        if times > 1:
            return f"card_sheet has '{name}' twice. List it once, with a `count`"
    return None


def _facts_of(card: Card) -> CardFacts:
    facts = CardFacts(card.name, card.count, peers=CARDS, price=_price_of(card))
    if not isinstance(card, EffectRow):
        return facts
    if card.does.unmodelled:
        return facts._replace(peers=None, note="Its effect is not modelled.")
    return facts._replace(traits=card.does.traits)


def _price_of(card: Card) -> float:
    for column in PRICE_COLUMNS:
        if isinstance(price := getattr(card, column, None), int | float):
            return price
    return 0.0
