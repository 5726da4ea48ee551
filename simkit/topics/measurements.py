"""Measuring a topic of a run."""

from dataclasses import replace
from importlib import import_module

from simkit.answers.result import Section
from simkit.figures.measurements import Measurements
from simkit.store.reader import StoredRun
from simkit.topics.registry import ROUND_TOPICS, module_name


def measure_topic(topic: str, run: StoredRun, threshold: float) -> Measurements:
    """Compute the numbers of one topic.

    Args:
        topic: One of the names in `simkit.topics.registry`.
        run: The games to measure.
        threshold: The share of wins by which a card must be out of line to be strong or weak.

    Returns:
        The topic's frames. They are empty if the run has no games that bear on it.
    """
    module = import_module(f"simkit.topics.{module_name(topic)}.measuring")
    measured: Measurements = module.measure(games_for(topic, run), threshold)
    return measured


def games_for(topic: str, run: StoredRun) -> StoredRun:
    """Return `run` without the games that would mislead `topic`: those stacked or forced."""
    return run if topic in ROUND_TOPICS else run.ordinary


def write_up_topic(topic: str, run: StoredRun, measured: Measurements, threshold: float) -> Section:
    """Put the numbers of one topic into words, tables and charts.

    Args:
        topic: One of the names in `simkit.topics.registry`.
        run: The games that were measured.
        measured: The topic's numbers, from `measure_topic`.
        threshold: The threshold that they were measured with, as a share of wins.

    Returns:
        A section, which the terminal and the report lay out each in its own way.
    """
    run = games_for(topic, run)
    module = import_module(f"simkit.topics.{module_name(topic)}.wording")
    section: Section = module.write_up(run, measured, threshold)
    if len(run.repeats):  # more games would be the same ones again
        section = replace(section, open_questions=[])
    return section if run.games_done else replace(section, findings=["This run has no games yet."])
