"""The command `balance`: the fewest edits that bring the cards onto their price curve."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import polars as pl

from simkit.answers.result import Column, Result, Row, Section, Table, Written
from simkit.cards.edits.before_and_after import card_changes, distance_removed, variant_pairs
from simkit.cards.edits.choice import Scope
from simkit.cards.edits.printable import COPIES, card_levers
from simkit.cards.edits.search import changes_of
from simkit.cards.settle_and_edit import Question, settle_and_edit
from simkit.cards.settling.playing import Settling
from simkit.cards.settling.targeting import whole_deals
from simkit.cards.verdicts.like_cards import with_opinions
from simkit.cards.wording.edits import ask_for_more_games, card_advice, describe_sheet
from simkit.cards.wording.section import describe_unjudged, sum_up
from simkit.engine.party import Party
from simkit.engine.rule_set import CARDS, Row as SheetRow
from simkit.errors import BadInput, resolve_name
from simkit.figures import columns
from simkit.figures.outcomes import GROUP, with_spread
from simkit.figures.overview import caveats
from simkit.figures.units import unit_of
from simkit.figures.words import MOSTLY_UNDECIDED
from simkit.names import counted
from simkit.plan.bot_lookup import bot_names, find_bot
from simkit.plan.card_edits import FoundEdits
from simkit.plan.model import Plan
from simkit.plan.planner import with_bot, with_variants
from simkit.plan.rounds import Round
from simkit.rules.cells import Change, apply_changes, with_changes
from simkit.rules.edits import Edits
from simkit.runner.settings import RunnerSettings
from simkit.runner.study import Budget, on_trial_deals, open_study
from simkit.stats.significance import OUT_OF_LINE
from simkit.store.reader import StoredRun
from simkit.studies.edited_files import NOTHING_WRITTEN, write_edited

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
    sheet: list[SheetRow]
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
    column_names: Sequence[str],
    most_changes: int | None,
    locked: Sequence[str] = (),
    any_value: bool = False,
) -> Scope:
    """Work out which cells `balance` may change.

    Args:
        plan: The plan whose cards are to be balanced.
        sets: The sets whose cards may change. If none is named, the added cards may, or all cards
            if none was added.
        column_names: The columns that may change. If none is named, all that the game allows may.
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
    if column_names and COPIES.column not in named and COPIES.column in type(rows[0]).model_fields:
        levers, named = [*levers, COPIES], [*named, COPIES.column]
    chosen = dict.fromkeys([resolve_name("column", name, named) for name in column_names] or named)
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
    checks = [plan.but(games=check_games), *plans_with_new_bot(plan, check_bot, check_games // 2)]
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


def plans_with_new_bot(plan: Plan, check_bot: str | None, games: int) -> list[Plan]:
    """Return a list of one plan for a bot that `plan` lacks, or of none if there is no such bot."""
    game = plan.game_class
    unused = [name for name in CHECK_BOTS if name in bot_names(game) and name not in plan.bots]
    if not check_bot and not unused:
        return []
    name, spec = find_bot(game, check_bot or unused[0])
    if spec in plan.bots.values():
        raise BadInput(f"--check-bot must be a bot that the search does not meet, unlike {name}.")
    return [with_bot(plan, name, spec).but(games=games)]


def _left_out_of_line(found: Balance) -> list[str]:
    changed = {change.row for change in found.changes}
    return [
        card
        for card, verdicts in found.verdicts.items()
        if verdicts & OUT_OF_LINE and card not in changed
    ]


def _improved(total: Row) -> bool:
    return not total["inconclusive"] and total["low"] is not None and bool(total["low"] > 0)


def _describe_total(total: Row, is_unseen: bool) -> str:
    start = f"With {_who_played(total)}"
    if is_unseen:
        start += ", which the search never met"
    start += f" (run {total['run_id']})"
    if total["inconclusive"]:
        return f"{start}, {MOSTLY_UNDECIDED}, so they cannot show an improvement."
    if total["low"] is None:
        return f"{start}, too few games were played to show an improvement."
    unit = unit_of(total)
    return (
        f"{start}, the changed cards' excess goes from {unit.plain(total['before'])} to "
        f"{unit.plain(total['after'])} {unit.name} in all. "
        + ("They are surely nearer to fair." if _improved(total) else "That shows no sure gain.")
    )


def result(found: Balance, given: Edits, out: Path | None) -> Result:
    """Return what `balance` has `found` with the `given` edits. Its own edits go to `out`."""
    cards, advice = found.judged, card_advice(found.judged, found.found)

    def write_sheet() -> Written:
        if not found.changes:
            return NOTHING_WRITTEN
        return write_edited(
            found.plan,
            given,
            CARDS,
            found.changes,
            reasons=advice,
            command="balance",
            out=out,
            default_stem="balanced",
        )

    figures = {
        "changes": [asdict(change) for change in found.changes],
        "cards": found.cards,
        "totals": [total | {"improved": _improved(total)} for total in found.totals],
        "left_out_of_line": _left_out_of_line(found),
        "tried": [edit.model_dump() for edit in found.found.tried],
        "cut_short": found.cut_short,
        "endings": found.endings,
        "inconclusive": any(ending["inconclusive"] for ending in found.endings),
    }
    lines = [
        _headline(found),
        *sum_up(cards, found.plan),
        *advice.values(),
        *describe_sheet(cards, found.found),
        *describe_unjudged(cards),
        *ask_for_more_games(cards, found.found, "balance"),
        *caveats(found.plan, found.cut_short),
    ]
    checks = [_describe_checks(found)] if found.changes else []
    return Result(figures, [Section("", lines), *checks], write_files=write_sheet)


def _headline(found: Balance) -> str:
    if found.changes:
        return f"Change {counted(len(found.changes), 'cell')}."
    if _left_out_of_line(found):
        return "No change is proposed, as none was confirmed."
    if found.judged["excess"].count() and not found.judged["inconclusive"].any():
        return "Nothing to change: no card is surely out of line."
    return "No change is proposed."


def _describe_checks(found: Balance) -> Section:
    """Say what the changes did in each check, and give the figures of each changed card."""
    first_run, unit = found.totals[0]["run_id"], unit_of(found.totals[0])
    lines = [_describe_total(total, total["run_id"] != first_run) for total in found.totals]
    table_columns = (
        columns.text("Card", "card"),
        Column("Who played", _who_played, is_text=True),
        columns.number("Before", "excess_before", unit.spec, unit.scale),
        columns.number("After", "excess_after", unit.spec, unit.scale),
        columns.interval("excess_after_low", "excess_after_high", unit.spec, unit.scale),
        columns.text("Verdict after", "verdict_after"),
    )
    rows = found.cards.drop_nulls("excess_change").to_dicts()
    tables = [Table(table_columns, rows, f"The changed cards' excess, in {unit.name}")]
    return Section("Do the changes hold on other deals?", lines, tables=tables if rows else [])


def _who_played(row: Row) -> str:
    return f"{Party(row['players'], row['level'])} and {row['bots']}"
