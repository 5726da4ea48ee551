"""Finding out which table of a file is which of a game's sheets."""

from collections.abc import Mapping
from pathlib import Path

from simkit.engine.game import Row
from simkit.errors import BadInput
from simkit.files.mistakes import Place, notify_ignored
from simkit.names import normalize_name
from simkit.sheets.csv_format import read_csv
from simkit.sheets.header import find_header
from simkit.sheets.tab import Tab

WORKBOOKS = (".xlsx", ".xlsm")
OTHER_WORKBOOKS = (".xls", ".xlsb", ".ods", ".numbers")
TEXT_SHEETS = (".csv", ".tsv", ".txt")
HELP_TAB = "help"

Models = Mapping[str, type[Row]]


def is_sheet_file(path: Path) -> bool:
    """Notepad saves rules.toml as rules.toml.txt."""
    name = path.name.lower()
    return name.endswith(WORKBOOKS + OTHER_WORKBOOKS + TEXT_SHEETS) and ".toml." not in name


def find_tabs(path: Path, models: Models) -> dict[str, Tab]:
    """At least one sheet: known by its tab's name, or else by its header."""
    tabs = [tab for tab in _read_tabs(path, models) if tab.lines or _named(tab, models)]
    if not any(tab.lines for tab in tabs):
        raise BadInput("the file is empty.")
    found = _one_each([(sheet, tab) for tab in tabs if (sheet := _named(tab, models))])
    others = [tab for tab in tabs if not (tab.hidden or _named(tab, models))]
    wanted = {sheet: model for sheet, model in models.items() if sheet not in found}
    found |= _one_each([(sheet, tab) for tab in others for sheet in _best_fits(tab, wanted)])
    found = found or _likeliest(others or tabs, models)
    unused = [str(tab.name) for tab in others if tab not in found.values()]
    notify_ignored(
        Place(path), "tab", [f"'{name}'" for name in unused if normalize_name(name) != HELP_TAB]
    )
    return found


def _read_tabs(path: Path, models: Models) -> list[Tab]:
    suffix = path.suffix.lower()
    if suffix in OTHER_WORKBOOKS:
        raise BadInput(f"simkit does not read {suffix} files. Open it, and save as .xlsx or CSV.")
    if suffix in WORKBOOKS:
        from simkit.sheets.xlsx_reading import read_xlsx

        return read_xlsx(path)
    return [read_csv(path, lambda tab: max(find_header(tab, m).known for m in models.values()))]


def _named(tab: Tab, models: Models) -> str | None:
    for sheet, model in models.items():
        if tab.name and normalize_name(tab.name) in map(
            normalize_name, [sheet, *model.german_tabs]
        ):
            return sheet
    return None


def _best_fits(tab: Tab, models: Models) -> list[str]:
    """Of the sheets whose whole header a tab has, those that account for most of its columns."""
    headers = {sheet: find_header(tab, model) for sheet, model in models.items()}
    known = {sheet: header.known for sheet, header in headers.items() if header.is_whole}
    return [sheet for sheet in known if known[sheet] == max(known.values())]


def _one_each(claims: list[tuple[str, Tab]]) -> dict[str, Tab]:
    found: dict[str, Tab] = {}
    for sheet, tab in claims:
        if sheet in found:
            raise BadInput(
                f"the tabs '{found[sheet].name}' and '{tab.name}' could each be the {sheet}. "
                f"Name just the right one '{sheet}'."
            )
        for other in found:
            if found[other] is tab:
                raise BadInput(f"one header has the columns of both the {other} and the {sheet}.")
        found[sheet] = tab
    return found


def _likeliest(tabs: list[Tab], models: Models) -> dict[str, Tab]:
    """No header is whole, so take the one whose mistakes are most worth hearing."""
    header, sheet, tab = max(
        ((find_header(tab, model), sheet, tab) for tab in tabs for sheet, model in models.items()),
        key=lambda each: each[0].known,
    )
    if len(models) > 1 and not header.is_plausible:
        raise BadInput("no row is the header of a sheet. `simkit init` writes examples to follow.")
    return {sheet: tab}
