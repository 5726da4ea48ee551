"""The order in which the interpreter leads a game through effects."""

from librt.vecs import vec

from simkit.kit.effects import Caller, Language, Program, Step, Trigger
from simkit.kit.effects.interpreter import Interpreter

WORDS = Language(Trigger("on play", "when you play it"), Step("coins", "gain {n} coin{s}", 9))
ACTOR = Caller(WORDS)
ON_PLAY = 0


def programs(*cells):
    return vec[Program]([WORDS.read(cell).program for cell in cells])


def amounts_to_come(effects):
    amounts = []
    while effects.go_on(ACTOR):
        amounts.append(effects.amount(ACTOR))
        effects.finish_step()
    return amounts


def test_each_seat_plays_its_own_waiting_effects_in_order():
    effects = Interpreter(programs("coins 1", "coins 2", "coins 3", ""))
    for seat, card, times in [(0, 2, 2), (1, 1, 1), (0, 3, 1), (0, 0, 1)]:
        effects.queue(seat, card, ON_PLAY, times)
    played = []
    for seat in (0, 1):
        while effects.begin_next(seat):
            played.append((seat, *amounts_to_come(effects)))
    assert played == [(0, 3), (0, 3), (0, 1), (1, 2)]


def test_interrupted_effects_go_on_afterwards_and_a_copy_plays_on_by_itself():
    cards = programs("coins 1 + coins 2", "coins 3 + coins 4", "coins 5")
    effects, copy = Interpreter(cards), Interpreter(cards)
    effects.queue(0, 2, ON_PLAY, 1)
    effects.begin(0, ON_PLAY)
    effects.interrupt(1, ON_PLAY)  # as the step `coins 1`
    effects.interrupt(2, ON_PLAY)  # as the step `coins 3`
    copy.copy_from(effects)
    for each in (copy, effects):
        assert amounts_to_come(each) == [5, 4, 2]
        assert (each.begin_next(0), each.begin_next(0)) == (True, False)
