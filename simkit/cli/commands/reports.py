"""Commands that say what a run's games show."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from simkit.cli.flags import Code, Db, Json, RunName, RunThreshold
from simkit.cli.registry import Question, command
from simkit.errors import resolve_name
from simkit.store.db_path import DEFAULT_DB
from simkit.topics.registry import TOPIC_NAMES


@command(Question.REPORTS)
def show(
    topic: Annotated[
        str,
        Argument(metavar="TOPIC", help=f"One of: {', '.join(TOPIC_NAMES)}."),
    ],
    run: RunName = None,
    threshold: RunThreshold = None,
    out: Annotated[
        Path | None, Option(metavar="FILE.png", help="Also write the topic's main chart.")
    ] = None,
    code: Code = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Answer one question about a run, with 95% intervals.

    Example: simkit show seats
    """
    from simkit.api.arguments import new_file
    from simkit.api.database import Run
    from simkit.cli.printing import print_topic

    topic = resolve_name("topic", topic, TOPIC_NAMES)
    chart_file = new_file(out, ".png")
    print_topic(Run(db, run, code=code or ()), topic, threshold, as_json, chart_file)


@command(Question.REPORTS)
def report(
    runs: Annotated[
        list[str] | None, Argument(metavar="[RUN]...", help="Names or ids. Left out: the latest.")
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="The folder. Default: reports/run-ID.")
    ] = None,
    threshold: RunThreshold = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Write a balance report: index.html, report.md, report.json and the charts.

    Example: simkit report --out my-report
    """
    from simkit.answers.terminal import print_lines
    from simkit.api.database import Store
    from simkit.cli.json_output import print_json
    from simkit.report.files import read_opening

    page = Store(db).report(runs or [], out, threshold)
    if as_json:
        print_json({"page": page})
    else:
        print_lines(*read_opening(page).lines(), "", f"Open {page}")
