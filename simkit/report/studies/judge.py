"""What `judge` found, in words."""

from typing import Any

import polars as pl

from simkit.names import counted
from simkit.report.cards.edits import lacks_games
from simkit.report.overview import stand_in_notice
from simkit.report.section import Section
from simkit.report.topics.cards import write_up_verdicts
from simkit.store.db_path import db_flag
from simkit.studies.judge import Judged


def judge_figures(result: Judged) -> dict[str, Any]:
    """Return the `result` of judging as `judge --json` prints it."""
    return {
        "run_id": result.run_id,
        "games": result.games,
        "bot": next(iter(result.plan.bots)),
        "cards": result.cards.to_dicts(),
        "edits": result.edits.to_dicts(),
        "tried": [edit.model_dump() for edit in result.tried],
        "pairs": result.pairs.to_dicts(),
        "beaten": [{"card": worse, "by": better} for better, worse in result.beaten],
        "cut_short": result.cut_short,
    }


def judge_section(result: Judged) -> Section:
    """Return the verdicts and the advice of `result`."""
    return write_up_verdicts(result.run, result.measured)


def closing_lines(result: Judged) -> list[str]:
    """Say what was played for `result`, how much of it is settled, and where to see more."""
    judged = result.measured.frame.filter(pl.col("verdict").is_not_null())
    by_card = judged.group_by("card").agg(pl.col("settled").all())
    settled, bot = int(by_card["settled"].sum()), next(iter(result.plan.bots))
    played = f"{counted(result.games, 'game')} in which {bot} played itself"
    lines = [f"That is from {played}."]
    if len(by_card):
        verb = "is" if settled == 1 else "are"
        cards = counted(len(by_card), "judged card")
        lines = [f"{settled} of {cards} {verb} settled, after {played}."]
    found = result.plan.judging.edits if result.plan.judging else None
    if judged["games_to_settle"].count():
        lines.append("To settle more, give a larger --minutes or --games, or name fewer cards.")
    elif found and lacks_games(found):
        lines.append("A larger --minutes or --games may confirm more edits.")
    report = f"For charts: simkit report {result.run_id}{db_flag(result.run.path)}"
    return [*lines, *stand_in_notice(result.plan), report]
