"""The conformance suite must itself catch each fault that it claims to."""

from copy import copy

import pytest

from simkit.engine.conformance import Nonconforming, check_game
from simkit.engine.features import Appraiser, Features
from simkit.engine.game import Game, Move
from simkit.engine.state import State

FEATURES = Features()
HINT = FEATURES.of_action("hint", "A number.")


class Guessing(State):
    """Players take turns to move a counter from one heap to another. A die lies hidden."""

    def __init__(self, fault, die):
        super().__init__(2)
        self.fault, self.die, self.heaps = fault, die, [6, 0]

    def list_actions(self, out):
        if not (self.fault == "dead end" and self.heaps[0] == 3):
            out.add(0)
            out.add(1)

    def apply(self, action):
        self.heaps[0] -= 1
        self.heaps[1] += not (self.fault == "loses" and action == 1)
        self.seat = 1 - self.seat
        self.over = self.heaps[0] <= 0

    def copy(self):
        twin = Guessing(self.fault, self.die)
        twin.keep_pace(self)
        twin.heaps = self.heaps if self.fault == "shares" else copy(self.heaps)
        return twin

    def score(self, seat):
        return self.die * seat

    def observe(self, seat):
        shown = seat < 0 or self.fault == "shows"
        return {"heaps": list(self.heaps), "die": self.die if shown else None}

    def redeal(self, seat, chance):
        self.die = chance.below(1000) + self.die * (self.fault == "remembers")

    def census(self):
        return {"counters": sum(self.heaps)}


class Hints(Appraiser):
    def look(self, state, out):
        self.hint = state.die if state.fault == "hints" else 1

    def appraise(self, action, out):
        out.count(HINT, self.hint)


class GuessingGame(Game):
    features = FEATURES
    parties = draw = None

    def __init__(self, fault):
        self.fault = fault

    def deal(self, chance, log):
        return Guessing(self.fault, chance.below(1000))

    def describe(self, action):
        return Move("guess", None, {"number": action * (self.fault != "twins")})

    def appraiser(self):
        return Hints()


def test_a_sound_game_passes():
    assert check_game(GuessingGame(None), 2, deal=1).heaps == [0, 6]


@pytest.mark.parametrize(
    ("fault", "complaint"),
    [
        ("dead end", "dead end"),
        ("loses", "loses or makes"),
        ("shares", "cop"),
        ("shows", "observation shows hidden"),
        ("hints", "features .* hidden"),
        ("remembers", "sample depends on hidden"),
        ("twins", "read the same"),
    ],
)
def test_each_fault_is_caught(fault, complaint):
    with pytest.raises(Nonconforming, match=complaint):
        check_game(GuessingGame(fault), 2, deal=1)
