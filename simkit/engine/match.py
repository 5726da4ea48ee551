"""One game being played, a step at a time. Every game that simkit plays goes through here."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.engine.log import Log
from simkit.engine.state import State
from simkit.engine.view import View
from simkit.errors import Fault

NO_BAN: Final = -1
NO_BANS: Final = vec[i64]()
NO_ACTION: Final = -1


@final
class Match:
    """Steps through one game for whoever chooses its actions: bots, a stored log or a person.

    Args:
        view: A view of the state to play on. The match keeps it at the current decision.
        log: Where the offers and actions are recorded. `UNLOGGED` records nothing.
        max_steps: A game that is not over after this many steps is stopped, and counts as capped.
        bans: For each seat, the card that it may not use, or `NO_BAN`. By default there are none.

    Attributes:
        view: The view of the current decision.
        steps: The number of decisions that have been reached so far.

    Example:
        This game never ends by itself, so the match stops it after three steps.

        >>> class Endless(simkit.State):
        ...     def list_actions(self, out):
        ...         out.add(0)
        ...
        ...     def apply(self, action):
        ...         self.seat = 1 - self.seat
        >>> class Waiting(simkit.Game):
        ...     def deal(self, chance, log):
        ...         return Endless(seats=2)
        ...
        ...     def describe(self, action):
        ...         return simkit.Move("wait")
        >>> game = Waiting(simkit.RuleSet(simkit.Model()), simkit.Party(2))
        >>> state = game.deal(simkit.Chance(1), simkit.UNLOGGED)
        >>> view = View(game, game.appraiser(), state, simkit.Chance(2))
        >>> match = Match(view, simkit.UNLOGGED, max_steps=3)
        >>> while match.next_step():
        ...     match.apply(view.actions[0])
        >>> match.steps, state.capped
        (3, True)
    """

    def __init__(self, view: View, log: Log, max_steps: i64, bans: vec[i64] = NO_BANS) -> None:
        self.view: Final = view
        self.steps: i64 = 0
        self._state: Final[State] = view._state
        self._log: Final = log
        self._max_steps: Final = max_steps
        self._bans: Final = bans
        view.bans = bans
        self._last_action: i64 = NO_ACTION
        self._seats_held_back: i64 = 0  # one bit for each seat whose ban has ruled out an action

    def next_step(self) -> bool:
        """Bring the view to the next decision.

        Returns:
            True if a seat must act now, and False if the game is over or has reached the cap.

        Raises:
            Fault: The game is not over, but lists no legal action.
        """
        state = self._state
        if state.over:
            return False
        if self.steps >= self._max_steps:
            # `over` is left alone, as a game may take it to mean that its own ending has run.
            state.capped = True
            return False
        view = self.view
        log = self._log
        self.steps += 1
        log.step = self.steps
        view.refresh()
        if view.legal.size == 0:
            raise self._dead_end_fault()
        if log.full:
            state.log_offers(view.legal)
        if len(self._bans) > 0 and self._bans[state.seat] != NO_BAN:
            self._apply_ban(state.seat)
        return True

    def apply(self, action: i64) -> None:
        """Carry out and record `action`, which must be one of the view's legal actions."""
        state = self._state
        seat = state.seat
        turn = state.turn
        self.view._stepper.apply(state, action)
        self._last_action = action
        if self._log.full:
            self._log.action(turn, seat, action, state.score(seat))

    def _apply_ban(self, seat: i64) -> None:
        banned, actions = self._bans[seat], self.view.legal.size
        if not self.view.forbid(banned):
            self._log.ban_lifted(seat, banned)
        elif self.view.legal.size < actions and not self._seats_held_back >> seat & 1:
            self._seats_held_back |= 1 << seat
            self._log.ban_applied(seat, banned)

    def _dead_end_fault(self) -> Fault:
        if self._last_action == NO_ACTION:
            return Fault("the game is not over, but lists no legal action after deal or redeal")
        move = self.view.describe(self._last_action)
        return Fault(f"the game is not over, but lists no legal action after '{move}'")
