"""Short checks on a net: how far it can be exploited, whether it is weaker, and what it shuns."""

import time
from collections import defaultdict
from functools import partial
from math import hypot, inf

from simkit.bots.net import Exploit, Net
from simkit.bots.script import ANY
from simkit.bots.specs import BotSpec, LearnedSpec
from simkit.discovery.habits import Option, watch
from simkit.engine.general_encoder import surveyed_views
from simkit.kit.action_codes import DONE
from simkit.learning.partners import Partners
from simkit.plan.model import Plan
from simkit.runner.local_workers import call_with_worker
from simkit.runner.study import Study, on_trial_deals, temporary_run
from simkit.runner.trials import Entrant, Trial
from simkit.runner.worker import Worker
from simkit.studies.gains import Gain, gain_plan, gains_in

TARGET = "the bot"
HEAD_START = 0.5  # an earlier bot skips the first, boldest part of training, which would undo it
# These are shares of the budget.
NEMESIS_SHARE, MIXING_SHARE, SAFEGUARD_SHARE, WATCHED_SHARE = 0.05, 0.025, 0.04, 0.01
PLAYING_SPEED = 4  # of games that are only played, as a multiple of those that are learned from
NOTABLE_GAIN = 0.4  # of a heavy one
MEASURING_PART = 0.3  # of a nemesis's share
FEWEST_NEMESIS_GAMES = 500  # in its share of the budget
FEWEST_NEMESIS_ROUNDS, MOST_OVERRUN = 10, 2  # it gets the rounds, in up to so many times its time
MISTAKES_WITHOUT_LUCK = 0.05  # so that a match in a game without luck is more than one game
FEWEST_GAIN_GAMES, MOST_GAIN_GAMES = 48, 40_000  # of the old and the new net together
# What a new net may still turn out to lose, in wins or in twice the usual margins.
MOST_LOSS = 0.05
REDEALS = 8  # of a position, to find a secret
MOST_WATCHED_DEALS = 150
FEWEST_OFFERS = 30  # of what a bot never takes, for that to be said
# The rounds of trial deals that these checks have, after those of the training and its curve.
NEMESIS_DEALS, MATCH_DEALS, WATCHED_DEALS = 2, 3, 4


class Checks:
    """Checks nets in the game of `plan`, for a `study` that trains with about so many `games`."""

    def __init__(self, plan: Plan, study: Study, games: int) -> None:
        self._plan, self._study, self._games = plan, study, games
        self._first = plan.at_first_party()
        self._has_rivals = plan.outcome(*plan.parties[0]).sides > 1

    def calls_for_mixing(self, net: Net) -> bool:
        """Return whether players have secrets, and a nemesis finds `net` easy to see through."""
        if not self._can_train_nemesis(MIXING_SHARE):
            return False
        if not (call_with_worker(self._first, players_have_secrets) and self._is_exploited(net)):
            return False
        # In the middle of a training, any short one that ends in small steps gains some wins.
        settled = self._trained(net, Partners(None, [], 0.0), {}, MIXING_SHARE)
        return settled is not None and self._is_exploited(settled)

    def _is_exploited(self, net: Net) -> bool:
        found = self.nemesis(net, MIXING_SHARE)
        return found is not None and found.low > NOTABLE_GAIN * net.header.heavy_gain(found)

    def _can_train_nemesis(self, share: float) -> bool:
        return self._has_rivals and share * self._games >= FEWEST_NEMESIS_GAMES

    def nemesis(self, net: Net, share: float) -> Exploit | None:
        """Train a copy of `net` against it with this `share` of the budget, and say what it gains.

        It is None if there are no rivals, or if the budget is too small for one that tells.
        """
        if not self._can_train_nemesis(share):
            return None
        target: dict[str, BotSpec] = {TARGET: LearnedSpec.of(net.to_bytes())}
        partners, part = Partners(None, [TARGET], rivals_share=1.0), 1 - MEASURING_PART
        trained = self._trained(net.but(mixes=False), partners, target, part * share)
        if trained is None:
            return None
        [gain] = self._gains(net, trained, self._first, MEASURING_PART * share)
        return Exploit(gain=gain.gain, low=gain.low, high=gain.high, in_points=gain.in_points)

    def _trained(
        self, net: Net, partners: Partners, bots: dict[str, BotSpec], share: float
    ) -> Net | None:
        """Return `net` after a short training, unless this `share` of the budget is too little."""
        from simkit.learning.trainer import Trainer  # JAX is slow to import

        budget, plan = self._study.budget, self._first.but(bots=self._first.bots | bots)
        trainer = Trainer(on_trial_deals(plan, NEMESIS_DEALS), partners, net, 0)
        games, began, spent = share * (budget.games or inf), time.monotonic(), 0.0
        rounds = 0
        with self._study.settings.open_workers() as workers:
            while spent < 1:
                trainer.train_round(workers, HEAD_START + (1 - HEAD_START) * spent, None)
                rounds += 1
                of_time = (time.monotonic() - began) / (share * budget.seconds)
                of_share = max(trainer.games_done / games, of_time)
                spent = max(min(of_share, rounds / FEWEST_NEMESIS_ROUNDS), of_time / MOST_OVERRUN)
        return trainer.net if rounds >= FEWEST_NEMESIS_ROUNDS / 2 else None

    def is_as_strong(self, new: Net, old: Net) -> bool:
        """Return whether the `new` net has been shown to be no weaker than the `old` one.

        One that has learned to mix is harder to exploit, which no match between the two can show.
        """
        gains = self._gains(old, new, self._plan, SAFEGUARD_SHARE)
        units = [2 * old.header.margin if each.in_points else 1 for each in gains]
        pairs = list(zip(gains, units, strict=True))
        if any(each.high < 0 for each in gains):
            return False
        mean = sum(each.gain / unit for each, unit in pairs) / len(gains)
        doubt = hypot(*((each.gain - each.low) / unit for each, unit in pairs)) / len(gains)
        has_begun_to_mix = new.header.mixes and not old.header.mixes
        return has_begun_to_mix or (mean >= 0 and mean - doubt > -MOST_LOSS)

    def _gains(
        self, old: Net, new: Net, plan: Plan, share: float, mistakes: float = 0.0
    ) -> list[Gain]:
        before, after = (LearnedSpec.of(it.to_bytes()).but(mistakes=mistakes) for it in (old, new))
        wanted = round(PLAYING_SPEED * share * self._games)
        games = min(max(wanted, FEWEST_GAIN_GAMES), MOST_GAIN_GAMES)
        match = gain_plan(before, after, plan.but(bots={TARGET: before}), games)
        minutes, settings = self._study.budget.minutes, self._study.settings
        deals = on_trial_deals(match, MATCH_DEALS)
        with temporary_run(deals, settings, minutes and share * minutes) as run:
            if mistakes or not len(run.ordinary.repeats):
                return gains_in(run)
        return self._gains(old, new, plan, share, MISTAKES_WITHOUT_LUCK)

    def unused(self, net: Net) -> dict[str, list[str]]:
        """Return the moves and the cards that `net` never uses, each card by its usual move."""
        plan, entrant = self._first, Entrant(LearnedSpec.of(net.to_bytes()))
        count = min(max(round(WATCHED_SHARE * self._games), 1), MOST_WATCHED_DEALS)
        trial = Trial(entrant, entrant, range(1, count + 1), plan.parties[0])
        work = partial(watch, False, trial=trial)
        habits = call_with_worker(on_trial_deals(plan, WATCHED_DEALS), work)
        cards = {card.name for card in plan.set_up(0, plan.parties[0]).cards()}
        unused, accounted_for = defaultdict(list), set(habits.used)
        for (move, name), offers in habits.offered.most_common():
            if offers < FEWEST_OFFERS or move == DONE:
                continue
            if not habits.chosen[Option(move, ANY)]:
                unused[move] = [ANY]
            elif name in cards - accounted_for and not habits.chosen[Option(move, name)]:
                unused[move].append(name)
                accounted_for.add(name)
        return dict(unused)


def players_have_secrets(worker: Worker) -> bool:
    """Return whether a seat ever knows what the one to act does not. Only then can bluffs pay."""
    for view in surveyed_views(worker.game(0, worker.plan.parties[0])):
        state = view._state
        for _ in range(REDEALS):
            sample = view.unchecked_sample(view.chance.split())
            if any(state.observe(seat) != sample.observe(seat) for seat in range(state.seats)):
                return True
    return False
