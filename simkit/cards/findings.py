"""Is a card too strong or too weak for its price?"""

from itertools import product
from typing import NamedTuple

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
from simkit.figures.outcomes import GROUP, with_spread
from simkit.plan.card_edits import FoundEdits
from simkit.stats.intervals import left_join
from simkit.store.reader import StoredRun

FINDING = ("excess", "excess_low", "excess_high", "verdict")
EDIT_SCHEMA = pl.Schema(
    {"players": pl.Int32}
    | dict.fromkeys(["level", "card", "column", "old", "new"], pl.String)
    | dict.fromkeys(["after_excess", "after_excess_low", "after_excess_high"], pl.Float64)
    | {"after_verdict": pl.String}
)


class CardFindings(NamedTuple):
    """What a run shows about its cards.

    Attributes:
        cards: A row for each variant, party and card, with all the bots together.
        by_bot: The same figures for each bot alone.
        traits: A row for each variant, party and trait.
        pairs: A row for each variant, party and pair of cards that is worth more together.
    """

    cards: pl.DataFrame
    by_bot: pl.DataFrame
    traits: pl.DataFrame
    pairs: pl.DataFrame


def measure(run: StoredRun, threshold: float) -> Frames:
    """Measure the topic `cards` in `run`: each card's verdict by `threshold`, and its use."""
    evidence = evidence_of(run)
    findings = cards(evidence, threshold)
    if findings.cards.is_empty():
        return {"cards": findings.cards}
    use = card_use(run.results, run.card_histories, run.cards)
    frame = left_join(BY, findings.cards, use, effect_use(run))
    frame = with_reasons(frame, evidence.deck, findings.traits, run.plan.declared.helpful_columns)
    more_frames = {"cards_by_bot": findings.by_bot, "traits": findings.traits, "card_use": use}
    more_frames["pairs"] = findings.pairs
    if judging := run.plan.judging:
        frame = _with_other_measure(frame, run, evidence, threshold)
        frame = frame.filter(pl.col("card").is_in(judging.cards))
        more_frames["card_use"] = use.filter(pl.col("card").is_in(judging.cards))
        more_frames["edits"] = _edits(frame, judging.edits or FoundEdits())
    return {"cards": frame, **more_frames}


def cards(evidence: Evidence, threshold: float, in_full: bool = True) -> CardFindings:
    """Estimate each card's effect and its excess over its price curve, and judge that.

    Args:
        evidence: What the cards are judged by.
        threshold: The excess beyond which a card is strong or weak between two players.
        in_full: Whether to judge each bot alone, the traits and the pairs as well.

    Returns:
        The findings on the cards and their traits. Within a party, the best card comes first.
    """
    pooled, per_bot = [pl.DataFrame(schema=CARD_SCHEMA)], [pl.DataFrame(schema=CARD_SCHEMA)]
    by_trait, pairs = [pl.DataFrame(schema=TRAIT_SCHEMA)], [pl.DataFrame(schema=PAIR_SCHEMA)]
    measure, results = evidence.measure, evidence.results
    for _, games in players_seats(results).group_by(GROUP):
        if evidence.deck_in(games).is_empty():
            continue
        judgement = Judgement(evidence, games, threshold)
        pooled.append(card_rows(judgement))
        if not in_full:
            continue
        if measure == "dealt" and judgement.judged.any():
            pairs.append(sure_pairs(judgement))
        if measure == "dealt":
            by_trait.append(traits(games, judgement.fit, judgement.deck))
        bots = games.partition_by("bot")
        for bot_games in bots:
            if len(bots) > 1:
                judgement = Judgement(evidence, games, threshold, bot_games["bot"][0])
            per_bot.append(card_rows(judgement))
    order = (*GROUP, -pl.col("win_edge").fill_null(-np.inf), "card", "bot")
    all_bots, by_bot = pl.concat(pooled).sort(order).drop("bot"), pl.concat(per_bot).sort(order)
    all_bots = left_join([*GROUP, "card"], all_bots, _agreement(all_bots, by_bot))
    frames = (all_bots, by_bot, pl.concat(by_trait).sort(*GROUP, "kind", "trait"))
    sure = pl.concat(pairs).sort(GROUP, maintain_order=True)
    return CardFindings(*(with_spread(frame, results) for frame in (*frames, sure)))


def _with_other_measure(
    frame: pl.DataFrame, run: StoredRun, evidence: Evidence, threshold: float
) -> pl.DataFrame:
    """Add each card's excess and verdict by the measure that was not chosen, if it has any."""
    other = pl.DataFrame(schema=CARD_SCHEMA)
    if evidence.measure == "taken":
        other = cards(evidence_of(run, "dealt"), threshold, in_full=False).cards
    elif any(each.measure == "taken" for each in run.plan.rounds):
        other = cards(evidence_of(run, "taken"), threshold, in_full=False).cards
    return left_join(BY, frame, other.select(*BY, pl.col(FINDING).name.prefix("other_")))


def _edits(frame: pl.DataFrame, found: FoundEdits) -> pl.DataFrame:
    """Return the edits on offer for the cards that are out of line, with what each did.

    The search may have had another threshold, by which an edit goes too far.
    """
    party = ("players", "level")
    limits = {(*row,): limit for *row, limit in frame.select(*party, "threshold").rows()}
    off = dict(frame.filter(is_out_of_line()).select("card", "verdict").rows())
    rows = []
    for card, edit in found.offered.items():
        after = [
            (each, verdict_on(each.low, each.high, limits[each.players, each.level]))
            for each in edit.excesses
        ]
        if card in off and {verdict for _, verdict in after} <= {off[card], "fair", "unsure"}:
            for cell, (each, verdict) in product(edit.cells, after):
                change = (card, cell.column, str(cell.old), str(cell.new))
                figures = (each.after, each.low, each.high, verdict)
                rows.append((each.players, each.level, *change, *figures))
    edits = pl.DataFrame(rows, EDIT_SCHEMA, orient="row")
    return frame.select(*BY, *FINDING).join(
        edits, [*party, "card"], nulls_equal=True, maintain_order="left"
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
        .otherwise(pl.col("setting_verdict").is_in(["strong", "weak"]))
    )
    # In drawn or capped games, a small excess is no sign that a card is in line.
    differs &= ~pl.col("inconclusive") | pl.col("setting_verdict").is_in(["strong", "weak"])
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
