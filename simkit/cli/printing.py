"""Printing a topic of a run, for `show` and for the studies that answer with one."""

from typing import TYPE_CHECKING

from simkit.analysis.measurements import measure_topic
from simkit.cli.json_output import print_json
from simkit.report.overview import overview
from simkit.report.render.terminal import print_lines, print_section
from simkit.report.topics import write_up_topic

if TYPE_CHECKING:
    from simkit.api.database import Run


def print_topic(run: "Run", topic: str, threshold: float) -> None:
    """Print what `run` says on `topic`, judging cards by a `threshold` in wins in 100."""
    share = threshold / 100
    measured = measure_topic(topic, run.stored, share)
    section = write_up_topic(topic, run.stored, measured, share)
    print_lines(*overview(run.stored), "")
    print_section(section)


def print_answer(run: "Run", topic: str, threshold: float, as_json: bool) -> None:
    """Print the answer of a study whose `run` was made for one `topic`, in words or `as_json`."""
    if as_json:
        measured = measure_topic(topic, run.stored, threshold / 100)
        print_json({"run_id": run.run_id, "games": run.games} | measured.as_json(topic))
    else:
        print_topic(run, topic, threshold)
