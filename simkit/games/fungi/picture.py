"""A position of Fungi: the forest, the decay pile and the players' cards."""

from collections.abc import Iterator
from typing import Any

from simkit.engine.picture import Area, Fact, Picture
from simkit.games.fungi.rules import Rules
from simkit.names import counted


def draw_position(seen: dict[str, Any], rules: Rules) -> Picture:
    """Lay out the observation `seen` of a game under `rules`."""
    prices = [rules.price(position) for position in range(len(seen["forest"]))]
    labels = [counted(price, "stick") if price else "free" for price in prices]
    picture = Picture(
        areas=[
            Area("Forest", seen["forest"], labels=labels, detail="position", card_actions=["take"]),
            Area("Decay pile", seen["decay"], card_actions=(), actions=["take_decay"]),
            Area("Discards", seen["discards"], kind="pile", card_actions=(), is_listed=False),
        ],
        facts=[Fact("Cards in the deck", seen["deck"]), Fact("Night cards", seen["night_deck"])],
    )
    for seat, player in enumerate(seen["players"]):
        hidden = player["hidden_day_cards"] + player["hidden_night_cards"]
        uses = ["cook", "sell", "lay_pan", "discard"]
        picture.areas += [
            Area("Hand", player["hand"], seat, "hand", hidden, card_actions=uses),
            Area("Laid out", player["display"], seat, "pile", card_actions=()),
        ]
        picture.facts += _facts_of(player, seat)
    return picture


def _facts_of(player: dict[str, Any], seat: int) -> Iterator[Fact]:
    yield Fact("Sticks", player["sticks"], seat)
    yield Fact("Empty pans", player["empty_pans"], seat)
    yield Fact("Hand limit", player["hand_limit"], seat)
    if player["poisoned"]:
        yield Fact("Poisoned", "yes", seat)
