"""The declaration of a game that is made with the kit."""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from typing import Any, ClassVar

from pydantic import Field, create_model

from simkit.engine import game as engine
from simkit.engine.chance import Chance, deal_chance
from simkit.engine.dealer import Dealer
from simkit.engine.features import Appraiser
from simkit.engine.game import CardFacts
from simkit.engine.log import Log
from simkit.engine.move import Move
from simkit.engine.narration import Narrator
from simkit.engine.party import Party
from simkit.engine.picture import Picture
from simkit.engine.rule_set import CARDS, PRICE_COLUMNS, SIDES, Model, Row, RuleSet
from simkit.engine.state import State
from simkit.errors import BadInput, GameMistake
from simkit.kit import selections, sides
from simkit.kit.appraiser import TableAppraiser
from simkit.kit.card import Card
from simkit.kit.components import Setup, empty_components
from simkit.kit.copying import OWN_ATTRIBUTES
from simkit.kit.decks import DeckBuilding, mistakes_in_sides
from simkit.kit.effects.effect_row import EffectRow, take_up_words
from simkit.kit.encoder import TableEncoder
from simkit.kit.feature_names import FeatureNames
from simkit.kit.name_lists import ANY, NameList
from simkit.kit.narration import TableNarrator
from simkit.kit.opening import Openings, SideDeck
from simkit.kit.parts import Part
from simkit.kit.picture import draw_picture
from simkit.kit.sides import Side
from simkit.kit.standard.binding import Binding
from simkit.kit.standard_table import StandardTable
from simkit.kit.table import Table
from simkit.kit.table_class import (
    OBSERVATION_KEYS,
    OPTIONAL,
    TableClass,
    location_in_class,
    read_table_class,
)

RESERVED = {*dir(Table), *OWN_ATTRIBUTES, *OBSERVATION_KEYS} - {*OPTIONAL}
OPENING_STREAM = 3  # after those of `empty_components`


class Game(engine.Game):
    """A game that is made with the kit. Subclass it, and set `name`, `table` and `card_sheet`.

    It is a `simkit.Game`, so it can also set `title`, `about`, `players`, `values`, `goal`,
    `levers`, `price_columns` and `max_steps`. All its methods are derived from the table.

    Attributes:
        table: The subclass of `Table` that has the rules.
        card_sheet: The kinds of card, as a list of `Card`, or as `simkit.read_sheet` reads them
            from a file. A game without cards leaves it out.
        side_sheet: The factions or characters, if any, as a list of `Side` or as
            `simkit.read_sheet` reads them. simkit gives each seat one, and the rule value `sides`
            fixes which play.
        mirror_matches: Whether several seats may have the same side. By default they may not.
        deck_building: A `DeckBuilding`, if players build their decks. Without a `side_sheet`, the
            sides are then called "Deck 1", "Deck 2" and so on.
        words: Any steps, counts and triggers of the game's own, for its cards' effects.
    """

    table: ClassVar[type[Table]]
    card_sheet: ClassVar[Sequence[Card]] = ()
    side_sheet: ClassVar[Sequence[Side]] = ()
    mirror_matches: ClassVar[bool] = False
    deck_building: ClassVar[DeckBuilding | None] = None
    has_sides: ClassVar[bool] = False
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
        side_rows = list(cls.side_sheet)
        if cls.deck_building and not side_rows:
            side_rows = [Side(name=f"Deck {number + 1}") for number in range(max(cls.players))]
        if side_rows:
            cls.has_sides = True
            cls.sheets = {**cls.sheets, SIDES: type(side_rows[0])}
            cls.rows = {**cls.rows, SIDES: side_rows}
            cls._add_rule_value(SIDES, sides.ABOUT_FIXING)
        if not issubclass(table, StandardTable):
            take_up_words(cls)
        if "title" not in vars(cls) and "name" in vars(cls):
            cls.title = cls.name.replace("_", " ").capitalize()
        cls._declared = read_table_class(table, RESERVED)
        if issubclass(table, StandardTable):
            cls._take_up_standard_words()
        for name in cls._declared.selections:
            cls._add_rule_value(name, selections.ABOUT_FIXING)
        cls._feature_names = FeatureNames(cls._declared, card_class, cls.card_sheet, side_rows)
        cls.features = cls._feature_names.features

    @classmethod
    def _take_up_standard_words(cls) -> None:
        binding = Binding(cls.table, cls._declared, cls.card_sheet, getattr(cls, "words", ()))
        cls._declared, cls.effects = binding.declared, binding.language.help()
        if binding.cards:
            cls.sheets = {**cls.sheets, CARDS: type(binding.cards[0])}
            cls.rows = {**cls.rows, CARDS: binding.cards}

    @classmethod
    def _add_rule_value(cls, name: str, about: str) -> None:
        """Add a rule value that lists names. An author may have declared it, to give a default."""
        own = cls.values.model_fields.get(name)
        if own and own.annotation is not str:
            raise GameMistake(
                f"simkit needs the rule value '{name}' for a list of names. Rename yours",
                location_in_class(cls.values, name),
            )
        field = Field(own.default if own else ANY, description=(own and own.description) or about)
        fields: dict[str, Any] = {name: (NameList, field)}
        cls.values = create_model(
            cls.values.__name__, __base__=cls.values, __module__=cls.__module__, **fields
        )

    @classmethod
    def mistakes_in(cls, rule_set: RuleSet) -> Iterator[tuple[str, Row, str, str]]:
        """For the engine: yield the wrong cells of `rule_set`, among them those about sides."""
        yield from super().mistakes_in(rule_set)
        if cls.has_sides and SIDES in rule_set.sheets:
            yield from mistakes_in_sides(rule_set, cls.deck_building)

    def __init__(self, rule_set: RuleSet, party: Party) -> None:
        super().__init__(rule_set, party)
        self._cards: list[Any] = list(rule_set.sheets.get(CARDS, ()))
        if self.has_sides:
            if SIDES not in rule_set.sheets:
                raise BadInput("the game had no sides when that run was played. Start a new one.")
            self._cards += sides.cards_of_sides(rule_set.sheets[SIDES], self._cards)
        self._setup = Setup(self._declared, rule_set.values, self._cards, *party)
        self._openings = Openings(
            rule_set,
            party.players,
            self._declared.selections,
            self.has_sides,
            self.mirror_matches,
            self.deck_building,
        )

    def deal(self, chance: Chance, log: Log) -> Table:
        """For the engine: set up a new table with the luck of `chance`, recording to `log`."""
        return self._new_table(chance, log, None)

    def deal_stacked(self, chance: Chance, log: Log, dealer: Dealer) -> Table:
        """For the engine: as `deal` with `chance` and `log`, but `dealer` picks what is dealt."""
        return self._new_table(chance, log, dealer)

    def numbered_deal(self, seed: int, deal: int, log: Log, dealer: Dealer | None = None) -> State:
        """For the engine: set up `deal` of a run with `seed`, whose number decides the sides.

        It records to `log`, and the hands are stacked if there is a `dealer`.
        """
        if not self._openings.rota:
            return super().numbered_deal(seed, deal, log, dealer)
        sides = self._openings.rota.sides(seed, deal)
        return self._new_table(deal_chance(seed, deal), log, dealer, sides)

    def _new_table(
        self, chance: Chance, log: Log, dealer: Dealer | None, sides: Sequence[str] = ()
    ) -> Table:
        components = empty_components(self._setup, chance, log)
        components.play.dealer = dealer
        if self._openings.rota or self._declared.selections:
            components.opening = self._openings.settle(sides, chance.fork(OPENING_STREAM))
            components.opening.record(self._setup.sheet, log)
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
        copies = self._openings.copies_in_play(self._cards)
        return [_facts_of(card, copies[card.name]) for card in self._cards]

    def picture(self, seen: dict[str, Any]) -> Picture:
        """For the engine: return a drawing of the position `seen`."""
        return draw_picture(seen, self._declared)

    def narrator(self, you: int | None) -> Narrator:
        """For the engine: return what puts the game into words for the person in seat `you`."""
        return TableNarrator(self, you, self._cards)


def openings_in_words(game: engine.Game) -> list[str]:
    """Return sentences on the decks and set-ups of `game`, if it has declared any."""
    return game._openings.in_words() if isinstance(game, Game) else []


def with_seats(game: engine.Game, seated: Sequence[SideDeck]) -> engine.Game:
    """Return a copy of the kit's `game` in which the sides and decks are always those `seated`."""
    assert isinstance(game, Game)
    fixed = copy(game)
    fixed._openings = game._openings.with_seats(seated)
    return fixed


def random_selections(game: engine.Game, chance: Chance) -> dict[str, list[str]]:
    """Pick the names of the cards for each selection that varies in `game`, with `chance`."""
    selectors = game._openings.selectors if isinstance(game, Game) else {}
    picks = {name: [card.name for card in each.pick(chance)] for name, each in selectors.items()}
    return {name: cards for name, cards in picks.items() if selectors[name].possible != set(cards)}


def playing_sides(game: engine.Game) -> list[str]:
    """Return the names of the sides that simkit hands out in `game`, if it does."""
    return game._openings.rota.playing if isinstance(game, Game) and game._openings.rota else []


def built_decks_in_words(state: State) -> list[str]:
    """Return a sentence on each deck that was built for the game in `state`."""
    return state._components.opening.built_decks_in_words() if isinstance(state, Table) else []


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
    if name == "deck_building" and not isinstance(member, DeckBuilding | None):
        return "give the limits as in `deck_building = kit.DeckBuilding(size=30, copies=2)`"
    if name == "side_sheet":
        return _mistake_in_sides(member)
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


def _mistake_in_sides(rows: Any) -> str | None:
    classes = {type(row) for row in rows} if isinstance(rows, Sequence) else {type(rows)}
    if len(classes) > 1 or not all(issubclass(each, Side) for each in classes):
        return (
            'side_sheet must be a list such as [kit.Side(name="Hill"), ...], all of one class, or '
            'simkit.read_sheet("sides.csv", YourSide)'
        )
    twice = [name for name, times in Counter(row.name for row in rows).items() if times > 1]
    return f"side_sheet has '{twice[0]}' twice" if twice else None


def _facts_of(card: Card, copies: int) -> CardFacts:
    facts = CardFacts(card.name, copies, peers=CARDS, price=_price_of(card))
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
