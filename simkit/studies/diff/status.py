"""Whether each seat and card is mended, newly broken or still off.

A card's excess is its distance from its price curve, and a seat's is that from its fair share.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import hypot, sqrt

import numpy as np
import polars as pl

from simkit.answers.result import Row
from simkit.cards.edits.before_and_after import VariantPair, covering, have_moved
from simkit.cards.findings import findings_of
from simkit.cards.measures.evidence import evidence_of
from simkit.cards.verdicts.judgement import Judgement, players_seats
from simkit.engine.party import Party
from simkit.engine.rule_set import CARDS
from simkit.figures.fair_shares import with_fair
from simkit.figures.intervals import left_join, means
from simkit.figures.line_ups import line_up_name
from simkit.figures.outcomes import GROUP, is_for_score, where, with_spread
from simkit.plan.model import BASE
from simkit.rules.differences import Edit
from simkit.stats.intervals import Z
from simkit.store.parts import Parts
from simkit.studies.diff.matching import MatchedRuns, Side, ordinary_games
from simkit.topics.seats import seats

MENDED, BROKEN, STILL_OFF = "mended", "newly broken", "still off"
OFF, UNSURE, FAIR, REMOVED, NOT_JUDGED = "off", "unsure", "fair", "removed", "not judged"
SEAT = "seat"  # the `measure` of a seat
SIGNS = {"strong": 1, "ahead": 1, "weak": -1, "behind": -1}
ENDS = ("", "_low", "_high")
CHANGE = tuple(f"excess_change{end}" for end in ENDS)
SCHEMA = pl.Schema(
    {f"excess_{part}{end}": pl.Float64 for part in ("before", "after", "change") for end in ENDS}
    | dict.fromkeys(["verdict_before", "verdict_after", "status", "reason"], pl.String)
    | dict.fromkeys(["moved", "paired", "inconclusive"], pl.Boolean)
    | {"spread": pl.Float64}
)

BY_SEAT, BY_CARD = [*GROUP, "bot", "seat"], [*GROUP, "card"]


def seat_diff(runs: MatchedRuns, threshold: float) -> pl.DataFrame:
    """Return a row for each seat, with its excess and verdict before and after, and its status.

    As for a card, a seat is `ahead` or `behind` only if it is surely beyond the `threshold`.
    """
    if _rivals(runs.after.results).is_empty():
        return pl.DataFrame()
    # All three figures are from the same deals, so that the change is after minus before.
    old, new = (_judged_seats(results, threshold) for results in runs.compared_results())
    old_games, new_games = map(_with_excess, runs.compared_results())
    change = runs.compare(old_games, new_games, BY_SEAT, BY_SEAT, "excess")
    own = new.select(*BY_SEAT, "allowance", "is_uneven")
    margin = pl.col("allowance") * (pl.col("high") - pl.col("change"))
    frame = left_join(BY_SEAT, _side_by_side(old, new, BY_SEAT), change, own).with_columns(
        *(
            (pl.col(name) / pl.col("spread").fill_null(1)).alias(column)
            for name, column in zip(("change", "low", "high"), CHANGE, strict=True)
        ),
        moved=pl.col("change").abs() > margin,
        paired=runs.paired,
    )
    return _with_status(frame, runs.identical).select(*BY_SEAT, *SCHEMA).sort(BY_SEAT)


def _rivals(results: pl.DataFrame) -> pl.DataFrame:
    return results.filter(pl.col("level").is_null(), ~where(results, "cooperative"))


def _with_excess(results: pl.DataFrame) -> pl.DataFrame:
    """Add by how much each seat beat its game's fair share of the win, or of the points.

    A change that raises everyone's score then moves no seat.
    """
    games = _rivals(results).with_columns(bot=line_up_name())
    return with_fair(games, ["game_no"]).with_columns(
        excess=pl.when(where(games, "for_score"))
        .then(pl.col("score") - pl.col("fair_score"))
        .otherwise(pl.col("win_share") - pl.col("fair"))
    )


def _judged_seats(results: pl.DataFrame, threshold: float) -> pl.DataFrame:
    """Return each seat's excess and verdict in one run, in the columns that a card has."""
    frame = seats(results).with_columns(level=pl.lit(None, pl.String))
    names = [f"excess{end}" for end in ENDS]
    excess = [pl.col(name) - pl.col("fair") for name in ("win_share", "low", "high")]
    if is_for_score(results):
        points = with_spread(means(_with_excess(results), BY_SEAT, "excess"), results)
        frame = left_join(BY_SEAT, frame, points)
        excess = [pl.col(name) / pl.col("spread") for name in names]
    low, high = pl.col("excess_low"), pl.col("excess_high")
    least, most = (
        pl.col("excess") + pl.col("allowance") * (end - pl.col("excess")) for end in (low, high)
    )
    telling = ~pl.col("inconclusive") & ~pl.col("lopsided")
    return frame.with_columns(**dict(zip(names, excess, strict=True))).with_columns(
        verdict=pl.when(least > threshold)
        .then(pl.lit("ahead"))
        .when(most < -threshold)
        .then(pl.lit("behind"))
        .when(low > -threshold, high < threshold, telling)
        .then(pl.lit(FAIR))
        .otherwise(pl.lit(UNSURE)),
        measure=pl.lit(SEAT),
        is_uneven=pl.col("verdict") != UNSURE,
    )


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
    old, new = (_judged_cards(side, threshold) for side in (runs.before, runs.after))
    if old.is_empty() and new.is_empty():
        return pl.DataFrame()
    old, new = (new.clear() if old.is_empty() else old), (old.clear() if new.is_empty() else new)
    edits = [edit for edit in edits if edit.sheet == CARDS]
    renamed = pl.col("card").replace({e.old: e.new for e in edits if e.kind == "renamed"})
    both = _side_by_side(old.with_columns(renamed), new, BY_CARD).sort(BY_CARD)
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
    return _with_status(pl.concat(frames), runs.identical).select(
        *BY_CARD, *SCHEMA, "measure_before", "measure_after", edited=edited
    )


def _judged_cards(side: Side, threshold: float) -> pl.DataFrame:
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
    old_events = Parts.of(before.events).with_columns(pl.col("card").cast(pl.String))
    old_events = old_events.with_columns(renamed)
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
            for name, figures in zip((*CHANGE, "tested", "error"), paired, strict=True)
        ),
        paired=is_paired,
    )


def _side_by_side(old: pl.DataFrame, new: pl.DataFrame, by: list[str]) -> pl.DataFrame:
    """Join the findings of two runs.

    Args:
        old: The older run's rows, with `excess` and its interval, `verdict`, `inconclusive`,
            `lopsided` and `measure`. Where the goal is the score, they are in units of `spread`.
        new: The newer run's rows.
        by: The columns that match a row of one with a row of the other.

    Returns:
        The rows of either. The columns are marked `before` and `after`, and both excesses are in
        units of the newer run's `spread`. `inconclusive` covers lopsided games too.
    """

    def marked(frame: pl.DataFrame, side: str) -> pl.DataFrame:
        if "spread" not in frame.columns:
            frame = frame.with_columns(spread=pl.lit(None, pl.Float64))
        return frame.select(
            *by,
            *(pl.col(f"excess{end}").alias(f"excess_{side}{end}") for end in ENDS),
            pl.col("verdict", "measure", "spread").name.suffix(f"_{side}"),
            (pl.col("inconclusive") | pl.col("lopsided")).alias(f"inconclusive_{side}"),
        )

    both = marked(old, "before").join(
        marked(new, "after"), by, "full", nulls_equal=True, coalesce=True
    )
    return both.with_columns(
        spread=pl.max("spread_after").over("players", "level"),
        inconclusive=pl.any_horizontal("inconclusive_before", "inconclusive_after").fill_null(
            False
        ),
    ).with_columns(
        pl.col("^excess_before.*$") * (pl.col("spread_before") / pl.col("spread")).fill_null(1)
    )


def _with_status(frame: pl.DataFrame, identical: bool) -> pl.DataFrame:
    """Add the `status` and `reason` of each row of `_side_by_side`.

    Args:
        frame: The rows, with the columns of `CHANGE` and whether each has surely `moved`.
        identical: Whether the runs are known to play alike, so that no change is certain.
    """
    certain = identical & (pl.col("excess_change").abs() < 1e-12)
    frame = frame.with_columns(
        *(pl.when(certain).then(0.0).otherwise(name).alias(name) for name in CHANGE),
        moved=(pl.col("moved") & ~certain).fill_null(False),
    )
    statuses = [status_of(row) for row in frame.to_dicts()]
    schema = {"status": pl.String, "reason": pl.String}
    return frame.hstack(pl.DataFrame(statuses, schema, orient="row"))


def status_of(row: Row) -> tuple[str, str | None]:
    """Return the status of the card or seat in `row`, and the reason for it if there is one."""
    before, after = row["verdict_before"], row["verdict_after"]
    was_off, is_off = before in SIGNS, after in SIGNS
    if row["measure_after"] is None:
        return REMOVED, "was off" if was_off else None
    if row["measure_before"] is None:
        return (BROKEN if is_off else after or NOT_JUDGED), "added"
    if row["measure_before"] != row["measure_after"]:
        return (OFF if is_off else UNSURE), "measures differ"
    if was_off and is_off:
        if SIGNS[before] != SIGNS[after]:
            return STILL_OFF, "other side"
        if _moved_toward(row, SIGNS[after]):
            return STILL_OFF, "further"
        return STILL_OFF, "nearer" if _is_nearer(row) else None
    if was_off:
        if after == FAIR:
            return MENDED, "now fair"
        return (MENDED, "nearer") if after and _is_nearer(row) else (UNSURE, "was off")
    if is_off:
        if before == FAIR:
            return BROKEN, "was fair"
        return (BROKEN, "further") if _moved_toward(row, SIGNS[after]) else (OFF, None)
    # The topic `seats` has no threshold, and calls such a seat ahead or behind.
    if after == UNSURE and row["measure_after"] == SEAT and row["is_uneven"]:
        return UNSURE, "uneven"
    return after or NOT_JUDGED, None


def _moved_toward(row: Row, sign: int) -> bool:
    """Where draws or skill decide the games, every excess shrinks, so a move is no evidence."""
    return bool(row["moved"] and not row["inconclusive"] and sign * row["excess_change"] > 0)


def _is_nearer(row: Row) -> bool:
    """Return whether what was off has surely moved back, and not as far out on the other side."""
    sign = SIGNS[row["verdict_before"]]
    if not _moved_toward(row, -sign):
        return False
    end = "low" if sign > 0 else "high"
    old, new, change = (
        abs(row[f"excess_{part}"] - row[f"excess_{part}_{end}"])
        for part in ("before", "after", "change")
    )
    # The luck that cancels in the difference of two estimates adds up in their sum.
    margin = sqrt(max(2 * old**2 + 2 * new**2 - change**2, 0))
    margin = min(max(margin, hypot(old, new)), old + new)
    return bool(sign * (row["excess_before"] + row["excess_after"]) > margin)
