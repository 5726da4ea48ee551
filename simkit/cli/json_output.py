"""Printing the one JSON value of `--json`, and nothing else."""

import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from contextvars import ContextVar
from io import StringIO
from typing import Any

from simkit.answers.terminal import print_cells, print_lines

# Where the JSON waits while `only_json` has standard output redirected.
HELD_JSON: ContextVar[StringIO] = ContextVar("HELD_JSON")

# The config of a run that holds a learned bot would fill thousands of lines.
LONGEST_CELL, SHORTENED_CELL = 100_000, 1000


def print_json(value: Any) -> None:
    """Print `value` as one line of JSON. Inside `only_json`, it appears when the block ends."""
    print(json.dumps(value, default=str, allow_nan=False), file=HELD_JSON.get(None))


@contextmanager
def only_json() -> Iterator[None]:
    """Send all other output to standard error, even that of a program which a game starts."""
    held = StringIO()
    token = HELD_JSON.set(held)
    sys.stdout.flush()
    stdout = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(stdout, 1)
        os.close(stdout)
        HELD_JSON.reset(token)
        sys.stdout.write(held.getvalue())


def print_rows(rows: Sequence[dict[str, Any]], as_json: bool) -> None:
    """Print `rows` as a table with their keys as headings, or as JSON if `as_json` is true."""
    if as_json:
        print_json(rows)
    elif rows:
        cells = [[_cell_text(cell) for cell in row.values()] for row in rows]
        print_cells([(heading, True) for heading in rows[0]], cells)
    else:
        print_lines("No rows.")


def _cell_text(cell: Any) -> str:
    text = "" if cell is None else str(cell)
    if len(text) <= LONGEST_CELL:
        return text
    return f"{text[:SHORTENED_CELL]}... ({len(text):,} characters, which --json prints)"
