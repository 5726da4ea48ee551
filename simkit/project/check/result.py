"""What `check` has found out about a file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from simkit.engine.game import Game, Row, RuleSet
from simkit.files.mistakes import Mistakes
from simkit.rules.differences import describe_differences
from simkit.rules.shipped import shipped_rule_set
from simkit.rules.stand_ins import count_stand_ins

Kind = Literal["workbook", "sheet", "rule file", "experiment", "script", "game"]


@dataclass
class CheckResult:
    kind: Kind | None = None  # None, like the game, if the file does not show it
    game: type[Game] | None = None
    mistakes: Mistakes = field(default_factory=Mistakes)
    notes: list[str] = field(default_factory=list)
    sheets: dict[str, Sequence[Row]] = field(default_factory=dict)  # the good rows of each
    stand_in_rows: dict[str, int] = field(default_factory=dict)  # how many of those are ours
    summary: list[str] = field(default_factory=list)  # whatever else it was taken to say
    recognised_names: int = 0  # how many of its headings and keys the game knows

    @property
    def ok(self) -> bool:
        """Whether the file has no mistakes."""
        return not self.mistakes

    def record_contents(
        self, game: type[Game], whole: RuleSet, own: Mapping[str, Sequence[Row]]
    ) -> None:
        """Keep the file's own sheets, and its changes to the rest of the game."""
        self.sheets = {name: rows for name, rows in own.items() if rows}
        ours = count_stand_ins(game, replace(whole, sheets={**whole.sheets, **own}))
        self.stand_in_rows = {name: kept for name, (kept, _) in ours.items() if name in own}
        rest = {name: rows for name, rows in whole.sheets.items() if name not in own}
        if changes := describe_differences(shipped_rule_set(game), replace(whole, sheets=rest)):
            self.summary.append(f"Changes to the shipped game: {'; '.join(changes)}.")
