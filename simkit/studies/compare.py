"""Is one bot better than another?"""

from dataclasses import asdict, dataclass, replace
from pathlib import Path

import polars as pl

from simkit.answers.result import Result, Section
from simkit.errors import BadInput
from simkit.figures.endings import all_endings, with_draws
from simkit.figures.line_ups import share_against
from simkit.figures.outcomes import score_spread, with_wins_by_team
from simkit.figures.overview import caveats_about
from simkit.figures.units import decimals_for
from simkit.figures.words import describe_undecided, percent
from simkit.names import counted
from simkit.plan.model import LineUp, Plan
from simkit.plan.outcome import Outcome
from simkit.runner.schedule import Schedule
from simkit.runner.settings import RunnerSettings
from simkit.runner.study import Budget, open_study
from simkit.stats.bradley_terry import elo
from simkit.stats.intervals import Floats
from simkit.stats.sequential import Verdict, checkpoints, interim_lead, interim_result
from simkit.store.reader import StoredRun, open_run

DEALS_ALL_ALIKE = 100  # after so many deals with the very same games, more would tell nothing
FLATTERED = "It stopped as soon as it knew, which flatters the winner: trust the interval."


@dataclass(frozen=True)
class Comparison:
    """Which of two bots `compare` found to be better.

    Attributes:
        verdict: `"a"` or `"b"` if that bot is surely better, `"equal"` if the share is surely
            within `margin` of one half, and otherwise `"undecided"`. Where the goal is the score,
            the verdict is on `score_lead` instead.
        win_share: The first bot's share of the wins, from 0 to 1. One half is even, with any number
            of players. In a co-operative game it is a half, plus half of what its tables win more.
        low: The low end of the share's 95% interval, which allows for stopping early.
        high: The high end of that interval.
        games: The number of games that were played.
        deals: The number of deals that they were played on.
        elo: The first bot's lead on the Elo scale.
        a: The first bot's name.
        b: The second bot's name.
        margin: How near to one half the share had to be for the bots to be equal, as a share.
        capped: The number of games that were cut off at the limit on their length.
        run_id: The id of the stored run.
        drawn: The number of other games that no seat or team won outright.
        inconclusive: Whether three quarters or more of the games were drawn or capped.
        score_lead: The points by which the first bot's mean score is above the second's. It is
            None unless the goal is the score.
        score_lead_low: The low end of that lead's 95% interval, which allows for stopping early.
        score_lead_high: The high end of that interval.
        repeated: Whether the bots played the very same games on every deal, which then count once.
    """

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
    inconclusive: bool = False
    score_lead: float | None = None
    score_lead_low: float | None = None
    score_lead_high: float | None = None
    repeated: bool = False


def run_compare(
    plan: Plan, margin: float, settings: RunnerSettings, name: str | None = None
) -> Comparison:
    """Play two bots on the same deals until the verdict is sure, or the games run out.

    Args:
        plan: A plan with the two bots and the most games to play. A single bot plays itself.
        margin: The bots are equal if the first one's share is surely this close to one half.
        settings: Where and how to play the games.
        name: What to call the run.

    Raises:
        BadInput: The margin is out of range, or the plan has several parties.
    """
    if not 0 <= margin < 0.5:
        raise BadInput("the margin must be from 0 to below 50.")
    if len(plan.parties) > 1:
        raise BadInput("compare takes one player count and one automata level at a time.")
    bots = dict(plan.bots)
    if len(bots) == 1:
        [(only, spec)] = bots.items()
        bots[f"{only} again"] = spec
    a, b = bots
    outcome = plan.outcome(*plan.parties[0])
    plan = plan.but(bots=bots, line_ups=LineUp.each_way(outcome, a, b))
    per_deal = len(plan.line_ups) * outcome.sides
    stops = [deals * per_deal for deals in checkpoints(Schedule(plan).games // per_deal)]
    with open_study(settings, Budget(plan.games)) as study:
        run = study.play_until(plan, stops, lambda run: _compare(run, a, b, margin)[1], name)
    return _compare(run, a, b, margin)[0]


def _compare(run: StoredRun, a: str, b: str, margin: float) -> tuple[Comparison, bool]:
    """Return what the games of `run` say so far, and whether more would tell nothing new."""
    outcome = run.plan.outcome(*run.plan.parties[0])
    shares = _deal_shares(run, a, b, outcome.sides)
    interim = interim_result(shares, margin)
    found = Comparison(
        *interim,
        deals=run.all_results["deal"].n_unique(),
        elo=elo(interim.mean, len(shares)),
        a=a,
        b=b,
        margin=margin,
        run_id=run.run_id,
        repeated=not run.repeats.is_empty(),
        **all_endings(with_draws(run.all_results)),
    )
    if outcome.for_score:
        spread = run.results.select(score_spread()).item()
        verdict, lead, low, high = interim_lead(_deal_leads(run, a, b), 2 * margin * spread, spread)
        found = replace(
            found, verdict=verdict, score_lead=lead, score_lead_low=low, score_lead_high=high
        )
    if found.verdict == "equal" and all_endings(with_draws(run.results))["inconclusive"]:
        # Draws make any two bots look equal, but the few other games may yet part them.
        found = replace(found, verdict="undecided")
        if (shares == 0.5).all() and not outcome.for_score:
            return found, True
    is_all_alike = found.deals >= DEALS_ALL_ALIKE and len(shares) == 1
    return found, found.verdict != "undecided" or is_all_alike


def _deal_leads(run: StoredRun, a: str, b: str) -> Floats:
    """Return for each deal how far the mean score of A's seats is above that of B's."""
    score_a, score_b = (pl.col("score").filter(pl.col("bot") == bot).mean() for bot in (a, b))
    return run.results.group_by("deal").agg(lead=score_a - score_b).sort("deal")["lead"].to_numpy()


def _deal_shares(run: StoredRun, a: str, b: str, sides: int) -> Floats:
    """Return A's share of each deal."""
    # With one side, the bots never meet: it takes a game of each to make one match.
    matches = pl.col("game_no").n_unique() / (2 if sides == 1 else 1)
    deals = with_wins_by_team(run.results).group_by("deal")
    return deals.agg(share=share_against(a, b, matches)).sort("deal")["share"].to_numpy()


def result(found: Comparison, db: Path) -> Result:
    """Return what `compare` has `found`, with the games that it stored in `db`."""
    run = open_run(db, found.run_id)
    findings = _findings(found, run.plan.outcome(*run.plan.parties[0]))
    lines = [*findings, *caveats_about(run), f"The games are run {found.run_id}."]
    return Result(asdict(found), [Section("", lines)])


def _findings(found: Comparison, outcome: Outcome) -> list[str]:
    undecided = describe_undecided(asdict(found))
    if found.verdict == "undecided" and (found.repeated or found.inconclusive):
        cause = "" if found.repeated else f": {undecided}"
        return [f"These games cannot tell whether {found.a} or {found.b} is better{cause}."]
    lines = _describe_lead(found) if outcome.for_score else _describe_share(found, outcome)
    if found.verdict == "undecided":
        lines.append("Allow more --games, or a wider --margin.")
    elif found.verdict != "equal" and (outcome.for_score or found.high - found.low > 0.1):
        lines.append(FLATTERED)
    if found.inconclusive and not outcome.for_score:
        lines.append(f"The size of the gap cannot be told, as {undecided}.")
    elif found.capped:
        lines.append(f"{counted(found.capped, 'game')} hit the cap on rounds.")
    return lines


def _describe_verdict(found: Comparison, equal: str) -> str:
    return {
        "a": f"{found.a} is better than {found.b}",
        "b": f"{found.b} is better than {found.a}",
        "equal": f"{found.a} and {found.b} are {equal}",
        "undecided": f"It is still open whether {found.a} or {found.b} is better",
    }[found.verdict]


def _describe_share(found: Comparison, outcome: Outcome) -> list[str]:
    a, b, share, low, high = found.a, found.b, found.win_share, found.low, found.high
    if found.verdict == "b":
        a, b, share, low, high = b, a, 1 - share, 1 - high, 1 - low
    verdict = _describe_verdict(found, f"equal to within {100 * found.margin:g} in 100")
    figures = (
        f"{percent(share)} (95% sure: {100 * low:.1f} to {100 * high:.1f}) after "
        f"{counted(found.games, 'game')}"
    )
    if outcome.sides == 2 and not outcome.level:
        subject = f"the team of {a}" if outcome.teams else a
        in_elo = f", about {abs(found.elo):.0f} Elo" if found.verdict in ("a", "b") else ""
        return [f"{verdict}: {subject} wins {figures}{in_elo}."]
    meaning = f"the share is a half plus half of what {a} wins more than {b}."
    return [
        f"{verdict}: {a} has a share of {figures}.",
        f"The bots played the same deals apart, and {meaning} `simkit show difficulty` says how "
        "often each wins."
        if outcome.cooperative
        else f"With {outcome.party}, {meaning}",
    ]


def _describe_lead(found: Comparison) -> list[str]:
    a, b, sign = (found.b, found.a, -1) if found.verdict == "b" else (found.a, found.b, 1)
    figures = asdict(found)
    low, lead, high = sorted(sign * figures[f"score_lead{end}"] for end in ("_low", "", "_high"))
    spec = f"+z.{decimals_for([figures], 'score_lead')}f"
    return [
        f"{_describe_verdict(found, 'as good as equal')}: the mean score of {a} is {lead:{spec}} "
        f"points against that of {b} (95% sure: {low:{spec}} to {high:{spec}}) after "
        f"{counted(found.games, 'game')}.",
        "The game is played for score, so who wins more often does not count.",
    ]
