"""Is one bot better than another?"""

from dataclasses import dataclass

import polars as pl

from simkit.analysis.dealt_effect import Floats
from simkit.analysis.endings import all_endings, with_draws
from simkit.analysis.sequential import Verdict, checkpoints, elo, interim_result
from simkit.errors import BadInput
from simkit.plan.model import LineUp, Plan
from simkit.runner.run import open_runner
from simkit.runner.settings import RunnerSettings
from simkit.store.reader import StoredRun, open_run


@dataclass(frozen=True)
class Comparison:
    verdict: Verdict
    win_share: float
    low: float
    high: float
    games: int
    deals: int
    elo: float
    a: str
    b: str
    margin: float
    capped: int
    run_id: int
    drawn: int = 0
    inconclusive: bool = False  # nearly all games were drawn or capped


def run_compare(
    plan: Plan, margin: float, settings: RunnerSettings, name: str | None = None
) -> Comparison:
    """Play the plan's two bots on paired deals until the verdict is sure, or its games run out.

    With more than two players, each bot plays alone among copies of the other.
    """
    if not 0 <= margin < 0.5:
        raise BadInput("the margin must be from 0 to below 50.")
    parties = plan.parties
    if len(parties) > 1:
        raise BadInput("compare takes one player count and one automata level at a time.")
    [(players, level)] = parties
    bots = dict(plan.bots)
    if len(bots) == 1:
        [(only, spec)] = bots.items()
        bots[f"{only} again"] = spec
    a, b = bots
    line_ups = [(a, *[b] * (players - 1)), (*[a] * (players - 1), b)]
    each_way = [LineUp(bots=each, level=level) for each in dict.fromkeys(line_ups)]
    a_deal = len(each_way) * players
    with open_runner(plan.but(bots=bots, line_ups=each_way), settings, name) as games:
        for deals in checkpoints(games.planned // a_deal):
            games.play(deals * a_deal)
            run = open_run(settings.db, games.run_id)
            shares = _shares(run, a, b, players)
            found = interim_result(shares, margin)
            ended = all_endings(with_draws(run.results))
            if found.verdict == "equal" and ended["inconclusive"]:
                # Draws make any two bots look equal, but the few other games may yet part them.
                found = found._replace(verdict="undecided")
                if (shares == 0.5).all():
                    break
            if found.verdict != "undecided":
                break
        games.finish_early()
    lead = elo(found.win_share, deals)
    return Comparison(
        *found, deals=deals, elo=lead, a=a, b=b, margin=margin, run_id=run.run_id, **ended
    )


def _shares(run: StoredRun, a: str, b: str, players: int) -> Floats:
    """A's share of each deal: a half, plus half of what its seats win more than B's."""
    sign = pl.col("bot").replace_strict({a: 1, b: -1}, default=0)
    # Solo, the bots never meet: it takes a game of each to make one match.
    matches = pl.col("game_no").n_unique() / (2 if players == 1 else 1)
    lead = (sign * pl.col("win_share")).sum() / matches
    return run.results.group_by("deal").agg(share=0.5 + lead / 2).sort("deal")["share"].to_numpy()
