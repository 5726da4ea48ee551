"""Turning plain data, such as the result of `State.observe`, into inputs."""

from numbers import Real
from typing import Any, Final, final

from mypy_extensions import i64

from simkit.engine.card_inputs import CardInputs
from simkit.engine.encoder import Encoder
from simkit.engine.inputs import Input, seat_name

MOST_PLACES: Final = 400  # of a list whose items are told apart by where they are
MOST_DEPTH: Final = 8
MOST_WORDS: Final = 2000  # at one place in the data, beyond which unknown ones are passed over


@final
class DataInputs:
    """The inputs for one place in some nested data, and through it for all that it holds.

    A number is an input, and a string is a flag. A list of strings is counted, with the names of
    cards seen as cards. A list or dict with one entry for each seat is turned so that the seat to
    act comes first. Other lists keep their order if they always have the same length.

    Args:
        name: The way to this place, such as "players own hand".
        encoder: The encoder whose position this is a part of.
        card_numbers: The number of each card, by its name.
        depth: How deep the place lies.
    """

    def __init__(
        self, name: str, encoder: Encoder, card_numbers: dict[str, int], depth: i64 = 0
    ) -> None:
        self._name: Final = name
        self._encoder: Final = encoder
        self._card_numbers: Final = card_numbers
        self._depth: Final = depth
        self._input: Final = encoder.position.named(name)
        self._parts: Final[dict[Any, DataInputs]] = {}
        self._words: Final[dict[Any, Input]] = {}
        self._zone: CardInputs | None = None
        self._lengths: Final[set[int]] = set()

    def survey(self, value: Any, seats: i64) -> None:
        """Note the lengths of the lists in `value`, which is an example of the data."""
        if self._depth == MOST_DEPTH:
            return
        if isinstance(value, dict):
            is_by_seat = _is_keyed_by_seat(value, seats)
            for key, item in value.items():
                for part in self._seat_parts(seats) if is_by_seat else [self._part(key)]:
                    part.survey(item, seats)
        elif isinstance(value, (list, tuple)):
            self._lengths.add(len(value))
            for place, item in enumerate(value[:MOST_PLACES]):
                if isinstance(item, (dict, list, tuple)):
                    seat_parts = self._seat_parts(seats) if len(value) == seats else []
                    for part in [self._part(place), *seat_parts]:
                        part.survey(item, seats)

    def put(self, value: Any, seat: i64, seats: i64) -> None:
        """Put `value` into the current row, as `seat` of so many `seats` sees it."""
        if isinstance(value, int):
            if -(2**31) < value < 2**31:
                self._input.count(value)
        elif isinstance(value, str):
            self._put_word(value, 1)
        elif self._depth == MOST_DEPTH:
            return
        elif isinstance(value, (list, tuple)):
            self._put_list(list(value), seat, seats)
        elif isinstance(value, dict):
            self._put_dict(value, seat, seats)
        elif isinstance(value, (set, frozenset)):
            self._put_counted(list(value))
        elif value is None:
            self._put_word("None", 1)
        elif hasattr(value, "tolist"):  # from numpy
            self.put(value.tolist(), seat, seats)
        elif isinstance(value, Real):
            self._input.put(float(value))

    def _put_dict(self, items: dict[Any, Any], seat: i64, seats: i64) -> None:
        if _is_keyed_by_seat(items, seats):
            self._put_by_seat([items[owner] for owner in range(seats)], seat)
            return
        for key, item in items.items():
            if isinstance(item, int) and 0 <= item < 2**31 and key in self._card_numbers:
                self._put_word(key, item)
            else:
                self._part(key).put(item, seat, seats)

    def _put_list(self, items: list[Any], seat: i64, seats: i64) -> None:
        is_fixed = len(self._lengths) == 1 and len(items) in self._lengths
        if is_fixed and len(items) == seats:
            self._put_by_seat(items, seat)
        elif is_fixed or _has_any(items, (dict, list, tuple)):
            for place, item in enumerate(items[:MOST_PLACES]):
                self._part(place).put(item, seat, seats)
        if not is_fixed:
            self._input.count(len(items))
        if not is_fixed or _has_any(items, str):
            self._put_counted(items)

    def _put_by_seat(self, items: list[Any], seat: i64) -> None:
        seats: i64 = len(items)
        for later in range(seats):
            self._part(seat_name(later)).put(items[(seat + later) % seats], seat, seats)

    def _put_counted(self, items: list[Any]) -> None:
        copies: dict[Any, int] = {}
        for item in items:
            word = str(item) if isinstance(item, tuple) else item  # such as a place on a board
            if isinstance(word, (str, int)):
                copies[word] = copies.get(word, 0) + 1
        for word, number in copies.items():
            self._put_word(word, number)

    def _put_word(self, word: Any, copies: i64) -> None:
        card = self._card_numbers.get(word)
        if card is not None:
            if self._zone is None:
                self._zone = self._encoder.zone(self._name)
            self._zone.add(card, copies)
            return
        found = self._words.get(word)
        if found is None:
            name = f"{self._name}: {word}"
            if len(self._words) >= MOST_WORDS and not self._encoder.position.has_column(name):
                return
            found = self._words[word] = self._encoder.position.named(name)
        found.count(copies)

    def _part(self, key: Any) -> "DataInputs":
        part = self._parts.get(key)
        if part is None:
            name = f"{self._name} {key}".strip()
            part = DataInputs(name, self._encoder, self._card_numbers, self._depth + 1)
            self._parts[key] = part
        return part

    def _seat_parts(self, seats: i64) -> list["DataInputs"]:
        return [self._part(seat_name(later)) for later in range(seats)]


def _has_any(items: list[Any], types: Any) -> bool:
    for item in items:
        if isinstance(item, types):
            return True
    return False


def _is_keyed_by_seat(items: dict[Any, Any], seats: i64) -> bool:
    return len(items) == seats and 0 in items and set(items) == set(range(seats))
