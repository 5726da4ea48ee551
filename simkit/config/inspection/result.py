"""What `check` has found out about a file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from simkit.config.mistakes import Mistakes
from simkit.config.rule_set import differences, shipped_rule_set, stand_ins
from simkit.engine.game import Game, Row, RuleSet

Kind = Literal["workbook", "sheet", "rule file", "experiment", "script", "game"]


@dataclass
class Inspection:
    kind: Kind | None = None  # None, like the game, if the file does not show it
    game: type[Game] | None = None
    mistakes: Mistakes = field(default_factory=Mistakes)
    notes: list[str] = field(default_factory=list)
    sheets: dict[str, Sequence[Row]] = field(default_factory=dict)  # the good rows of each
    stand_ins: dict[str, int] = field(default_factory=dict)  # how many of those are ours
    says: list[str] = field(default_factory=list)  # whatever else it was taken to say
    recognised: int = 0  # how many of its headings and keys the game knows

    def echo(self, game: type[Game], whole: RuleSet, own: Mapping[str, Sequence[Row]]) -> None:
        """Keep the file's own sheets, and its changes to the rest of the game."""
        self.sheets = {name: rows for name, rows in own.items() if rows}
        ours = stand_ins(game, replace(whole, sheets={**whole.sheets, **own}))
        self.stand_ins = {name: kept for name, (kept, _) in ours.items() if name in own}
        rest = {name: rows for name, rows in whole.sheets.items() if name not in own}
        if changes := differences(shipped_rule_set(game), replace(whole, sheets=rest)):
            self.says.append(f"Changes to the shipped game: {'; '.join(changes)}.")
