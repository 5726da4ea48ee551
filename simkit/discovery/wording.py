"""Naming a strategy by what it does, and saying it as a player would."""

import re
from collections.abc import Collection, Iterator
from itertools import count

from simkit.bots.script import ANY, OTHERS, ListEntry, in_words
from simkit.discovery.habits import Option
from simkit.discovery.strategies import Strategy
from simkit.names import join_names

MOST_CARDS_IN_A_NAME = 3
LONGEST_NAME = 60  # characters
MOST_WEIGHTS, MOST_HABITS = 3, 3
LEAST_HABIT_CHANGE = 0.15  # as a share of the greater rate
LONG_TURN = 3  # more moves of one kind than the base makes in its longest turn
SHORTEST_LONG_TURN = 5
SIGNS = {">=": "is at least", "<=": "is at most", ">": "is above", "<": "is below", "=": "is"}


def name_of(strategy: Strategy, taken: Collection[str] = ()) -> str:
    """Return a name for `strategy` that can also be its file's, such as "witch-and-chapel".

    If that of the cards on which it rests is `taken`, the name has one more card.
    """
    cards = strategy.own_cards[:MOST_CARDS_IN_A_NAME] or strategy.new_cards[:2]
    if cards and as_file_name(join_names(cards)) in taken:
        cards = strategy.new_cards[: len(cards) + 1]
    if cards:
        moves = {entry.name: move for move, entry in strategy.script.entries()}
        return as_file_name(
            join_names([f"{moves[it]} {it}" if it.isdigit() else it for it in cards])
        )
    words = [
        f"{'more' if strategy.habits.rate(each) > strategy.usual.rate(each) else 'less'} "
        f"{each.move if each.name == ANY else each.name}"
        for each in _marked_habits(strategy)
    ]
    weighted = [f"by {term}" for term in strategy.terms[:1]]
    return as_file_name(" ".join([*dict.fromkeys(words or weighted)][:2]))


def as_file_name(words: str) -> str:
    """Return `words` in lower case, with a hyphen for all that is no letter or digit.

    >>> as_file_name("Lawyer's Wig, ../Pan and 7")
    'lawyers-wig-pan-and-7'
    """
    plain = re.sub(r"[\W_]+", "-", words.lower().replace("'", ""))
    return plain[:LONGEST_NAME].strip("-") or "strategy"


def free_name(name: str, taken: set[str]) -> str:
    """Return `name`, with a number if it is among those `taken`."""
    numbered = (f"{name}-{number}" for number in count(2))
    return next(each for each in numbered if each not in taken) if name in taken else name


def _marked_habits(strategy: Strategy) -> list[Option]:
    def is_marked(option: Option) -> bool:
        least, most = sorted([strategy.habits.rate(option), strategy.usual.rate(option)])
        return most - least >= max(LEAST_HABIT_CHANGE * most, 0.2)

    marked = filter(is_marked, strategy.habits.differences(strategy.usual))
    return sorted(marked, key=lambda each: strategy.habits.rate(each) < strategy.usual.rate(each))


def summary_of(strategy: Strategy) -> str:
    """Say in a few sentences how `strategy` is played."""
    sentences = [*_lists(strategy), *_habits(strategy), *_weights(strategy)]
    return " ".join(sentences or [f"It plays much as {strategy.base} does."])


def _lists(strategy: Strategy) -> Iterator[str]:
    script, plain = strategy.script, strategy.plain
    for move, entries in script.lists.items():
        verb = move.replace("_", " ")
        wanted = [each for each in entries if not each.avoids and each.name != OTHERS]
        before = plain.lists.get(move, [])
        if wanted == [ListEntry(name=ANY)] != before:
            yield f"It will {verb} whenever it can."
        elif wanted and wanted != [
            each for each in before if not each.avoids and each.name != OTHERS
        ]:
            yield f"When it can, it will {verb} {', then '.join(map(_entry, wanted))}."
        if avoided := [_entry(each) for each in entries if each.avoids and each not in before]:
            yield f"It will not {verb} {join_names(avoided, 'or')}.".replace(
                " anything if ", " if "
            )


def _entry(entry: ListEntry) -> str:
    name = "anything" if entry.name == ANY else entry.name
    most = f" (up to {entry.most})" if entry.most else ""
    words = [SIGNS.get(word, word.replace("_", " ")) for word in in_words(entry.when).split()]
    return name + most + (f" if {' '.join(words)}" if words else "")


def _weights(strategy: Strategy) -> Iterator[str]:
    more, less = list[str](), list[str]()
    for term in strategy.terms[:MOST_WEIGHTS]:
        is_up = strategy.script.weights[term] > strategy.plain.weights.get(term, 0)
        (more if is_up else less).append(f"'{term}'")
    changes = [
        f"{word} weight to {join_names(terms)}"
        for word, terms in (("more", more), ("less", less))
        if terms
    ]
    if changes:
        yield f"Compared with {strategy.base}, it gives {', and '.join(changes)}."


def _habits(strategy: Strategy) -> Iterator[str]:
    habits, usual = strategy.habits, strategy.usual
    longest = {
        move: (times / habits.games, usual.most_in_a_turn[move] / usual.games)
        for move, times in habits.most_in_a_turn.most_common()
    }
    for move, (own, theirs) in longest.items():
        if own >= max(theirs + LONG_TURN, SHORTEST_LONG_TURN):
            yield (
                f"It builds up to long turns: in the longest of a game, it chooses to "
                f"{move.replace('_', ' ')} about {own:.0f} times."
            )
            break
    if not strategy.new_cards and (marked := _marked_habits(strategy)[:MOST_HABITS]):
        clauses = [
            f"to {each.move.replace('_', ' ')}{'' if each.name == ANY else f' {each.name}'} "
            f"{habits.rate(each):.1f} times ({strategy.base}: {usual.rate(each):.1f})"
            for each in marked
        ]
        yield f"In an average game it chooses {join_names(clauses)}."
