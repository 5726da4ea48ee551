"""Trying out the ways to go on with an effect, which lets bots use effects that are new to them."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, u64

from simkit.engine.chance import Chance
from simkit.engine.ints import Ints
from simkit.games.pilzfest import actions
from simkit.games.pilzfest.actions import kind_of, target_of, tile_of
from simkit.games.pilzfest.evaluation import HandMeasures, RivalMeasures, actions_to_finish
from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.legal_actions import awaits_option, list_effect_uses
from simkit.games.pilzfest.networks import new_networks
from simkit.games.pilzfest.player import Player
from simkit.games.pilzfest.rules import Rules
from simkit.games.pilzfest.scoring import end_points
from simkit.games.pilzfest.state import PilzfestState
from simkit.games.pilzfest.table import Table

SAMPLES: Final = 3  # of the hidden cards and tiles

# What things are worth in points. All but the first two dwindle as the end draws near.
ACTION: Final = 1.5
BLOCK: Final = 1.5
PROSPECT: Final = 0.6  # for each point of the hand's value
CARD: Final = 0.3
SPORE: Final = 0.3
TILE: Final = 0.15
IMPROVEMENT: Final = 1.0  # for each step by which the mother, a board or the turn is better
DISCOUNT: Final = 3.0
FULL_WORTH_AT: Final = 8.0  # actions from the end


def is_tried_out(table: Table, seat: i64) -> bool:
    """Return whether the decision of `seat` is one that `Trials` is for.

    That is a choice, a price or a step with no tile, in the effect of a card that is not plain.
    """
    turn = table.turn
    if turn.effect_copy == NONE or table.effect_card().effect.is_plain:
        return False
    if turn.tile_turned_up != NONE or table.field.lifted_from != NONE or turn.cards_to_give_up > 0:
        return False
    if awaits_option(table):
        return True
    uses = table.scratch.tiles
    uses.clear()
    list_effect_uses(table, seat, uses)
    return tile_of(uses.at(0)) == NONE


@final
class Trials:
    """Plays an effect to its end in sampled games under `rules`, and sizes up where that leads."""

    def __init__(self, rules: Rules) -> None:
        self._networks: Final = new_networks(rules)
        self._hand: Final = HandMeasures()
        self._rivals: Final = RivalMeasures()
        self._samples = vec[PilzfestState]()
        self._seat: i64 = 0
        self._worth_now = 0.0
        self._time_left = 1.0

    def look(self, state: PilzfestState) -> None:
        """Take in the decision in `state`, of which only what its seat knows is kept."""
        self._seat = state.seat
        nearest_end = FULL_WORTH_AT
        for seat in range(state.seats):
            nearest_end = min(nearest_end, float(actions_to_finish(state.table, seat)))
        self._time_left = (nearest_end + 1.0) / (FULL_WORTH_AT + 1.0)
        self._worth_now = self._worth(state.table)
        self._samples = vec[PilzfestState]()
        for number in range(i64(SAMPLES)):
            sample = state.copy()
            sample.redeal(state.seat, Chance(u64(number)))
            self._samples = append(self._samples, sample)

    def gain(self, action: i64) -> float:
        """Return the points that `action` and the rest of the effect are worth, on average."""
        total = 0.0
        for sample in self._samples:
            state = self._to_next_choice(sample, action)
            while state.table.turn.effect_copy != NONE:
                state = self._best_next(state, True)
            total += self._worth(state.table) - self._worth_now
        return total / float(SAMPLES)

    def _to_next_choice(self, before: PilzfestState, action: i64) -> PilzfestState:
        """Return the game after `action`, and after the steps up to the effect's next choice."""
        state = _after(before, action)
        while state.table.turn.effect_copy != NONE and not _is_at_choice(state):
            state = self._best_next(state, False)
        return state

    def _best_next(self, state: PilzfestState, is_choice: bool) -> PilzfestState:
        """Return the game after the action that looks best. No step is declined."""
        legal = Ints()
        state.list_actions(legal)
        if legal.size == 1 or kind_of(legal.at(0)) == actions.LAY_TILE:
            return _after(state, legal.at(0))
        best = state
        best_worth = 0.0
        for index in range(legal.size):
            action = legal.at(index)
            if kind_of(action) != actions.DECLINE_EFFECT:
                after = self._to_next_choice(state, action) if is_choice else _after(state, action)
                worth = self._worth(after.table)
                if index == 0 or worth > best_worth:
                    best = after
                    best_worth = worth
        return best

    def _worth(self, table: Table) -> float:
        """Return how the seat stands against its average rival on `table`, in points."""
        seat = self._seat
        rivals = float(table.rules.seats - 1)
        player = table.players[seat]
        self._networks.compute(table.field, seat)
        self._hand.reset(self._networks, player.discount)
        for copy in player.hand:
            self._hand.add(table.rules.copies[copy], self._networks)
        means = PROSPECT * self._hand.value() + SPORE * float(self._networks.spores)
        means += TILE * float(table.field.size()) + _improvements(player)
        measures = self._rivals
        measures.count_blocks(table, table.field, seat)
        measures.measure_networks(table, table.field, seat, self._networks)
        means -= (
            PROSPECT * measures.rival_value + SPORE * float(measures.rival_spendable)
        ) / rivals
        points = ACTION * float(table.turn.actions_left)
        points += BLOCK * (float(measures.blocked) / rivals - float(measures.own_blocked))
        for other in range(table.rules.seats):
            share = 1.0 if other == seat else -1.0 / rivals
            points += share * _exact_points(table, other)
            means += share * CARD * float(len(table.players[other].hand))
        return points + self._time_left * means


def _after(before: PilzfestState, action: i64) -> PilzfestState:
    state = before.copy()
    state.apply(action)
    return state


def _is_at_choice(state: PilzfestState) -> bool:
    """Return whether the decision is between options, rivals or cards to copy."""
    legal = Ints()
    state.list_actions(legal)
    first = legal.at(0)
    if kind_of(first) == actions.USE_EFFECT:
        return tile_of(first) == NONE and target_of(first) != NONE
    return kind_of(first) == actions.CHOOSE_OPTION


def _exact_points(table: Table, seat: i64) -> float:
    """Return the score of `seat` without the token, in which an odd insect counts for its part."""
    player = table.players[seat]
    insects = float(player.insects) / float(table.rules.insects_per_point)
    return float(player.points + end_points(table, seat)) + insects


def _improvements(player: Player) -> float:
    steps = player.mother_moves + player.mother_spreads
    if player.repeats_actions:
        steps += 1
    for spores in player.extra_spores:
        steps += spores
    return IMPROVEMENT * float(steps) + DISCOUNT * float(player.discount)
