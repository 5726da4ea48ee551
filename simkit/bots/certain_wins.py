"""Finding a win that is certain within the player's own turn."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u64

from simkit.engine.chance import Chance
from simkit.engine.ints import Ints
from simkit.engine.match import NO_ACTION
from simkit.engine.state import State
from simkit.engine.view import Bot, View

LUCK_SAMPLES: Final = 24  # an action that depends on luck must win in this many redeals
MOST_ACTIONS: Final = 40  # in one winning sequence
MOST_POSITIONS: Final = 20_000  # for one decision, after which it gives up


@final
class WinFinder:
    """Searches the rest of a turn for actions that win, whatever is hidden and whatever the luck.

    A later action may depend on the luck seen so far. The game steers the search through
    `State.may_win_this_turn`, `State.list_tries_for_win`, `State.rules_out_win` and
    `State.luck_bears_on_win`. The search draws nothing from the bot's chance, so the same view
    always gives the same answer.
    """

    def __init__(self) -> None:
        self._tries: Final = vec[Ints]([Ints() for _ in range(MOST_ACTIONS)])  # one for each depth
        self._seat: i64 = 0
        self._turn: i64 = 0
        self._banned_card: i64 = 0
        self._positions_left: i64 = 0
        self._was_too_shallow = False
        self._allows_luck = True

    def winning_action(self, view: View, favourite: i64 = NO_ACTION) -> i64:
        """Return an action in `view.legal` that leads to a certain win, or else `NO_ACTION`.

        Args:
            view: The decision.
            favourite: A legal action to return if it leads to a win that needs no luck at all.
                Otherwise the action is the first of a shortest winning sequence.
        """
        if not view.may_win_this_turn():
            return NO_ACTION
        state = view.unchecked_sample(Chance(0))
        self._seat = state.seat
        self._turn = state.turn
        self._banned_card = view.banned_card
        self._positions_left = MOST_POSITIONS
        self._allows_luck = True
        action = self._start_of_shortest_win(state, view.legal)
        if action == NO_ACTION or favourite in (NO_ACTION, action):
            return action
        # Redeals can miss rare bad luck, so a longer way to the win must not risk any.
        self._allows_luck = False
        return favourite if self._wins(state, favourite, MOST_ACTIONS) else action

    def _start_of_shortest_win(self, state: State, legal: Ints) -> i64:
        tries = Ints()
        state.list_tries_for_win(tries)
        for depth in range(i64(1), MOST_ACTIONS + 1):
            self._was_too_shallow = False
            for index in range(tries.size):
                action = tries.at(index)
                if legal.has(action) and self._wins(state, action, depth):
                    return action
            if not self._was_too_shallow:
                break
        return NO_ACTION

    def _wins(self, state: State, action: i64, depth: i64) -> bool:
        """Return whether `action` surely wins, in at most `depth` actions with itself counted."""
        depends_on_luck = state.luck_bears_on_win(action)
        if depends_on_luck and not self._allows_luck:
            return False
        for sample in range(i64(LUCK_SAMPLES) if depends_on_luck else i64(1)):
            if self._positions_left == 0:
                return False
            self._positions_left -= 1
            if state.rules_out_win(action):
                return False
            after = state.copy()
            if depends_on_luck:
                after.redeal(self._seat, Chance(u64(sample)))
            after.apply(action)
            if not self._is_won(after, depth - 1):
                return False
        return True

    def _is_won(self, state: State, depth: i64) -> bool:
        """Return whether the seat has won in `state`, or surely can in at most `depth` actions."""
        if state.over:
            return state.win_share(self._seat) == 1.0
        if state.seat != self._seat or state.turn != self._turn or not state.may_win_this_turn():
            return False
        if depth == 0:
            self._was_too_shallow = True
            return False
        tries = self._tries[depth]
        tries.clear()
        state.list_tries_for_win(tries)
        for index in range(tries.size):
            action = tries.at(index)
            is_banned = self._banned_card >= 0 and state.uses(action, self._banned_card)
            if not is_banned and self._wins(state, action, depth):
                return True
        return False


@final
class WinTaker(Bot):
    """Plays as `bot` does, except where that would let a certain win slip.

    Attributes:
        bot: The bot that makes all the other decisions.
    """

    def __init__(self, bot: Bot) -> None:
        self.bot: Final = bot
        self._finder: Final = WinFinder()

    def start_game(self) -> None:
        """Have the bot forget the last game."""
        self.bot.start_game()

    def can_start_again(self) -> bool:
        """Return whether the bot can."""
        return self.bot.can_start_again()

    def choose(self, view: View) -> int:
        """Return the bot's choice in `view`, unless only another action keeps a win certain."""
        choice = self.bot.choose(view)
        winning = self._finder.winning_action(view, choice)
        return choice if winning == NO_ACTION else winning
