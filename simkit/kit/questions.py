"""A question to a seat, which it answers by making one move, once or several times."""

from collections.abc import Callable
from typing import Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from simkit.engine.ints import Ints
from simkit.errors import GameMistake
from simkit.kit.action_codes import done_code, is_done
from simkit.kit.agenda import Task
from simkit.kit.components import Components
from simkit.kit.parts import PerSeat
from simkit.kit.stack import KNOWN
from simkit.kit.zones import Zone

NO_ZONE: Final = -1
NOT_ALLOWED: Final = -1
ANY_NUMBER: Final = 1 << 30


@final
class Question(Task):
    """A question that `seat` answers with the table's move of the number `move`.

    It is over once it has `most` answers, the seat is done, or no answer is left.

    Args:
        seat: Who is asked.
        move: The move's position among those of the table.
        zone: The position among the table's zones of the one to pick cards from, or `NO_ZONE`.
        actions: With a zone, the action for each row of the card sheet, or `NOT_ALLOWED`. They
            never depend on what the zone holds, which may be a secret. Without one, the actions
            to choose from, each of which can be taken once.

    Attributes:
        fewest: How many answers the seat must give before it may be done.
        most: How many it may give.
        given: How many it has given.
        then: The method of the table to call with `given` when the question is over, or "".
        reason: What has raised the question, such as a card's name, for a person to read.
    """

    def __init__(self, seat: i64, move: i64, zone: i64, actions: vec[i64]) -> None:
        super().__init__(seat)
        self.move: Final = move
        self._zone: Final = zone
        self._actions = actions
        self.fewest: i64 = 1
        self.most: i64 = 1
        self.given: i64 = 0
        self.then = ""
        self.reason = ""

    def copy(self) -> Task:
        """Return a question that can be answered independently of this one."""
        clone = Question(self.seat, self.move, self._zone, self._actions)
        clone.fewest, clone.most, clone.given = self.fewest, self.most, self.given
        clone.then, clone.reason = self.then, self.reason
        return clone

    def needs_answer(self, table: Any) -> bool:
        """Return whether the question is still open on `table`."""
        return self.given < self.most and len(self._answers(table)) > 0

    def run(self, table: Any) -> None:
        """Tell `table` how many answers there were."""
        if self.then:
            getattr(table, self.then)(self.given)

    def list_actions(self, table: Any, out: Ints) -> None:
        """Add each answer that the seat can give on `table` to `out`."""
        answers = self._answers(table)
        for action in answers:
            out.add(action)
        # In a sample for another seat, the cards that were asked for may have been dealt away.
        if self.given >= self.fewest or len(answers) == 0:
            out.add(done_code(self.move))

    def note_answer(self, action: i64) -> None:
        """Count `action` as an answer, before its move is made."""
        if is_done(action):
            self.most = self.given
            return
        self.given += 1
        if self._zone == NO_ZONE:
            left = list(self._actions)
            left.remove(action)
            self._actions = vec[i64](left)

    def _answers(self, table: Any) -> vec[i64]:
        if self._zone == NO_ZONE:
            return self._actions
        zone: Zone = table._components.zones[self._zone]
        answers = vec[i64]()
        for place in range(zone.stack.size):
            if zone.stack.pool(place, self.seat) != KNOWN:
                raise GameMistake(
                    f"seat {self.seat} is asked to pick from {zone}, but cannot see its cards. "
                    "Show them first with reveal, or ask for a card's place"
                )
            action = self._actions[zone.stack.card(place)]
            if action != NOT_ALLOWED:
                answers = append(answers, action)
        return answers


def question_on(
    components: Components,
    seat: i64,
    move: Callable[..., object],
    options: Any,
    where: Callable[[Any], object] | None,
    given: tuple[Any, ...],
) -> Question:
    """Return a question on the table that has `components`. `Table.ask` describes the rest."""
    codes = components.setup.codes
    if isinstance(options, PerSeat):
        raise options.seat_is_missing()
    zone: i64 = NO_ZONE
    if isinstance(options, Zone):
        zone, options = components.zones.index(options), components.setup.sheet.rows
    actions: list[int] = []
    for option in options:
        if where is None or where(option):
            actions.append(codes.encode((move, option, *given)))
        elif zone != NO_ZONE:
            actions.append(NOT_ALLOWED)
    return Question(seat, codes.move_of_method(move), zone, vec[i64](actions))
