"""Is a card too strong or too weak for its price?"""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
import polars as pl

from simkit.analysis.card_features import deck_of
from simkit.analysis.card_pairs import PAIR_SCHEMA, sure_pairs
from simkit.analysis.card_reasons import with_reasons_of_use
from simkit.analysis.card_rows import CARD_SCHEMA, card_rows
from simkit.analysis.card_use import BY, card_use
from simkit.analysis.dealt_effect import GROUP
from simkit.analysis.effect_use import effect_use
from simkit.analysis.intervals import left_join
from simkit.analysis.measure_choice import hands_are_passed_on
from simkit.analysis.measurements import Measurements
from simkit.analysis.outcomes import with_spread
from simkit.analysis.trait_regression import TRAIT_SCHEMA, traits
from simkit.analysis.verdicts import judge_cards, players_seats
from simkit.errors import BadInput
from simkit.plan.rounds import FREE_TRY, Measure, locate
from simkit.store.reader import StoredRun, open_run

FINDING = ("excess", "excess_low", "excess_high", "verdict")
EDIT_SCHEMA = dict.fromkeys(["card", "column", "old", "new"], pl.String)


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


def measure(run: StoredRun, threshold: float) -> Measurements:
    """Measure the topic `cards` in `run`: each card's verdict by `threshold`, and its use."""
    findings = cards_of(run, threshold)
    if findings.cards.is_empty():
        return Measurements(findings.cards)
    use = card_use(run.results, run.card_histories, run.cards)
    frame = with_reasons_of_use(left_join(BY, findings.cards, use, effect_use(run)), GROUP)
    more_frames = {"cards_by_bot": findings.by_bot, "traits": findings.traits, "card_use": use}
    more_frames["pairs"] = findings.pairs
    if judging := run.plan.judging:
        frame = _with_other_measure(frame, run, threshold)
        frame = frame.filter(pl.col("card").is_in(judging.cards))
        more_frames["card_use"] = use.filter(pl.col("card").is_in(judging.cards))
        more_frames["edits"] = _edits(frame, run, threshold)
    return Measurements(frame, more_frames)


def measure_of(run: StoredRun) -> Measure:
    """Return the effect by which the cards of `run` are judged."""
    measures = [each.measure for each in run.plan.rounds if each.measure]
    chosen = run.plan.judging.measure if run.plan.judging else None
    return chosen or (measures[0] if measures else "dealt")


def cards_of(
    run: StoredRun,
    threshold: float,
    measure: Measure | None = None,
    in_full: bool = True,
    deck: pl.DataFrame | None = None,
) -> CardFindings:
    """Judge the cards of a run.

    Args:
        run: The run.
        threshold: The excess beyond which a card is strong or weak between two players.
        measure: Which effect to judge by. Left out, it is the run's own.
        in_full: Whether to judge each bot alone, the traits and the pairs as well.
        deck: Its `deck_for` that measure, if that is at hand.
    """
    measure = measure or measure_of(run)
    deck = deck_for(run, measure) if deck is None else deck
    if measure == "taken":
        return cards(run.results, run.forced, deck, threshold, measure, in_full)
    results = run.results
    if any(each.measure == "taken" for each in run.plan.rounds):
        games = results["game_no"].to_numpy().astype(np.int64) - 1
        rounds, _, try_no = locate(run.plan.rounds, games)
        is_forced = np.array([each.measure == "taken" for each in run.plan.rounds])[rounds]
        results = results.filter(~is_forced | (try_no == FREE_TRY))
    return cards(results, run.dealt, deck, threshold, measure, in_full)


def deck_for(run: StoredRun, measure: Measure) -> pl.DataFrame:
    """Return `deck_of(run)`, in which no card has peers if `measure` would misjudge them all."""
    if measure == "dealt" and hands_are_passed_on(run):
        return deck_of(run).with_columns(peers=pl.lit(None, pl.String), passed_on=True)
    return deck_of(run)


def cards(
    results: pl.DataFrame,
    events: pl.DataFrame,
    deck: pl.DataFrame,
    threshold: float,
    measure: Measure = "dealt",
    in_full: bool = True,
) -> CardFindings:
    """Estimate each card's effect and its excess over its price curve, and judge that.

    Args:
        results: A row for each seat of each game.
        events: The cards that were dealt or, for the measure "taken", the forced choices.
        deck: A row for each card of each variant.
        threshold: The excess beyond which a card is strong or weak between two players.
        measure: Which effect to judge by.
        in_full: Whether to judge each bot alone, the traits and the pairs as well.

    Returns:
        The findings on the cards and their traits. Within a party, the best card comes first.
    """
    pooled, per_bot = [pl.DataFrame(schema=CARD_SCHEMA)], [pl.DataFrame(schema=CARD_SCHEMA)]
    by_trait, pairs = [pl.DataFrame(schema=TRAIT_SCHEMA)], [pl.DataFrame(schema=PAIR_SCHEMA)]
    for (variant, *_), games in players_seats(results).group_by(GROUP):
        in_deck = deck.filter(pl.col("variant") == variant, pl.col("copies") > 0)
        if in_deck.is_empty():
            continue
        judgement = judge_cards(games, events, in_deck, threshold, measure)
        pooled.append(card_rows(games, judgement, in_deck, measure))
        if not in_full:
            continue
        by_trait.append(traits(games, judgement.fit, in_deck))
        if judgement.judged.any():
            pairs.append(sure_pairs(games, events, in_deck, measure, judgement))
        bots = games.partition_by("bot")
        for bot_games in bots:
            if len(bots) > 1:
                bot = bot_games["bot"][0]
                judgement = judge_cards(games, events, in_deck, threshold, measure, bot)
            per_bot.append(card_rows(bot_games, judgement, in_deck, measure))
    order = (*GROUP, -pl.col("win_edge").fill_null(-np.inf), "card", "bot")
    all_bots, by_bot = pl.concat(pooled).sort(order).drop("bot"), pl.concat(per_bot).sort(order)
    all_bots = left_join([*GROUP, "card"], all_bots, _agreement(all_bots, by_bot))
    frames = (all_bots, by_bot, pl.concat(by_trait).sort(*GROUP, "kind", "trait"))
    sure = pl.concat(pairs).sort(GROUP, maintain_order=True)
    return CardFindings(*(with_spread(frame, results) for frame in (*frames, sure)))


def _with_other_measure(frame: pl.DataFrame, run: StoredRun, threshold: float) -> pl.DataFrame:
    """Add each card's excess and verdict by the measure that was not chosen, if it has any."""
    other = pl.DataFrame(schema=CARD_SCHEMA)
    if measure_of(run) == "taken":
        other = cards_of(run, threshold, "dealt", in_full=False).cards
    elif len(run.forced):
        other = cards_of(run, threshold, "taken", in_full=False).cards
    return left_join(BY, frame, other.select(*BY, pl.col(FINDING).name.prefix("other_")))


def _edits(frame: pl.DataFrame, run: StoredRun, threshold: float) -> pl.DataFrame:
    """Return each suggested edit at each party, with the card's excess before and after it."""
    judging = run.plan.judging
    assert judging
    rows = [(each.card, each.column, str(each.old), str(each.new)) for each in judging.suggestions]
    after = pl.DataFrame(schema=CARD_SCHEMA)
    if judging.check_run is not None:
        with suppress(BadInput):  # it may have been deleted
            after = cards_of(open_run(run.path, judging.check_run), threshold, in_full=False).cards
    by = ("players", "level", "card")
    edits = frame.select(*BY, *FINDING).join(
        pl.DataFrame(rows, EDIT_SCHEMA, orient="row"), "card", maintain_order="left"
    )
    return left_join(by, edits, after.select(*by, pl.col(FINDING).name.prefix("after_")))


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
