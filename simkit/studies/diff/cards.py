"""Whether each card is nearer to its price curve in one run than in another."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from simkit.cards.edits.before_and_after import VariantPair, covering, have_moved
from simkit.cards.findings import findings_of
from simkit.cards.measures.evidence import evidence_of
from simkit.cards.verdicts.judgement import Judgement, players_seats
from simkit.engine.party import Party
from simkit.engine.rule_set import CARDS
from simkit.figures.outcomes import GROUP
from simkit.plan.model import BASE
from simkit.rules.differences import Edit
from simkit.stats.intervals import Z
from simkit.studies.diff import status
from simkit.studies.diff.matching import MatchedRuns, Side, ordinary_games

BY = [*GROUP, "card"]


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
            moved = pl.Series(have_moved(*frame.select("tested", "error").to_numpy().T))
            frames.append(frame.with_columns(moved=moved))
    if not frames:
        return pl.DataFrame()
    edited = pl.col("card").is_in([edit.name for edit in edits if edit.kind != "reordered"])
    return status.with_status(pl.concat(frames), runs.identical).select(
        *BY, *status.SCHEMA, "measure_before", "measure_after", edited=edited
    )


def _judged(side: Side, threshold: float) -> pl.DataFrame:
    frame = findings_of(side.for_cards, threshold)["cards"]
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
    below, above = margin("low", "high"), margin("high", "low")
    return frame.with_columns(
        excess_change=change,
        excess_change_low=change - below,
        excess_change_high=change + above,
        paired=False,
        tested=change,
        error=pl.when(change > 0).then(below).otherwise(above) / Z,
    )


def _with_paired_changes(
    frame: pl.DataFrame, runs: MatchedRuns, renamed: pl.Expr, threshold: float
) -> pl.DataFrame:
    """Test the changes of one party's cards on the shared deals, wherever those can tell."""
    if frame["excess_change"].is_null().all():
        return frame
    setting = frame.select(GROUP).row(0, named=True)
    at_party = [pl.col(key).eq_missing(value) for key, value in setting.items()]
    before, after = evidence_of(runs.before.run), evidence_of(runs.after.run)
    old_events = before.events.cast({"card": pl.String}).with_columns(renamed)
    before = replace(before, events=old_events, deck=before.deck.with_columns(renamed))
    variants = []
    for evidence, compared in zip((before, after), runs.compared_results(), strict=True):
        games = evidence.of_games(compared.filter(at_party)).results
        if spread := frame["spread"][0]:
            games = games.with_columns(spread=spread)
        variants.append(Judgement(evidence, players_seats(games), threshold))
    tested, error = VariantPair(setting, *variants).change("excess", frame["card"].to_list())
    difference = frame["excess_change"].to_numpy()
    paired = [*covering(difference, tested, error), tested, error]
    is_paired = pl.Series(~np.isnan(tested + difference))
    return frame.with_columns(
        *(
            pl.when(is_paired).then(pl.Series(figures)).otherwise(name).alias(name)
            for name, figures in zip((*status.CHANGE, "tested", "error"), paired, strict=True)
        ),
        paired=is_paired,
    )
