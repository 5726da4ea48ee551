"""Trying out the ways to go on with an effect, and sizing up where each leads."""

from typing import Final, cast, final

from librt.vecs import append, vec
from mypy_extensions import i64, u64

from simkit.engine.chance import Chance
from simkit.engine.ints import Ints
from simkit.engine.state import State
from simkit.games.pilzfest import actions
from simkit.games.pilzfest.actions import kind_of, target_of, tile_of
from simkit.games.pilzfest.evaluation import HandMeasures, RivalMeasures, actions_to_finish
from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.legal_actions import list_effect_uses
from simkit.games.pilzfest.networks import new_networks
from simkit.games.pilzfest.player import Player
from simkit.games.pilzfest.rules import Rules
from simkit.games.pilzfest.scoring import end_points
from simkit.games.pilzfest.state import PilzfestState
from simkit.games.pilzfest.table import Table
from simkit.kit.effects.trials import Trials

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
    """Return whether the decision of `seat` is one that `PilzfestTrials` is for.

    That is a choice, a price or a step with no tile, in the effect of a card that is not plain.
    """
    turn = table.turn
    if turn.effect_copy == NONE or table.effect_card().effect.is_plain:
        return False
    if turn.tile_turned_up != NONE or table.field.lifted_from != NONE or turn.cards_to_give_up > 0:
        return False
    if not table.effects.is_at_step():
        return True
    uses = table.scratch.tiles
    uses.clear()
    list_effect_uses(table, seat, uses)
    return tile_of(uses.at(0)) == NONE


@final
class PilzfestTrials(Trials):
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
        self._worth_now = self.worth(state)
        self._samples = vec[PilzfestState]()
        for number in range(i64(SAMPLES)):
            sample = state.copy()
            sample.redeal(state.seat, Chance(u64(number)))
            self._samples = append(self._samples, sample)

    def gain(self, action: i64) -> float:
        """Return the points that `action` and the rest of the effect are worth, on average."""
        total = 0.0
        for sample in self._samples:
            after = sample.copy()
            self.act(after, action)
            state = self.play_on(after, 0)
            while _is_in_effect(state):
                state = self.take_best(state, 1)
            total += self.worth(state) - self._worth_now
        return total / float(SAMPLES)

    def act(self, state: State, action: i64) -> None:
        """Carry out `action` in `state`. A tile that it turns up is laid at the first place."""
        state.apply(action)
        if cast(PilzfestState, state).table.turn.tile_turned_up != NONE:
            state.apply(_first_action(state))

    def goes_on(self, state: State) -> bool:
        """Return whether `state` is within an effect, and not at options, rivals or cards."""
        if not _is_in_effect(state):
            return False
        first = _first_action(state)
        if kind_of(first) == actions.USE_EFFECT:
            return tile_of(first) != NONE or target_of(first) == NONE
        return kind_of(first) != actions.CHOOSE_OPTION

    def is_worth_trying(self, action: i64) -> bool:
        """Return False if `action` declines a step."""
        return kind_of(action) != actions.DECLINE_EFFECT

    def worth(self, state: State) -> float:
        """Return how the seat stands against its average rival in `state`, in points."""
        table = cast(PilzfestState, state).table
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


def _is_in_effect(state: State) -> bool:
    return cast(PilzfestState, state).table.turn.effect_copy != NONE


def _first_action(state: State) -> i64:
    legal = Ints()
    state.list_actions(legal)
    return legal.at(0)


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
