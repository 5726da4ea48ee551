"""Finding out which table of a file is which of a game's sheets."""

from collections.abc import Mapping
from pathlib import Path

from simkit.engine.rule_set import Row
from simkit.errors import BadInput
from simkit.files.mistakes import Place, notify_ignored
from simkit.names import normalize_name
from simkit.sheets.csv_format import read_csv
from simkit.sheets.header import find_header
from simkit.sheets.tab import MOST_TITLE_ROWS, Tab

WORKBOOKS = (".xlsx", ".xlsm")
UNSUPPORTED_WORKBOOKS = (".xls", ".xlsb", ".ods", ".numbers")
TEXT_SHEETS = (".csv", ".tsv", ".txt")
HELP_TAB = "help"
CHANGES_TAB = "simkit changes"  # in a copy of a workbook that simkit has edited

Models = Mapping[str, type[Row]]


def is_sheet_file(path: Path) -> bool:
    """Return whether the name of `path` is that of a workbook or a text file of rows.

    `rules.toml.txt` is not one, because that is how Notepad saves `rules.toml`.
    """
    name = path.name.lower()
    return name.endswith(WORKBOOKS + UNSUPPORTED_WORKBOOKS + TEXT_SHEETS) and ".toml." not in name


def find_tabs(path: Path, models: Models) -> dict[str, Tab]:
    """Read a file and match its tables to sheets, by a tab's name or else by its header.

    Args:
        path: A CSV file or a workbook.
        models: The class of the rows of each sheet to look for, by the sheet's name.

    Returns:
        The table of each sheet that the file has. There is at least one.

    Raises:
        BadInput: If the file cannot be read, has no sheet, could be matched in two ways, or has a
            sheet that is past a limit.
    """
    tabs = [
        tab
        for tab in read_tabs(path, models)
        if tab.rows or tab.past_limit or _sheet_named_by(tab, models)
    ]
    if not any(tab.rows or tab.past_limit for tab in tabs):
        raise BadInput("the file is empty.")
    by_name = []
    others = []
    for tab in tabs:
        if sheet := _sheet_named_by(tab, models):
            by_name.append((sheet, tab))
        elif not tab.hidden and not str(tab.name).startswith(CHANGES_TAB):
            others.append(tab)
    matched = _pair_one_to_one(by_name)
    wanted = {sheet: model for sheet, model in models.items() if sheet not in matched}
    matched |= _pair_one_to_one(
        [(sheet, tab) for tab in others for sheet in _best_fitting_sheets(tab, wanted)]
    )
    if not matched:
        matched = _likeliest_match(others or tabs, models)
    for sheet, tab in matched.items():
        _check_limits(tab, models[sheet])
    unused = [str(tab.name) for tab in others if tab not in matched.values()]
    names = [f"'{name}'" for name in unused if normalize_name(name) != HELP_TAB]
    notify_ignored(Place(path), "tab", names)
    return matched


def read_tabs(path: Path, models: Models) -> list[Tab]:
    """Return every table of the file at `path`. The `models` decide a CSV file's separator."""
    suffix = path.suffix.lower()
    if suffix in UNSUPPORTED_WORKBOOKS:
        raise BadInput(f"simkit does not read {suffix} files. Open it, and save as .xlsx or CSV.")
    if suffix in WORKBOOKS:
        from simkit.sheets.xlsx.reading import read_xlsx

        return read_xlsx(path)

    def most_known_headings(tab: Tab) -> int:
        return max(find_header(tab, model).known_count for model in models.values())

    return [read_csv(path, most_known_headings)]


def _check_limits(tab: Tab, model: type[Row]) -> None:
    """Only the tabs that are used must keep to the limits, as a workbook may hold anything else."""
    if tab.past_limit:
        raise BadInput(tab.past_limit)
    header = find_header(tab, model).row
    if tab.rows and header not in tab.header_candidates:
        of_tab = f" of the tab '{tab.name}'" if tab.name else ""
        raise BadInput(
            f"the header in row {header.number}{of_tab} has more than the limit of "
            f"{MOST_TITLE_ROWS} rows of title above it. Move or delete some."
        )


def _sheet_named_by(tab: Tab, models: Models) -> str | None:
    for sheet, model in models.items():
        if tab.name and normalize_name(tab.name) in map(
            normalize_name, [sheet, *model.german_tabs]
        ):
            return sheet
    return None


def _best_fitting_sheets(tab: Tab, models: Models) -> list[str]:
    """List the sheets whose complete header `tab` has, keeping those with the most columns."""
    headers = {sheet: find_header(tab, model) for sheet, model in models.items()}
    known = {
        sheet: header.known_count
        for sheet, header in headers.items()
        if header.is_complete and header.row in tab.header_candidates
    }
    return [sheet for sheet in known if known[sheet] == max(known.values())]


def _pair_one_to_one(pairs: list[tuple[str, Tab]]) -> dict[str, Tab]:
    """Return the tab of each sheet, refusing a sheet with two tabs or a tab with two sheets."""
    matched: dict[str, Tab] = {}
    for sheet, tab in pairs:
        if sheet in matched:
            raise BadInput(
                f"the tabs '{matched[sheet].name}' and '{tab.name}' could each be the {sheet}. "
                f"Name just the right one '{sheet}'."
            )
        for other in matched:
            if matched[other] is tab:
                raise BadInput(f"one header has the columns of both the {other} and the {sheet}.")
        matched[sheet] = tab
    return matched


def _likeliest_match(tabs: list[Tab], models: Models) -> dict[str, Tab]:
    """Match the tab and sheet that fit best when no header is complete, to list its mistakes."""
    header, sheet, tab = max(
        ((find_header(tab, model), sheet, tab) for tab in tabs for sheet, model in models.items()),
        key=lambda candidate: candidate[0].known_count,
    )
    too_large = [each.past_limit for each in tabs if each.past_limit]
    if too_large and not header.is_plausible:
        raise BadInput(too_large[0])
    if len(models) > 1 and not header.is_plausible:
        raise BadInput("no row is the header of a sheet. `simkit init` writes examples to follow.")
    return {sheet: tab}
