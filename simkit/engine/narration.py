"""Putting a game into words, for a replay or for `play`."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Protocol

from simkit.engine.features import Features
from simkit.engine.move import Move
from simkit.engine.party import Party
from simkit.engine.picture import Picture
from simkit.engine.rule_set import Row, RuleSet
from simkit.names import counted, join_names

Seen = dict[str, Any]
Arrow = tuple[tuple[float, float], tuple[float, float]]
CARD_COLOURS = ("#f3e5c8", "#d3e5f5", "#d5ecd0", "#f5d5d0", "#e4daf2", "#fbf0a0", "#dcdcdc")
# A card that is called red must not be shown in blue.
NAMED_COLOURS = dict(
    zip(("brown", "blue", "green", "red", "purple", "yellow", "grey"), CARD_COLOURS, strict=True)
) | {"white": "#ffffff", "black": "#bdbdbd", "orange": "#fbd5a5", "gold": "#f0d878"}
MOST_CARDS_NAMED = 4
UNPRINTED_COLUMNS = ("name", "count", "peers")


class Face(NamedTuple):
    """What a page shows on a card, besides its name.

    Attributes:
        lines: A few short lines, such as its cost and its effect.
        points: The number for its corner, if it has one.
        colour: The light colour of its background.
        symbols: Coloured symbols, such as a cost. Each is a letter or two and its colours.
        about: A longer explanation, which is shown on pointing at the card.
    """

    lines: Sequence[str] = ()
    points: int | None = None
    colour: str = CARD_COLOURS[0]
    symbols: Sequence[tuple[str, Sequence[str]]] = ()
    about: str = ""


class Narrated(Protocol):
    """What a narrator needs of the `Game` that makes it."""

    features: ClassVar[Features]
    rule_set: RuleSet
    party: Party

    def describe(self, action: int) -> Move:
        """Return `action` in words."""

    def picture(self, seen: Seen) -> Picture:
        """Return a drawing of the position `seen`."""


class Narrator:
    """Puts a game into words. Subclass it, and return yours from `Game.narrator`, to do better.

    Every method has a default that works for any game. They are given only what the reader may
    know, as results of `State.observe`, so they cannot give a secret away.

    Args:
        game: The game, with its rule set and party.
        you: The seat of the person who reads, or None for an onlooker.

    Attributes:
        game: The game, with its rule set and party.
        you: The seat of the person who reads, or None for an onlooker.
        moves_seen: What a player is told of a rival's move. By default it is "nothing", and they
            are told only what has changed. It can be "all", or "face up" to leave out the cards
            that they do not see move.
        topics: A few words, such as "the room in its hand", for each group of the features of an
            action. They give a script's reasons. Any other feature is told by its description.

    Example:
        >>> class DiceNarrator(Narrator):
        ...     moves_seen = "all"
        ...
        ...     def consequences(self, move, before, after):
        ...         return [f"The die shows {after['die']}."] if move.action == "roll" else []
    """

    moves_seen: ClassVar[str] = "nothing"
    topics: ClassVar[Mapping[str, Sequence[str]]] = {}

    def __init__(self, game: Narrated, you: int | None) -> None:
        self.game = game
        self.you = you
        self._rows = {row.key: row for row in game.rule_set.sheets.get("cards", ())}

    def face(self, card: str) -> Face:
        """Return the face of the card named `card`. By default it lists the cells of its row."""
        row = self._rows.get(card)
        if row is None:
            return Face()
        points = getattr(row, "points", None)
        if isinstance(points, int):
            return Face(cell_lines(row, but=["points"]), points or None, self._colour(row))
        return Face(cell_lines(row), colour=self._colour(row))

    def _colour(self, row: Row) -> str:
        """Colour the cards by the first column that sorts them into a few kinds, such as suits."""
        for column, cell in row:
            if isinstance(cell, str | bool) and column != "name":
                kinds = list(dict.fromkeys(getattr(each, column) for each in self._rows.values()))
                if len(kinds) > 1 and all(str(kind).lower() in NAMED_COLOURS for kind in kinds):
                    return NAMED_COLOURS[str(cell).lower()]
                if 1 < len(kinds) <= len(CARD_COLOURS):
                    return CARD_COLOURS[kinds.index(cell)]
        return CARD_COLOURS[0]

    def phrase(self, move: Move, seen: Seen) -> str:
        """Return `move` as words that begin with a verb, such as "buy Gold", in position `seen`."""
        return str(move._replace(action=move.action.replace("_", " ")))

    def prompt(self, seen: Seen) -> str:
        """Return a sentence that says what the seat to act must decide in the position `seen`."""
        return "Choose a move."

    def is_minor(self, move: Move, seen: Seen) -> bool:
        """Return whether the story of a whole turn can leave out `move`, made in position `seen`.

        What came of it is still told. By default no move is left out.
        """
        return False

    def is_secret(self, seen: Seen) -> bool:
        """Return whether the choice that is to be made in the position `seen` is a secret one."""
        return False

    def consequences(self, move: Move | None, before: Seen, after: Seen) -> list[str]:
        """Return sentences on what came of a move. By default they compare the two pictures.

        The page adds any change in the scores.

        Args:
            move: The move, as far as the reader knows it, or None if it is kept from them.
            before: The position before it.
            after: The position after it.
        """
        old, new = self.game.picture(before), self.game.picture(after)
        cards = self._cards_gained(old, new, move.card if move else None)
        return [*cards, *self.other_changes(old, new)]

    def other_changes(self, old: Picture, new: Picture) -> list[str]:
        """For the engine: return sentences on all but the cards that differs in `old` and `new`."""
        lines = [line for line in new.lines if line not in old.lines]
        return [
            *self._facts_changed(old, new),
            # A board that is drawn in text is better looked at than read out.
            *(f"Now {line}" for line in lines if not line.startswith((" ", "seat:", "turn:"))),
        ]

    def arrows(self, move: Move | None, before: Seen, after: Seen) -> list[Arrow]:
        """Return arrows to draw on the board for `move`, which led from `before` to `after`.

        Each is the `(x, y)` of its tail and of its tip. By default there are none.
        """
        return []

    def ending(self, seen: Seen) -> list[str]:
        """Return sentences on why the game has ended in the position `seen`. By default, none."""
        return []

    def tiebreak(self, seen: Seen, winner: int, loser: int) -> str:
        """Return a sentence on why seat `winner` beats seat `loser` in `seen` on equal points.

        By default it is empty, and the page gives their values of `State.tiebreak`.
        """
        return ""

    def score_parts(self, seen: Seen, seat: int) -> list[tuple[str, int]]:
        """Return where the points of `seat` in `seen` came from, each as a label and its points.

        By default there are none, and the page lists the moves that gained the points.
        """
        return []

    def name(self, seat: int) -> str:
        """Return what to call `seat` within a sentence: "you", "seat 2" or "the automata"."""
        if seat == self.you:
            return "you"
        return "the automata" if seat >= self.game.party.players else f"seat {seat + 1}"

    def whose(self, seat: int) -> str:
        """Return the possessive of `seat`, such as "your" or "seat 2's"."""
        return "your" if seat == self.you else f"{self.name(seat)}'s"

    def sentence(self, seat: int, phrase: str) -> str:
        """Return a sentence in which `seat` does what `phrase`, which begins with a verb, says."""
        verb, space, rest = phrase.partition(" ")
        verb = verb if seat == self.you else _third_person(verb)
        return capitalised(f"{self.name(seat)} {verb}{space}{rest}.")

    def _cards_gained(self, old: Picture, new: Picture, named: str | None) -> Iterable[str]:
        earlier = {(area.title, area.seat): area for area in old.areas}
        for area in new.areas:
            before = earlier.get((area.title, area.seat))
            had = before.cards if before else ()
            gained = cards_added(had, area.cards)
            if not gained or gained == [named]:
                continue
            owner, place = area.seat, area.title.lower()
            if area.kind == "hand" and owner is not None and len(cards_added(area.cards, had)) > 1:
                yield self.sentence(owner, f"have a new {place}")
                continue
            few = len(set(gained)) <= MOST_CARDS_NAMED
            cards = list_cards(gained) if few else counted(len(gained), "card")
            whose = "the" if owner is None else self.whose(owner)
            if before and area.face_down < before.face_down:  # some of them lay there already
                yield capitalised(f"{whose} {place} is now known to hold {cards}.")
                continue
            yield f"{cards} {'goes' if len(gained) == 1 else 'go'} to {whose} {place}."

    def _facts_changed(self, old: Picture, new: Picture) -> Iterable[str]:
        earlier = {(fact.label, fact.seat): fact.value for fact in old.facts}
        for label, value, seat in new.facts:
            was = earlier.get((label, seat))
            if was == value or not self._is_news(label):
                continue
            what = label if seat is None else capitalised(f"{self.whose(seat)} {label.lower()}")
            if isinstance(was, int) and isinstance(value, int):
                yield f"{what}: {'up' if value > was else 'down'} from {was} to {value}."
            else:
                yield f"{what}: now {value}."

    def _is_news(self, label: str) -> bool:
        return label != "Points"


def cell_lines(row: Row, but: Collection[str] = ()) -> list[str]:
    """Return a line for each cell of `row` that says something, `but` for some columns."""
    left_out = {*but, *UNPRINTED_COLUMNS, *row.label_columns}
    lines = []
    for column, cell in row.model_dump(exclude=left_out).items():
        words = column.replace("_", " ")
        is_usual = cell == type(row).model_fields[column].default
        if cell is True:
            lines.append(words.removeprefix("is "))
        elif cell not in ("", None) and (cell or column == "cost") and not (is_usual and cell == 1):
            lines.append(f"{words} {cell}")
    return lines


def cards_added(before: Iterable[str], after: Iterable[str]) -> list[str]:
    """Return the cards in `after` that were not in `before`, counting each copy."""
    return list((Counter(after) - Counter(before)).elements())


def list_cards(cards: Iterable[str]) -> str:
    """Name some `cards` within a sentence.

    >>> list_cards(["Pan", "Morel", "Pan"])
    '2 Pan cards and Morel'
    """
    copies = Counter(cards).items()
    return join_names([name if count == 1 else f"{count} {name} cards" for name, count in copies])


def capitalised(text: str) -> str:
    """Return `text` with a capital at its start, and the rest as it is."""
    return text[:1].upper() + text[1:]


def _third_person(verb: str) -> str:
    if verb == "have":
        return "has"
    if verb.endswith(("s", "sh", "ch", "x", "z", "o")):
        return f"{verb}es"
    if verb.endswith("y") and not verb.endswith(("ay", "ey", "oy", "uy")):
        return f"{verb[:-1]}ies"
    return f"{verb}s"
