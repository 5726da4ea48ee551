"""The `Game` through which the rest of simkit plays Pilzfest."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, cast

from simkit.engine.chance import Chance
from simkit.engine.dealer import Dealer
from simkit.engine.game import CardFacts, Game
from simkit.engine.log import Log
from simkit.engine.move import Move
from simkit.engine.party import Party
from simkit.engine.picture import Picture
from simkit.engine.rule_set import AUTOMATA, CARDS, Lever, Row, RuleSet
from simkit.errors import BadInput
from simkit.games.pilzfest import actions
from simkit.games.pilzfest.appraiser import PilzfestAppraiser
from simkit.games.pilzfest.card_effects import make_effect, make_wording
from simkit.games.pilzfest.cost import BLACK, COLOURS, ONLY_BLACK, Cost
from simkit.games.pilzfest.encoder import PilzfestEncoder
from simkit.games.pilzfest.features import FEATURES
from simkit.games.pilzfest.field import MOST_SEATS
from simkit.games.pilzfest.narration import PilzfestNarrator
from simkit.games.pilzfest.notation import read_cost
from simkit.games.pilzfest.picture import draw_picture, field_lines
from simkit.games.pilzfest.places import CENTRE
from simkit.games.pilzfest.rules import AutomataCard, Card, Rules
from simkit.games.pilzfest.setup import set_up
from simkit.games.pilzfest.sheets import AutomataRow, CardRow, TileRow
from simkit.games.pilzfest.state import PilzfestState
from simkit.games.pilzfest.table import PILZFEST_EVENTS, Scratch
from simkit.games.pilzfest.values import Values
from simkit.kit.effects import WithWords
from simkit.names import counted, normalize_name

TILES = "tiles"
MOST_TILES = 500


class Pilzfest(WithWords, Game):
    """Pilzfest under one `rule_set`, made ready for one `party`.

    Raises:
        BadInput: If there are too many tiles, or too few cards or tiles to set up a game.
    """

    name = "pilzfest"
    title = "Pilzfest"
    about = "Spread spores over a field of triangles, and fruit mushrooms from them."
    max_steps = 1_000_000  # its own rules always end it sooner
    values = Values
    sheets: ClassVar[Mapping[str, type[Row]]] = {
        CARDS: CardRow,
        TILES: TileRow,
        AUTOMATA: AutomataRow,
    }
    levers: ClassVar[Mapping[str, Sequence[Lever]]] = {
        CARDS: (
            Lever("points", 0, 1000, worth=0.6),
            Lever("cost", 1, 8, worth=-1.2),
            Lever("effect", 1, 8, worth=0.4),
            Lever("spores", 0, 8, worth=0.3),
            Lever("count", 1, 1000, worth=0.1),
        ),
        AUTOMATA: (
            Lever("actions", 0, 4),
            Lever("discount", 0, 3),
            Lever("spores", 0, 6),
            Lever("steps", 0, 4),
            Lever("explore", 0, 2),
        ),
    }
    features = FEATURES
    events = PILZFEST_EVENTS
    main_actions = actions.NAMES[: actions.DISCOVER + 1]
    stand_in_sheets: ClassVar[Mapping[str, str]] = {
        CARDS: "the deck of cards",
        TILES: "the mix of tiles",
        AUTOMATA: "the automata's cards",
    }
    stand_in_automata = "the automata's behaviour beyond its order of priority"

    def __init__(self, rule_set: RuleSet, party: Party) -> None:
        super().__init__(rule_set, party)
        self._card_rows = rule_set.rows(CARDS, CardRow)
        values = rule_set.values_as(Values)
        cards = [_make_card(index, row, values) for index, row in enumerate(self._card_rows)]
        tiles: list[tuple[str, bool]] = [
            (row.colour, number < row.insects)
            for row in rule_set.rows(TILES, TileRow)
            for number in range(row.count)
        ]
        if len(tiles) > MOST_TILES:
            raise BadInput(f"there are {len(tiles):,} tiles; the limit is {MOST_TILES}.")
        automata = [
            AutomataCard(row.explore, row.actions, row.discount, row.spores, row.steps, row.target)
            for row in sorted(rule_set.rows(AUTOMATA, AutomataRow), key=lambda row: row.card)
            if row.level == party.level
        ]
        wording = make_wording(cast(type[CardRow], self.sheets[CARDS]).language)
        self.rules = Rules(values, party, cards, tiles, automata, wording)
        _check_components(self.rules, sum(colour != "black" for colour, _ in tiles))
        self._scratch = Scratch(self.rules)

    @classmethod
    def parties(cls, rule_set: RuleSet) -> list[Party]:
        """Return 2 to 4 players, then 1 to 3 players with each automata level of `rule_set`."""
        levels = dict.fromkeys(row.level for row in rule_set.rows(AUTOMATA, AutomataRow))
        parties = [Party(players) for players in range(2, MOST_SEATS + 1)]
        for level in levels:
            parties += [Party(players, level) for players in range(1, MOST_SEATS)]
        return parties

    def deal(self, chance: Chance, log: Log) -> PilzfestState:
        """Return a game set up by `chance` and recorded in `log`, with no mother placed yet."""
        return PilzfestState(set_up(self.rules, self._scratch, chance, log))

    def deal_stacked(self, chance: Chance, log: Log, dealer: Dealer) -> PilzfestState:
        """Return a game as `deal` does with `chance` and `log`, whose hands `dealer` has picked."""
        return PilzfestState(set_up(self.rules, self._scratch, chance, log, dealer))

    def describe(self, action: int) -> Move:
        """Return the code `action` in words."""
        return actions.describe(action, self.rules)

    def draw(self, seen: dict[str, Any], whole: bool) -> list[str]:
        """Return the field of the observation `seen` as text, if the `whole` table is wanted."""
        return field_lines(seen["tiles"]) if whole else []

    def picture(self, seen: dict[str, Any]) -> Picture:
        """Return the observation `seen` as a picture of the field."""
        return draw_picture(seen, self.rules.sporulations)

    def narrator(self, you: int | None) -> PilzfestNarrator:
        """Return a new narrator, which puts a game into words for the person in seat `you`."""
        return PilzfestNarrator(self, you)

    def appraiser(self) -> PilzfestAppraiser:
        """Return a new appraiser, which computes the features of Pilzfest."""
        return PilzfestAppraiser(self.rules)

    def make_encoder(self) -> PilzfestEncoder:
        """Return a new encoder, through which a learned bot sees the game."""
        return PilzfestEncoder(self.rules)

    def cards(self) -> list[CardFacts]:
        """Return what the analysis needs to know of each card, in the order of the card sheet."""
        return [_card_facts(row, self._card_rows[0].set) for row in self._card_rows]


def _card_facts(row: CardRow, base_set: str) -> CardFacts:
    if row.unmodelled:
        return CardFacts(row.name, row.count, note="Its effect is not modelled.")
    symbols = read_cost(row.cost)
    coloured = [symbol for symbol in symbols if symbol != ONLY_BLACK]
    traits = {
        "cost": {counted(len(symbols), "spore"): 1.0},
        **row.does.traits,
        # Each colour counts by its excess over an even split, so that this trait says nothing
        # about the size of the cost, which is the trait "cost".
        "colour of a symbol": {
            colour: sum((symbol >> bit & 1) / symbol.bit_count() - 1 / BLACK for symbol in coloured)
            for bit, colour in enumerate(COLOURS[:BLACK])
        },
    }
    if black := symbols.count(ONLY_BLACK):
        traits["colour of a symbol"][COLOURS[BLACK]] = float(black)
    expansion = normalize_name(row.set) != normalize_name(base_set)
    return CardFacts(row.name, row.count, "cards", len(symbols), expansion=expansion, traits=traits)


def _make_card(index: int, row: CardRow, values: Values) -> Card:
    cost = Cost(list(read_cost(row.cost)))
    effect = make_effect(row.does, row.language, values.sporulations)
    return Card(index, row.name, row.count, cost, row.points, row.spores, effect)


def _check_components(rules: Rules, coloured: int) -> None:
    """Raise BadInput unless the cards and tiles, `coloured` of them not black, allow a set-up."""
    needed = rules.market_size + rules.players * rules.dealt_cards + sum(rules.bonus_cards)
    if len(rules.copies) < needed:
        raise BadInput(
            f"the market and the hands need {needed} cards, but the deck has {len(rules.copies)}."
        )
    tiles = len(rules.tile_colours)
    star = len(CENTRE) + rules.star_points
    if tiles < star:
        raise BadInput(f"the opening star needs {star} tiles, but there are {tiles}.")
    # With fewer, laying the star anew until it has room for the mothers could take for ever.
    fewest = max(rules.seats, tiles // 4)
    if coloured < fewest:
        raise BadInput(f"at least {fewest} of the {tiles} tiles must not be black, not {coloured}.")


GAME = Pilzfest
