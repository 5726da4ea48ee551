from simkit.files.mistakes import Mistakes
from simkit.sheets.reading import read_sheets


def read_sheet(path, model):
    """One sheet's rows, or all its mistakes as an error."""
    mistakes = Mistakes()
    sheets = read_sheets(path, {"sheet": model}, mistakes)
    mistakes.raise_if_any()
    return list(sheets["sheet"].rows.values())
