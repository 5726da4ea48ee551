"""The bot that plays by a trained net."""

from math import sqrt
from typing import Final, final

from mypy_extensions import i64

from simkit.bots import kernel
from simkit.bots.net import Net
from simkit.engine.chance import Best
from simkit.engine.encoder import Encoder
from simkit.engine.game import Game
from simkit.engine.general_encoder import GeneralEncoder
from simkit.engine.inputs import ONE
from simkit.engine.outcomes import mean_score
from simkit.engine.state import State
from simkit.engine.view import Bot, View

FIRST_PREFERENCE: Final = 2  # the outputs of the value come before the preferences


@final
class Evaluator:
    """Asks a net about decisions: how good each action is, and what the position is worth.

    Args:
        game: The game, with its rule set and party.
        net: A net that was trained for the game. Without one, call `use` first.

    Attributes:
        encoder: Holds the inputs of the decision that was last evaluated.
        margin: The points by which games are usually decided.
    """

    def __init__(self, game: Game, net: Net | None = None) -> None:
        self.encoder: Final[Encoder] = game.make_encoder() or GeneralEncoder(game)
        self._results: list[int] = []
        self._layers: object = None
        self._widths: object = None
        self._is_lead = True
        self._is_table = False
        self.margin = 1.0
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
        self.margin = header.margin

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

        In training, an action whose preference is 1 higher is taken e times as often.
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

    def win_chance(self) -> float:
        """Return the share of the win that the seat to act can expect, from 0 to 1."""
        output = float(self._results[0]) / float(ONE)
        # Unlike `exp`, a square root is rounded in the same way on every machine.
        return 0.5 + 0.5 * output / sqrt(1.0 + output * output)

    def points_to_come(self) -> float:
        """Return how much the seat to act can expect its `points` to grow by the end."""
        return self.margin * float(self._results[1]) / float(ONE)

    def points(self, state: State, seat: i64) -> float:
        """Return the points of `seat` in `state` that the net plays for: its lead or its score."""
        if self._is_lead:
            return float(state.lead(seat))
        return mean_score(state) if self._is_table else float(state.score(seat))


@final
class LearnedBot(Bot):
    """A bot that takes the action that its net likes best.

    Args:
        game: The game to play.
        net: A net that was trained for the game.
        mistakes: The share of its decisions that it makes at random.
    """

    def __init__(self, game: Game, net: Net, mistakes: float = 0.0) -> None:
        self._evaluator: Final = Evaluator(game, net)
        self._mistake_rate: Final = mistakes

    def choose(self, view: View) -> int:
        """Return the net's best action in `view`, or a random one as often as `mistakes` says."""
        if self._mistake_rate > 0.0 and view.chance.fraction() < self._mistake_rate:
            return view.legal.at(view.chance.below(view.legal.size))
        self._evaluator.evaluate(view)
        return view.legal.at(self._evaluator.best_index(view))
