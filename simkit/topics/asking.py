"""Asking a run about a topic.

Each topic of `plan/topics.py` is the module of its name in this package. Its `measure` returns the
figures of a run, and its `write_up` makes a `Result` of them.
"""

from dataclasses import replace
from importlib import import_module
from types import ModuleType

from simkit.answers.result import Frames, Result
from simkit.plan.topics import ROUND_TOPICS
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
    return write_up_topic(topic, run, measure_topic(topic, run, threshold), threshold)


def write_up_topic(topic: str, run: StoredRun, frames: Frames, threshold: float) -> Result:
    """Do as `answer_topic` does, from `frames` that are measured already."""
    run = _games_for(topic, run)
    result: Result = topic_module(topic).write_up(run, frames, threshold)
    if len(run.repeats):  # more games would be the same ones again
        result = replace(result, open_questions=())
    if not run.games_done:
        empty = replace(result.sections[0], findings=["This run has no games yet."])
        result = replace(result, sections=[empty])
    return result


def topic_module(topic: str) -> ModuleType:
    """Import the module of `topic`. A hyphen in the topic's name is an underscore in the file's."""
    return import_module(f"simkit.topics.{topic.replace('-', '_')}")


def _games_for(topic: str, run: StoredRun) -> StoredRun:
    """Return `run` without the games that would mislead `topic`: those stacked or forced."""
    return run if topic in ROUND_TOPICS else run.ordinary
