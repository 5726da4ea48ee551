"""What one run says on some topics, for `show` and for the studies that answer with a run."""

from collections.abc import Sequence
from pathlib import Path

from simkit.answers.chart_files import write_chart
from simkit.answers.result import Result, Section, Written
from simkit.errors import SimkitError
from simkit.figures.overview import overview
from simkit.store.reader import StoredRun
from simkit.topics.measurements import measure_topic, write_up_topic


def result(run: StoredRun, topic: str, threshold: float, out: Path | None) -> Result:
    """Return what `run` says on `topic` at `threshold`. Its main chart goes to `out`, if given."""
    measured = measure_topic(topic, run, threshold)
    section = write_up_topic(topic, run, measured, threshold)

    def write_files() -> Written:
        if out and not section.charts:
            raise SimkitError(f"the topic {topic} has no chart for this run.")
        if out:
            write_chart(section.charts[0], out)
        return Written()

    return Result(measured.frame, [Section("", overview(run)), section], write_files=write_files)


def result_of_study(run: StoredRun, topics: Sequence[str], threshold: float) -> Result:
    """Return what `run` says at `threshold` on the `topics` that it was played for."""
    figures: dict[str, object] = {"run_id": run.run_id, "games": run.games_done}
    sections = [Section("", overview(run))]
    for topic in topics:
        measured = measure_topic(topic, run, threshold)
        figures |= measured.as_json(topic)
        sections.append(write_up_topic(topic, run, measured, threshold))
    return Result(figures, sections)
