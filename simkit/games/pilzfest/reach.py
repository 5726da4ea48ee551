"""The most that effects could still give a player in this turn, for the search for a win."""

from typing import Final, cast, final

from mypy_extensions import i64

from simkit.games.pilzfest.counts import Counter, Tally
from simkit.games.pilzfest.effects import (
    MOST_EXTRA_ACTIONS,
    CopyEffect,
    DrawCards,
    ExtraAction,
    GainInsects,
    ScorePoints,
    StealCard,
    Written,
    effect_at,
)
from simkit.games.pilzfest.improvements import MotherMoves
from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.rules import AT_END, ON_DECOMPOSE, ON_FRUIT, ON_SPORULATE, Card
from simkit.games.pilzfest.table import Table
from simkit.kit.effects.program import NO_COUNT

UNBOUNDED: Final = 1_000_000


@final
class Reach(Counter):
    """Sums every step that `seat` could set off, as if each condition held and each option came.

    Args:
        table: The table, on which it is the turn of `seat`.
        seat: The player.
        actions: The most actions that the player may yet take.
        spare: How many of those need not go toward filling a board.

    Attributes:
        steps: The number of the steps, without those that are scored at the end.
        extra_actions: The most actions that they add to the turn.
        insects: The most insects that they give.
        cards: The most cards that they give.
        mother_moves: The longest move that they allow the mother, or 0.
        points: The most points that they score, with those of the effects `at end`.
    """

    def __init__(self, table: Table, seat: i64, actions: i64, spare: i64) -> None:
        super().__init__(table, seat)
        self._actions: Final = actions
        self._spare: Final = spare
        self._amounts: i64 = 0
        self.steps: i64 = 0
        self.extra_actions: i64 = 0
        self.insects: i64 = 0
        self.cards: i64 = 0
        self.mother_moves: i64 = 0
        self.points: i64 = 0
        # Points may count what the other steps give, so they are summed in a second pass.
        self._is_scoring = False
        self._add_all()
        self._is_scoring = True
        self._add_all()
        self.extra_actions = min(self.extra_actions, MOST_EXTRA_ACTIONS - table.turn.extra_actions)

    def count(self, count: i64) -> i64:
        """Return the most that the word `count` could stand for in this turn."""
        tally = cast(Tally, self.table.rules.wording.tallies[count])
        return tally.most(self.table, self.seat, self._actions, self._amounts)

    def _add_all(self) -> None:
        table = self.table
        rules = table.rules
        turn = table.turn
        player = table.players[self.seat]
        if turn.effect_copy != NONE:
            self._add(table.effect_card(), turn.trigger, 1)
        if turn.fruiting != NONE:
            self._add(rules.copies[turn.fruiting], ON_FRUIT, 1)
            self._add_standing(rules.copies[turn.fruiting], 0, self._actions, True)
        for copy in player.decomposed:
            self._add(rules.copies[copy], AT_END, 1)
        for board in range(rules.boards):
            if player.standing[board] != NONE:
                is_needed = player.cards_under[board] == 0
                is_last = is_needed and player.boards_left == 1 and not rules.finish_round
                actions = self._actions if is_needed else self._spare
                card = rules.copies[player.standing[board]]
                self._add_standing(card, player.counter[board], actions, not is_last)
        actions = self._actions if player.boards_to_fruit() > 0 else self._spare
        for copy in player.hand:
            self._add_unfruited(rules.copies[copy], actions)
        for copy in table.cards.market:
            self._add_unfruited(rules.copies[copy], actions - 1)
        if self.cards > 0:
            for card in rules.cards:
                self._add_unfruited(card, actions)

    def _add_unfruited(self, card: Card, actions: i64) -> None:
        if actions > 0:
            self._add(card, ON_FRUIT, 1)
            self._add_standing(card, 0, actions - 1, True)

    def _add_standing(self, card: Card, counter: i64, actions: i64, has_effect: bool) -> None:
        sporulations = self.table.rules.sporulations - counter
        self._add(card, AT_END, 1)
        self._add(card, ON_SPORULATE, min(sporulations, actions))
        if has_effect and actions > sporulations:
            self._add(card, ON_DECOMPOSE, 1)

    def _add(self, card: Card, trigger: i64, times: i64, may_copy: bool = True) -> None:
        if times <= 0:
            return
        for step in card.effect.steps_on[trigger]:
            effect = effect_at(self.table.rules, step.step)
            if isinstance(effect, CopyEffect):
                if may_copy:
                    self._add_copies(times)
            elif isinstance(effect, Written):
                self.points = UNBOUNDED
            elif isinstance(effect, ScorePoints):
                if self._is_scoring:
                    self.points += times * step.amount_for(self)
            elif not self._is_scoring:
                amount = times * (step.amount if step.count == NO_COUNT else step.most)
                self.steps += 1
                self._amounts += amount
                if isinstance(effect, ExtraAction):
                    self.extra_actions += times
                elif isinstance(effect, GainInsects):
                    self.insects += amount
                elif isinstance(effect, (DrawCards, StealCard)):
                    self.cards += amount
                elif isinstance(effect, MotherMoves):
                    self.mother_moves = max(self.mother_moves, amount)

    def _add_copies(self, times: i64) -> None:
        player = self.table.players[self.seat]
        for copy in player.decomposed:
            self._add(self.table.rules.copies[copy], ON_DECOMPOSE, times, False)
        for copy in player.standing:
            if copy != NONE:
                self._add(self.table.rules.copies[copy], ON_DECOMPOSE, times, False)


def most_actions(table: Table, seat: i64) -> i64:
    """Return the actions that `seat` has left, with all that its cards could add."""
    left = table.turn.actions_left
    actions = left
    while table.rules.gives_actions:
        more = left + Reach(table, seat, actions, actions).extra_actions
        if more <= actions:
            break
        actions = more
    return actions
