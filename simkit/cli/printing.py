"""Printing a topic of a run, for `show` and for the studies that answer with one."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from simkit.answers.terminal import print_lines, print_section
from simkit.api.arguments import threshold_share
from simkit.cli.json_output import print_json
from simkit.errors import SimkitError
from simkit.figures.overview import overview
from simkit.files.writing import write_new
from simkit.topics.measurements import measure_topic, write_up_topic

if TYPE_CHECKING:
    from simkit.api.database import Run


def print_topic(
    run: "Run", topic: str, threshold: float | None, as_json: bool, chart_file: Path | None
) -> None:
    """Print what `run` says on `topic`, in words or `as_json`.

    Cards are judged by a `threshold` in wins in 100. The topic's first chart is written to
    `chart_file`, if that is given.
    """
    share = threshold_share(threshold, run.stored.plan)
    measured = measure_topic(topic, run.stored, share)
    if as_json:
        print_json(measured.frame.to_dicts())
        if not chart_file:
            return
    section = write_up_topic(topic, run.stored, measured, share)
    if not as_json:
        print_lines(*overview(run.stored), "")
        print_section(section)
    if chart_file:
        from simkit.answers.drawing import draw_png  # matplotlib is slow to import

        if not section.charts:
            raise SimkitError(f"the topic {topic} has no chart for this run.")
        write_new(chart_file, draw_png(section.charts[0]))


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
