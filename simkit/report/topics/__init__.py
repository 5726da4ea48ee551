"""Each topic in words, tables and charts. `simkit.topics` lists them."""

from dataclasses import replace
from importlib import import_module

from simkit.analysis.measurements import Measurements, games_for
from simkit.report.section import Section
from simkit.store.reader import StoredRun
from simkit.topics import module_name


def write_up_topic(topic: str, run: StoredRun, measured: Measurements, threshold: float) -> Section:
    """Put the numbers of one topic into words, tables and charts.

    Args:
        topic: One of the names in `simkit.topics`.
        run: The games that were measured.
        measured: The topic's numbers, from `measure_topic`.
        threshold: The threshold that they were measured with, as a share of wins.

    Returns:
        A section, which the terminal and the report lay out each in its own way.
    """
    run = games_for(topic, run)
    module = import_module(f"simkit.report.topics.{module_name(topic)}")
    section: Section = module.write_up(run, measured, threshold)
    if len(run.repeats):  # more games would be the same ones again
        section = replace(section, open_questions=[])
    return section if run.games_done else replace(section, findings=["This run has no games yet."])
