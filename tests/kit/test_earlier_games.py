"""A game that was written before the kit had questions or sides gives the rows that it gave."""

from hashlib import sha256
from pathlib import Path

import any_effects
import pytest

import simkit

GAME = Path(any_effects.__file__).with_name("own_words")
QUERIES = [
    "SELECT game_no, step, turn, seat, action, card, score FROM actions ORDER BY ALL",
    "SELECT game_no, seat, score, win_share FROM seats ORDER BY ALL",
    "SELECT game_no, step, seat, card, event FROM card_events ORDER BY ALL",
]


# The digests come from the kit as it was when this game was the starter.
@pytest.mark.parametrize(
    ("bot", "digest"), [("random", "1b14cfc4001c2229"), ("greedy", "750b3e70f9c6f94c")]
)
def test_the_deck_builder_with_its_own_words(cli, bot, digest):
    run = simkit.run(GAME, bot, games=4, seed=7, jobs=1)
    rows = [run.stored.query(query).rows() for query in QUERIES]
    assert sha256(repr(rows).encode()).hexdigest()[:16] == digest
