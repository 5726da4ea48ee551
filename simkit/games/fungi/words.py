"""The words in which Fungi's effects are written. The printed game has none: all these are ours.

Play knows a word by its position among those of its kind, so rules.py and resolving.py number them
in this order. Stored games have those numbers too, so add a new word last.
"""

from simkit.kit.effects import Count, Language, Step, Trigger

WILD = "wild"

TRIGGERS = (
    Trigger(
        "on take",
        "when you take it",
        about="Being dealt it or drawing it counts too, and you then show it.",
        also=["on taking", "when taken", "when you take it"],
    ),
    Trigger(
        "on cook",
        "when you cook it",
        about="The dish scores first, and then each copy in it has its effect.",
        also=["on cooking", "when cooked", "when you cook it"],
    ),
    Trigger(
        "on sell",
        "when you sell it",
        about="The sale pays first, and then each copy in it has its effect.",
        also=["on selling", "on sale", "when sold", "when you sell it"],
    ),
    Trigger(
        "at end",
        "at the end of the game",
        only=["points"],
        asks=False,
        about="Each copy in your display scores. One in your hand does not.",
        also=["at the end", "at game end", "at the end of the game"],
    ),
)

STEPS = (
    Step("gain_sticks", "gain {n} stick{s} from the supply", 50, also=["sticks"]),
    Step("lose_sticks", "return {n} stick{s} to the supply", 50, harms=True),
    Step("points", "score {n} point{s}", 100, also=["gain_points"]),
    Step(
        "draw_cards",
        "draw {n} card{s} from the deck",
        10,
        about="You gain them as if they were dealt, so a fly agaric does no harm.",
    ),
    Step("draw_night_cards", "draw {n} night card{s}", 10),
    Step("discard_cards", "discard {n} card{s} of your choice", 10, harms=True),
    Step("hand_room", "add {n} to your hand limit for the rest of the game", 10),
    Step(
        WILD,
        "it stands in for one mushroom of any species",
        about="It joins a dish or a sale that has a real card of that species.",
        always=True,
    ),
)

COUNTS = (
    Count("sticks", "stick{s} that you have", paid_by="lose_sticks"),
    Count("cards", "card{s} in your hand", paid_by="discard_cards"),
    Count("baskets", "basket{s} that you have"),
    Count("empty_pans", "empty pan{s} in your display"),
    Count("dishes", "pan{s} that you have cooked in", also=["dish"]),
    Count("cooked", "mushroom{s} that you have cooked", also=["cooked_mushrooms"]),
)

LANGUAGE = Language(*TRIGGERS, *STEPS, *COUNTS)
