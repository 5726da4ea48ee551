"""What a move has left to be done: questions for the seats, and work that waits for the answers.

All of it is plain data, so a table can be copied and dealt again in the middle of a move.
"""

from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

from simkit.engine.state import State
from simkit.errors import GameMistake
from simkit.kit.copies import from_kept, to_keep

MOST_TASKS: Final = 10_000  # that one move sets off, with all the answers to its questions


@mypyc_attr(allow_interpreted_subclasses=True)
class Task:
    """Something that waits its turn on an agenda, and is then done for `seat`.

    Attributes:
        holds_up: Whether an effect that goes on after this was added must wait for it.
    """

    def __init__(self, seat: i64) -> None:
        self.seat: Final = seat
        self.holds_up = True

    def copy(self) -> "Task":
        """Return a task that can go on independently of this one."""
        raise NotImplementedError

    def needs_answer(self, table: Any) -> bool:
        """Return whether the seat must decide something on `table` before this can go on."""
        return False

    def run(self, table: Any) -> None:
        """Do the task on `table`. It is off the agenda by then, and may put itself back."""
        raise NotImplementedError


@final
class Call(Task):
    """Calling the table's `method` with some `arguments`, while `seat` is the seat to act."""

    def __init__(self, seat: i64, method: str, arguments: tuple[Any, ...]) -> None:
        super().__init__(seat)
        self._method: Final = method
        self._arguments: Final = [to_keep(argument) for argument in arguments]

    def copy(self) -> Task:
        """Return this very task, which never changes."""
        return self

    def run(self, table: Any) -> None:
        """Call the method of `table`."""
        method = getattr(table, self._method)
        if self._arguments:
            method(*[from_kept(each, table._components.zones) for each in self._arguments])
        else:
            method()


@final
class Agenda:
    """The tasks of one table. What a task adds is done, in order, before any that waited already.

    Attributes:
        asking: The task that waits for a seat's answer, if one does.
        is_under_way: Whether the tasks of a move have begun, and are not all done.
        turn_seat: Whose turn it is while they are under way. Other seats only answer.
        rounds: How many triggers and repeats of effects the latest move has set off.
    """

    def __init__(self) -> None:
        self.asking: Task | None = None
        self.is_under_way = False
        self.turn_seat: i64 = 0
        self.rounds: i64 = 0
        self._waiting: list[Task] = []  # the last is the next
        self._added: list[Task] = []
        self._tasks_run: i64 = 0

    def copy_from(self, other: "Agenda") -> None:
        """Make this new agenda an independent copy of `other`."""
        if other.is_under_way:
            self.is_under_way, self.turn_seat = True, other.turn_seat
            self._tasks_run, self.rounds = other._tasks_run, other.rounds
            self._waiting = [task.copy() for task in other._waiting]
            self.asking = self._waiting[-1] if other.asking is not None else None
        if other._added:
            self._added = [task.copy() for task in other._added]

    def add(self, task: Task) -> None:
        """Have `task` done after the move or task that is running, and all it has added so far."""
        self._added.append(task)

    def has_tasks(self) -> bool:
        """Return whether anything is left to do."""
        return self.is_under_way or len(self._added) > 0

    def tasks_added(self) -> i64:
        """Return how many tasks the move or task that is running has added so far."""
        return len(self._added)

    def is_held_up(self) -> bool:
        """Return whether any of those `holds_up` what follows it."""
        for task in self._added:
            if task.holds_up:
                return True
        return False

    def waiting(self) -> list[Task]:
        """Return the tasks that have been set off and are not done, the next one first."""
        return self._added + self._waiting[::-1]

    def go_on(self, table: State) -> None:
        """Do tasks on `table` until a seat must answer, none is left or the game is over."""
        if not self.is_under_way:
            self.is_under_way, self.turn_seat, self._tasks_run = True, table.seat, 0
        self.asking = None
        while not table.over:
            while self._added:
                self._waiting.append(self._added.pop())
            if not self._waiting:
                break
            task = self._waiting[-1]
            table.seat = task.seat
            if task.needs_answer(table):
                self.asking = task
                return
            self._tasks_run += 1
            if self._tasks_run > MOST_TASKS:
                raise GameMistake(
                    f"one move has set off {MOST_TASKS:,} questions, effects and calls, so they "
                    "seem to set each other off for ever"
                )
            self._waiting.pop().run(table)
        if table.over:
            self._waiting, self._added = [], []
        self.is_under_way, self.rounds = False, 0
        table.seat = self.turn_seat
