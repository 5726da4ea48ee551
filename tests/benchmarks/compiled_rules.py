"""Users' games with their rules compiled, against themselves interpreted and against peers."""

import logging
import os
import sys
import time
from math import ceil
from pathlib import Path
from statistics import median

from users_games import HEARTS, SUPPORT, open_spiel_seconds_a_game

sys.path.append(str(SUPPORT))
from buying_rules import KINGDOM, winners_in_pyminion, write_scripts
from compiled_play import Player

STARTERS = Path(__file__).parents[2] / "configs" / "starters"
AIMS = {
    str(STARTERS / "deck_builder" / "game.py"): 7,
    **{str(STARTERS / name / "game.py"): 5 for name in ("tricks", "draft", "co_op", "duel")},
    HEARTS: 5,  # it has no annotations
}
BOROUGHS = str(SUPPORT / "boroughs" / "game.py")
ROUNDS = 7
SECONDS = 0.3  # for each side in a round
CHUNK = 0.1  # seconds, as in a run


class TimedPlayer(Player):
    def __init__(self, game, **options):
        super().__init__(game, log="games", **options)
        self.games_a_chunk = 20
        self.seconds_a_game()

    def seconds_to_compile(self):
        began = time.perf_counter()
        assert self.compile().is_compiled, repr(self.compiler.error)
        return time.perf_counter() - began

    def seconds_a_game(self):
        games, began = 0, time.process_time()
        while (seconds := time.process_time() - began) < SECONDS:
            chunk = self.play(games, games + self.games_a_chunk)
            assert not chunk.fault, chunk.fault
            games += chunk.games
        self.games_a_chunk = ceil(CHUNK * games / seconds)
        return seconds / games


def compare(name, ours, theirs, peer, aim):
    pairs = [(ours.seconds_a_game(), theirs()) for _ in range(ROUNDS)]
    ratio = median(their_time / our_time for our_time, their_time in pairs)
    rate = 1 / median(our_time for our_time, _ in pairs)
    print(f"{name}: {ratio:.2f} times {peer} (aim: {aim}), {rate:,.0f} games a second")


def pyminion_seconds_a_game(strategies, games=100):
    began = time.process_time()
    list(winners_in_pyminion(strategies, games))
    return (time.process_time() - began) / games


def measure(folder, only=""):
    os.environ.setdefault("XDG_CACHE_HOME", str(folder))  # so that each build is a first one
    builds = []
    for game, aim in AIMS.items():
        if only in game:
            ours, name = TimedPlayer(game), Path(game).parent.name if game != HEARTS else "hearts"
            builds.append(ours.seconds_to_compile())
            interpreted = TimedPlayer(game).seconds_a_game
            compare(f"{name}, random", ours, interpreted, "itself interpreted", aim)
            if game == HEARTS:
                peer = "OpenSpiel's hearts driven from Python"
                compare("hearts, random", ours, lambda: open_spiel_seconds_a_game(2000), peer, 2)
    if only in BOROUGHS:
        logging.disable()  # or pyminion spends its time on a log that nobody reads
        strategies = ("money", "scribe")
        ours = TimedPlayer(BOROUGHS, bots=write_scripts(strategies, folder), set=KINGDOM)
        builds.append(ours.seconds_to_compile())
        compare("boroughs", ours, lambda: pyminion_seconds_a_game(strategies), "pyminion", 10)
    print(f"A first build and its test: {min(builds):.0f} to {max(builds):.0f} s (at most 30)")
