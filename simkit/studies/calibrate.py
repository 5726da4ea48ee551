"""An automata deck against which a bot wins a given share, with the fewest changed cards."""

from dataclasses import dataclass, field
from typing import Any

import polars as pl

from simkit.analysis.endings import endings, with_draws
from simkit.analysis.intervals import left_join, shares
from simkit.engine.game import AUTOMATA, Row
from simkit.errors import BadInput
from simkit.files.validation import validate
from simkit.names import normalize_name
from simkit.plan.line_ups import NO_AUTOMATA
from simkit.plan.model import BASE, LineUp, Plan
from simkit.plan.planner import with_variants
from simkit.runner.settings import RunnerSettings
from simkit.studies.cells import Change, changed, with_changes
from simkit.studies.deck_search import DeckSearch
from simkit.studies.study import open_study

CALIBRATED = "calibrated"
ON_TARGET = 0.03


@dataclass(frozen=True)
class Calibration:
    plan: Plan = field(repr=False)
    target: float
    level: str
    changes: list[Change]
    sheet: list[Row]  # every level that there was, and the new one
    # The bot's win share on fresh deals.
    before: dict[str, Any]
    after: dict[str, Any]
    cut_short: bool

    @property
    def on_target(self) -> bool:
        near = abs(self.after["win_share"] - self.target) <= ON_TARGET
        return bool(near) and not self.after["inconclusive"]


def with_automata(plan: Plan, keep_players: bool) -> Plan:
    """A plan that names no level starts from the first."""
    game = plan.game_class
    if not game.levers.get(AUTOMATA):
        raise BadInput(f"{game.title} has no automata to calibrate.")
    if len(plan.parties) > 1:
        raise BadInput("calibrate takes one player count and one automata level at a time.")
    [(players, level)] = plan.parties
    if level:
        return plan
    for party in game.parties(plan.base):
        if party.level and (party.players == players or not keep_players):
            return plan.but(
                line_ups=[LineUp(bots=(*plan.bots,) * party.players, level=party.level)]
            )
    raise BadInput(f"{players} players leave no seat for the automata.")


def run_calibrate(
    plan: Plan,
    target: float,
    level: str,
    check_games: int,
    settings: RunnerSettings,
    minutes: float | None = None,
) -> Calibration:
    [party] = plan.parties
    if not 0 < target < 1 / party.players:
        most = f"{100 / party.players:.3g}"
        raise BadInput(f"with {party}, --target must be above 0 and below {most}.")
    sheet = plan.base.sheets[AUTOMATA]
    rows = [row for row in sheet if dict(row)["level"] == party.level]
    level = dict(validate(type(rows[0]), dict(rows[0]) | {"level": level}))["level"]
    if normalize_name(level) in {
        NO_AUTOMATA,
        *(normalize_name(dict(row)["level"]) for row in sheet),
    }:
        raise BadInput(f"there is a level '{level}' already. Name the new one with --level.")
    with open_study(settings, plan.games + check_games, minutes) as study:
        changes = study.search(DeckSearch(plan, rows, target).search(), plan.games, target)
        both = with_variants(plan, {CALIBRATED: with_changes(plan.base, AUTOMATA, changes)})
        run = study.play(both.but(games=check_games, topics=["changes", "automata"]))
    seats, by = with_draws(run.results).filter(~pl.col("is_automata")), ["variant"]
    found = left_join(by, shares(seats, by), endings(seats, by))
    before, after = (
        found.filter(variant=name).drop("variant").row(0, named=True) | {"run_id": run.run_id}
        for name in (BASE, CALIBRATED)
    )
    new = [row.but(level=level) for row in changed(rows, changes)]
    return Calibration(plan, target, level, changes, [*sheet, *new], before, after, study.cut_short)
