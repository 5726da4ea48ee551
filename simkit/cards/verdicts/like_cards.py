"""What tells like cards apart from their results: what is printed, and a learned bot's opinion.

A verdict draws on the evidence of like cards by these features, but never rests on them alone.
"""

import json
from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
import polars as pl

from simkit.bots.learned import Evaluator
from simkit.bots.specs import LearnedSpec
from simkit.cards.deck import Label, parse_traits
from simkit.engine.chance import Chance
from simkit.engine.log import DEALT, Log
from simkit.engine.view import View
from simkit.plan.bot_lookup import MASTER, bot_names, find_bot
from simkit.plan.model import Plan
from simkit.runner.local_workers import call_with_worker
from simkit.runner.worker import Worker
from simkit.stats.intervals import Floats
from simkit.stats.shared_evidence import Features

NUMBER = ""  # the kind of the numbers that are printed on a card
NUMBER_SCALE = 0.6  # their standard deviation, where having a trait counts as 1
EXPOSURES = (0.25, 4.0)  # the least and the most time in play that count, against the usual
HANDS_PER_CARD, MOST_HANDS = 100, 20_000


def _printed_features(deck: pl.DataFrame) -> tuple[Floats, list[Label]]:
    """Return the numbers and traits of each card of `deck` that has peers, and their labels."""
    cards = []
    for card in deck.to_dicts():
        numbers = json.loads(card["numbers"] or "{}")
        printed = {(NUMBER, column): cell for column, cell in numbers.items()}
        cards.append(printed | parse_traits(card["traits"]) if card["peers"] else {})
    amounts, labels = _as_matrix(cards)
    # A trait that only says what the price is adds nothing to the price curve.
    prices = deck.select(pl.struct("peers", "price").rank("dense")).to_series().to_numpy()
    _, firsts, same_price = np.unique(prices, return_index=True, return_inverse=True)
    varies = (amounts != amounts[firsts[same_price]]).any(axis=0)
    kept = [index for index, label in enumerate(labels) if varies[index] or label[0] == NUMBER]
    return amounts[:, kept], [labels[index] for index in kept]


def features_of(deck: pl.DataFrame) -> Features:
    """Return what may explain the effects of the cards of `deck`.

    Each feature counts by how far it is from what is usual at the card's price. It shows more in a
    card that is in play for longer. A card with no peers is like no other, and has no features.
    """
    exposure = np.sqrt(_relative(deck["in_play"]).clip(*EXPOSURES))[:, None]
    printed, labels = _printed_features(deck)
    unusual = _beyond_price(deck, printed)
    kinds = []
    for kind in dict.fromkeys(kind for kind, _ in labels):
        of_kind = [label[0] == kind for label in labels]
        if kind == NUMBER:
            kinds.append(NUMBER_SCALE * _standardized(unusual[:, of_kind]) * exposure)
        else:
            kinds.append(unusual[:, of_kind] / (np.abs(printed[:, of_kind]).max() or 1) * exposure)
    opinions = deck.select(pl.col("opinion").fill_null(0)).to_numpy()
    opinion = _standardized(_beyond_price(deck, opinions)) * exposure
    return Features(_price_terms(deck), opinion, kinds)


def _beyond_price(deck: pl.DataFrame, columns: Floats) -> Floats:
    """Return `columns`, with a row for each card of `deck`, less what is usual at its price."""
    terms = _price_terms(deck)
    return columns - terms @ (np.linalg.pinv(terms, 1e-9) @ columns)


def _price_terms(deck: pl.DataFrame) -> Floats:
    price = deck["price"].to_numpy()
    scaled = price / (np.abs(price).max() or 1)
    terms = [
        {(str(power), peers): amount**power for power in range(3)} if peers else {("", card): 1.0}
        for card, peers, amount in zip(deck["card"], deck["peers"], scaled, strict=True)
    ]
    return _as_matrix(terms)[0]


def _relative(column: pl.Series) -> Floats:
    """Return `column` as a multiple of its mean, with 1 where it is unknown."""
    return (
        (column / column.mean()).fill_null(1).to_numpy() if column.sum() else np.ones(len(column))
    )


def _standardized(columns: Floats) -> Floats:
    deviations = columns.std(axis=0)
    return np.asarray(columns / np.where(deviations > 1e-6, deviations, np.inf))


def _as_matrix(cards: Sequence[Mapping[Label, float]]) -> tuple[Floats, list[Label]]:
    labels = sorted({label for card in cards for label in card})
    return np.array([[card.get(label, 0) for label in labels] for card in cards], float), labels


def with_opinions(plan: Plan) -> Plan:
    """Return `plan` with the `opinions` of each variant, if it or its game has a learned bot.

    The bot is shown many opening hands, none of which is played, and says how it expects to do.
    """
    specs = list(plan.bots.values())
    if MASTER in bot_names(plan.game_class):
        specs.append(find_bot(plan.game_class, MASTER)[1])
    learned = [spec for spec in specs if isinstance(spec, LearnedSpec)]
    if not learned:
        return plan
    by_variant = call_with_worker(plan, partial(_ask, learned[0]))
    variants = zip(plan.variants, by_variant, strict=True)
    return plan.but(variants=[variant.but(opinions=opinions) for variant, opinions in variants])


def _ask(bot: LearnedSpec, worker: Worker) -> list[dict[str, float]]:
    return [_ask_of_variant(bot, worker, number) for number in range(len(worker.plan.variants))]


def _ask_of_variant(bot: LearnedSpec, worker: Worker, variant: int) -> dict[str, float]:
    """Regress the points that the bot expects at the first decision on the cards that it holds."""
    plan = worker.plan
    # An automata may have the first decision, and holds no cards.
    parties = [*plan.parties, *plan.game_class.parties(plan.base)]
    game = worker.game(variant, min(parties, key=lambda party: party.level is not None))
    names = [card.name for card in game.cards()]
    evaluator, appraiser, log = Evaluator(game, bot.net), game.appraiser(), Log(full=False)
    hands = np.zeros((min(HANDS_PER_CARD * len(names), MOST_HANDS), len(names)))
    expected = np.zeros(len(hands))
    for deal, hand in enumerate(hands):
        log.clear()
        view = View(game, appraiser, game.numbered_deal(0, deal, log), Chance(0))
        view.refresh()
        evaluator.evaluate(view)
        expected[deal] = evaluator.points_to_come()
        for _, seat, card, event in log.card_events():
            hand[card] += event == DEALT and seat == view.seat + 1
    points = np.linalg.lstsq(hands.T @ hands, hands.T @ (expected - expected.mean()))[0]
    return dict(zip(names, points.round(3).tolist(), strict=True))
