"""Random effects and decks of Pilzfest, made from every word and form of its language."""

from dataclasses import replace

from pilzfest_positions import rule_set

from simkit.errors import BadInput
from simkit.games.pilzfest.sheets import CardRow
from simkit.games.pilzfest.words import COUNTS, LANGUAGE, STEPS, TRIGGERS


def step(rng, word=None):
    word = word or rng.choice(STEPS)
    if not word.most:
        return word.name
    per = f" per {rng.randint(1, 4)} {rng.choice(COUNTS).name}" if rng.random() < 0.2 else ""
    return f"{word.name} {rng.randint(1, 3)}{per}"


def condition(rng):
    comparison = rng.choice([">=", "<=", ">", "<", "=", "!="])
    return f"if {rng.choice(COUNTS).name} {comparison} {rng.randint(0, 4)}"


def body(rng, depth=2):
    form = rng.randrange(7) if depth else None
    if form in (0, 1):
        return f"({body(rng, depth - 1)}) {('+', 'or')[form]} ({body(rng, depth - 1)})"
    if form == 2:
        return f"{condition(rng)}: ({body(rng, depth - 1)})"
    if form == 3:
        return (
            f"pay {rng.choice(['insects', 'cards'])} {rng.randint(1, 2)}: ({body(rng, depth - 1)})"
        )
    return step(rng)


def part(rng):
    trigger = rng.choice(TRIGGERS).name
    if trigger == "at end":
        guard = f"{condition(rng)}: " if rng.random() < 0.3 else ""
        return f"at end: {guard}{step(rng, STEPS[LANGUAGE.step('points')])}"
    return f"{trigger}: {body(rng)}"


def effect(rng):
    text = "; ".join(part(rng) for _ in range(rng.randint(1, 2)))
    try:
        return LANGUAGE.read(text).text
    except BadInput as error:
        if "at most" not in str(error):
            raise
        return effect(rng)


def deck(rng, cards=12, rules=None):
    """A rule set whose cards are cheap, so that even random play comes to their effects."""
    symbols = ["any", "any", "R/G", "B/Y", "R", "black"]
    rows = [
        CardRow(
            name=f"Card {number}",
            cost=" ".join(rng.choices(symbols, k=rng.randint(1, 2))),
            points=rng.randint(0, 5),
            spores=rng.randint(1, 4),
            effect=effect(rng),
            count=rng.randint(2, 4),
        )
        for number in range(cards)
    ]
    shipped = rule_set(rules)
    return replace(shipped, sheets={**shipped.sheets, "cards": rows})
