"""All that a run shows about its cards, as the frames of the topic `cards`."""

from itertools import product

import numpy as np
import polars as pl

from simkit.answers.result import Frames
from simkit.cards.measures.evidence import Evidence, evidence_of
from simkit.cards.measures.use_in_play import BY, card_use, effect_use
from simkit.cards.verdicts.judgement import Judgement, players_seats, verdict_on
from simkit.cards.verdicts.pairs import PAIR_SCHEMA, sure_pairs
from simkit.cards.verdicts.reasons import with_reasons
from simkit.cards.verdicts.rows import CARD_SCHEMA, card_rows, is_out_of_line
from simkit.cards.verdicts.trait_effects import TRAIT_SCHEMA, traits
from simkit.figures.intervals import left_join
from simkit.figures.outcomes import GROUP, PARTY, with_spread
from simkit.plan.card_edits import FoundEdits, TriedEdit
from simkit.plan.rounds import Measure, other_measure
from simkit.stats.significance import OUT_OF_LINE
from simkit.store.reader import StoredRun

EXCESS = ("excess", "excess_low", "excess_high", "verdict")
EDIT_SCHEMA = pl.Schema(
    {"players": pl.Int32}
    | dict.fromkeys(["level", "card", "column", "old", "new"], pl.String)
    | dict.fromkeys(["after_excess", "after_excess_low", "after_excess_high"], pl.Float64)
    | {"after_verdict": pl.String}
)


def findings_of(run: StoredRun, threshold: float) -> Frames:
    """Return each card's verdict in `run` by `threshold`, with its use, reasons and edit."""
    evidence = evidence_of(run)
    found = judge_cards(evidence, threshold)
    if found["cards"].is_empty():
        return {"cards": found["cards"]}
    use = card_use(run.sampled_results, run.card_histories, run.cards)
    cards = left_join(BY, found["cards"], use, effect_use(run))
    cards = with_reasons(cards, evidence.deck, found["traits"], run.plan.declared.helpful_columns)
    if not (judging := run.plan.judging):
        return found | {"cards": cards, "card_use": use}
    is_named = pl.col("card").is_in(judging.cards)
    cards = _with_other_measure(cards, run, evidence.measure, threshold).filter(is_named)
    edits = _edit_rows(cards, offered_edits(cards, judging.edits))
    return found | {"cards": cards, "card_use": use.filter(is_named), "edits": edits}


def judge_cards(evidence: Evidence, threshold: float, in_full: bool = True) -> Frames:
    """Estimate each card's effect and its excess over its price curve, and judge that.

    Args:
        evidence: What the cards are judged by.
        threshold: The excess beyond which a card is strong or weak between two players.
        in_full: Whether to fill all the frames, and not only the first.

    Returns:
        For each variant and party, its `cards` with the best first, its `cards_by_bot`, its
        `traits`, and the `pairs` of cards that are worth more together.
    """
    pooled, per_bot = [CARD_SCHEMA.to_frame()], [CARD_SCHEMA.to_frame()]
    by_trait, pairs = [TRAIT_SCHEMA.to_frame()], [PAIR_SCHEMA.to_frame()]
    for (variant, *_), games in players_seats(evidence.results).partition(GROUP).items():
        if evidence.deck_in(variant).is_empty():
            continue
        judgement = Judgement(evidence, games, threshold)
        pooled.append(card_rows(judgement))
        if not in_full:
            continue
        if evidence.measure == "dealt":
            by_trait.append(traits(games, judgement.fit, judgement.deck))
            pairs += [sure_pairs(judgement)] if judgement.judged.any() else []
        if len(bots := games.tally(["bot"])["bot"]) > 1:
            per_bot += [card_rows(Judgement(evidence, games, threshold, bot)) for bot in bots]
        else:
            per_bot.append(pooled[-1])
    order = (*GROUP, -pl.col("win_edge").fill_null(-np.inf), "card", "bot")
    all_bots, by_bot = pl.concat(pooled).sort(order).drop("bot"), pl.concat(per_bot).sort(order)
    frames = {
        "cards": left_join(BY, all_bots, _agreement(all_bots, by_bot)),
        "cards_by_bot": by_bot,
        "traits": pl.concat(by_trait).sort(*GROUP, "kind", "trait"),
        "pairs": pl.concat(pairs).sort(GROUP, maintain_order=True),
    }
    return {name: with_spread(frame, evidence.results) for name, frame in frames.items()}


def offered_edits(cards: pl.DataFrame, found: FoundEdits | None) -> dict[str, TriedEdit]:
    """Return the edit that was `found` for each of `cards` that is out of line, if it has one.

    The cards may be judged by another threshold than the search had, by which an edit goes too far.
    """
    off = dict(cards.filter(is_out_of_line()).select("card", "verdict").rows())
    return {
        card: edit
        for card, edit in (found.offered if found else {}).items()
        if card in off and set(_verdicts_after(edit, cards)) <= {off[card], "fair", "unsure"}
    }


def _verdicts_after(edit: TriedEdit, cards: pl.DataFrame) -> list[str]:
    """Return the verdict on each of the `excesses` of `edit`, by the thresholds of `cards`."""
    limits = {(*party,): limit for *party, limit in cards.select(*PARTY, "threshold").rows()}
    return [
        verdict_on(each.low, each.high, limits[each.players, each.level]) for each in edit.excesses
    ]


def _with_other_measure(
    cards: pl.DataFrame, run: StoredRun, measure: Measure, threshold: float
) -> pl.DataFrame:
    """Add each card's excess and verdict by the measure that was not chosen, if it has any."""
    other = CARD_SCHEMA.to_frame()
    if measure == "taken" or any(each.measure == "taken" for each in run.plan.rounds):
        evidence = evidence_of(run, other_measure(measure))
        other = judge_cards(evidence, threshold, in_full=False)["cards"]
    return left_join(BY, cards, other.select(*BY, pl.col(EXCESS).name.prefix("other_")))


def _edit_rows(cards: pl.DataFrame, offered: dict[str, TriedEdit]) -> pl.DataFrame:
    """Return a row for each party and cell of the `offered` edits, with what the edit did."""
    rows = []
    for card, edit in offered.items():
        after = zip(edit.excesses, _verdicts_after(edit, cards), strict=True)
        for cell, (each, verdict) in product(edit.cells, after):
            change = (card, cell.column, str(cell.old), str(cell.new))
            rows.append(
                (each.players, each.level, *change, each.after, each.low, each.high, verdict)
            )
    edits = pl.DataFrame(rows, EDIT_SCHEMA, orient="row")
    return cards.select(*BY, *EXCESS).join(
        edits, [*PARTY, "card"], nulls_equal=True, maintain_order="left"
    )


def _agreement(all_bots: pl.DataFrame, by_bot: pl.DataFrame) -> pl.DataFrame:
    """Find whether each verdict `holds` for every bot at every party of the same variant."""
    verdict, low, high = pl.col("verdict"), pl.col("excess_low"), pl.col("excess_high")
    threshold = pl.col("threshold")
    strong, weak = verdict == "strong", verdict == "weak"
    agrees = (
        pl.when(strong)
        .then(low > 0)
        .when(weak)
        .then(high < 0)
        .otherwise(pl.col("setting_verdict") == "fair")
    )
    differs = (
        pl.when(strong)
        .then(high < threshold)
        .when(weak)
        .then(low > -threshold)
        .otherwise(pl.col("setting_verdict").is_in(OUT_OF_LINE))
    )
    # In drawn or capped games, a small excess is no sign that a card is in line.
    differs &= ~pl.col("inconclusive") | pl.col("setting_verdict").is_in(OUT_OF_LINE)
    settings = by_bot.select(
        "variant", "card", low, high, threshold, "inconclusive", setting_verdict="verdict"
    )
    return (
        all_bots.filter(verdict.is_in(["strong", "weak", "fair"]))
        .select(*GROUP, "card", "verdict")
        .join(settings, ["variant", "card"])
        .group_by(*GROUP, "card")
        .agg(settings=pl.len(), agree=(agrees & ~differs).sum(), differ=differs.sum())
        .select(
            *GROUP,
            "card",
            holds=pl.when(pl.col("settings") == 1)
            .then(None)
            .when(pl.col("differ") > 0)
            .then(pl.lit("no"))
            .when(pl.col("agree") == pl.col("settings"))
            .then(pl.lit("yes"))
            .otherwise(pl.lit("unsure")),
            settings_agreeing="agree",
            settings="settings",
        )
    )
