"""Keeping a person's game: in a small file while it lasts, and then in the database."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from os.path import getmtime
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import Field, ValidationError

from simkit.engine.rule_set import Model
from simkit.engine.view import Bot, View
from simkit.errors import BadInput, Fault, errors_prefixed
from simkit.files.reading import read_bytes
from simkit.files.writing import explain_os_errors, replace_all
from simkit.plan.model import PersonGame, Plan
from simkit.runner.worker import Worker
from simkit.store.database import open_to_write
from simkit.store.reader import StoredRun, find_run_with, open_run
from simkit.store.writer import Writer, start_run

DATABASE_WAIT_SECONDS = 1.0  # the person is waiting, and their page will ask again


class SavedGame(Model):
    """A game as far as it has been played.

    Attributes:
        seed: The seed of its run.
        record: Its deal and seating, and the help that the person has had.
        choices: Each action that was taken where there was more than one, by anyone.
        command: A digest of the names of the game and its players, which no edit changes.
        course: The `LiveGame.course` that it had when it was kept.
    """

    seed: int = Field(ge=0, lt=2**63)
    record: PersonGame
    choices: list[int] = []
    command: str = ""
    course: str = ""


class Saves:
    """The games that one person plays against the same bots, under the same rules.

    A database can be held up by another command, so each move goes to a file beside it instead.

    Args:
        db: The database.
        plan: The plan of the person's run.
        has_own_seed: Whether the plan's seed was asked for.

    Attributes:
        path: The file of the game in progress.
    """

    def __init__(self, db: Path, plan: Plan, has_own_seed: bool) -> None:
        assert plan.person
        self._db, self._plan, self._person = db, plan, plan.person
        self.path = db.with_name(f"{db.stem}.play-{plan.person.key}.json")
        line_up, source = plan.line_ups[0], plan.game_file and plan.game_file.path
        seed = plan.seed if has_own_seed else None
        self._command = digest_of((plan.game, source, line_up.bots, line_up.level, seed))

    @contextmanager
    def reserved(self) -> Iterator[None]:
        """Keep any other server from these games, for the length of a block.

        Raises:
            BadInput: Another server has them.
        """
        key = digest_of((self._command, self._plan.variants[0].changes))
        path = self._db.with_name(f".{self._db.stem}.play-{key}.lock")
        with ExitStack() as stack:
            with explain_os_errors(f"write {path}"):
                try:
                    stack.enter_context(FileLock(path, timeout=0))
                except Timeout:
                    raise BadInput(
                        "another simkit play has this game open. Use the address that it has "
                        "printed, or stop it with Ctrl-C. For a second game, add --person NAME "
                        "and --port 0."
                    ) from None
            yield

    def run(self) -> StoredRun | None:
        """Return the run that holds the finished games, if there is one yet."""
        return find_run_with(self._db, "person.key", self._person.key)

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

    def under_other_rules(self) -> dict[Path, SavedGame]:
        """Return these players' unfinished games of other versions of the game, latest first."""
        found = {}
        for path in sorted(self._db.parent.glob("*.play-*.json"), key=getmtime, reverse=True):
            if path != self.path and path.name.startswith(f"{self._db.stem}.play-"):
                with suppress(ValidationError, OSError):  # it may be anyone's
                    saved = SavedGame.model_validate_json(path.read_bytes())
                    if saved.command == self._command and saved.course:
                        found[path] = saved
        return found

    def damaged(self) -> BadInput:
        """Return the error for a game in progress that cannot be played on."""
        return BadInput(
            f"the unfinished game in {self.path} cannot be played on: the file is damaged, or "
            "the game's code has changed. Delete that file to start a new game."
        )

    def write(self, saved: SavedGame) -> None:
        """Keep `saved` as the game in progress."""
        text = saved.but(command=self._command).model_dump_json()
        with explain_os_errors(f"write {self.path}"):
            replace_all({self.path: text.encode()})

    def store(self, saved: SavedGame) -> tuple[StoredRun, int]:
        """Move the finished game `saved` to the database, and return its run and its number.

        Raises:
            SimkitError: The database cannot be written, as when another program holds it.
        """
        with open_to_write(self._db, DATABASE_WAIT_SECONDS):
            pass  # the steps below would wait for minutes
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


def digest_of(data: object) -> str:
    """Return a short digest of plain `data`."""
    return sha256(repr(data).encode()).hexdigest()[:12]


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
