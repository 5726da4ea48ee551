"""The conformance suite must itself catch each fault that it claims to."""

import random
from copy import copy

import pytest

from simkit.engine.features import Appraiser, Features
from simkit.engine.game import Game
from simkit.engine.move import Move
from simkit.engine.party import Party
from simkit.engine.state import State
from simkit.kit.conformance import Conformance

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
        self.over = self.heaps[0] <= 0 and self.fault != "endless"

    def copy(self):
        twin = Guessing(self.fault, self.die)
        twin.keep_pace(self)
        twin.heaps = self.heaps if self.fault == "shares" else copy(self.heaps)
        return twin

    def score(self, seat):
        return self.die * seat // (self.fault != "raises")

    def observe(self, seat):
        shown = seat < 0 or self.fault == "shows"
        return {"heaps": list(self.heaps), "die": self.die if shown else None}

    def redeal(self, seat, chance):
        if self.fault != "keeps":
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
    max_steps = 100

    def __init__(self, fault):
        self.fault = fault

    def deal(self, chance, log):
        if self.fault == "logs":
            log.dealt(0, 7)
        die = random.getrandbits(40) if self.fault == "wild" else chance.below(1000)
        return Guessing(self.fault, die)

    def describe(self, action):
        return Move("guess", None, {"number": action * (self.fault != "twins")})

    def appraiser(self):
        return Hints()


def test_a_sound_game_passes():
    assert Conformance(GuessingGame(None), Party(2)).check(3) == {}


@pytest.mark.parametrize(
    ("fault", "requirement", "complaint"),
    [
        ("dead end", "no dead ends", "dead end"),
        ("endless", "ends", "not ended"),
        ("loses", "census", "loses or makes counters"),
        ("shares", "copy", "changed the original"),
        ("shows", "hidden information", "observe() shows what is hidden"),
        ("hints", "hidden information", "the features of"),
        ("remembers", "redeal", "depends on"),
        ("keeps", "redeal", "hides die"),
        ("twins", "distinct actions", "read the same"),
        ("wild", "reproducible", "gave two games"),
        ("logs", "log", "card 7 of 0"),
        ("raises", "no errors", "ZeroDivisionError"),
    ],
)
def test_each_fault_is_caught_and_no_other(fault, requirement, complaint):
    failures = Conformance(GuessingGame(fault), Party(2)).check(3)
    assert list(failures) == [requirement]
    assert complaint in failures[requirement]
