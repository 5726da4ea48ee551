"""What does a stronger bot do differently from a weaker one, and what do the mistakes cost?"""

from collections.abc import Mapping

import polars as pl

from simkit.answers.result import Frames, Result, Row, Section, unanswered
from simkit.bots.specs import is_search
from simkit.errors import SimkitError
from simkit.figures.units import describe_points
from simkit.figures.words import describe_party, describe_win_share
from simkit.plan.model import BASE
from simkit.runner.take_overs import TooSlow
from simkit.store.reader import StoredRun
from simkit.topics.style.habits import habits, write_up_habits
from simkit.topics.style.mistakes import FEWEST_DEALS, costs, play_out_choices, write_up_costs
from simkit.topics.style.pair import Pair, choose_pair

# Habits and costs are rows of one frame, in which each leaves the other's columns null.
SCHEMA = pl.Schema(
    dict.fromkeys(["figure", "phase", "action", "card", "instead", "differs_in"], pl.String)
    | dict.fromkeys(["usual_card", "usual_instead_card"], pl.String)
    | dict.fromkeys(["stronger_share", "weaker_share", "times"], pl.Float64)
    | {
        f"{figure}{end}": pl.Float64
        for figure in ("difference", "points", "wins")
        for end in ("", "_low", "_high")
    }
    | {"games": pl.UInt32, "notable": pl.Boolean}
)


def measure(run: StoredRun, threshold: float, may_run_code: bool = True) -> Frames:
    """Measure the topic `style` in `run`.

    Args:
        run: The games to measure.
        threshold: It has no bearing on this topic.
        may_run_code: Whether a user's game and Python bots may be read from their files and run.

    Returns:
        The rows of `habits` and of `costs`. The frame `style_pair` has one row on the two bots.
    """
    pair = choose_pair(run) if run.plan.log == "actions" else None
    if pair is None:
        return {"style": pl.DataFrame()}
    mistakes, no_costs, error = pl.DataFrame(), _obstacle(run, pair, may_run_code), None
    if not no_costs:
        try:
            games, choices = play_out_choices(run, pair)
        except TooSlow:
            no_costs = "slow"
        except SimkitError as problem:
            no_costs, error = "error", str(problem)
        else:
            if len(choices):
                mistakes = costs(games, choices)
    setting = pl.select(
        variant=pl.lit(BASE),
        players=pair.party.players,
        level=pl.lit(pair.party.level, pl.String),
        stronger=pl.lit(pair.stronger),
        weaker=pl.lit(pair.weaker),
        no_costs=pl.lit(no_costs, pl.String),
    )
    rows = pl.concat([SCHEMA.to_frame(), habits(run, pair), mistakes], how="diagonal_relaxed")
    about = setting.with_columns(
        ranked_by=pl.lit(pair.ranked_by),
        games=pair.seats["game_no"].n_unique(),
        usual_turns=pair.seats.filter(bot=pair.weaker)["usual_turns"][0],
        error=pl.lit(error, pl.String),
    )
    if pair.match:
        figures = ("win_share", "low", "high", "score_lead", "score_lead_low", "score_lead_high")
        about = about.with_columns(**{key: pair.match.get(key) for key in figures})
    return {"style": setting.join(rows, how="cross", maintain_order="right"), "style_pair": about}


def measure_for_report(run: StoredRun, measured: Mapping[str, Frames], threshold: float) -> Frames:
    """Do as `measure` does, but run no user's code, as a report can be of anyone's database."""
    return measure(run, threshold, may_run_code=False)


def _obstacle(run: StoredRun, pair: Pair, may_run_code: bool) -> str | None:
    """Return the reason that no game should be played out, if there is one."""
    if pair.seats.filter(bot=pair.weaker)["deal"].n_unique() < FEWEST_DEALS:
        return "few_games"
    if run.plan.has_users_code and not may_run_code:
        return "users_code"
    games = run.results.join(pair.seats.filter(bot=pair.weaker), "game_no", "semi")
    bots = games.filter(~pl.col("is_automata"))["bot"]
    # The weaker bot plays on only where it has another seat than those that are taken over.
    playing = {pair.stronger, *(bot for bot in set(bots) if bot != pair.weaker)}
    if (bots == pair.weaker).sum() > games["game_no"].n_unique():
        playing.add(pair.weaker)
    if any(is_search(run.plan.bots[bot]) for bot in playing):
        return "search"
    return None


TITLE = "What does the stronger bot do differently?"
NO_PAIR = "This needs a run in which two different bots play, such as -b expert -b greedy."
NO_ACTIONS = "How the bots play cannot be told: the run was made with --log games."


def write_up(run: StoredRun, frames: Frames, threshold: float) -> Result:
    """Put the `frames` that were measured in `run` into words, tables and charts."""
    if frames["style"].is_empty():
        has_pair = len(run.plan.bots.keys() - run.plan.bans) > 1
        reason = NO_ACTIONS if has_pair and run.plan.log != "actions" else NO_PAIR
        return unanswered(frames, TITLE, reason)
    pair, rows = frames["style_pair"].row(0, named=True), frames["style"].to_dicts()
    who = _describe_pair(pair)
    on_habits = write_up_habits(pair, rows)
    cost = write_up_costs(run, pair, [row for row in rows if "mistake" in row["figure"]])
    on_costs = cost.section
    section = Section(
        TITLE,
        [who, *on_habits.findings, *on_costs.findings],
        f"{on_habits.method} {on_costs.method}".strip(),
        on_costs.tables + on_habits.tables,
        on_costs.charts or on_habits.charts,
    )
    short_answer = [" ".join([who, *cost.short_answer])]
    return Result(frames, [section], short_answer, headline=cost.headline or who)


def _describe_pair(pair: Row) -> str:
    start = f"With {describe_party(pair)}, {pair['stronger']}"
    if pair["ranked_by"] == "names":
        return f"{start} is taken to be stronger than {pair['weaker']}, though they did not meet."
    if pair.get("win_share") is None:
        return f"{start} did better than {pair['weaker']}."
    if pair["score_lead"] is None:
        text = f"{start} finishes ahead of {pair['weaker']} in {describe_win_share(pair)}"
        is_sure = pair["low"] > 0.5
    else:
        text = f"{start} leads {pair['weaker']} by {describe_points(pair, 'score_lead')}"
        is_sure = (pair["score_lead_low"] or 0) > 0
    return f"{text}." if is_sure else f"{text}, so it is not shown to be the stronger."
