"""The commands that say what a run's games show. From Python, they are methods of a `Run`."""

from typing import Annotated

from simkit.api.arguments import Code, File, Folder, Names, WinsIn100, new_file, threshold_share
from simkit.api.command import Flag, Returned, command, in_lines
from simkit.api.stored import Run, write_report_on
from simkit.errors import resolve_name
from simkit.plan.topics import TOPIC_NAMES
from simkit.store.db_path import DEFAULT_DB
from simkit.studies import show as showing


@command("simkit show seats")
def show(
    topic: Annotated[str, Flag(choices=TOPIC_NAMES)],
    run: str | None = None,
    *,
    threshold: WinsIn100 | None = None,
    out: File | None = None,
    code: Code = (),
    db: File = DEFAULT_DB,
) -> Returned[None]:
    """Answer one question about a run, with 95% intervals.

    Args:
        topic: The question.
        run: A run's name or id. Left out, it is the latest.
        threshold: The wins in 100 by which a card must be out of line to be strong or weak. Left
            out, it is 2, or the one that `judge` was given for its run.
        out: A new `.png` file for the topic's main chart.
        code: A file of the run's game, bot or words that may be run although it has changed.
        db: The database.
    """
    topic, path = resolve_name("topic", topic, TOPIC_NAMES), new_file(out, ".png")
    stored = Run(db, run, code=code).stored
    share = threshold_share(threshold, stored.plan)
    return Returned(None, lambda: showing.result(stored, topic, share, path))


@command("simkit report --out my-report")
def report(
    runs: Names = (),
    *,
    out: Folder | None = None,
    threshold: WinsIn100 | None = None,
    db: File = DEFAULT_DB,
) -> Returned[None]:
    """Write a balance report: index.html, report.md, report.json and the charts.

    Args:
        runs: The runs' names or ids. Left out, the report is on the latest.
        out: The folder. Left out, it is `reports/run-` followed by the runs' ids.
        threshold: The wins in 100 by which a card must be out of line to be strong or weak. Left
            out, it is 2, or the one that `judge` was given for its run.
        db: The database.
    """
    page, opening = write_report_on(db, runs, out, threshold)
    return in_lines(None, {"page": page}, *opening, "", f"Open {page}")
