"""Three match-ups in Boroughs agree with pyminion, a second implementation of Dominion."""

import logging
import random
from math import sqrt

import pytest
from boroughs.game import Boroughs

import simkit

GAMES, THEIR_GAMES = 1000, 1000
# Each strategy buys the first of these that it can pay for: our name, theirs, and the most copies.
PALACE, DUCAT, FLORIN = ("Palace", "province", 99), ("Ducat", "gold", 99), ("Florin", "silver", 99)
STRATEGIES = {
    "money": [PALACE, DUCAT, FLORIN],
    "scribe": [PALACE, DUCAT, ("Scribe", "smithy", 1), FLORIN],
    "hags": [PALACE, ("Hag", "witch", 2), DUCAT, FLORIN],
}


def our_share(strategies, folder):
    for name in strategies:
        entries = [f"{card} up to {most}" for card, _, most in STRATEGIES[name]]
        (folder / f"{name}.toml").write_text(f"[lists]\nbuy = {entries}")
    bots = [str(folder / f"{name}.toml") for name in strategies]
    run = simkit.run(
        Boroughs, bots, games=GAMES, set={"kingdom": "Scribe, Hag"}, log="games", jobs=1
    )
    return run.results().filter(bot=strategies[0])["win_share"].mean()


def their_share(strategies):
    from pyminion.bots.bot import Bot, BotDecider
    from pyminion.expansions import base
    from pyminion.game import Game

    class Decider(BotDecider):
        def __init__(self, strategy):
            self.wanted = [(getattr(base, card), most) for _, card, most in STRATEGIES[strategy]]

        def action_priority(self, player, game):
            yield from (base.witch, base.smithy)

        def buy_priority(self, player, game):
            for card, most in self.wanted:
                if (
                    card.get_cost(player, game) <= player.state.money
                    and player.get_card_count(card) < most
                ):
                    yield card

    random.seed(1)
    wins = 0
    for _ in range(THEIR_GAMES):
        bots = [Bot(decider=Decider(name), player_id=name) for name in strategies]
        game = Game(bots, [base.base_set], [base.smithy, base.witch], log_stdout=False)
        winners = [winner.player_id for winner in game.play().winners]
        wins += winners.count(strategies[0]) / len(winners)
    return wins / THEIR_GAMES


@pytest.mark.long
@pytest.mark.parametrize(
    "strategies", [("hags", "money"), ("hags", "scribe"), ("scribe", "money")], ids=" against ".join
)
def test_a_match_up_agrees_within_noise(cli, tmp_path, strategies, caplog):
    pytest.importorskip("pyminion")
    caplog.set_level(logging.WARNING)
    ours, theirs = our_share(strategies, tmp_path), their_share(strategies)
    print(ours, theirs)
    noise = sqrt(ours * (1 - ours) * (1 / GAMES + 1 / THEIR_GAMES))
    assert abs(ours - theirs) < 3 * noise
