"""The fewest edits that bring the cards onto their price curve."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import Any

import polars as pl

from simkit.analysis.card_changes import card_changes, distance_removed, variant_pairs
from simkit.analysis.outcomes import with_spread
from simkit.engine.game import CARDS, Row
from simkit.errors import BadInput, resolve_name
from simkit.plan.bot_lookup import bot_names, find_bot
from simkit.plan.model import LineUp, Plan
from simkit.plan.planner import with_variants
from simkit.runner.settings import RunnerSettings
from simkit.studies.cells import Change, apply_changes, with_changes
from simkit.studies.study import Search, open_study
from simkit.studies.surrogate import Scope, Surrogate

BALANCED = "balanced"
CHECK_BOTS = ("expert", "greedy", "novice", "random")
ROUNDS = 5


@dataclass(frozen=True)
class Balance:
    """The edits that `balance` proposes, and what they did on fresh deals.

    A card's excess is how much more it wins than its price predicts, as a share of wins. A party is
    a player count, with the automata's level if it plays.

    Attributes:
        plan: The game, rules, bots and parties that were searched with.
        changes: The edits, one for each cell. It is empty if nothing is to be changed.
        sheet: The rows of the card sheet, with the edits made.
        only_added: Whether `sheet` has only the added cards, and not the whole deck.
        verdicts: For each card that could be changed, the verdicts that it got before the edits, at
            any of the parties. None stands for a party at which it could not be judged.
        cards: The figures and verdicts of the changed cards on fresh deals, before and after. It
            has a row for each card, party and set of bots, and is empty if there are no edits.
        totals: For each party and set of bots, the changed cards' total distance from their price
            curves `before` and `after`, and the distance `removed` with its `low` and `high`. Each
            also has `bots`, `run_id`, `variant`, `players`, `level` and `inconclusive`.
        cut_short: Whether the time budget ended any of the runs early.
        endings: For each party, how the search's first games ended, before any edit. Each has
            `players`, `level`, `games`, `drawn`, `capped` and `inconclusive`.
    """

    plan: Plan = field(repr=False)
    changes: list[Change]
    sheet: list[Row]
    only_added: bool
    verdicts: dict[str, set[str | None]]
    cards: pl.DataFrame
    totals: list[dict[str, Any]]
    cut_short: bool
    endings: list[dict[str, Any]] = field(default_factory=list)


def choose_scope(
    plan: Plan, sets: Sequence[str], columns: Sequence[str], most_changes: int | None
) -> Scope:
    """Work out which cells `balance` may change.

    Args:
        plan: The plan whose cards are to be balanced.
        sets: The sets whose cards may change. If none is named, the added cards may, or all cards
            if none was added.
        columns: The columns that may change. If none is named, all that the game allows may.
        most_changes: The most cells that may change, or None for no limit.

    Returns:
        Those cards, columns and limit.

    Raises:
        BadInput: The game has no columns to change, or a set or column is unknown.
    """
    base = plan.base
    levers = {lever.column: lever for lever in plan.game_class.levers.get(CARDS, ())}
    if not levers:
        raise BadInput(f"{plan.game} has no cards with columns that a search may change.")
    rows = list(base.sheets[CARDS])
    if sets:
        set_names = (getattr(row, "set", "") for row in rows)
        known = dict.fromkeys(name for name in set_names if name)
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
    """Search for the edits, and check them on fresh deals.

    Args:
        plan: The games to search with.
        scope: The cells that may change.
        threshold: The excess beyond which a card is out of line.
        check_bot: A bot that the search never meets, and that checks the answer besides the plan's
            bots. If it is None, the first of `CHECK_BOTS` that is not in the plan does.
        check_games: The number of games in the check. The extra bot plays half as many again.
        settings: Where and how to play the games.
        minutes: A time budget, if there is one.

    Returns:
        The edits and what they did.
    """
    checks = [plan.but(games=check_games), *_plans_with_new_bot(plan, check_bot, check_games // 2)]
    surrogate = Surrogate(scope, threshold)
    cards, totals = [], []
    with open_study(settings, plan.games + sum(check.games for check in checks), minutes) as study:
        changes = study.search(_search(plan, surrogate), plan.games, scope, threshold)
        names = list(dict.fromkeys(change.row for change in changes))
        for check in checks if changes else []:
            both = with_variants(check, {BALANCED: with_changes(plan.base, CARDS, changes)})
            run = study.play(both.but(topics=["changes", "cards"]))
            labels = {"bots": ", ".join(check.bots), "run_id": run.run_id}
            for pair in variant_pairs(run.results, run.dealt, run.cards, threshold):
                deck = with_spread(card_changes(pair), run.results)
                changed_cards = deck.filter(pl.col("card").is_in(names))
                cards.append(
                    changed_cards.with_columns(
                        **{key: pl.lit(label) for key, label in labels.items()}
                    )
                )
                ended = {"inconclusive": pair.before.inconclusive or pair.after.inconclusive}
                spread = {"spread": deck["spread"][0]} if "spread" in deck.columns else {}
                totals.append(
                    labels | pair.setting | distance_removed(pair, names) | ended | spread
                )
    base = plan.base
    only_added = all(row.key in base.added for row in scope.rows)
    rows = [row for row in base.sheets[CARDS] if row.key in base.added or not only_added]
    card_frame = pl.concat(cards) if cards else pl.DataFrame()
    sheet = apply_changes(rows, changes)
    verdicts, endings = surrogate.verdicts(), surrogate.endings()
    return Balance(
        plan, changes, sheet, only_added, verdicts, card_frame, totals, study.cut_short, endings
    )


def _plans_with_new_bot(plan: Plan, check_bot: str | None, games: int) -> list[Plan]:
    """Return a list of one plan for a bot that `plan` lacks, or of none if there is no such bot."""
    game = plan.game_class
    unused = [name for name in CHECK_BOTS if name in bot_names(game) and name not in plan.bots]
    if not check_bot and not unused:
        return []
    name, spec = find_bot(game, check_bot or unused[0])
    if spec in plan.bots.values():
        raise BadInput(f"--check-bot must be a bot that the search does not meet, unlike {name}.")
    line_ups = [LineUp(bots=(name,) * party.players, level=party.level) for party in plan.parties]
    return [plan.but(bots={name: spec}, line_ups=line_ups, games=games)]


def _search(plan: Plan, surrogate: Surrogate) -> Search[list[Change]]:
    """Play the best edits so far in each round, to learn what they really do, and revise them."""
    for _ in range(ROUNDS):
        trial = with_variants(plan, {BALANCED: with_changes(plan.base, CARDS, surrogate.changes())})
        run = yield trial.but(variants=trial.variants[1:], games=ceil(plan.games / ROUNDS))
        surrogate.learn(run)
        surrogate.revise()
    return surrogate.changes()
