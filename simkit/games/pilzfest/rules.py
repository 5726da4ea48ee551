"""A rule set for one party, in the native types that compiled code reads quickly."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.engine.chance import identity
from simkit.engine.party import Party
from simkit.games.pilzfest.cost import COLOURS, Cost
from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.values import Bonus, Values
from simkit.kit.effects.program import DONE, Instruction, Program
from simkit.names import normalize_name

TARGETS: Final = ("insect", "rival_mushroom", "rival_spores")
INSECT: Final = 0
RIVAL_MUSHROOM: Final = 1

# The triggers of effects.
ON_DECOMPOSE: Final = 0
ON_FRUIT: Final = 1
ON_SPORULATE: Final = 2
AT_END: Final = 3


@final
class Wording:
    """The words of the effects, by their positions in the game's language.

    Args:
        step_names: The name of each step.
        effects: For each step, the `Effect` that carries it out.
        tallies: For each count, the `Tally` that finds it.
        points_step: The position of the step that scores points.
    """

    def __init__(
        self, step_names: list[str], effects: list[object], tallies: list[object], points_step: i64
    ) -> None:
        self.step_names: Final = step_names
        self.effects: Final = effects
        self.tallies: Final = tallies
        self.points_step: Final = points_step


@final
class CardEffect:
    """What a card does, and what bots know of that before it happens.

    Args:
        program: The effect as it is played.
        steps: Each of its steps, whatever the trigger, as a position in `Wording` and an amount.

    Attributes:
        is_plain: Whether it is only a list of plain steps (see words.py) on decomposing.
        likely_points: The points that it scores outright in a typical game.
        steps_on: For each trigger, the instructions of all the steps that it could lead to.
        gives_actions: Whether it could give an extra action.
        end_points_can_be_lost: Whether a rival's turn could lower what it scores at the end.
        reads_field: Whether it counts something that depends on where spores fall or are paid.
    """

    def __init__(self, program: Program, steps: list[tuple[int, int]]) -> None:
        self.program: Final = program
        self.steps: Final = vec[i64]([step for step, _ in steps])
        self.amounts: Final = vec[i64]([amount for _, amount in steps])
        self.is_plain = True
        self.likely_points: i64 = 0
        self.steps_on: Final = vec[vec[Instruction]](
            [program.steps_from(start) for start in program.starts]
        )
        self.gives_actions = False
        self.end_points_can_be_lost = False
        self.reads_field = False


@final
class Card:
    """A mushroom card, shared by all its copies.

    Args:
        index: Its position in `Rules.cards`.
        name: Its name.
        count: The number of its copies in the deck.
        cost: What it costs to fruit.
        points: What it scores on fruiting.
        spores: The number of spores that it spreads.
        effect: What it does.

    Attributes:
        worth: Its points together with the likely points of its effect, which is what bots go by.
    """

    def __init__(
        self,
        index: i64,
        name: str,
        count: i64,
        cost: Cost,
        points: i64,
        spores: i64,
        effect: CardEffect,
    ) -> None:
        self.index: Final = index
        self.name: Final = name
        self.count: Final = count
        self.cost: Final = cost
        self.points: Final = points
        self.spores: Final = spores
        self.effect: Final = effect
        self.worth: Final = points + effect.likely_points


@final
class AutomataCard:
    """A card that drives one turn of the automata.

    Args:
        explore: The number of tiles that it lays first, for free.
        actions: The number of actions that it takes.
        discount: The number of symbols of a cost that it leaves unpaid.
        spores: The number of spores that its mother spreads.
        steps: The most tiles that its mother moves.
        target: What its mother moves toward, as one of TARGETS.
    """

    def __init__(
        self, explore: i64, actions: i64, discount: i64, spores: i64, steps: i64, target: str
    ) -> None:
        self.explore: Final = explore
        self.actions: Final = actions
        self.discount: Final = discount
        self.spores: Final = spores
        self.steps: Final = steps
        self.target: Final[i64] = TARGETS.index(target)


@final
class Rules:
    """The rule values and components of a game. Most attributes are fields of `Values`.

    Args:
        values: The rule values.
        party: The number of players, and the automata's level if it plays.
        cards: The different mushroom cards.
        tiles: For each tile, its colour and whether it has the insect symbol.
        automata_cards: The cards of the automata's level.
        wording: The words of the effects.

    Attributes:
        players: The number of players, without the automata.
        automata: The automata's seat, or NONE.
        seats: The number of seats, with the automata's.
        copies: The card of each physical copy in the deck.
        copy_identities: For each copy, the number by which a shuffle knows it, whatever else is in
            the deck. `tile_identities` and `automata_identities` are the same for their piles.
        is_plain: Whether every card's effect is plain.
        scores_at_end: Whether any card has an effect `at end`.
        reads_field: Whether that holds of any card's effect, as do `gives_actions` and
            `end_points_can_be_lost`.
    """

    def __init__(
        self,
        values: Values,
        party: Party,
        cards: list[Card],
        tiles: list[tuple[str, bool]],
        automata_cards: list[AutomataCard],
        wording: Wording,
    ) -> None:
        self.players: Final[i64] = party.players
        self.automata: Final[i64] = party.players if party.level else NONE
        self.seats: Final[i64] = party.players + (1 if party.level else 0)

        self.boards: Final[i64] = values.boards
        self.spores: Final[i64] = values.spores
        self.insects: Final[i64] = values.insects
        self.starting_insects: Final[i64] = values.starting_insects
        self.dealt_cards: Final[i64] = values.dealt_cards
        self.market_size: Final[i64] = values.market_size
        self.star_points: Final[i64] = values.star_points
        self.actions_per_turn: Final[i64] = values.actions_per_turn
        self.mother_moves: Final[i64] = values.mother_moves
        self.mother_spreads: Final[i64] = values.mother_spreads
        self.sporulations: Final[i64] = values.sporulations
        self.swap_market_cost: Final[i64] = values.swap_market_cost
        self.push_mother_cost: Final[i64] = values.push_mother_cost
        self.trade_cards_cost: Final[i64] = values.trade_cards_cost
        self.trade_cards_yield: Final[i64] = values.trade_cards_yield
        self.insects_per_point: Final[i64] = values.insects_per_point
        self.end_token_points: Final[i64] = values.token_points_per_board * values.boards
        self.max_rounds: Final[i64] = values.max_rounds
        self.automata_patience: Final[i64] = values.automata_patience
        self.network_needs_piece: Final = values.network_needs_piece
        self.rival_spores_cut_network: Final = values.rival_spores_cut_network
        self.must_use_instant_effect: Final = values.must_use_instant_effect
        self.finish_round: Final = values.finish_round

        bonuses = [
            Bonus() if party.level else values.bonus.of(party.players, seat)
            for seat in range(self.seats)
        ]
        self.bonus_cards: Final = vec[i64]([bonus.cards for bonus in bonuses])
        self.bonus_insects: Final = vec[i64]([bonus.insects for bonus in bonuses])
        self.bonus_points: Final = vec[i64]([bonus.points for bonus in bonuses])

        self.cards: Final = vec[Card](cards)
        self.copies: Final = vec[Card]([card for card in cards for _ in range(card.count)])
        self.copy_identities: Final = vec[i64](
            [
                identity(normalize_name(card.name), copy)
                for card in cards
                for copy in range(card.count)
            ]
        )

        self.wording: Final = wording
        effects = [card.effect for card in cards]
        self.programs: Final = vec[Program]([effect.program for effect in effects])
        self.is_plain: Final = all(effect.is_plain for effect in effects)
        self.scores_at_end: Final = any(effect.program.starts[AT_END] != DONE for effect in effects)
        self.gives_actions: Final = any(effect.gives_actions for effect in effects)
        self.end_points_can_be_lost: Final = any(each.end_points_can_be_lost for each in effects)
        self.reads_field: Final = any(effect.reads_field for effect in effects)

        self.tile_colours: Final = vec[i64]([COLOURS.index(colour) for colour, _ in tiles])
        self.tile_insects: Final = vec[bool]([insect for _, insect in tiles])
        self.tile_identities: Final = vec[i64](
            [
                identity(colour, [other for other, _ in tiles[:number]].count(colour))
                for number, (colour, _) in enumerate(tiles)
            ]
        )

        self.automata_cards: Final = vec[AutomataCard](automata_cards)
        self.automata_identities: Final = vec[i64](
            [identity("automata", number) for number in range(len(automata_cards))]
        )
