"""The columns of cards.csv, and the words in which its effects are written."""

from functools import cache
from typing import Any

from simkit import kit
from simkit.kit.effects import DONE, Count, EffectRow, Language, Step, Trigger, usual_worth


def draw(table: Any, seat: int, amount: int) -> None:
    table.draw(seat, amount)


def gain_actions(table: Any, seat: int, amount: int) -> None:
    table.actions += amount


def lose_actions(table: Any, seat: int, amount: int) -> None:
    table.actions -= min(amount, table.actions)


def gain_buys(table: Any, seat: int, amount: int) -> None:
    table.buys += amount


def gain_coins(table: Any, seat: int, amount: int) -> None:
    table.coins += amount


LANGUAGE = Language(
    Trigger("on play", "when you play it as an action"),
    Trigger("at end", "at the end of the game", only=["points"], asks=False),
    Step("draw", "draw {n} card{s}", 10, draw),
    Step("actions", "gain {n} action{s}", 10, gain_actions),
    Step("lose_actions", "give up {n} action{s}", 10, lose_actions, harms=True),
    Step("buys", "gain {n} buy{s}", 10, gain_buys),
    Step("coins", "gain {n} coin{s} for this turn", 20, gain_coins),
    Step("points", "score {n} point{s}", 50, only_on=["at end"]),
    Count("actions", "action{s} left", lambda table, seat: table.actions, paid_by="lose_actions"),
    Count("cards", "card{s} in your hand", lambda table, seat: len(table.hand[seat])),
    Count("played", "card{s} played this turn", lambda table, seat: len(table.played[seat])),
    Count("owned", "card{s} that you own", lambda table, seat: len(table.owned(seat))),
)

# About how many coins one of each is worth. Bots size up a card, and choose an option, by these.
WORTHS = {"draw": 1, "actions": 0.4, "lose_actions": -0.4, "buys": 0.2, "coins": 1, "points": 1.5}
USUAL_COUNTS = {"actions": 1, "cards": 4, "played": 1, "owned": 25}


@cache
def worth_of(effect: str) -> float:
    return usual_worth(LANGUAGE, effect, WORTHS, USUAL_COUNTS)


@cache
def actions_of(effect: str) -> float:
    return usual_worth(LANGUAGE, effect, {"actions": 1}, USUAL_COUNTS)


class Card(EffectRow, kit.Card):
    cost: int = 0
    coins: int = 0
    """What it pays while it is in the hand."""
    points: int = 0
    """What it scores for whoever owns it."""
    effect: str = ""
    """What it does, as in draw 2 + buys 1, or at end: points 1 per 10 owned."""

    language = LANGUAGE

    @property
    def is_action(self) -> bool:
        """Its card can be played."""
        return self.effect != "" and self.does.program.starts[0] != DONE

    @property
    def actions(self) -> float:
        """The actions that its card usually gives."""
        return actions_of(self.effect) if self.effect else 0

    @property
    def worth(self) -> float:
        """The coins that the effect of its card is usually worth."""
        return worth_of(self.effect) if self.effect else 0
