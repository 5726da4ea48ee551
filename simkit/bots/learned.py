"""The bot that plays by a trained net."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from simkit.bots import kernel
from simkit.bots.net import Net
from simkit.engine.chance import Best, Chance
from simkit.engine.encoder import Encoder
from simkit.engine.game import Game
from simkit.engine.general_encoder import GeneralEncoder
from simkit.engine.inputs import ONE
from simkit.engine.outcomes import as_share, mean_score
from simkit.engine.state import State
from simkit.engine.view import Bot, View

FIRST_PREFERENCE: Final = 2  # the outputs of the value come before the preferences
STEPS_A_UNIT: Final = 64  # of preference
LONGEST_ODDS: Final = 25  # against an action that is played at all, beside the favourite
RATIO_A_STEP: Final = 4228380000  # e to the power of -1 / `STEPS_A_UNIT`, times 2**32


def _odds_by_step() -> vec[i64]:
    """Unlike `exp`, whole numbers are the same on every machine."""
    table = vec[i64]()
    odds = 1 << 48
    while odds >> 28 > 0:
        table = append(table, odds >> 28)
        odds = odds * RATIO_A_STEP >> 32
    return table


ODDS_BY_STEP: Final = _odds_by_step()


@final
class Evaluator:
    """Asks a net about decisions: how good each action is, and what the position is worth.

    Args:
        game: The game, with its rule set and party.
        net: A net that was trained for the game. Without one, call `use` first.

    Attributes:
        encoder: Holds the inputs of the decision that was last evaluated.
        margin: The points by which games are usually decided.
        mixes: Whether the net is to be played by drawing its actions.
    """

    def __init__(self, game: Game, net: Net | None = None) -> None:
        self.encoder: Final[Encoder] = game.make_encoder() or GeneralEncoder(game)
        self._results: list[int] = []
        self._layers: object = None
        self._widths: object = None
        self._is_lead = True
        self._is_table = False
        self.margin = 1.0
        self.mixes = False
        if net is not None:
            self.use(net)

    def use(self, net: Net) -> None:
        """Ask `net` from now on."""
        header = net.header
        self.encoder.position.use_columns(header.position_inputs)
        self.encoder.action.use_columns(header.action_inputs)
        self._layers, self._widths = net.packed, net.widths
        self._is_lead = header.points == "lead"
        self._is_table = header.points == "table"
        self.margin, self.mixes = header.margin, header.mixes

    def evaluate(self, view: View) -> None:
        """Ask the net about the decision in `view`. The other methods then give its answers."""
        view.encode(self.encoder)
        position, action = self.encoder.position, self.encoder.action
        self._results = kernel.evaluate(
            self._layers,
            self._widths,
            position.entries.buffer,
            position.entries.size,
            action.entries.buffer,
            action.ends.buffer,
            action.ends.size,
        )

    def preference(self, index: i64) -> float:
        """Return how much the net likes the action at `index` of the legal actions.

        Where actions are drawn, one whose preference is 1 higher is taken e times as often.
        """
        whole: i64 = self._results[FIRST_PREFERENCE + index]
        preference = float(whole) / float(ONE * ONE)
        if len(self.encoder.fallback_values) > 0:
            return self.encoder.fallback_values[index] + self.encoder.net_weight * preference
        return preference

    def best_index(self, view: View) -> i64:
        """Return the index of the best legal action in `view`, with ties broken at random."""
        best = Best(view.chance)
        for index in range(view.legal.size):
            best.consider(index, self.preference(index))
        return best.item

    def odds(self) -> vec[i64]:
        """Return a whole number for each action, in proportion to its probability."""
        count: i64 = len(self._results) - FIRST_PREFERENCE
        highest = self.preference(0)
        for index in range(1, count):
            highest = max(highest, self.preference(index))
        odds = vec[i64]([0] * count)
        for index in range(count):
            steps = (highest - self.preference(index)) * float(STEPS_A_UNIT) + 0.5
            if steps < float(len(ODDS_BY_STEP)):
                odds[index] = ODDS_BY_STEP[i64(steps)]
        return odds

    def odds_in_play(self) -> vec[i64]:
        """Return the `odds` without the small share that training leaves to every action."""
        odds = self.odds()
        for index in range(len(odds)):
            odds[index] = max(odds[index] - ODDS_BY_STEP[0] // LONGEST_ODDS, 0)
        return odds

    def chosen_index(self, view: View) -> i64:
        """Return the index of the action that the net takes in `view`, which it may draw."""
        if self.mixes:
            return drawn_index(self.odds_in_play(), view.chance)
        return self.best_index(view)

    def win_chance(self) -> float:
        """Return the share of the win that the seat to act can expect, from 0 to 1."""
        return as_share(float(self._results[0]) / float(ONE))

    def points_to_come(self) -> float:
        """Return how much the seat to act can expect its `points` to grow by the end."""
        return self.margin * float(self._results[1]) / float(ONE)

    def points(self, state: State, seat: i64) -> float:
        """Return the points of `seat` in `state` that the net plays for: its lead or its score."""
        if self._is_lead:
            return float(state.lead(seat))
        return mean_score(state) if self._is_table else float(state.score(seat))


def total_of(odds: vec[i64]) -> i64:
    """Return the sum of some `odds`."""
    total: i64 = 0
    for each in odds:
        total += each
    return total


def drawn_index(odds: vec[i64], chance: Chance) -> i64:
    """Return an index of `odds`, drawn from `chance` in proportion to them."""
    left = i64(chance.word() >> 1) % total_of(odds)
    index: i64 = 0
    while left >= odds[index]:
        left -= odds[index]
        index += 1
    return index


@final
class LearnedBot(Bot):
    """A bot that takes the action that its net likes best, or draws one if the net mixes.

    Args:
        game: The game to play.
        net: A net that was trained for the game.
        mistakes: The share of its decisions that it makes at random.
    """

    def __init__(self, game: Game, net: Net, mistakes: float = 0.0) -> None:
        self._evaluator: Final = Evaluator(game, net)
        self._mistake_rate: Final = mistakes

    def choose(self, view: View) -> int:
        """Return the net's action in `view`, or a random one as often as `mistakes` says."""
        if self._mistake_rate > 0.0 and view.chance.fraction() < self._mistake_rate:
            return view.legal.at(view.chance.below(view.legal.size))
        self._evaluator.evaluate(view)
        return view.legal.at(self._evaluator.chosen_index(view))
