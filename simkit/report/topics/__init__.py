"""The findings that `show` prints one at a time and `report` puts together."""

from collections.abc import Callable
from dataclasses import replace

from simkit.report.section import Options, Section
from simkit.report.topics.advice import advice_section
from simkit.report.topics.automata import automata_section
from simkit.report.topics.bans import bans_section
from simkit.report.topics.cards import cards_section
from simkit.report.topics.changes import changes_section
from simkit.report.topics.pace import pace_section
from simkit.report.topics.ratings import head_to_head_section, ratings_section
from simkit.report.topics.seats import seats_section
from simkit.report.topics.traits import traits_section
from simkit.store.reader import StoredRun

SECTIONS: dict[str, Callable[[StoredRun, Options], Section]] = {
    "cards": cards_section,
    "traits": traits_section,
    "seats": seats_section,
    "automata": automata_section,
    "pace": pace_section,
    "advice": advice_section,
    "ratings": ratings_section,
    "head-to-head": head_to_head_section,
    "changes": changes_section,
    "bans": bans_section,
}


def section(topic: str, run: StoredRun, options: Options) -> Section:
    found = SECTIONS[topic](run, options)
    return found if run.games_done else replace(found, findings=["This run has no games yet."])
