"""Random card text in the standard words, for a deck-builder and for a duel."""

from simkit.errors import BadInput
from simkit.kit.standard.forms import FORMS

WHO = ["", "", "", "you may ", "each rival ", "each player may ", "a rival ", "they "]
HOW_MANY = ["a", "a", "2", "up to 2", "any number of", "all", "a random", "that many"]
ZONES = ["hand", "hand", "deck", "discards", "played"]
VERBS = ["discard", "trash", "reveal", "play", "choose", "set aside", "look at", "gain", "destroy"]
TRIGGERS = [
    *[""] * 8,
    *(f"when you {verb} this, " for verb in ("discard", "trash", "gain", "draw")),
    *(f"whenever {who} a card, " for who in ("you play", "a rival discards", "a player gains")),
    "whenever any player draws a card, ",
    "when this dies, ",
    "at the start of your turn, ",
    "at the end of each turn, ",
    "when a rival plays a card, you may reveal this to ",
    "when a rival plays a card, you may play this to cancel it and ",
    "when a rival gains a card, you may discard this from your hand to ",
]


def card_text(rng, language, sorts, moves):
    """A text that `language` accepts, with the words `sorts` of its sheet and its `moves`."""
    triggers = TRIGGERS + [
        f"when you {move} {what}, " for move in moves for what in ("this", "a card")
    ]
    while True:
        text = rng.choice(triggers) + _body(rng, language, sorts, 2)
        text = f"{text}; {rng.choice(FORMS[:-1])}" if rng.random() < 0.5 else text
        try:
            return language.read(text).text
        except BadInput:
            continue


def _body(rng, language, sorts, depth):
    def inner():
        return f"({_body(rng, language, sorts, depth - 1)})"

    if not depth or rng.random() < 0.2:
        return rng.choice(WHO) + _step(rng, language, sorts)
    test = rng.choice(
        [
            "you do",
            "it is a " + rng.choice(sorts),
            "you have 4 cards in hand",
            "a rival has no cards",
        ]
    )
    return rng.choice(
        [
            f"{inner()}, then {inner()}",
            f"{inner()}, then {inner()}",
            f"{inner()} or {inner()}",
            f"{inner()}, then if {test}, {inner()}, otherwise {inner()}",
            f"repeat until {test}: {inner()}",
            f"{inner()} twice",
        ]
    )


def _step(rng, language, sorts):
    whose = rng.choice(["your", "your", "their", "a rival's"])
    cards = f"{rng.choice(HOW_MANY)} {rng.choice(['', '', *sorts])} cards"
    cards += rng.choice(["", "", " costing up to 4", " costing less than it"])
    cards += rng.choice(["", f" from {whose} {rng.choice(ZONES)}", " from among them"])
    cards = rng.choice(
        [cards, cards, cards, "it", "this", "the rest", f"the top 2 cards of {whose} deck"]
    )
    counter = rng.choice(language.lexicon.counters.declared)
    return rng.choice(
        [
            f"{rng.choice(VERBS)} {cards}",
            f"{rng.choice(VERBS)} {cards}",
            f"put {cards} {rng.choice(['into', 'under'])} {whose} {rng.choice(ZONES)}",
            f"{rng.choice(['gain', 'lose'])} {rng.randint(1, 2)} {counter}",
            f"draw {rng.randint(1, 2)} cards",
            f"deal 2 damage to {rng.choice(['any target', 'each card', 'it', 'each rival'])}",
            f"give {rng.choice(['a card', 'it', 'this', 'your cards'])} +1/-1",
            f"create a {rng.choice(sorts)}",
        ]
    )
