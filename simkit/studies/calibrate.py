"""An automata or a co-operative game that a bot beats as often as asked, by the fewest edits."""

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
from simkit.plan.model import BASE, Plan
from simkit.plan.planner import with_party, with_variants
from simkit.runner.settings import RunnerSettings
from simkit.studies.cells import Change, apply_changes, with_changes
from simkit.studies.deck_search import DeckSearch
from simkit.studies.study import open_study

CALIBRATED = "calibrated"
TARGET_TOLERANCE = 0.03


@dataclass(frozen=True)
class Calibration:
    """The new level of the automata that `calibrate` made, and how a bot does against it.

    For a co-operative or solo game with no automata, it is the edited sheet of the game itself.

    Attributes:
        plan: The game, rules, bot and starting level that were searched with.
        target: The share of games that the bot was meant to win, from 0 to 1.
        level: The name of the new level, or None if the game has no automata.
        changes: The edits that turn the starting level's cards into the new level's.
        sheet: The rows of the automata's sheet, with every level that it had and the new one.
        before: How the bot did against the starting level on fresh deals. Its keys are `win_share`,
            `low`, `high`, `games`, `drawn`, `capped`, `inconclusive` and `run_id`.
        after: The same figures against the new level.
        cut_short: Whether the time budget ended any of the runs early.
    """

    plan: Plan = field(repr=False)
    target: float
    level: str | None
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

    The plan of a co-operative or solo game that has no automata is returned as it is.

    Args:
        plan: A plan with one party.
        keep_players: Whether the player count must stay as it is.

    Raises:
        BadInput: The game has no automata, the plan has several parties, or no seat is free.
    """
    game = plan.game_class
    is_cooperative = any(outcome.cooperative for outcome in plan.outcomes)
    if not game.levers.get(AUTOMATA) and not is_cooperative:
        raise BadInput(f"{game.title} has no automata to calibrate.")
    if len(plan.parties) > 1:
        raise BadInput("calibrate takes one player count and one automata level at a time.")
    [(players, level)] = plan.parties
    if level or not game.levers.get(AUTOMATA):
        return plan
    for party in game.parties(plan.base):
        if party.level and (party.players == players or not keep_players):
            return with_party(plan, party)
    raise BadInput(f"{players} players leave no seat for the automata.")


def sheet_to_calibrate(plan: Plan) -> str:
    """Return the name of the automata's sheet, or else of the first that the game's `levers` name.

    Raises:
        BadInput: The game of `plan` has no levers.
    """
    game = plan.game_class
    sheets = [sheet for sheet, levers in game.levers.items() if levers]
    if not sheets:
        raise BadInput(
            f"{game.title} names no `levers`, the columns that calibrate may change. To try rule "
            "values instead, use `simkit sweep` with --aim difficulty=PERCENT."
        )
    return AUTOMATA if AUTOMATA in sheets else sheets[0]


def run_calibrate(
    plan: Plan,
    target: float,
    level: str,
    check_games: int,
    settings: RunnerSettings,
    minutes: float | None = None,
) -> Calibration:
    """Search for a new level of the automata, or of the game's own difficulty, and check it.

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
    outcome = plan.outcome(*party)
    if not outcome.can_be_lost:
        raise BadInput(f"{plan.declared.title} has no has_won(), so there are no wins to aim at.")
    most = 1.0 if outcome.kind == "changing teams" else 1 / outcome.sides
    if not 0 < target < most:
        raise BadInput(f"with {party}, --target must be above 0 and below {100 * most:.3g}.")
    name = sheet_to_calibrate(plan)
    sheet = rows = list(plan.base.sheets[name])
    new_level = None
    if name == AUTOMATA:
        rows = [row for row in sheet if dict(row)["level"] == party.level]
        new_level = _new_level_name(sheet, level)
    topics = ["changes", "difficulty" if outcome.cooperative else "automata"]
    with open_study(settings, plan.games + check_games, minutes) as study:
        changes = study.search(DeckSearch(plan, rows, target, name).search(), plan.games, target)
        both = with_variants(plan, {CALIBRATED: with_changes(plan.base, name, changes)})
        run = study.play(both.but(games=check_games, topics=topics))
    seats, by = with_draws(run.results).filter(~pl.col("is_automata")), ["variant"]
    by_variant = left_join(by, shares(seats, by), endings(seats, by))
    before, after = (
        by_variant.filter(variant=key).drop("variant").row(0, named=True) | {"run_id": run.run_id}
        for key in (BASE, CALIBRATED)
    )
    new_rows = apply_changes(rows, changes)
    if new_level:
        new_rows = [*sheet, *(row.but(level=new_level) for row in new_rows)]
    return Calibration(plan, target, new_level, changes, new_rows, before, after, study.cut_short)


def _new_level_name(sheet: list[Row], level: str) -> str:
    """Return `level` as the automata's `sheet` would hold it. Raises BadInput if it is taken."""
    name: str = dict(validate(type(sheet[0]), dict(sheet[0]) | {"level": level}))["level"]
    taken = {NO_AUTOMATA, *(normalize_name(dict(row)["level"]) for row in sheet)}
    if normalize_name(name) in taken:
        raise BadInput(f"there is a level '{name}' already. Name the new one with --level.")
    return name
