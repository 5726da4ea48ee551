"""An automata or a co-operative game that a bot beats as often as asked, by small edits."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from simkit.engine.rule_set import AUTOMATA, Row
from simkit.errors import BadInput, resolve_name
from simkit.figures.endings import endings, with_draws
from simkit.figures.intervals import left_join, shares
from simkit.files.validation import validate
from simkit.names import counted, normalize_name
from simkit.plan.line_ups import NO_AUTOMATA
from simkit.plan.model import BASE, Plan
from simkit.plan.planner import with_party, with_variants
from simkit.rules.cells import Change, apply_changes, with_changes
from simkit.runner.settings import RunnerSettings
from simkit.runner.study import Budget, open_study
from simkit.store.reader import StoredRun
from simkit.studies.calibrate.deck_path import column_ranges, free_cells
from simkit.studies.calibrate.deck_search import DeckSearch

CALIBRATED = "calibrated"
TARGET_TOLERANCE = 0.03


@dataclass(frozen=True)
class CalibratedLevel:
    """What `calibrate` made for one target.

    Attributes:
        target: The share of games that the bot was meant to win, from 0 to 1.
        level: The name of the new level, or None if the game has no automata.
        changes: The edits that turn the starting level's cards into this level's.
        after: How the bot did against it on fresh deals, with the keys of `Calibration.before`.
        beyond_range: Whether, in the games of the search, the target lay beyond the hardest or the
            easiest deck that was allowed.
    """

    target: float
    level: str | None
    changes: list[Change]
    after: dict[str, Any]
    beyond_range: bool

    @property
    def on_target(self) -> bool:
        """Whether the bot's win share is within 3 in 100 of the target, and is not inconclusive."""
        near = abs(self.after["win_share"] - self.target) <= TARGET_TOLERANCE
        return bool(near) and not self.after["inconclusive"]

    @property
    def out_of_reach(self) -> bool:
        """Whether the target is `beyond_range`, and the fresh deals confirm that it is missed."""
        may_be_met = self.on_target or self.after["low"] <= self.target <= self.after["high"]
        return self.beyond_range and not may_be_met and not self.after["inconclusive"]


@dataclass(frozen=True)
class Calibration:
    """The new levels of the automata that `calibrate` made, and how a bot does against them.

    For a co-operative or solo game with no automata, it is the edited sheet of the game itself.
    If there were several targets, read `levels`, as `target`, `level` and `after` are the first's.

    Attributes:
        plan: The game, rules, bot and starting level that were searched with.
        target: The share of games that the bot was meant to win, from 0 to 1.
        level: The name of the new level, or None if the game has no automata.
        changes: The edits that turn the starting level's cards into the new level's. With several
            targets, it has those of each level in turn.
        sheet: The rows of the automata's sheet, with every level that it had and the new ones.
        before: How the bot did against the starting level on fresh deals. Its keys are `win_share`,
            `low`, `high`, `games`, `drawn`, `capped`, `inconclusive` and `run_id`.
        after: The same figures against the new level.
        cut_short: Whether the time budget ended any of the runs early.
        levels: What was made for each target, from the easiest level to the hardest.
        ranges: The lowest and highest value that each column could be given.
        locked: The keys of the rows that were left alone.
    """

    plan: Plan = field(repr=False)
    target: float
    level: str | None
    changes: list[Change]
    sheet: list[Row]
    before: dict[str, Any]
    after: dict[str, Any]
    cut_short: bool
    levels: list[CalibratedLevel]
    ranges: dict[str, tuple[int, int]]
    locked: list[str]

    @property
    def on_target(self) -> bool:
        """Whether each level is within 3 wins in 100 of its target, and none is inconclusive."""
        return all(level.on_target for level in self.levels)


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
    targets: Sequence[float],
    names: Sequence[str],
    check_games: int,
    settings: RunnerSettings,
    minutes: float | None = None,
    *,
    lock: Sequence[str] = (),
    any_value: bool = False,
) -> Calibration:
    """Search for new levels of the automata, or of the game's own difficulty, and check them.

    Args:
        plan: The games to search with, as `with_automata` returns them.
        targets: For each new level, the share of games that the bot should win.
        names: A name for each new level, or one name to which each target is added.
        check_games: The number of games in the check, which the levels share.
        settings: Where and how to play the games.
        minutes: A time budget, if there is one.
        lock: The rows to leave alone.
        any_value: Whether a cell may leave the range that its column has in the sheet.

    Raises:
        BadInput: A target cannot be met by that many players, a name is taken, or a row is unknown.
    """
    [party] = plan.parties
    _check_targets(plan, targets)
    name = sheet_to_calibrate(plan)
    sheet = rows = list(plan.base.sheets[name])
    level_names = {}
    if name == AUTOMATA:
        rows = [row for row in sheet if dict(row)["level"] == party.level]
        level_names = _new_level_names(sheet, targets, names)
    locked = sorted({resolve_name("row", key, [row.key for row in rows]) for key in lock})
    if len(locked) == len(rows):
        raise BadInput("every card is locked, so calibrate has nothing to change.")
    levers = plan.game_class.levers[name]
    ranges = column_ranges(levers, sheet, any_value)
    cells = free_cells(rows, levers, ranges, locked)
    targets = sorted(targets, reverse=True)
    variants = dict(zip(targets, _numbered(CALIBRATED, targets), strict=True))
    topics = ["changes", "difficulty" if plan.outcome(*party).cooperative else "automata"]
    with open_study(settings, Budget(plan.games + check_games, minutes)) as study:
        found = study.search(DeckSearch(plan, name, cells).search(targets), plan.games, *targets)
        rule_sets = {
            variant: with_changes(plan.base, name, found[target].changes)
            for target, variant in variants.items()
        }
        run = study.check(with_variants(plan, rule_sets).but(games=check_games, topics=topics))
    figures = _win_shares(run)
    levels = [
        CalibratedLevel(
            target,
            level_names.get(target),
            found[target].changes,
            figures[variant],
            found[target].beyond_range,
        )
        for target, variant in variants.items()
    ]
    return Calibration(
        plan=plan,
        target=levels[0].target,
        level=levels[0].level,
        changes=[change for level in levels for change in level.changes],
        sheet=_new_sheet(sheet, rows, levels),
        before=figures[BASE],
        after=levels[0].after,
        cut_short=study.cut_short,
        levels=levels,
        ranges=ranges,
        locked=locked,
    )


def _check_targets(plan: Plan, targets: Sequence[float]) -> None:
    """Raise BadInput unless a level can be made for each of `targets`."""
    [party] = plan.parties
    outcome = plan.outcome(*party)
    title = plan.declared.title
    if not outcome.can_be_lost:
        raise BadInput(f"{title} has no has_won(), so there are no wins to aim at.")
    most = 1.0 if outcome.kind == "changing teams" else 1 / outcome.sides
    if not targets or not all(0 < target < most for target in targets):
        raise BadInput(f"with {party}, --target must be above 0 and below {100 * most:.3g}.")
    if len(set(_numbered(CALIBRATED, targets))) < len(targets):
        raise BadInput("the same --target is given twice.")
    if len(targets) > 1 and sheet_to_calibrate(plan) != AUTOMATA:
        raise BadInput(
            f"{title} has no automata, so its sheet cannot hold several levels. Give one --target "
            "at a time, each with its own --out."
        )


def _numbered(name: str, targets: Sequence[float]) -> list[str]:
    """Return `name` for a lone target, and else a name such as `name-70` for each of `targets`."""
    return [name] if len(targets) == 1 else [f"{name}-{100 * target:g}" for target in targets]


def _new_level_names(
    sheet: list[Row], targets: Sequence[float], names: Sequence[str]
) -> dict[float, str]:
    """Return the name for each target as `sheet` would hold it. Raises BadInput if one is taken."""
    if len(names) == 1:
        names = _numbered(names[0], targets)
    if len(names) != len(targets):
        raise BadInput(
            f"{counted(len(names), 'name')} for {counted(len(targets), 'target')}. Give --level "
            "once, or once for each --target."
        )
    taken = {NO_AUTOMATA, *(normalize_name(dict(row)["level"]) for row in sheet)}
    new_names = {}
    for target, given in zip(targets, names, strict=True):
        name: str = dict(validate(type(sheet[0]), dict(sheet[0]) | {"level": given}))["level"]
        if normalize_name(name) in taken:
            raise BadInput(f"there is a level '{name}' already. Name the new one with --level.")
        taken.add(normalize_name(name))
        new_names[target] = name
    return new_names


def _win_shares(run: StoredRun) -> dict[str, dict[str, Any]]:
    """Return how the bot did in each variant of `run`."""
    seats, by = with_draws(run.results).filter(~pl.col("is_automata")), ["variant"]
    rows = left_join(by, shares(seats, by), endings(seats, by)).to_dicts()
    return {row.pop("variant"): row | {"run_id": run.run_id} for row in rows}


def _new_sheet(sheet: list[Row], rows: list[Row], levels: list[CalibratedLevel]) -> list[Row]:
    """Return `sheet` plus an edited copy of `rows` for each level, or edited if it has none."""
    if levels[0].level is None:
        return apply_changes(sheet, levels[0].changes)
    return sheet + [
        row.but(level=level.level) for level in levels for row in apply_changes(rows, level.changes)
    ]
