"""Whether each card is nearer to its price curve in one run than in another."""

from collections.abc import Sequence

import polars as pl

from simkit.analysis import cards
from simkit.analysis.card_changes import VariantPair, card_changes, judge_variant
from simkit.analysis.dealt_effect import GROUP
from simkit.analysis.diff import status
from simkit.analysis.diff.matching import MatchedRuns, Side, ordinary_games
from simkit.analysis.intervals import Z, left_join
from simkit.analysis.price_curve import OUT_OF_LINE, significance_verdicts
from simkit.engine.game import CARDS, Party
from simkit.plan.model import BASE
from simkit.rules.differences import Edit

BY = [*GROUP, "card"]
DEALT = "dealt"


def card_diff(runs: MatchedRuns, edits: Sequence[Edit], threshold: float) -> pl.DataFrame:
    """Return a row for each party and card, with its excess and verdict before and after.

    Args:
        runs: The two runs.
        edits: What was changed between them. A renamed card is listed under its new name.
        threshold: The excess beyond which a card is strong or weak.

    Returns:
        The rows, each with its status. A card has `moved` if its excess has surely changed, with
        false discoveries held to 5% at each party.
    """
    parties = runs.before.card_parties & runs.after.card_parties
    if not parties:
        return pl.DataFrame()
    old, new = (_judged(side, threshold) for side in (runs.before, runs.after))
    if old.is_empty() and new.is_empty():
        return pl.DataFrame()
    old, new = (new.clear() if old.is_empty() else old), (old.clear() if new.is_empty() else new)
    edits = [edit for edit in edits if edit.sheet == CARDS]
    renamed = pl.col("card").replace({e.old: e.new for e in edits if e.kind == "renamed"})
    both = status.side_by_side(old.with_columns(renamed), new, BY).sort(BY)
    frames = []
    for party in both.partition_by(GROUP):
        if Party(party["players"][0], party["level"][0]) in parties:
            frame = _with_independent_changes(party)
            if _can_pair(runs):
                frame = _with_paired_changes(frame, runs, renamed, threshold)
            frames.append(_with_moved(frame))
    if not frames:
        return pl.DataFrame()
    edited = pl.col("card").is_in([edit.name for edit in edits if edit.kind != "reordered"])
    return status.with_status(pl.concat(frames), runs.identical).select(
        *BY, *status.SCHEMA, "measure_before", "measure_after", edited=edited
    )


def _judged(side: Side, threshold: float) -> pl.DataFrame:
    frame = cards.measure(side.for_cards, threshold).frame
    return frame if frame.is_empty() else frame.filter(variant=BASE)


def _can_pair(runs: MatchedRuns) -> bool:
    plans = (runs.before.run.plan, runs.after.run.plan)
    return runs.paired and all(ordinary_games(plan) is None for plan in plans)


def _with_independent_changes(frame: pl.DataFrame) -> pl.DataFrame:
    """Combine the two intervals side by side, as either may be lopsided."""

    def margin(after_end: str, before_end: str) -> pl.Expr:
        after = pl.col(f"excess_after_{after_end}") - pl.col("excess_after")
        before = pl.col(f"excess_before_{before_end}") - pl.col("excess_before")
        return (after**2 + before**2).sqrt()

    same_measure = pl.col("measure_before") == pl.col("measure_after")
    change = pl.when(same_measure).then(pl.col("excess_after") - pl.col("excess_before"))
    return frame.with_columns(
        excess_change=change,
        excess_change_low=change - margin("low", "high"),
        excess_change_high=change + margin("high", "low"),
        paired=False,
    )


def _with_paired_changes(
    frame: pl.DataFrame, runs: MatchedRuns, renamed: pl.Expr, threshold: float
) -> pl.DataFrame:
    """Replace the changes of one party's dealt cards by those measured on the shared deals."""
    is_dealt = (pl.col("measure_before") == DEALT) & (pl.col("measure_after") == DEALT)
    if frame.filter(is_dealt).is_empty():
        return frame
    setting = frame.select(GROUP).row(0, named=True)
    at_party = [pl.col(key).eq_missing(value) for key, value in setting.items()]
    old, new = (results.filter(at_party) for results in runs.compared_results())
    if spread := frame["spread"][0]:
        old, new = (games.with_columns(spread=spread) for games in (old, new))
    before, after = runs.before.run, runs.after.run
    old_dealt = before.dealt.cast({"card": pl.String}).with_columns(renamed)
    old_deck = before.cards.with_columns(renamed)
    pair = VariantPair(
        setting,
        judge_variant(old, old_dealt, old_deck, threshold),
        judge_variant(new, after.dealt, after.cards, threshold),
    )
    paired = card_changes(pair).select("card", pl.col(status.CHANGE).name.prefix("paired_"))
    known = pl.all_horizontal(pl.col("excess_change", "paired_excess_change").is_not_null())
    use = is_dealt & known
    return left_join(["card"], frame, paired).select(
        pl.exclude("paired", *status.CHANGE, "^paired_.*$"),
        *(pl.when(use).then(f"paired_{key}").otherwise(key).alias(key) for key in status.CHANGE),
        paired=use.fill_null(False),
    )


def _with_moved(frame: pl.DataFrame) -> pl.DataFrame:
    """Test each change against the side of its interval that faces zero."""
    change, low, high = (pl.col(name) for name in status.CHANGE)
    error = pl.when(change > 0).then(change - low).otherwise(high - change) / Z
    changes, errors = frame.select(change, error=error).to_numpy().T
    moved = [verdict in OUT_OF_LINE for verdict in significance_verdicts(changes, errors, 0)]
    return frame.with_columns(moved=pl.Series(moved)).select(sorted({*frame.columns, "moved"}))
