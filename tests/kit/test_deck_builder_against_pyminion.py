"""Three match-ups in Boroughs agree with pyminion, a second implementation of Dominion."""

import logging
import random
from math import sqrt
from statistics import fmean

import pytest
from boroughs.game import Boroughs
from buying_rules import KINGDOM, winners_in_pyminion, write_scripts

import simkit

GAMES, THEIR_GAMES = 1000, 1000


def our_share(strategies, folder):
    bots = write_scripts(strategies, folder)
    run = simkit.run(Boroughs, bots, games=GAMES, set=KINGDOM, log="games", jobs=1)
    return run.results().filter(bot=strategies[0])["win_share"].mean()


def their_share(strategies):
    random.seed(1)
    games = winners_in_pyminion(strategies, THEIR_GAMES)
    return fmean(winners.count(strategies[0]) / len(winners) for winners in games)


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
