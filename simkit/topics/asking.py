"""Asking a run about a topic.

A topic of `plan/topics.py` is the module of its name in this package, which has these functions:

- `measure(run, threshold)` returns its frames.
- `write_up(run, frames, threshold)` makes a `Result` of them, with one section.
- `measure_for_report(run, measured, threshold)`, if it has one, takes the place of `measure` in a
  report. It also gets the frames of the report's earlier topics, by their names.
- `first_answer(game, most)`, if it has one, words its `Answer` for a report's first screen from all
  the runs of a game, listing at `most` so many things. Otherwise the short answer is used.
  The seats and the sides share one answer, which `report/fairness.py` puts together.
"""

from dataclasses import replace
from importlib import import_module
from types import ModuleType

from simkit.answers.result import Frames, Result
from simkit.plan.topics import REPORT_TOPICS, TOPICS_BY_NAME
from simkit.store.reader import StoredRun


def measure_topic(topic: str, run: StoredRun, threshold: float) -> Frames:
    """Return the figures of `run` on `topic`, and word nothing.

    Args:
        topic: The topic's name, which is also the key of its main frame.
        run: The games. If none bears on the topic, the main frame is empty and may be the only one.
        threshold: The share of wins by which a card must be out of line to be strong or weak.
    """
    frames: Frames = topic_module(topic).measure(_games_for(topic, run), threshold)
    return frames


def answer_topic(topic: str, run: StoredRun, threshold: float) -> Result:
    """Return all that `run` says on `topic`. The figures are the frames of `measure_topic`."""
    return _write_up(topic, run, measure_topic(topic, run, threshold), threshold)


def answer_for_report(run: StoredRun, threshold: float) -> dict[str, Result]:
    """Answer the topics that `run` was made for, or the usual ones, each by its name.

    Those with no figures are left out, unless none has any. `threshold` is as in `measure_topic`.
    """
    if run.plan.person:
        return {}  # The topics are about bots, and people have a section of their own.
    wanted = [topic.name for topic in REPORT_TOPICS if not topic.only_if_named]
    # The ordinary games of `judge` answer the other questions too, whatever it was played for.
    if run.plan.topics and not run.plan.judging:
        wanted = list(run.plan.topics)
    measured: dict[str, Frames] = {}
    for topic in REPORT_TOPICS:
        if topic.name in wanted or measured.keys() & topic.compares:
            measured[topic.name] = _measure_for_report(topic.name, run, measured, threshold)
    shown = [name for name, frames in measured.items() if len(frames[name])]
    shown = shown or [name for name in measured if name in wanted]
    return {name: _write_up(name, run, measured[name], threshold) for name in shown}


def topic_module(topic: str) -> ModuleType:
    """Import the module of `topic`. A hyphen in the topic's name is an underscore in the file's."""
    return import_module(f"simkit.topics.{topic.replace('-', '_')}")


def _measure_for_report(
    topic: str, run: StoredRun, measured: dict[str, Frames], threshold: float
) -> Frames:
    if measure := getattr(topic_module(topic), "measure_for_report", None):
        frames: Frames = measure(_games_for(topic, run), measured, threshold)
        return frames
    return measure_topic(topic, run, threshold)


def _write_up(topic: str, run: StoredRun, frames: Frames, threshold: float) -> Result:
    run = _games_for(topic, run)
    result: Result = topic_module(topic).write_up(run, frames, threshold)
    if len(run.repeats):  # more games would be the same ones again
        result = replace(result, open_questions=())
    if not run.games_done:
        empty = replace(result.section, findings=["This run has no games yet."])
        result = replace(result, sections=[empty])
    return result


def _games_for(topic: str, run: StoredRun) -> StoredRun:
    """Return `run` without the games that would mislead `topic`: those stacked or forced."""
    return run if TOPICS_BY_NAME[topic].uses_rounds else run.ordinary
