"""Random effects in any game's language, made from every word and form that it allows."""

from simkit.errors import BadInput
from simkit.games.fungi.words import LANGUAGE as FUNGI_WORDS


def effect(rng, language, triggers=None):
    """An effect of one or two parts, with any of the `triggers` named, or by default of all."""
    allowed = [each for each in language.triggers if not triggers or each.name in triggers]
    parts = rng.choices(allowed, k=rng.randint(1, 2))
    text = "; ".join(f"{trigger.name}: {_body(rng, language, trigger, 2)}" for trigger in parts)
    try:
        return language.read(text).text
    except BadInput as error:
        if "at most" not in str(error):
            raise
        return effect(rng, language, triggers)


def _body(rng, language, trigger, depth):
    def inner():
        return f"({_body(rng, language, trigger, depth - 1)})"

    forms = ["step", "step", "+", "if", *(["or", "pay"] if trigger.asks else [])]
    form = rng.choice(forms) if depth else "step"
    count = rng.choice(language.counts).name
    if form in ("+", "or"):
        return f"{inner()} {form} {inner()}"
    if form == "if":
        comparison = rng.choice([">=", "<=", ">", "<", "=", "!="])
        return f"if {count} {comparison} {rng.randint(0, 4)}: {inner()}"
    if form == "pay":
        price = rng.choice([each.name for each in language.counts if each.paid_by])
        return f"pay {price} {rng.randint(1, 2)}: {inner()}"
    fitting = [each for each in language.steps if trigger.name in (each.only_on or [trigger.name])]
    steps = trigger.only or [step.name for step in fitting if not step.always]
    per = f" per {rng.randint(1, 4)} {count}" if rng.random() < 0.2 else ""
    return f"{rng.choice(steps)} {rng.randint(1, 3)}{per}"


FUNGI_TRIGGERS = {
    **dict.fromkeys(["pan", "moon", "poison"], ("on take",)),
    **dict.fromkeys(["basket", "special"], ("on take", "at end")),
    "seasoning": ("on take", "on cook", "at end"),
    "mushroom": (),
}


def fungi_cards(rng):
    """The cells of a card of each kind, two wild ones and some more, all with random effects."""
    rows = []
    for number, kind in enumerate([*FUNGI_TRIGGERS, "special", "mushroom", "wild", "wild"]):
        row = {"name": f"Card {number}", "kind": kind, "count": rng.randint(2, 6)}
        row["effect"] = effect(rng, FUNGI_WORDS, FUNGI_TRIGGERS.get(kind))
        if kind == "wild":
            row |= {"kind": "special", "effect": f"wild; {row['effect']}"}
        elif kind == "mushroom":
            row |= {"points": 2, "sticks": 2, "night": 1, "count": 10}
        rows.append(row)
    return rows
