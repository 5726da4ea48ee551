"""Putting an effect into words again: as a sheet writes it, and as a plain sentence."""

from simkit.kit.effects.program import EACH_PLAYER, TIMES, UNTIL
from simkit.kit.effects.tree import Body, Choice, Do, If, Loop, Node, Pay
from simkit.kit.effects.words import Fact, fill_in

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
    parts: list[str] = []
    for node, is_last in zip(body, ends_here, strict=True):
        words = _say_node(node)
        if not isinstance(node, Do):
            words = words if is_last else f"({words})"
        elif parts and parts[-1].startswith("they ") and not words.startswith(("they ", "you ")):
            words = f"you {words}"  # or it would read as their step too
        parts.append(words)
    return (" and then " if is_option else ", then ").join(parts)


def _say_node(node: Node) -> str:
    match node:
        case Do(step, amount, None):
            return fill_in(step.says, amount)
        case Do(step, amount, per, every) if per:
            each = "each" if every == 1 else f"every {every}"
            return f"{fill_in(step.says, amount)} for {each} {fill_in(per.says, every)}"
        case If(count, comparison, number, body, otherwise):
            things = fill_in(count.says, "N")
            test = f"the number of {things} is {COMPARISONS[comparison]} {number}"
            words = (
                f"if {things if isinstance(count, Fact) else test}, {say(body, bool(otherwise))}"
            )
            return f"{words}, and otherwise {say(otherwise)}" if otherwise else words
        case Pay(_, step, amount, body, is_theirs):
            who = "they" if is_theirs else "you"
            words = f"{who} may {fill_in(step.says, amount).removeprefix('they ')}"
            return f"{words}, and if {who} do, {say(body)}" if body else words
        case Loop():
            return f"{_say_rounds(node)}, {say(node.body)}"
    assert isinstance(node, Choice)
    options = [say(option, is_option=True) for option in node.options if option]
    words = options[0] if len(options) == 1 else f"either {', or '.join(options)}"
    if () in node.options:
        return f"{'they' if node.is_theirs else 'you'} may {words.removeprefix('they ')}"
    return f"as they choose, {words}" if node.is_theirs else words


def _say_rounds(loop: Loop) -> str:
    counted = fill_in(loop.count.says, 1) if loop.count else ""
    if loop.kind == TIMES:
        return f"once for each {counted}" if counted else f"{loop.times} times over"
    if loop.kind == UNTIL:
        return f"until {counted}"
    return f"for each {'player' if loop.kind == EACH_PLAYER else 'rival'} in turn"


def as_sentence(words: str) -> str:
    """Return `words` with a capital letter and a full stop."""
    return f"{words[:1].upper()}{words[1:]}."
