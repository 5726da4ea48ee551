"""Putting an effect into words again: as a sheet writes it, and as a plain sentence."""

from simkit.kit.effects.tree import Body, Choice, Do, If, Node, Pay
from simkit.kit.effects.words import fill_in

COMPARISONS = {
    ">=": "at least",
    "<=": "at most",
    ">": "more than",
    "<": "less than",
    "=": "exactly",
    "!=": "not",
}


def write(body: Body, is_option: bool = False) -> str:
    """Return `body` as a sheet writes it, which for an option of a choice takes more brackets."""
    stands_alone = len(body) == 1 and not is_option
    return " + ".join(
        _write_node(node) if stands_alone or isinstance(node, Do) else f"({_write_node(node)})"
        for node in body
    )


def _write_node(node: Node) -> str:
    match node:
        case Do(step, amount, None):
            return f"{step.name} {amount}" if amount else step.name
        case Do(step, amount, per, every) if per:
            return f"{step.name} {amount} per {f'{every} ' if every > 1 else ''}{per.name}"
        case If(count, comparison, number, body):
            return f"if {count.name} {comparison} {number}: {write(body)}"
        case Pay(count, _, amount, body):
            return f"pay {count.name} {amount}: {write(body)}"
    assert isinstance(node, Choice)
    return " or ".join(write(option, is_option=True) for option in node.options)


def say(body: Body, is_option: bool = False) -> str:
    """Return `body` as a part of a sentence. Brackets show where a condition or choice ends."""
    ends_here = [place == len(body) - 1 and not is_option for place in range(len(body))]
    return (" and then " if is_option else ", then ").join(
        _say_node(node) if is_last or isinstance(node, Do) else f"({_say_node(node)})"
        for node, is_last in zip(body, ends_here, strict=True)
    )


def _say_node(node: Node) -> str:
    match node:
        case Do(step, amount, None):
            return fill_in(step.says, amount)
        case Do(step, amount, per, every) if per:
            each = "each" if every == 1 else f"every {every}"
            return f"{fill_in(step.says, amount)} for {each} {fill_in(per.says, every)}"
        case If(count, comparison, number, body):
            things = fill_in(count.says, "N")
            return f"if the number of {things} is {COMPARISONS[comparison]} {number}, {say(body)}"
        case Pay(_, step, amount, body):
            return f"you may {fill_in(step.says, amount)}, and if you do, {say(body)}"
    assert isinstance(node, Choice)
    return "either " + ", or ".join(say(option, is_option=True) for option in node.options)


def as_sentence(words: str) -> str:
    """Return `words` with a capital letter and a full stop."""
    return f"{words[:1].upper()}{words[1:]}."
