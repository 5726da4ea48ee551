"""The words in which Pilzfest's effects are written. To add one, append it to those of its kind.

Card sheets, `check`, `list effects`, the log and the bots all learn of it from here.
"""

from simkit.games.pilzfest import counts, effects, improvements
from simkit.kit.effects import Count, Language, Step, Trigger

POINTS = "points"

# In the order of ON_DECOMPOSE, ON_FRUIT, ON_SPORULATE and AT_END in rules.py.
TRIGGERS = (
    Trigger(
        "on decompose",
        "when it decomposes",
        also=["on decomposing", "when decomposed", "when it decomposes"],
    ),
    Trigger(
        "on fruit",
        "when it fruits",
        about="Its mushroom is then standing.",
        also=["on fruiting", "when fruited", "when it fruits"],
    ),
    Trigger(
        "on sporulate",
        "each time it sporulates",
        about="The wind comes first. The mother and other mushrooms do not set it off.",
        also=["on sporulating", "when it sporulates"],
    ),
    Trigger(
        "at end",
        "at the end of the game",
        only=[POINTS],
        asks=False,
        about="The card must have fruited, and may be standing or decomposed.",
        also=["at the end", "at game end", "at the end of the game"],
    ),
)

# Bots have a feature for each of these, and a card that only lists some of them is a plain card.
PLAIN_STEPS = (
    Step(
        "add_spores",
        "put {n} own spore{s} on the field, at most one on a tile",
        30,
        effects.AddSpores(),
    ),
    Step("clear_tile", "remove all spores from one tile", 0, effects.ClearTile()),
    Step(
        "move_rival_mother",
        "move a rival's mother to an unoccupied tile",
        0,
        effects.MoveRivalMother(),
    ),
    Step(
        "move_rival_mushroom",
        "move a rival's mushroom to an unoccupied tile",
        0,
        effects.MoveRivalMushroom(),
    ),
    Step("explore", "explore {n} time{s}", 30, effects.Explore()),
    Step("draw_cards", "draw {n} card{s} from the deck", 30, effects.DrawCards()),
    Step("gain_insects", "gain {n} insect{s}", 30, effects.GainInsects()),
    Step(
        "mother_moves",
        "let your mother move up to {n} tile{s} from now on",
        8,
        improvements.MotherMoves(),
    ),
    Step(
        "mother_spreads",
        "let your mother spread {n} spore{s} from now on",
        30,
        improvements.MotherSpreads(),
    ),
    Step(
        "repeat_action",
        "let a turn's actions be the same from now on",
        0,
        improvements.RepeatAction(),
    ),
    Step(
        "extra_spores",
        "let mushrooms on this board spread {n} more spore{s} from now on",
        30,
        improvements.ExtraSpores(),
    ),
)

# Stored action codes refer to the steps by position.
STEPS = (
    *PLAIN_STEPS,
    Step(
        "steal_card",
        "take {n} card{s} at random from a rival's hand",
        10,
        effects.StealCard(),
        about="You choose the rival for each, and show the card to everyone.",
        also=["steal_cards"],
    ),
    Step(
        "discard_cards",
        "discard {n} card{s} of your choice",
        30,
        effects.DiscardCards(),
        about="It cannot be declined.",
        also=["discard_card"],
        harms=True,
    ),
    Step(
        "lose_insects",
        "return {n} insect{s} to the supply",
        30,
        effects.LoseInsects(),
        about="It cannot be declined.",
        also=["lose_insect"],
        harms=True,
    ),
    Step(
        "extra_action",
        "take one more action this turn",
        0,
        effects.ExtraAction(),
        about="It must differ from the turn's others, as usual. "
        f"A turn gains at most {effects.MOST_EXTRA_ACTIONS}.",
    ),
    Step(
        "copy_effect",
        "repeat the decomposing effect of another card under your boards",
        0,
        effects.CopyEffect(),
        about="A copy_effect in that effect does nothing.",
    ),
    Step(
        "discount",
        "leave {n} symbol{s} of each cost unpaid from now on",
        19,
        improvements.Discount(),
        about="You choose which, and a card always costs at least one spore.",
    ),
    Step(POINTS, "score {n} point{s}", 100, effects.ScorePoints(), also=["point"]),
)

COUNTS = (
    Count("insects", "insect{s} that you have", counts.Insects(), paid_by="lose_insects"),
    Count("cards", "card{s} in your hand", counts.Hand(), paid_by="discard_cards", also=["hand"]),
    Count("decomposed", "card{s} under your boards", counts.Decomposed()),
    Count("mushrooms", "mushroom{s} of yours on the field", counts.Standing(), also=["standing"]),
    Count("fruited", "mushroom{s} that you have fruited", counts.Fruited()),
    Count("spores", "spore{s} of yours on the field", counts.Spores()),
    Count("tiles", "tile{s} on the field", counts.Tiles()),
)

LANGUAGE = Language(*TRIGGERS, *STEPS, *COUNTS)
