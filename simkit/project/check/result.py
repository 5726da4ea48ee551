"""What `check` has found out about a file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from simkit.engine.game import Game
from simkit.engine.rule_set import Row, RuleSet
from simkit.files.mistakes import Mistakes
from simkit.rules.differences import describe_differences
from simkit.rules.shipped import shipped_rule_set
from simkit.rules.stand_ins import count_stand_ins

Kind = Literal[
    "workbook",
    "sheet",
    "rule file",
    "experiment",
    "script",
    "learned bot",
    "piece of advice",
    "game",
]


@dataclass
class CheckResult:
    """The mistakes in a file, and what the file was understood to hold.

    >>> _ = simkit.init("fungi", "checked", file_format="csv")
    >>> result = simkit.check("checked/cards.csv")
    >>> result.ok, result.kind, result.game.name
    (True, 'sheet', 'fungi')

    Attributes:
        kind: "workbook", "sheet", "rule file", "experiment", "script", "learned bot", "piece of
            advice" or "game". It is None if the file could not be read far enough to tell.
        game: The class of the game that the file is for, or None if the file does not show it.
        mistakes: A list of all that is wrong. Each mistake has a `message`, and a `place` with the
            `file`, `tab`, `row` and `column`. `str(mistake)` gives both in one line.
        notes: Remarks that are not mistakes, such as that a column was ignored.
        sheets: The rows without mistakes of each sheet that the file gives, by the sheet's name.
        stand_in_rows: How many of those rows are still simkit's stand-ins, by the sheet's name. A
            sheet that has none is left out.
        summary: Sentences about whatever else the file holds, such as its changes to the rule
            values. `check --json` has them under `says`.
        recognised_names: How many of the file's headings and keys the game knows. When no game is
            named, the one that knows the most is chosen.
    """

    kind: Kind | None = None
    game: type[Game] | None = None
    mistakes: Mistakes = field(default_factory=Mistakes)
    notes: list[str] = field(default_factory=list)
    sheets: dict[str, Sequence[Row]] = field(default_factory=dict, repr=False)
    stand_in_rows: dict[str, int] = field(default_factory=dict)
    summary: list[str] = field(default_factory=list)
    recognised_names: int = 0

    @property
    def ok(self) -> bool:
        """Whether the file has no mistakes."""
        return not self.mistakes


def record_contents(
    result: CheckResult,
    game: type[Game],
    rule_set: RuleSet,
    file_sheets: Mapping[str, Sequence[Row]],
) -> None:
    """Record a file's sheets in a result, and sum up its changes to the rest of the game.

    Args:
        result: The result to fill in.
        game: The game that the file is for.
        rule_set: The game's whole rule set, with the file's changes made.
        file_sheets: The rows that the file itself gives, by the sheet's name.
    """
    result.sheets = {name: rows for name, rows in file_sheets.items() if rows}
    counts = count_stand_ins(game, replace(rule_set, sheets={**rule_set.sheets, **file_sheets}))
    result.stand_in_rows = {
        name: count for name, (count, _) in counts.items() if name in file_sheets
    }
    other_sheets = {name: rows for name, rows in rule_set.sheets.items() if name not in file_sheets}
    changes = describe_differences(shipped_rule_set(game), replace(rule_set, sheets=other_sheets))
    if changes:
        result.summary.append(f"Changes to the shipped game: {'; '.join(changes)}.")
