"""The fewest edits that bring the cards onto their price curve."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import Any

import polars as pl

from simkit.analysis.card_changes import card_changes, distance_removed, pairs
from simkit.engine.game import CARDS, Row
from simkit.errors import BadInput, resolve_name
from simkit.plan.bot_lookup import bot_names, find_bot
from simkit.plan.model import LineUp, Plan
from simkit.plan.planner import with_variants
from simkit.runner.settings import RunnerSettings
from simkit.studies.cells import Change, changed, with_changes
from simkit.studies.study import Search, open_study
from simkit.studies.surrogate import Scope, Surrogate

BALANCED = "balanced"
CHECK_BOTS = ("expert", "greedy", "novice", "random")
ROUNDS = 5


@dataclass(frozen=True)
class Balance:
    plan: Plan = field(repr=False)
    changes: list[Change]
    sheet: list[Row]
    only_added: bool  # whether the sheet is the expansion's, or else the whole deck
    verdicts: dict[str, set[str | None]]  # on the cards as they were, at any of the parties
    # On fresh deals: the changed cards, and their totals, for each party and set of bots.
    cards: pl.DataFrame
    totals: list[dict[str, Any]]
    cut_short: bool
    # For each party: how the search's first games ended, with the cards as they were.
    endings: list[dict[str, Any]] = field(default_factory=list)


def choose_scope(
    plan: Plan, sets: Sequence[str], columns: Sequence[str], most_changes: int | None
) -> Scope:
    """If no set is named but cards were added, only those may change."""
    base = plan.base
    levers = {each.column: each for each in plan.game_class.levers.get(CARDS, ())}
    if not levers:
        raise BadInput(f"{plan.game} has no cards with columns that a search may change.")
    rows = list(base.sheets[CARDS])
    if sets:
        known = dict.fromkeys(name for row in rows if (name := getattr(row, "set", "")))
        if not known:
            raise BadInput("no card has a name in the column 'set', so there is no set to choose.")
        wanted = {resolve_name("set", name, known) for name in sets}
        rows = [row for row in rows if getattr(row, "set", "") in wanted]
    elif base.added:
        rows = [row for row in rows if row.key in base.added]
    chosen = dict.fromkeys(resolve_name("column", name, levers) for name in columns) or levers
    return Scope(rows, [levers[name] for name in chosen], most_changes)


def run_balance(
    plan: Plan,
    scope: Scope,
    threshold: float,
    check_bot: str | None,
    check_games: int,
    settings: RunnerSettings,
    minutes: float | None = None,
) -> Balance:
    """The answer is checked with the plan's bots, and with one that the search never met."""
    checks = [plan.but(games=check_games), *_with_another_bot(plan, check_bot, check_games // 2)]
    surrogate = Surrogate(scope, threshold)
    cards, totals = [], []
    with open_study(settings, plan.games + sum(each.games for each in checks), minutes) as study:
        changes = study.search(_search(plan, surrogate), plan.games, scope, threshold)
        names = list(dict.fromkeys(change.row for change in changes))
        for check in checks if changes else []:
            both = with_variants(check, {BALANCED: with_changes(plan.base, CARDS, changes)})
            run = study.play(both.but(topics=["changes", "cards"]))
            who = {"bots": ", ".join(check.bots), "run_id": run.run_id}
            for pair in pairs(run.results, run.dealt, run.cards, threshold):
                own = card_changes(pair).filter(pl.col("card").is_in(names))
                cards.append(own.with_columns(**{key: pl.lit(it) for key, it in who.items()}))
                ended = {"inconclusive": pair.before.inconclusive or pair.after.inconclusive}
                totals.append(who | pair.setting | distance_removed(pair, names) | ended)
    base = plan.base
    only_added = all(row.key in base.added for row in scope.rows)
    rows = [row for row in base.sheets[CARDS] if row.key in base.added or not only_added]
    found = pl.concat(cards) if cards else pl.DataFrame()
    sheet = changed(rows, changes)
    verdicts, endings = surrogate.verdicts(), surrogate.endings()
    return Balance(
        plan, changes, sheet, only_added, verdicts, found, totals, study.cut_short, endings
    )


def _with_another_bot(plan: Plan, text: str | None, games: int) -> list[Plan]:
    game = plan.game_class
    unmet = [name for name in CHECK_BOTS if name in bot_names(game) and name not in plan.bots]
    if not text and not unmet:
        return []
    name, spec = find_bot(game, text or unmet[0])
    if spec in plan.bots.values():
        raise BadInput(f"--check-bot must be a bot that the search does not meet, unlike {name}.")
    line_ups = [LineUp(bots=(name,) * each.players, level=each.level) for each in plan.parties]
    return [plan.but(bots={name: spec}, line_ups=line_ups, games=games)]


def _search(plan: Plan, surrogate: Surrogate) -> Search[list[Change]]:
    """Each round plays the best guess so far, and so learns what the edits really do."""
    for _ in range(ROUNDS):
        trial = with_variants(plan, {BALANCED: with_changes(plan.base, CARDS, surrogate.changes())})
        surrogate.learn(
            (yield trial.but(variants=trial.variants[1:], games=ceil(plan.games / ROUNDS)))
        )
        surrogate.revise()
    return surrogate.changes()
