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
from simkit.studies.cells import Change, apply_changes, with_changes
from simkit.studies.deck_search import DeckSearch
from simkit.studies.study import open_study

CALIBRATED = "calibrated"
TARGET_TOLERANCE = 0.03


@dataclass(frozen=True)
class Calibration:
    """The new level of the automata that `calibrate` made, and how a bot does against it.

    Attributes:
        plan: The game, rules, bot and starting level that were searched with.
        target: The share of games that the bot was meant to win, from 0 to 1.
        level: The name of the new level.
        changes: The edits that turn the starting level's cards into the new level's.
        sheet: The rows of the automata's sheet, with every level that it had and the new one.
        before: How the bot did against the starting level on fresh deals. Its keys are `win_share`,
            `low`, `high`, `games`, `drawn`, `capped`, `inconclusive` and `run_id`.
        after: The same figures against the new level.
        cut_short: Whether the time budget ended any of the runs early.
    """

    plan: Plan = field(repr=False)
    target: float
    level: str
    changes: list[Change]
    sheet: list[Row]
    before: dict[str, Any]
    after: dict[str, Any]
    cut_short: bool

    @property
    def on_target(self) -> bool:
        """Whether the bot's win share is within 3 in 100 of the target, and is not inconclusive."""
        near = abs(self.after["win_share"] - self.target) <= TARGET_TOLERANCE
        return bool(near) and not self.after["inconclusive"]


def with_automata(plan: Plan, keep_players: bool) -> Plan:
    """Return a plan in which the automata plays, at the first level unless `plan` names one.

    Args:
        plan: A plan with one party.
        keep_players: Whether the player count must stay as it is.

    Raises:
        BadInput: The game has no automata, the plan has several parties, or no seat is free.
    """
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
    """Search for a new level of the automata, and check it on fresh deals.

    Args:
        plan: The games to search with, as `with_automata` returns them.
        target: The share of games that the bot should win.
        level: The name of the new level.
        check_games: The number of games in the check.
        settings: Where and how to play the games.
        minutes: A time budget, if there is one.

    Returns:
        The new level, and the bot's win share before and after.

    Raises:
        BadInput: The target cannot be met by that many players, or the name is taken.
    """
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
    by_variant = left_join(by, shares(seats, by), endings(seats, by))
    before, after = (
        by_variant.filter(variant=name).drop("variant").row(0, named=True) | {"run_id": run.run_id}
        for name in (BASE, CALIBRATED)
    )
    new_rows = [row.but(level=level) for row in apply_changes(rows, changes)]
    return Calibration(
        plan, target, level, changes, [*sheet, *new_rows], before, after, study.cut_short
    )
