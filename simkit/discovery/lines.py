"""The lines in which a found script differs from its base: what is pruned, named and written."""

from collections.abc import Iterable
from typing import NamedTuple

from simkit.bots.script import ANY, OTHERS, ListEntry, Script

Lists = dict[str, list[ListEntry]]
LEFT_TO_BASE = ListEntry(name=OTHERS)


class Line(NamedTuple):
    """An `entry` of the list for a `move` or, if there is no entry, a weight for that `term`."""

    move: str
    entry: ListEntry | None = None

    @property
    def term(self) -> str:
        """The term that a weight is for."""
        return self.move

    @property
    def wanted(self) -> str | None:
        """The card or word that it goes for, if it does."""
        entry = self.entry
        return (
            entry.name if entry and not entry.avoids and entry.name not in (ANY, OTHERS) else None
        )


def lines_of(script: Script, base: Script) -> list[Line]:
    """Return the entries and weights that `script` has and its `base` has not."""
    entries = [
        Line(move, entry)
        for move, entry in script.entries()
        if entry.name != OTHERS and entry not in base.lists.get(move, ())
    ]
    terms = [term for term, weight in script.weights.items() if weight != base.weights.get(term, 0)]
    return entries + [Line(term) for term in terms]


def without(script: Script, base: Script, lines: Iterable[Line]) -> Script:
    """Return `script` with some `lines` taken back to what its `base` has."""
    lists, weights = {move: [*each] for move, each in script.lists.items()}, dict(script.weights)
    for line in lines:
        if line.entry is None:
            weights[line.term] = base.weights.get(line.term, 0.0)
            continue
        entries = lists[line.move]
        place = entries.index(line.entry)
        del entries[place]
        names = {each.name for each in entries}
        former = [each for each in base.lists.get(line.move, ()) if each.name == line.entry.name]
        if line.entry.name not in names:
            entries[place:place] = former
    return tidied(script.but(lists=lists, weights=weights), base)


def tidied(script: Script, base: Script) -> Script:
    """Return `script` without what cannot matter, so that like scripts over a `base` look alike."""
    lists = {move: _reachable(entries) for move, entries in script.lists.items()}
    for move in reversed([*lists]):
        if lists[move] not in ([LEFT_TO_BASE], []) or move in base.lists:
            break
        del lists[move]
    weights = {term: it for term, it in script.weights.items() if it or term in base.weights}
    return script.but(lists=lists, weights=weights)


def _reachable(entries: list[ListEntry]) -> list[ListEntry]:
    """Leave out each entry that an earlier one always gets ahead of."""
    kept: list[ListEntry] = []
    for entry in entries:
        if not any(_covers(earlier, entry) for earlier in kept):
            kept.append(entry)
    return [*kept, LEFT_TO_BASE] if kept and all(each.avoids for each in kept) else kept


def _covers(earlier: ListEntry, entry: ListEntry) -> bool:
    has_as_many = not earlier.most or (entry.most is not None and entry.most <= earlier.most)
    holds_as_often = not any(earlier.when) or earlier.when == entry.when
    return earlier.name in (entry.name, ANY, OTHERS) and has_as_many and holds_as_often
