"""The deck-builder on a plain State, with the features that `money.toml` reads in the kit's."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "support"))
from learning_games import BUY, CARDS, CLEAN_UP, PLAY, PlainDeckBuilder

import simkit

FEATURES = simkit.Features()
PLAYS = FEATURES.of_action("play", "It plays a card.")
CLEANS_UP = FEATURES.of_action("clean_up", "It ends the turn.")
OWNED = FEATURES.of_action("card_owned", "The copies of its card that the seat owns.")
IS_CARD = [FEATURES.of_action(f"is_{card.name.lower()}", "Its card.") for card in CARDS]


class RealmAppraiser(simkit.Appraiser):
    def look(self, state, out):
        self.owned = state.owned(state.seat)

    def appraise(self, action, out):
        if action == CLEAN_UP:
            out.flag(CLEANS_UP)
            return
        out.flag(PLAYS, PLAY <= action < BUY)
        out.flag(IS_CARD[action % 100])
        out.count(OWNED, self.owned.count(action % 100))


class ScriptedPlainDeckBuilder(PlainDeckBuilder):
    features = FEATURES

    def appraiser(self):
        return RealmAppraiser()
