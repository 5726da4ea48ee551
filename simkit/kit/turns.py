"""Passing the turn from one seat to the next."""

from typing import TYPE_CHECKING

from mypy_extensions import i64

from simkit.errors import GameMistake
from simkit.kit.questions import is_out

if TYPE_CHECKING:
    from simkit.kit.table import Table


def checked_seat(table: "Table", seat: i64) -> i64:
    """Return `seat`, which must be one of those of `table`."""
    if not 0 <= seat < table.seats:
        raise GameMistake(f"there is no seat {seat}: seats go from 0 to {table.seats - 1}")
    return seat


def whose_turn(table: "Table") -> i64:
    """Return the seat whose turn it is on `table`, even while another answers a question."""
    agenda = table._components.agenda
    return agenda.turn_seat if agenda.is_under_way else table.seat


def next_seat(table: "Table") -> i64:
    """Return the seat after the one whose turn it is on `table`."""
    return (whose_turn(table) + 1) % table.seats


def begin_turn(table: "Table", seat: i64) -> None:
    """Do on `table` what `Table.end_turn` does for `seat`, which is passed over if it is out."""
    table.seat = checked_seat(table, seat)
    for _seat in range(table.seats):
        if not is_out(table, table.seat):
            break
        table.seat = (table.seat + 1) % table.seats
    table._components.agenda.turn_seat = table.seat
    table.turn += 1
