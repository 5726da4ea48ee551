"""Printing a topic of a run, for `show` and for the studies that answer with one."""

from collections.abc import Sequence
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
    print_answer(run, [topic], threshold, as_json=False)


def print_answer(run: "Run", topics: Sequence[str], threshold: float, as_json: bool) -> None:
    """Print the answer of a study whose `run` was made for `topics`, in words or `as_json`."""
    share = threshold / 100
    measured = {topic: measure_topic(topic, run.stored, share) for topic in topics}
    if as_json:
        figures: dict[str, object] = {"run_id": run.run_id, "games": run.games}
        for topic in topics:
            figures |= measured[topic].as_json(topic)
        print_json(figures)
        return
    sections = [write_up_topic(topic, run.stored, measured[topic], share) for topic in topics]
    print_lines(*overview(run.stored))
    for section in sections:
        print_lines("")
        print_section(section)
