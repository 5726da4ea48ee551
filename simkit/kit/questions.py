"""A question to a seat, which it answers by making one move, once or several times."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final

from librt.vecs import append, vec
from mypy_extensions import i64

from simkit.engine.ints import Ints
from simkit.errors import GameMistake
from simkit.kit.action_codes import done_code, is_done
from simkit.kit.agenda import Task
from simkit.kit.components import Components
from simkit.kit.copies import Copy, from_kept, to_keep
from simkit.kit.parts import PerSeat
from simkit.kit.stack import KNOWN
from simkit.kit.zones import Zone

if TYPE_CHECKING:
    from simkit.kit.table import Table

NO_ZONE: Final = -1
NOT_ALLOWED: Final = -1
ANY_NUMBER: Final = 1 << 30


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
        with_copies: Further moves to choose from, each as the method's name and its arguments, from
            `to_keep`. They name copies in play, whose codes change as other copies come and go.
        can_take: Whether an answer may get the seat its card, which then counts as on offer.
        options: What each option says, if the seat chooses among those of an effect.
    """

    def __init__(self, seat: i64, move: i64, zone: i64, actions: vec[i64]) -> None:
        super().__init__(seat)
        self.move = move
        self._zone: Final = zone
        self._actions = actions
        self.fewest: i64 = 1
        self.most: i64 = 1
        self.given: i64 = 0
        self.then = ""
        self.reason = ""
        self.with_copies: list[list[Any]] = []
        self.can_take = True
        self.options: list[str] = []

    def copy(self) -> Task:
        """Return a question that can be answered independently of this one."""
        return self.copy_to(Question(self.seat, self.move, self._zone, self._actions))

    def copy_to(self, clone: "Question") -> "Question":
        """Give `clone` the attributes of this question, and return it."""
        clone.move, clone._actions, clone.can_take = self.move, self._actions, self.can_take
        clone.fewest, clone.most, clone.given = self.fewest, self.most, self.given
        clone.then, clone.reason, clone.with_copies = self.then, self.reason, self.with_copies
        return clone

    def picks_cards(self) -> bool:
        """Return whether the answers are cards of a zone."""
        return self._zone != NO_ZONE

    def needs_answer(self, table: Any) -> bool:
        """Return whether the question is still open on `table`."""
        if is_out(table, self.seat):
            return False
        return self.given < self.most and len(self.answers(table)) > 0

    def run(self, table: Any) -> None:
        """Tell `table` how many answers there were."""
        if self.then:
            getattr(table, self.then)(self.given)

    def list_actions(self, table: Any, out: Ints) -> None:
        """Add each answer that the seat can give on `table` to `out`."""
        answers = self.answers(table)
        for action in answers:
            out.add(action)
        # In a sample for another seat, the cards that were asked for may have been dealt away.
        if self.given >= self.fewest or len(answers) == 0:
            out.add(done_code(self.move))

    def note_answer(self, table: Any, action: i64) -> None:
        """Count `action` as an answer, before its move is made on `table`."""
        if is_done(action):
            self.most = self.given
            return
        self.given += 1
        self.with_copies = [each for each in self.with_copies if _code_of(table, each) != action]
        if self._zone == NO_ZONE and action in self._actions:
            left = list(self._actions)
            left.remove(action)
            self._actions = vec[i64](left)

    def carry_out(self, table: Any, action: i64) -> bool:
        """Do on `table` what `action` answers, or return False to have its move's method called."""
        return False

    def answers(self, table: Any) -> vec[i64]:
        """Return the actions that answer the question on `table`, but for being done."""
        if self._zone == NO_ZONE:
            codes = [_code_of(table, each) for each in self.with_copies]
            return vec[i64](list(self._actions) + [code for code in codes if code != NOT_ALLOWED])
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
    if isinstance(options, Zone) and not options.has_counters:
        zone, options = components.zones.index(options), components.setup.sheet.rows
        if Copy in map(type, given):
            raise GameMistake(
                "a pick from this zone cannot be given a copy. Keep it in an attribute"
            )
    actions: list[int] = []
    with_copies: list[list[Any]] = []
    for option in options:
        arguments = [option, *given]
        if where is not None and not where(option):
            actions += [NOT_ALLOWED] if zone != NO_ZONE else []
        elif Copy in map(type, arguments):
            with_copies.append([getattr(move, "__name__", ""), *map(to_keep, arguments)])
        else:
            actions.append(codes.encode((move, *arguments)))
    question = Question(seat, codes.move_of_method(move), zone, vec[i64](actions))
    question.with_copies = with_copies
    return question


def is_out(table: "Table", seat: i64) -> bool:
    """Return whether `seat` has been knocked out of the game on `table`."""
    counter = table._components.setup.knock_outs
    return len(counter) > 0 and bool(table._attributes[counter][seat])


def _code_of(table: Any, kept: list[Any]) -> i64:
    """Return the code of a `kept` move, or `NOT_ALLOWED` if one of its copies has left play."""
    components: Components = table._components
    arguments = [from_kept(argument, components.zones) for argument in kept[1:]]
    for argument in arguments:
        if type(argument) is Copy and argument.zone is None:
            return NOT_ALLOWED
    return components.setup.codes.encode((getattr(table, kept[0]), *arguments))
