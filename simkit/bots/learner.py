"""The bot that plays in training. It tries actions out, and records its decisions."""

from math import exp, log
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from simkit.bots.learned import Evaluator, drawn_index, total_of
from simkit.bots.orders import FREE, OWN, Order
from simkit.engine.inputs import Inputs
from simkit.engine.ints import Ints
from simkit.engine.state import State
from simkit.engine.view import Bot, View

TRACE_WITHIN_TURN: Final = 0.98
FREE_IDLE_TURNS: Final = 4
IDLE_TURN_COST: Final = 2.0  # for each further one, in the usual margins of a game
FIGURES: Final = ("chosen", "source", "log_chance", "win", "win_gain", "points", "points_gain")


@final
@mypyc_attr(acyclic=True)
class Decision:
    """One decision of the game in progress.

    Attributes:
        seat: The seat that made it.
        turn: The turn in which it was made.
        chosen: The index of the action that was taken.
        source: Whether it was the net's `OWN` choice, or was `TRIED` or `TAUGHT` by an order.
        log_chance: The logarithm of the chance with which the net takes that action.
        weight: How far what followed tells of the position's worth in free play, from 0 to 1.
        is_stalling: Whether the seat has been idle for more than `FREE_IDLE_TURNS`.
        win: The share of the win that the net expected.
        points: The points that the seat had.
        final_points: The points that the net expected it to end with.
        win_gain: By how much the rest of the game turned out better than `win`.
        points_gain: By how much it turned out better than `final_points`.
    """

    def __init__(self, seat: i64, turn: i64) -> None:
        self.seat: Final = seat
        self.turn: Final = turn
        self.chosen: i64 = 0
        self.source: i64 = OWN
        self.log_chance = 0.0
        self.weight = 1.0
        self.is_stalling = False
        self.win = 0.0
        self.points = 0.0
        self.final_points = 0.0
        self.win_gain = 0.0
        self.points_gain = 0.0


@final
class Rows:
    """The rows of inputs of many decisions.

    Attributes:
        entries: The entries of all rows, as in `Inputs`.
        ends: For each row, the number of entries up to its end.
    """

    def __init__(self) -> None:
        self.entries: Final = Ints()
        self.ends: Final = Ints()

    def extend(self, inputs: Inputs) -> None:
        """Add the rows that `inputs` holds."""
        start = self.entries.size
        self.entries.add_from(inputs.entries, 0, inputs.entries.size)
        for index in range(inputs.ends.size):
            self.ends.add(start + inputs.ends.at(index))


@final
class Recording:
    """The decisions of the games that learners have finished.

    Attributes:
        positions: The inputs of each decision's position.
        actions: The inputs of each of its legal actions.
        action_counts: The number of legal actions of each decision.
        figures: For each decision in turn, a number for each of `FIGURES`. `win` and `points` are
            what the net should have expected, and each gain is how much better than it did expect
            the action turned out.
    """

    def __init__(self) -> None:
        self.positions: Final = Rows()
        self.actions: Final = Rows()
        self.action_counts: Final = Ints()
        self.figures = vec[float]()


@final
class Learner(Bot):
    """A bot that takes each action with the chance that its net gives it. It can hold many seats.

    Args:
        evaluator: Asks the net that is being trained.
        recording: Where the decisions are recorded.
        trace: How far a decision is judged by the game's result, from 0 to 1, as opposed to what
            the net expects at the seat's next turn. This is the lambda of TD(lambda).
        imitates: Whether the net is to expect what follows when orders are obeyed. Otherwise it
            is to expect what free play brings, so an action that it was ordered to take counts
            only by the chance that it would have taken it (tree backup; Precup and others, 2000).

    Attributes:
        orders: What each seat must do in the next game, if anything.
    """

    def __init__(
        self, evaluator: Evaluator, recording: Recording, trace: float, imitates: bool = False
    ) -> None:
        self.orders: dict[int, Order] = {}
        self._evaluator: Final = evaluator
        self._recording: Final = recording
        self._imitates: Final = imitates
        self._trace: Final = trace
        self._decisions: list[Decision] = []

    def start_game(self) -> None:
        """Forget the last game."""
        self._decisions = []

    def choose(self, view: View) -> int:
        """Return an action of `view`, and record the decision."""
        evaluator = self._evaluator
        evaluator.evaluate(view)
        self._recording.positions.extend(evaluator.encoder.position)
        self._recording.actions.extend(evaluator.encoder.action)
        self._recording.action_counts.add(view.legal.size)
        decision = Decision(view.seat, view._state.turn)
        decision.is_stalling = evaluator.encoder.idle_turns > FREE_IDLE_TURNS
        decision.win = evaluator.win_chance()
        decision.points = evaluator.points(view._state, view.seat)
        decision.final_points = decision.points + evaluator.points_to_come()
        self._make(decision, view)
        self._decisions.append(decision)
        return view.legal.at(decision.chosen)

    def _make(self, decision: Decision, view: View) -> None:
        evaluator, order = self._evaluator, self.orders.get(view.seat)
        odds, best = evaluator.odds(), evaluator.best_index(view)
        ordered = i64(FREE) if order is None else order.index_in(view, best)
        decision.chosen = drawn_index(odds, view.chance) if ordered == FREE else ordered
        behind = evaluator.preference(best) - evaluator.preference(decision.chosen)
        decision.log_chance = log(float(odds[best]) / float(total_of(odds))) - behind
        if order is not None and ordered != FREE:
            decision.source = order.source
            decision.weight = 1.0 if self._imitates else exp(decision.log_chance)

    def finish_game(self, state: State) -> None:
        """Judge each decision by what followed it, now that the game has ended in `state`."""
        for seat in range(state.seats):
            # A game that runs into its cap counts against everyone, so that stalling never pays.
            win = 0.0 if state.capped else state.win_share(seat)
            self._judge_decisions(seat, win, self._evaluator.points(state, seat))
        figures = self._recording.figures
        for decision in self._decisions:
            figures = append(figures, float(decision.chosen))
            figures = append(figures, float(decision.source))
            figures = append(figures, decision.log_chance)
            figures = append(figures, decision.win + decision.weight * decision.win_gain)
            figures = append(figures, decision.win_gain)
            to_come = decision.final_points - decision.points
            figures = append(figures, to_come + decision.weight * decision.points_gain)
            figures = append(figures, decision.points_gain)
        self._recording.figures = figures

    def _judge_decisions(self, seat: i64, win: float, points: float) -> None:
        """Work back from the `win` and `points` with which `seat` ended."""
        later: Decision | None = None
        for decision in reversed(self._decisions):
            if decision.seat != seat:
                continue
            if later is not None:
                trace = TRACE_WITHIN_TURN if later.turn == decision.turn else self._trace
                trace *= later.weight
                win = later.win + trace * later.win_gain
                points = later.final_points + trace * later.points_gain
                if later.is_stalling and later.turn != decision.turn:
                    points -= IDLE_TURN_COST * self._evaluator.margin
            decision.win_gain = win - decision.win
            decision.points_gain = points - decision.final_points
            later = decision
