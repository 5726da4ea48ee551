"""What one run says on some topics, for `show` and for the studies that answer with a run."""

from collections.abc import Sequence
from pathlib import Path

from simkit.answers.chart_files import write_main_chart
from simkit.answers.result import Result, Section
from simkit.figures.overview import overview
from simkit.store.reader import StoredRun
from simkit.topics.asking import answer_topic


def result(run: StoredRun, topic: str, threshold: float, out: Path | None) -> Result:
    """Return what `run` says on `topic` at `threshold`. Its main chart goes to `out`, if given."""
    answer = answer_topic(topic, run, threshold)
    (section,) = answer.sections
    no_chart = f"the topic {topic} has no chart for this run."
    return Result(
        answer.figures[topic],
        [Section("", overview(run)), section],
        write_files=lambda: write_main_chart(section.charts, out, no_chart),
    )


def result_of_study(run: StoredRun, topics: Sequence[str], threshold: float) -> Result:
    """Return what `run` says at `threshold` on the `topics` that it was played for."""
    figures: dict[str, object] = {"run_id": run.run_id, "games": run.games_done}
    sections = [Section("", overview(run))]
    for topic in topics:
        answer = answer_topic(topic, run, threshold)
        figures |= answer.figures
        sections += answer.sections
    return Result(figures, sections)
