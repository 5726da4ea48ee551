"""The findings that `show` prints one at a time and `report` puts together."""

from collections.abc import Callable

from simkit.report.automata import automata_section
from simkit.report.cards import cards_section
from simkit.report.ratings import head_to_head_section, ratings_section
from simkit.report.seats import seats_section
from simkit.report.section import Options, Section
from simkit.store.reader import Run

SECTIONS: dict[str, Callable[[Run, Options], Section]] = {
    "seats": seats_section,
    "cards": cards_section,
    "automata": automata_section,
    "ratings": ratings_section,
    "head-to-head": head_to_head_section,
}
