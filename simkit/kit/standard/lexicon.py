"""The words that a game gets from the names of its zones, counters, moves, columns and cards."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from simkit.engine.rule_set import PEERS
from simkit.errors import BadInput, GameMistake
from simkit.kit.effects.effect_row import EFFECT
from simkit.kit.effects.words import Count, Step, Trigger, Word
from simkit.kit.standard import phrases as p
from simkit.kit.table_class import TableClass
from simkit.names import closest_name, join_names, normalize_name

# For each thing that a standard word needs, the names that are taken to mean it.
USUAL_ZONES = {
    p.DECK: ("deck", "draw_pile", "library"),
    p.HAND: ("hand",),
    p.DISCARDS: ("discards", "discard_pile", "graveyard", "graves"),
    p.PLAYED: ("played", "in_play", "play", "field", "battlefield", "board", "tableau"),
    p.SUPPLY: ("supply", "market", "trade_row", "shop"),
    p.TRASH: ("trash", "trashed", "trash_pile", "scrap_heap", "exile"),
    p.ASIDE: ("aside", "set_aside"),
    p.SCORED: ("scored", "score_pile"),
}
USUAL_COUNTERS = {
    p.LIFE: ("life", "health", "hp", "authority"),
    p.COINS: ("coins", "money", "$"),
    p.POINTS: ("points", "vp", "victory_points"),
    p.ACTIONS: ("actions",),
}
USUAL_COLUMNS = {
    p.COST: ("cost", "price"),
    p.ATTACK: ("attack", "power", "strength"),
    p.HEALTH: ("health", "toughness", "defense", "defence", "hp"),
    p.POINTS: USUAL_COUNTERS[p.POINTS],
    p.DAMAGE: ("damage", "wounds"),
}
MOST_WORDS_IN_A_SORT = 4  # a longer cell is prose


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """Return what the singular and the plural of `word` have in common.

    >>> stem("Duchies") == stem("duchy"), stem("wolves") == stem("Wolf")
    (True, True)
    """
    plain = re.sub(r"(?<=..)[es]+$", "", normalize_name(word))
    return re.sub("v$", "f", re.sub("y$", "i", plain))


class Names(dict[str, str]):
    """The `declared` names of one `kind`, by the stem of each word that means one.

    Attributes:
        roles: The name that stands for each of the `usual` things, where the game has one.
    """

    def __init__(
        self,
        kind: str,
        declared: Iterable[str],
        usual: Mapping[str, Sequence[str]],
        renamed: Mapping[str, str],
    ) -> None:
        self.kind, self.declared = kind, list(declared)
        super().__init__({stem(name): name for name in self.declared})
        self.update({stem(word): name for word, name in renamed.items() if name in self.declared})
        self.roles: dict[str, str] = {}
        for role, words in usual.items():
            given = [word for word in renamed if stem(word) in map(stem, words)]
            known = [self[stem(word)] for word in (*given, *words) if stem(word) in self]
            if name := next(iter(known), None):
                self.roles[role] = name
                self.update({stem(word): name for word in words if stem(word) not in self})

    def role(self, role: str) -> str:
        """Return the name that stands for `role`, or raise BadInput that says how to give one."""
        if role not in self.roles:
            raise BadInput(
                f"this needs a {self.kind} called {role}, which the game lacks. Declare one, or "
                f'say in the table which stands for it: NAMES = {{"{role}": "..."}}.'
            )
        return self.roles[role]


class Lexicon:
    """The words of one game.

    Args:
        declared: What the table declares.
        renamed: Further words, each with the declared name that it means.
        keywords: Words that stand for longer text, each with that text.
        rows: The card sheet before any edit.
        words: The game's own steps, counts and triggers.

    Attributes:
        sorts: The names of the cards and the words in their cells, by stem.
    """

    def __init__(
        self,
        declared: TableClass,
        renamed: Mapping[str, str],
        keywords: Mapping[str, str],
        rows: Sequence[Any],
        words: Sequence[Word],
    ) -> None:
        self.declared = declared
        self.copy_counters = [name for part in declared.zones.values() for name in part.counters]
        fields = type(rows[0]).model_fields if rows else {}
        columns = [name for name in fields if fields[name].annotation in (int, int | None)]
        columns = [name for name in dict.fromkeys(columns + self.copy_counters) if name != "count"]
        counters = [name for name in declared.counters if name != declared.knock_outs]
        self.zones = Names("zone", declared.zones, USUAL_ZONES, renamed)
        self.counters = Names("counter", counters, USUAL_COUNTERS, renamed)
        self.columns = Names("column", columns, USUAL_COLUMNS, renamed)
        self.keywords = {stem(word): text for word, text in keywords.items()}
        self.moves = {stem(move.name): move.name for move in declared.moves}
        self._spellings = {normalize_name(word): word for row in rows for word in sorts_of(row)}
        self.sorts = {stem(word): word for word in self._spellings.values()}
        self.card_names = {stem(row.name) for row in rows}
        self.steps = _by_stem(word for word in words if isinstance(word, Step))
        self.counts = _by_stem(word for word in words if isinstance(word, Count))
        self.triggers = _by_stem(word for word in words if isinstance(word, Trigger))
        self.trigger_names = [word.name for word in words if isinstance(word, Trigger)]
        parts = [*declared.zones, *counters, *columns]
        for word, name in renamed.items():
            if name not in parts:
                raise GameMistake(
                    f"NAMES has '{word}' stand for '{name}', which is no zone, counter or column "
                    f"of numbers. {hint(str(name), parts)}"
                )

    def spelling_of(self, word: str) -> str:
        """Return the name or the cell that `word` means, as the sheet has it."""
        return self._spellings.get(normalize_name(word)) or self.sorts.get(stem(word), word)

    def is_shared(self, zone: str) -> bool:
        """Return whether `zone` belongs to nobody."""
        return zone in self.declared.zones and not self.declared.zones[zone].per_seat


def sorts_of(row: Any) -> list[str]:
    """Return the words by which a phrase can mean the card `row`: its name, its kind and so on."""
    words = [row.name]
    for column, cell in row:
        if cell is True:
            words.append(column.removeprefix("is_"))
        elif isinstance(cell, str) and column not in ("name", EFFECT, PEERS, *row.label_columns):
            parts = re.findall(r"[^\W_]+", cell)
            words += [cell, *parts] if 0 < len(parts) <= MOST_WORDS_IN_A_SORT else []
    return words


def hint(word: str, valid: Iterable[str]) -> str:
    """Return a sentence that names the nearest to `word` among the `valid` words, or them all."""
    names = list(dict.fromkeys(valid))
    if meant := closest_name(word, names, 0.7):
        return f"Did you mean '{meant}'?"
    nearest = closest_name(word, names, 0)
    if len(names) > 12:
        return f"The nearest is '{nearest}'."
    return f"There is only {join_names(names)}." if names else "This game has none."


def _by_stem(words: Iterable[Any]) -> dict[str, Any]:
    return {stem(name): word for word in words for name in (word.name, *word.also)}
