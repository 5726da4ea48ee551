"""What a learned bot makes of each card. It helps to tell like cards, and never gives a verdict."""

from functools import partial

import numpy as np

from simkit.bots.learned import Evaluator
from simkit.bots.specs import LearnedSpec
from simkit.engine.chance import Chance, deal_chance
from simkit.engine.log import DEALT, Log
from simkit.engine.view import View
from simkit.plan.bot_lookup import bot_names, find_bot
from simkit.plan.model import Plan
from simkit.runner.local_workers import call_with_worker
from simkit.runner.worker import Worker

MASTER = "master"
HANDS_PER_CARD, MOST_HANDS = 100, 20_000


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
        view = View(game, appraiser, game.deal(deal_chance(0, deal), log), Chance(0))
        view.refresh()
        evaluator.evaluate(view)
        expected[deal] = evaluator.points_to_come()
        for _, seat, card, event in log.card_events():
            hand[card] += event == DEALT and seat == view.seat + 1
    points = np.linalg.lstsq(hands.T @ hands, hands.T @ (expected - expected.mean()))[0]
    return dict(zip(names, points.round(3).tolist(), strict=True))
