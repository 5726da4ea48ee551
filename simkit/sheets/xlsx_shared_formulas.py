"""Spelling out a formula that a workbook stores once for a whole block of cells.

openpyxl's translator drops the tab from `calc!Bonus`, and misses the `E2` of `E2:INDEX(...)`.
"""

import re

from openpyxl.utils import column_index_from_string, get_column_letter

LAST_ROW, LAST_COLUMN = 1_048_576, 16_384
COLUMN, ROW = r"\$?[A-Za-z]{1,3}", r"\$?[1-9]\d*"
# Text, quoted tabs and the columns of tables are matched only to be passed over.
REFERENCE = re.compile(
    rf""" "[^"]*" | '[^']*' | \[(?:'.|[^\]'])*\]
    | (?<![\w.$\\?]) (?P<cells>{COLUMN}{ROW} | {COLUMN}:{COLUMN} | {ROW}:{ROW}) (?![\w.$\\?(!\[])
    """,
    re.VERBOSE,
)
COORDINATE = re.compile(r"(\$?)([A-Za-z]+|\d+)")


def moved_formula(text: str, down: int, right: int) -> str:
    """Return the formula `text` as it is when copied so many cells `down` and to the `right`.

    >>> moved_formula('=SUM(E2:INDEX($E:$E,B$1))&"E2"', 1, 1)
    '=SUM(F3:INDEX($E:$E,C$1))&"E2"'
    """

    def move_coordinate(match: re.Match[str]) -> str:
        if match[1]:
            return match[0]
        # A reference that is moved off one edge of the tab comes back at the other.
        if match[2].isdecimal():
            return str((int(match[2]) + down - 1) % LAST_ROW + 1)
        return get_column_letter((column_index_from_string(match[2]) + right - 1) % LAST_COLUMN + 1)

    def move_reference(match: re.Match[str]) -> str:
        if not match["cells"] or not _is_on_a_tab(match["cells"]):
            return match[0]
        return COORDINATE.sub(move_coordinate, match["cells"])

    return REFERENCE.sub(move_reference, text)


def _is_on_a_tab(cells: str) -> bool:
    """Return whether `cells` exist. `ZZZ1` lies past the last column, and so is a name."""
    return all(
        int(part) <= LAST_ROW if part.isdecimal() else column_index_from_string(part) <= LAST_COLUMN
        for _, part in COORDINATE.findall(cells)
    )
