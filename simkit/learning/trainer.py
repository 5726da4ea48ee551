"""One round of training after another: play some games with the net, and fit it to them."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from math import ceil
from statistics import pstdev

import numpy as np

from simkit.bots.net import Header, Net, Points
from simkit.bots.orders import OWN, TAUGHT
from simkit.learning.batches import Floats, Shape, shuffled_batches
from simkit.learning.experience import Experience, add_tallies, with_new_inputs
from simkit.learning.fitting import Fitter, Pace
from simkit.learning.partners import Partners
from simkit.learning.self_play import play_session
from simkit.learning.sessions import SESSIONS, Sessions
from simkit.plan.model import Plan
from simkit.plan.outcome import Outcome
from simkit.runner.job import Job
from simkit.runner.local_workers import Workers

# The advantage that is added to an ordered action, by minus the logarithm of its chance. It is
# taken however rare it is, so a bad one would otherwise sink without end, and never come back.
RARITIES, RARITY_BONUSES = (3, 8, 16), (0, 0.4, 3)
# The advantage that is added to a teacher's choices. Where the net often plays, its own results
# outweigh this.
TEACHER_PULL = 0.3
IMITATED_SHARE = 0.06  # of the training, if there is a teacher
FEWEST_IMITATED_ROUNDS = 6  # of which the first only finds the inputs
# Each pair is a setting at the start of training and at its end.
LEARNING_RATES = (1.5e-3, 2e-5)
ENTROPY_BONUSES = (0.03, 0.005)
# Mixed play tends to go round in circles, where each habit is dropped for the one that beats it. It
# settles if it is pulled toward even odds, and toward its own recent odds (magnetic mirror descent;
# Sokota and others, 2023).
MIXING_ENTROPY_BONUSES, MIXING_PULL = (0.15, 0.08), 0.5
# Exact odds need more of the net than a favourite action does, so the value must give way. They
# also need larger steps, which the pull makes safe.
MIXING_LEARNING_RATES = (6e-3, 2e-5)
VALUE_WEIGHT, MIXING_VALUE_WEIGHT = 4.0, 0.3
WIN_WEIGHTS = (0.2, 0.8)  # the margin teaches faster, but in the end it is winning that counts
MARGIN_WORTH = 0.35  # about the share of a win that being ahead by the usual margin is worth

INPUT_BLOCK = 256  # the layers grow by whole blocks, as each new size must be compiled


@dataclass(frozen=True)
class Sizes:
    """How much is played and fitted at a time.

    Attributes:
        round: About how many decisions are played before the workers get the net anew.
        sessions: How many of a round's sessions are fitted together, while the rest are played.
        batch: The decisions in one step of the optimiser.
        passes: How many times the net is fitted to each decision.
    """

    round: int
    sessions: int
    batch: int
    passes: int


LARGE_ROUNDS = Sizes(round=32_768, sessions=8, batch=512, passes=1)
# A user's game is slower, so at first it pays to get more out of each decision. It always does if
# the games are so short that a small round holds many.
SMALL_ROUNDS = Sizes(round=8192, sessions=SESSIONS, batch=512, passes=2)
MOST_DECISIONS_IN_SMALL_ROUNDS, SHORT_GAME = 400_000, 16


class Trainer:
    """Trains one net.

    Args:
        plan: The game, rules and parties, with the bots that take part. Its seed is that of the
            training games.
        partners: Which bots take part, and how.
        start: A net to go on from, or None to start from nothing.
        games_done: How many games have been played already, if training is being picked up.

    Attributes:
        games_done: The number of games that have been played.
    """

    def __init__(self, plan: Plan, partners: Partners, start: Net | None, games_done: int) -> None:
        self._job = Job.from_plan(plan)
        self._partners = partners
        self._generator = np.random.default_rng([plan.seed, games_done])
        self._sessions = Sessions(plan, partners, self._generator)
        self._outcome = plan.outcome(*plan.parties[0])
        self._is_new = start is None
        if start:
            self._header = start.but(unfinished={}, nemesis=None).header
            self._fitter = Fitter.from_rounded(start.layers)
        else:
            self._header = Header(game=plan.game, points=_points_played_for(self._outcome))
            self._fitter = Fitter.fresh(self._generator)
        parties = dict.fromkeys([*self._header.parties, *map(tuple, plan.parties)])
        self._header = self._header.but(parties=list(parties))
        self._fitter.make_room(*self._room_for_inputs())
        self._rounds_to_imitate = FEWEST_IMITATED_ROUNDS if self._is_new else 0
        self._batch_actions = 0
        self._round_games = SESSIONS
        self.games_done = games_done

    @property
    def net(self) -> Net:
        """The net as it now stands, rounded to whole numbers."""
        header = self._header
        layers = self._fitter.rounded(len(header.position_inputs), len(header.action_inputs))
        return Net(header, layers)

    @property
    def _sizes(self) -> Sizes:
        length = self._sessions.game_length
        is_early = self.games_done * length < MOST_DECISIONS_IN_SMALL_ROUNDS
        is_small = self._job.has_users_code and (is_early or length < SHORT_GAME)
        return SMALL_ROUNDS if is_small else LARGE_ROUNDS

    def start_mixing(self) -> None:
        """Train for mixed play from now on."""
        self._header = self._header.but(mixes=True)

    def train_round(self, workers: Workers, progress: float, most_games: int | None) -> None:
        """Play one round of games, and fit the net to them.

        Args:
            workers: Who plays the games.
            progress: How much of the training is over, from 0 to 1.
            most_games: The most games to play, if there is a limit.
        """
        is_early = progress < IMITATED_SHARE or self._rounds_to_imitate > 0
        imitates = self._partners.teacher is not None and is_early
        self._rounds_to_imitate -= 1
        games = min(self._round_games, most_games or self._round_games)
        deals = range(self.games_done, self.games_done + games)
        sessions, parts = self._sessions.draw(self.net, deals, imitates), []
        with closing(workers.map(play_session, self._job, sessions)) as played:
            pairs = zip(sessions, played, strict=True)
            while some := list(islice(pairs, self._sizes.sessions)):
                for session, experience in some:
                    self._sessions.note(session, experience)
                parts.append(Experience.join([experience for _, experience in some]))
                if len(parts[-1]) and not self._is_new:
                    self._fit(parts[-1], progress, imitates)
        self.games_done += games
        self._sessions.end_round()
        self._header = self._header.but(games=self._header.games + games)
        # Games can suddenly get much longer, so a round grows only so fast.
        wanted = int(self._sizes.round / self._sessions.game_length)
        self._round_games = max(min(wanted, 8 * games), SESSIONS)
        self._add_inputs(parts)

    def _fit(self, experience: Experience, progress: float, imitates: bool) -> None:
        counts = experience.action_counts
        needed = max(self._sizes.batch * counts.mean(), counts.max())
        if not 0.6 * self._batch_actions <= needed <= 1.2 * self._batch_actions:
            self._batch_actions = _round_up(needed, 256)
        self._batch_actions = max(self._batch_actions, _round_up(counts.max(), 256))
        shape = Shape(self._sizes.batch, self._batch_actions, *self._room_for_inputs())
        targets = self._targets(experience, progress, imitates)
        batches = shuffled_batches(experience, targets, shape, self._sizes.passes, self._generator)
        self._fitter.fit(batches, self._pace(progress, imitates))

    def _pace(self, progress: float, imitates: bool) -> Pace:
        if self._header.mixes:
            rate = _between(MIXING_LEARNING_RATES, progress)
            bonus = _between(MIXING_ENTROPY_BONUSES, progress)
            return Pace(rate, bonus, MIXING_VALUE_WEIGHT, MIXING_PULL, imitates)
        rate, bonus = _between(LEARNING_RATES, progress), _between(ENTROPY_BONUSES, progress)
        return Pace(rate, bonus, VALUE_WEIGHT, 0.0, imitates)

    def _targets(
        self, experience: Experience, progress: float, imitates: bool
    ) -> dict[str, Floats]:
        """Return what the net should have expected, and how well each action turned out."""
        figures, margin = experience.figures, self._header.margin
        win_weight = 0.0 if self._outcome.for_score else _between(WIN_WEIGHTS, progress)
        margin_gain = MARGIN_WORTH * figures["points_gain"] / margin
        gain = win_weight * figures["win_gain"] + (1 - win_weight) * margin_gain
        advantage = (gain - gain.mean()) / (gain.std() + 1e-6)
        for_rarity = np.interp(-figures["log_chance"], RARITIES, RARITY_BONUSES)
        advantage += for_rarity * (figures["source"] != OWN)
        is_taught = (figures["source"] == TAUGHT).astype(np.float32)
        return {
            "win": figures["win"],
            "margin": figures["points"] / margin,
            "advantage": is_taught if imitates else advantage + TEACHER_PULL * is_taught,
            "log_chance": figures["log_chance"],
        }

    def _add_inputs(self, parts: Sequence[Experience]) -> None:
        """Give the net the inputs that have come up for the first time."""
        header = self._header
        of_positions = add_tallies([part.missed_positions for part in parts])
        of_actions = add_tallies([part.missed_actions for part in parts])
        self._header = header = header.but(
            position_inputs=with_new_inputs(header.position_inputs, of_positions),
            action_inputs=with_new_inputs(header.action_inputs, of_actions),
        )
        self._fitter.make_room(*self._room_for_inputs())
        if self._is_new:
            self._is_new = False
            endings = (ending for part in parts for ending in part.endings)
            spread = pstdev(points for ending in endings for points in ending.points)
            self._header = header.but(margin=max(spread, 1.0))
            rows = {
                "position": 1 + len(header.position_inputs),
                "action": len(header.action_inputs),
            }
            self._fitter.scatter_inputs(self._generator, rows)

    def _room_for_inputs(self) -> tuple[int, int]:
        positions, actions = self._header.position_inputs, self._header.action_inputs
        return _round_up(len(positions), INPUT_BLOCK), _round_up(len(actions), INPUT_BLOCK)


def _points_played_for(outcome: Outcome) -> Points:
    if outcome.cooperative:
        return "table"
    return "score" if outcome.for_score else "lead"


def _between(ends: tuple[float, float], progress: float) -> float:
    return ends[0] + (ends[1] - ends[0]) * progress


def _round_up(number: float, step: int) -> int:
    return step * max(ceil(number / step), 1)
