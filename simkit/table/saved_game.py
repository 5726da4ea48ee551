"""Keeping a person's game: in a small file while it lasts, and then in the database."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import Field, ValidationError

from simkit.engine.game import Model
from simkit.engine.view import Bot, View
from simkit.errors import BadInput, Fault, errors_prefixed
from simkit.files.reading import read_bytes
from simkit.files.write_errors import explain_os_errors
from simkit.files.writing import replace_all
from simkit.plan.model import Plan
from simkit.plan.person import PersonGame
from simkit.runner.worker import Worker
from simkit.store.people import find_persons_run
from simkit.store.reader import StoredRun, open_run
from simkit.store.writer import Writer, start_run


class SavedGame(Model):
    """A game as far as it has been played.

    Attributes:
        seed: The seed of its run.
        record: Its deal and seating, and the help that the person has had.
        choices: Each action that was taken where there was more than one, by anyone.
    """

    seed: int = Field(ge=0, lt=2**63)
    record: PersonGame
    choices: list[int] = []


class Saves:
    """The games of one person at one table.

    A database can be held up by another command, so each move goes to a file beside it instead.

    Args:
        db: The database.
        plan: The plan of the person's run.

    Attributes:
        path: The file of the game in progress.
    """

    def __init__(self, db: Path, plan: Plan) -> None:
        assert plan.person
        self._db, self._plan, self._person = db, plan, plan.person
        self.path = db.with_name(f"{db.stem}.play-{plan.person.key}.json")

    def run(self) -> StoredRun | None:
        """Return the run that holds the finished games, if there is one yet."""
        return find_persons_run(self._db, self._person.key)

    def read(self) -> SavedGame | None:
        """Return the game in progress, if there is one.

        Raises:
            BadInput: Its file is damaged.
        """
        if not self.path.exists():
            return None
        try:
            with errors_prefixed(self.path):
                return SavedGame.model_validate_json(read_bytes(self.path))
        except ValidationError:
            raise self.damaged() from None

    def damaged(self) -> BadInput:
        """Return the error for a game in progress that cannot be played on."""
        return BadInput(
            f"the unfinished game in {self.path} cannot be played on: the file is damaged, or "
            "the game's code has changed. Delete that file to start a new game."
        )

    def write(self, saved: SavedGame) -> None:
        """Keep `saved` as the game in progress."""
        with explain_os_errors(f"write {self.path}"):
            replace_all({self.path: saved.model_dump_json().encode()})

    def store(self, saved: SavedGame) -> tuple[StoredRun, int]:
        """Move the finished game `saved` to the database, and return its run and its number."""
        run = self.run()
        if run and run.plan.seed != saved.seed:
            run = None
        earlier = games_of(run)
        # After a crash between the two steps below, the game is in both places.
        if run is None or saved.record not in earlier:
            run = self._append(run, earlier, saved)
        self.path.unlink(missing_ok=True)
        return run, games_of(run).index(saved.record) + 1

    def _append(
        self, run: StoredRun | None, earlier: list[PersonGame], saved: SavedGame
    ) -> StoredRun:
        person = self._person.but(games=[*earlier, saved.record])
        plan = self._plan.but(seed=saved.seed, person=person, games=len(person.games))
        worker = Worker(plan)
        recording = _Recording(iter(saved.choices))
        worker.bot = lambda name, game: recording
        chunk = worker.play(len(earlier), len(earlier) + 1)
        if chunk.fault:
            raise Fault(chunk.fault)
        if run:
            run_id = run.run_id
        else:
            empty = self._plan.but(seed=saved.seed)
            run_id = start_run(self._db, None, empty, worker.schedule.seatings, 0)
        Writer(self._db, run_id, plan).append([chunk], grown=plan)
        return open_run(self._db, run_id)


def games_of(run: StoredRun | None) -> list[PersonGame]:
    """Return the records of the games that a person has played in `run`."""
    return run.plan.person.games if run and run.plan.person else []


class _Recording(Bot):
    """Plays every seat, by making the given choices one after another."""

    def __init__(self, choices: Iterator[int]) -> None:
        self._choices = choices

    def choose(self, view: View) -> int:
        action = next(self._choices, None)
        if action is None or action not in view.actions:
            raise Fault("the game went differently when it was played again to be stored")
        return action
