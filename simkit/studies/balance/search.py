"""The fewest edits that bring the cards onto their price curve."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from simkit.cards.edits.before_and_after import card_changes, distance_removed, variant_pairs
from simkit.cards.edits.choice import Scope
from simkit.cards.edits.printable import COPIES, card_levers
from simkit.cards.edits.search import changes_of
from simkit.cards.settle_and_edit import Question, settle_and_edit
from simkit.cards.settling.playing import Settling
from simkit.cards.settling.targeting import whole_deals
from simkit.cards.verdicts.like_cards import with_opinions
from simkit.engine.rule_set import CARDS, Row
from simkit.errors import BadInput, resolve_name
from simkit.figures.outcomes import GROUP, with_spread
from simkit.plan.bot_lookup import bot_names, find_bot
from simkit.plan.card_edits import FoundEdits
from simkit.plan.model import Plan
from simkit.plan.planner import with_bot, with_variants
from simkit.plan.rounds import Round
from simkit.rules.cells import Change, apply_changes, with_changes
from simkit.runner.settings import RunnerSettings
from simkit.runner.study import Budget, on_trial_deals, open_study
from simkit.store.reader import StoredRun

BALANCED = "balanced"
CHECK_BOTS = ("expert", "greedy", "novice", "random")
ORDINARY_SHARE = 0.25  # of a check's games, which show what the edits do to the seats and the pace
ENDINGS = ("players", "level", "games", "drawn", "capped", "inconclusive")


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
        endings: For each party, how the search's games ended, before any edit. Each has
            `players`, `level`, `games`, `drawn`, `capped` and `inconclusive`.
        found: Every edit that was `tried`, and why each card that is `unedited` is so.
        judged: The rows of the topic `cards` before any edit, for the cards that could be changed.
    """

    plan: Plan = field(repr=False)
    changes: list[Change]
    sheet: list[Row]
    only_added: bool
    verdicts: dict[str, set[str | None]]
    cards: pl.DataFrame
    totals: list[dict[str, Any]]
    cut_short: bool
    endings: list[dict[str, Any]]
    found: FoundEdits = field(repr=False)
    judged: pl.DataFrame = field(repr=False)


def choose_scope(
    plan: Plan,
    sets: Sequence[str],
    columns: Sequence[str],
    most_changes: int | None,
    locked: Sequence[str] = (),
    any_value: bool = False,
) -> Scope:
    """Work out which cells `balance` may change.

    Args:
        plan: The plan whose cards are to be balanced.
        sets: The sets whose cards may change. If none is named, the added cards may, or all cards
            if none was added.
        columns: The columns that may change. If none is named, all that the game allows may.
        most_changes: The most cells that may change, or None for no limit.
        locked: The cards that may not change.
        any_value: Whether an edit may leave the deck's ranges, and make one card beat another.

    Returns:
        Those cards, columns and limit.

    Raises:
        BadInput: The game has no columns to change, or a set, column or card is unknown.
    """
    base = plan.base
    levers = card_levers(plan)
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
    named = [lever.column for lever in levers]
    if columns and COPIES.column not in named and COPIES.column in type(rows[0]).model_fields:
        levers, named = [*levers, COPIES], [*named, COPIES.column]
    chosen = dict.fromkeys([resolve_name("column", name, named) for name in columns] or named)
    kept = {resolve_name("card", name, [row.key for row in base.sheets[CARDS]]) for name in locked}
    rows = [row for row in rows if row.key not in kept]
    if not rows:
        raise BadInput("every card that might change is locked.")
    names = [row.key for row in rows]
    return Scope(
        names,
        [lever for name in chosen for lever in levers if lever.column == name],
        most_changes,
        any_value=any_value,
    )


def run_balance(
    plan: Plan,
    scope: Scope,
    threshold: float,
    check_bot: str | None,
    check_games: int,
    settings: RunnerSettings,
    minutes: float | None = None,
) -> Balance:
    """Settle the cards as `judge` does, search for the edits, and check them on fresh deals.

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
    in_all = plan.games + sum(check.games for check in checks)
    budget = Budget(plan.games, minutes and minutes * plan.games / in_all)
    searched, question = on_trial_deals(plan, 0), Question(scope.cards, threshold, budget)
    compared: list[tuple[pl.DataFrame, dict[str, Any]]] = []
    with open_study(settings, Budget(in_all, minutes)) as study:
        with study.part(budget, question.judging(searched).question) as part:
            settling, found = settle_and_edit(searched, question, part, scope)
        changes = changes_of(found.offered.values())
        for check in checks if changes else []:
            compared += _compare(
                study.check(_check_plan(check, changes, settling)), changes, settling
            )
    base = plan.base
    only_added = all(card in base.added for card in scope.cards)
    rows = [row for row in base.sheets[CARDS] if row.key in base.added or not only_added]
    verdicts = settling.verdicts
    return Balance(
        plan=plan,
        changes=changes,
        sheet=apply_changes(rows, changes),
        only_added=only_added,
        verdicts={
            card: set(verdicts.filter(card=card)["verdict"]) or {None} for card in scope.cards
        },
        cards=pl.concat(cards for cards, _ in compared) if compared else pl.DataFrame(),
        totals=[total for _, total in compared],
        cut_short=study.cut_short,
        endings=verdicts.unique(GROUP, maintain_order=True).select(ENDINGS).to_dicts(),
        found=found,
        judged=verdicts.filter(pl.col("card").is_in(scope.cards)),
    )


def _check_plan(plan: Plan, changes: list[Change], settling: Settling) -> Plan:
    """Return `plan` with and without the `changes`, and with most games aimed at their cards."""
    both = with_opinions(with_variants(plan, {BALANCED: with_changes(plan.base, CARDS, changes)}))
    ordinary = Round(games=whole_deals(both, int(ORDINARY_SHARE * plan.games)))
    needs = {each.row: 1.0 for each in changes}
    aimed = settling.targeting.round(both, settling.measure, needs, plan.games - ordinary.games)
    return both.with_rounds(ordinary, aimed).but(topics=["changes", "cards"])


def _compare(
    run: StoredRun, changes: list[Change], settling: Settling
) -> Iterator[tuple[pl.DataFrame, dict[str, Any]]]:
    """Yield for each party of a check what the `changes` did to each card, and to all of them."""
    names = list(dict.fromkeys(change.row for change in changes))
    labels = {"bots": ", ".join(run.plan.bots), "run_id": run.run_id}
    evidence = settling.targeting.evidence(run, settling.measure)
    for pair in variant_pairs(evidence, settling.threshold):
        deck = with_spread(card_changes(pair), run.results).filter(pl.col("card").is_in(names))
        ended = {"inconclusive": pair.inconclusive}
        spread = {"spread": deck["spread"][0]} if "spread" in deck.columns else {}
        yield (
            deck.with_columns(**{key: pl.lit(label) for key, label in labels.items()}),
            labels | pair.setting | distance_removed(pair, names) | ended | spread,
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
    return [with_bot(plan, name, spec).but(games=games)]
