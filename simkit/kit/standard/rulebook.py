"""All that the standard words need to know of one game and one card sheet, ready for play."""

from collections.abc import Callable
from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.kit.effects.program import DONE, Program
from simkit.kit.questions import NO_ZONE
from simkit.kit.standard import phrases as p
from simkit.kit.standard.phrases import Act, Event, Quantity

NO_CARD: Final = -1
EXTRA: Final = "extra "  # begins the name of the counter in which a copy keeps a boost
THIS_TURN: Final = " this turn"  # and this ends that of a boost which ends with the turn


@final
class CardProgram:
    """The `program` of one text, whose steps and counts are positions in `acts` and `quantities`.

    Attributes:
        title: What a question gives as its reason: the card's name, or else the text.
        starts: Where each part begins, by the verb that sets it off, if that is about this card.
        on_play: Where what it does when it is played begins.
        can_be_played: Whether it has such a part.
        scores: Whether it has a part about the score.
        ahead: For each place, what the effect is usually worth from there on.
        harm: For each place, how much of that is harm to the player or card that was picked.
        reward: For each place, how much more the rest is worth if its step is done than if not.
    """

    def __init__(
        self, title: str, program: Program, acts: list[Act], quantities: list[Quantity]
    ) -> None:
        self.title: Final = title
        self.program: Final = program
        self.acts: Final = acts
        self.quantities: Final = quantities
        self.starts: Final[dict[str, int]] = {}
        self.on_play: i64 = DONE
        self.can_be_played = False
        self.scores = False
        self.ahead: list[float] = []
        self.harm: list[float] = []
        self.reward: list[float] = []

    def worth_from(self, place: i64) -> float:
        """Return what the effect is usually worth from `place` on."""
        return 0.0 if place == DONE else self.ahead[place]


@final
class Listener:
    """The part of the effect of `card` that waits for `event`, and begins at `start`."""

    def __init__(self, card: i64, event: Event, start: i64) -> None:
        self.card: Final = card
        self.event: Final = event
        self.start: Final = start


@final
class Role:
    """The zones that stand for the role of this `name`, at these `positions` for the seats."""

    def __init__(self, name: str, positions: list[int]) -> None:
        self.name: Final = name
        self._positions: Final = vec[i64](positions)

    def of(self, seat: i64) -> i64:
        """Return the position among a table's zones of that of `seat`, or `NO_ZONE`."""
        return self._positions[seat] if len(self._positions) > 0 else i64(NO_ZONE)


@final
class Column:
    """The `cells` of the column `name`, or none if the sheet lacks it, and the `auras` on it."""

    def __init__(self, name: str, cells: list[int], auras: list[Listener]) -> None:
        self.name: Final = name
        self.cells: Final = cells
        self.auras: Final = auras
        self.extra: Final = EXTRA + name
        self.this_turn: Final = name + THIS_TURN


@final
class Rulebook:
    """The effects of one card sheet, and where to find what they name.

    Args:
        read: Returns the program of a text that the rules have, and that is on no card.
        rows_with: Returns, for a word of the sheet, whether each row has it.
        zones: For each zone's name, its position among a table's zones for each seat.
        zone_roles: The name of the zone that stands for each role, if one does.

    Attributes:
        programs: The effect of each card.
        listeners: The parts of those effects that wait for something, by its verb.
        hears_draws: Whether any of those waits for a draw.
        hears_turns: Whether any waits for the start or the end of a turn.
        auras: The parts that change a column while their card is in play, by that column.
        counter_roles: The name of the counter that stands for each role, if one does.
        column_roles: The same for columns.
        columns: The cells of each column of whole numbers.
        shared_counters: The names of the counters that belong to nobody.
        first_answer: The position among the table's moves of the first of the `ANSWERS`.
        moments: For each of the game's own moves, whether an effect waits for it.
        stays: For each card, whether it stays in play when it is played.
        reshuffles: Whether an empty deck is made anew from discards that have the same owner.
        replies_cost: The counter from which the cost of a reply is paid, or "".
        usual: For each usual amount of a step, and each worth, its value for each card.
    """

    def __init__(
        self,
        read: Callable[[str], Any],
        rows_with: Callable[[str], list[bool]],
        zones: dict[str, list[int]],
        zone_roles: dict[str, str],
    ) -> None:
        self._read: Final = read
        self._rows_with: Final = rows_with
        self._texts: Final[dict[str, CardProgram]] = {}
        self._sorts: Final[dict[str, list[bool]]] = {}
        self.programs = vec[CardProgram]()
        self.listeners: Final[dict[str, list[Listener]]] = {}
        self.hears_draws = False
        self.hears_turns = False
        self.auras: Final[dict[str, list[Listener]]] = {}
        self.zones: Final = zones
        self.zone_roles: Final = zone_roles
        self.deck: Final = _role(p.DECK, zones, zone_roles)
        self.hand: Final = _role(p.HAND, zones, zone_roles)
        self.discards: Final = _role(p.DISCARDS, zones, zone_roles)
        self.played: Final = _role(p.PLAYED, zones, zone_roles)
        self.supply: Final = _role(p.SUPPLY, zones, zone_roles)
        self.trash: Final = _role(p.TRASH, zones, zone_roles)
        self.counter_roles: dict[str, str] = {}
        self.column_roles: dict[str, str] = {}
        self.columns: dict[str, list[int]] = {}
        self._columns_read: Final[dict[str, Column]] = {}
        self._last_column: Column | None = None
        self.shared_counters: set[str] = set()
        self.first_answer: i64 = 0
        self.moments: list[bool] = []
        self.stays: list[bool] = []
        self.reshuffles = True
        self.replies_cost = ""
        self.usual: dict[str, list[float]] = {}

    def set_programs(self, programs: list[CardProgram]) -> None:
        """Take the `programs` of the cards, in the order of the sheet."""
        self.programs = vec[CardProgram](programs)

    def listen(self, listener: Listener) -> None:
        """Add `listener` to those that wait for the verb of its event."""
        verb = listener.event.verb
        self.listeners.setdefault(verb, []).append(listener)
        self.hears_draws = self.hears_draws or verb == p.DRAW
        self.hears_turns = self.hears_turns or verb == p.TURN_START or verb == p.TURN_END

    def column(self, name: str) -> Column:
        """Return the column or the counter of copies that has this `name`, during play."""
        column = self._last_column
        if column is None or column.name != name:
            column = self._columns_read.get(name)
            if column is None:
                column = Column(name, self.columns.get(name, []), self.auras.get(name, []))
                self._columns_read[name] = column
            self._last_column = column
        return column

    def program_of(self, text: str) -> CardProgram:
        """Return the program of a `text` that is on no card."""
        program = self._texts.get(text)
        if program is None:
            made: CardProgram = self._read(text)
            program = self._texts[text] = made
        return program

    def is_of_sort(self, card: i64, word: str) -> bool:
        """Return whether `card` has `word` as its name or in a cell."""
        rows = self._sorts.get(word)
        if rows is None:
            rows = self._sorts[word] = self._rows_with(word)
        return rows[card]

    def move_for(self, answer: str) -> i64:
        """Return the position among the table's moves of the `answer` of that name."""
        return self.first_answer + p.ANSWERS.index(answer)


def _role(name: str, zones: dict[str, list[int]], zone_roles: dict[str, str]) -> Role:
    return Role(name, zones[zone_roles[name]] if name in zone_roles else [])
