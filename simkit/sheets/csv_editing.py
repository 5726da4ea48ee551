"""Changing cells of a CSV file, and no other byte of it."""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from dataclasses import dataclass

from simkit.files.reading import DOS_END_OF_FILE, decode
from simkit.sheets.cell_edits import TableEdits, Value, value_text
from simkit.sheets.csv_format import escape_formula

UTF16 = {BOM_UTF16_LE: "utf-16-le", BOM_UTF16_BE: "utf-16-be"}


@dataclass
class _Line:
    """One row as it was typed. The csv module would forget its quotes, spaces and line ending."""

    fields: list[str]
    ending: str


def edit_csv(data: bytes, separator: str, edits: TableEdits) -> tuple[bytes, list[str]]:
    """Make edits to a CSV file, keeping its encoding, line endings and quoting.

    Args:
        data: The file's content.
        separator: The character between its cells.
        edits: The cells to change and the rows to add.

    Returns:
        The new content, and sentences on anything that could not be kept.
    """
    text, encoding = decode(data)
    mark = next((mark for mark in (BOM_UTF8, *UTF16) if data.startswith(mark)), b"")
    body = text.rstrip(DOS_END_OF_FILE)
    lines = _split(body, separator)
    for cell, value in edits.cells.items():
        _put(lines[cell.row - 1].fields, cell.column, value, separator)
    _append(lines, edits, separator)
    new_body = "".join(separator.join(line.fields) + line.ending for line in lines)
    # Excel spoils the umlauts of a UTF-8 file that has no byte order mark.
    if not mark and text.isascii() and not new_body.isascii():
        mark = BOM_UTF8
    try:
        return mark + (new_body + text[len(body) :]).encode(UTF16.get(mark, encoding)), []
    except UnicodeEncodeError:
        note = "It is saved as UTF-8, because the original's encoding lacks a letter that it needs."
        return new_body.encode("utf-8-sig"), [note]


def _split(text: str, separator: str) -> list[_Line]:
    between = re.escape(separator)
    field = re.compile(rf'((?: *"(?:[^"]|"")*+")?[^{between}\r\n]*)({between}|\r\n|\r|\n|\Z)')
    lines, fields = [], []
    for match in field.finditer(text):
        fields.append(match[1])
        if match[2] != separator:
            if fields != [""] or match[2]:
                lines.append(_Line(fields, match[2]))
            fields = []
    return lines


def _append(lines: list[_Line], edits: TableEdits, separator: str) -> None:
    """Add the new rows after the last line that has anything in it."""
    position = max(number for number, line in enumerate(lines, 1) if "".join(line.fields).strip())
    pattern = lines[edits.last_row - 1].fields
    for values in edits.new_rows:
        fields = ['""' if _is_quoted(field) else "" for field in pattern]
        for column, value in values.items():
            _put(fields, column, value, separator)
        above = lines[position - 1]
        lines.insert(position, _Line(fields, above.ending))
        above.ending = above.ending or lines[0].ending
        position += 1


def _put(fields: list[str], column: int, value: Value, separator: str) -> None:
    fields += [""] * (column - len(fields))
    old, text = fields[column - 1], value_text(escape_formula(value))
    before, after = old.split(old.strip(" ")) if old.strip(" ") else (old, "")
    if _is_quoted(old) or any(sign in text for sign in f'{separator}"\r\n'):
        text = '"' + text.replace('"', '""') + '"'
    fields[column - 1] = before + text + after


def _is_quoted(field: str) -> bool:
    return field.lstrip(" ").startswith('"')
