"""Reading stored games: a `Store` is a database, and a `Run` is one batch of games in it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import polars as pl

from simkit.api.arguments import Bots, File, as_list, as_path, as_texts, threshold_share
from simkit.api.command import Flag
from simkit.bots.probabilities import probabilities_of
from simkit.engine.view import View
from simkit.errors import BadInput, resolve_name
from simkit.figures.overview import overview
from simkit.plan.bot_lookup import MASTER, best_script, bot_names, find_bots
from simkit.plan.game_lookup import allow_code
from simkit.plan.topics import TOPIC_NAMES
from simkit.runner.replay import Replay
from simkit.runner.resume import resume_run
from simkit.runner.settings import RunnerSettings
from simkit.store.db_path import DEFAULT_DB
from simkit.store.export import export
from simkit.store.people import people_results
from simkit.store.reader import OUTCOME_COLUMNS, list_runs, open_run
from simkit.store.user_sql import user_sql_as_frame
from simkit.store.writer import delete_run
from simkit.studies.run import summarise
from simkit.topics.asking import measure_topic

__all__ = ["Run", "Store"]


class Run:
    """A stored batch of games, as it stood when it was opened.

    Each analysis returns a polars frame with the rows of `simkit show TOPIC --json`. Shares go
    from 0 to 1, and `low` and `high` are the ends of a 95% interval.

    >>> run = simkit.run("fungi", games=20, name="first", jobs=1)
    >>> simkit.Run("simkit.duckdb", "first").seats()["seat"].to_list()
    [1, 2]

    Args:
        db: The database.
        name_or_id: The run's name or id. Left out, it is the latest.
        words: The Python file of words that the run's cards use, if it has one. Replaying or
            playing on needs it, unless this script has already named it as a game.
        code: The Python files of the run's game and bots that may be run although they have
            changed since. Any that this script has already named as a game or a bot may too.

    Attributes:
        run_id: The run's number in its database.
        name: The run's name.
        games: How many games it holds.
        threshold: The threshold for the methods that are given none. `whatif` sets it.
    """

    def __init__(
        self,
        db: File = DEFAULT_DB,
        name_or_id: str | int | None = None,
        *,
        words: File | None = None,
        code: File | Sequence[File] = (),
    ) -> None:
        for file in [*as_list(code), *as_list(words)]:
            allow_code(as_path(file))
        stored = open_run(as_path(db), name_or_id)
        self.stored = replace(stored, path=_absolute(db))
        self.run_id = stored.run_id
        self.name = stored.name
        self.games = stored.games_done
        self.threshold: float | None = None

    def __repr__(self) -> str:
        return "\n".join(overview(self.stored))

    def summary(self) -> dict[str, Any]:
        """Return the figures of `simkit run --json`, apart from the seconds that it took."""
        return summarise(self.stored)

    def results(self) -> pl.DataFrame:
        """Return a row for each seat of each game, with its bot, score and share of the win."""
        return self.stored.all_results.drop(OUTCOME_COLUMNS.names(), strict=False)

    def show(self, topic: str, threshold: float | None = None) -> pl.DataFrame:
        """Answer one question about the run. The methods named after topics are short for this.

        Args:
            topic: A topic of `simkit show`, such as `"seats"`.
            threshold: The wins in 100 by which a card must be out of line to be strong or weak.
                Left out, it is 2, or the one that `judge` was given for its run.

        Returns:
            The rows of `simkit show TOPIC --json`.
        """
        topic = resolve_name("topic", topic, TOPIC_NAMES)
        return measure_topic(topic, self.stored, self._share(threshold))[topic]

    def cards(self, threshold: float | None = None) -> pl.DataFrame:
        """Return what each card is worth, its verdict, and how it was used.

        Args:
            threshold: The wins in 100 by which a card must be out of line to be strong or weak.
                Left out, it is 2, or the one that `judge` was given for its run.
        """
        return self.show("cards", threshold)

    def traits(self) -> pl.DataFrame:
        """Return what each effect, colour and cost is worth on a card."""
        return self.show("traits")

    def seats(self) -> pl.DataFrame:
        """Return each seat's share of the wins."""
        return self.show("seats")

    def matchups(self) -> pl.DataFrame:
        """Return how often each side finishes ahead of each other, in all and by seat."""
        return self.show("matchups")

    def roles(self) -> pl.DataFrame:
        """Return how often each role wins, and what it scores."""
        return self.show("roles")

    def difficulty(self) -> pl.DataFrame:
        """Return how often each bot beats a co-operative or solo game, at each player count."""
        return self.show("difficulty")

    def automata(self) -> pl.DataFrame:
        """Return each bot's share of the wins, and its margin, against each automata level."""
        return self.show("automata")

    def pace(self) -> pl.DataFrame:
        """Return the length of the games, their scores, lead changes and comebacks."""
        return self.show("pace")

    def advice(self) -> pl.DataFrame:
        """Return how each bot that follows a piece of advice does against one that does not."""
        return self.show("advice")

    def ratings(self) -> pl.DataFrame:
        """Return each bot's Elo rating."""
        return self.show("ratings")

    def head_to_head(self) -> pl.DataFrame:
        """Return how each bot does against each other."""
        return self.show("head-to-head")

    def style(self) -> pl.DataFrame:
        """Return what a stronger bot does differently from a weaker one, and what mistakes cost."""
        return self.show("style")

    def skill(self) -> pl.DataFrame:
        """Return each finding for each bot that played itself, and whether skill changes it."""
        return self.show("skill")

    def changes(self) -> pl.DataFrame:
        """Return what each variant does to the seats' chances, length, scores and the automata."""
        return self.show("changes")

    def against(self) -> pl.DataFrame:
        """Return the bot's share of the wins in each variant, for a run that had a rival."""
        return self.show("against")

    def card_changes(self, threshold: float | None = None) -> pl.DataFrame:
        """Return what each variant does to the worth of each card.

        Args:
            threshold: The wins in 100 by which a card must be out of line to be strong or weak.
        """
        measured = measure_topic("changes", self.stored, self._share(threshold))
        return measured.get("card_changes", pl.DataFrame())

    def bans(self) -> pl.DataFrame:
        """Return what a bot loses without each card, for a run that `ban` made."""
        return self.show("bans")

    def report(self, folder: File, threshold: float | None = None) -> Path:
        """Write the balance report: `index.html`, `report.md`, `report.json` and the charts.

        Args:
            folder: Where to write. An earlier report there is replaced, but no other file is.
            threshold: The wins in 100 by which a card must be out of line to be strong or weak.
                Left out, it is 2, or the one that `judge` was given for its run.

        Returns:
            The page to open.
        """
        threshold = self.threshold if threshold is None else threshold
        return write_report_on(self.stored.path, self, folder, threshold)[0]

    def replay(self, game_no: int, explain: bool = False) -> str:
        """Return one game as text, turn by turn.

        Args:
            game_no: The game's number, from 1.
            explain: Also say why each script chose as it did.
        """
        from simkit.web.replay.as_text import replay_lines  # other commands start sooner

        return "\n".join(replay_lines(Replay(self.stored, game_no), explain))

    def view(self, game_no: int, step: int) -> View:
        """Return one decision of a game, as the seat that made it knew it. See `load_bot`.

        Args:
            game_no: The game's number, from 1.
            step: The number of the action, as `replay` shows it.
        """
        return Replay(self.stored, game_no).view_at(step)

    def ask(self, game_no: int, step: int, bots: Bots = ()) -> pl.DataFrame:
        """Return the `probability` with which each `bot` takes each `action` of a `seat`.

        Args:
            game_no: The game's number, from 1.
            step: The number of the action, as `replay` shows it.
            bots: The bots to ask. Left out, it is the game's best.
        """
        view = self.view(game_no, step)
        game = type(view.game)
        best = MASTER if MASTER in bot_names(game) else best_script(game)
        _, specs = find_bots(game, as_texts(bots or best))
        by_bot = {name: probabilities_of(spec, view) for name, spec in specs.items()}
        actions = sorted(view.actions, key=lambda each: [-it[each] for it in by_bot.values()])
        rows = [
            (view.seat + 1, str(view.describe(action)), bot, probabilities[action])
            for action in actions
            for bot, probabilities in by_bot.items()
        ]
        return pl.DataFrame(rows, ["seat", "action", "bot", "probability"], orient="row")

    def replay_page(self, game_no: int, out: File, explain: bool = False) -> Path:
        """Write one game as a page that steps through it, and shows why it was won.

        Args:
            game_no: The game's number, from 1.
            out: The `.html` file. An earlier replay there is replaced, but no other file is.
            explain: Show the bots' reasons from the start. The page has a switch for them.

        Returns:
            The page to open.
        """
        from simkit.web.replay.as_page import write_replay_page  # other commands start sooner

        write_replay_page(Replay(self.stored, game_no), as_path(out), explain)
        return as_path(out)

    def export(self, folder: File, file_format: str = "parquet") -> list[Path]:
        """Write the run's rows of each view as a file.

        Args:
            folder: Where to write.
            file_format: `"parquet"` or `"csv"`.

        Returns:
            The files that were written.
        """
        return export(self.stored, as_path(folder), file_format)

    def _share(self, threshold: float | None) -> float:
        return threshold_share(self.threshold if threshold is None else threshold, self.stored.plan)


AnyRun = Annotated[Run | str | int, Flag(typed_as=str)]


class Store:
    """A database of runs. It is open only during a call, so it never keeps a run from writing.

    >>> run = simkit.run("fungi", games=5, jobs=1)
    >>> simkit.Store().sql("SELECT count(*) FROM seats").item()
    10

    Args:
        db: The database's file.
    """

    def __init__(self, db: File = DEFAULT_DB) -> None:
        self.db = _absolute(db)

    def runs(self) -> pl.DataFrame:
        """Return a row for each run."""
        return list_runs(self.db)

    def run(self, name_or_id: str | int | None = None) -> Run:
        """Return the run that has this `name_or_id`, or the latest if none is given."""
        return Run(self.db, name_or_id)

    def people(self) -> pl.DataFrame:
        """Return a row for each game that a person has finished with `play`, in any run.

        It has their seat, score and share of the win, and their numbers of hints and take-backs.
        """
        return people_results(self.db)

    def sql(self, query: str) -> pl.DataFrame:
        """Return the rows of a DuckDB `query` over the views. It cannot change the database."""
        return user_sql_as_frame(self.db, query)

    def report(
        self,
        runs: AnyRun | Sequence[AnyRun] = (),
        folder: File | None = None,
        threshold: float | None = None,
    ) -> Path:
        """Write one balance report on several runs.

        Args:
            runs: The runs, or their names or ids. Left out, the report is on the latest.
            folder: Where to write. Left out, it is `reports/run-` followed by the runs' ids.
            threshold: The wins in 100 by which a card must be out of line to be strong or weak.
                Left out, it is 2, or the one that `judge` was given for its run.

        Returns:
            The page to open.
        """
        return write_report_on(self.db, runs, folder, threshold)[0]

    def resume(
        self, name_or_id: str | int, jobs: int | None = None, scheduler: str | None = None
    ) -> Run:
        """Finish a run that was stopped, with the very games that it would have had.

        Args:
            name_or_id: The run's name or id.
            jobs: The number of worker processes. Left out, there is one for each core.
            scheduler: The address of a dask scheduler, to play on its cluster instead.

        Returns:
            The finished run.
        """
        stopped = open_run(self.db, name_or_id)
        return self.run(resume_run(stopped, RunnerSettings(self.db, jobs, scheduler)))

    def delete(self, name_or_id: str | int, *, people: bool = False) -> int:
        """Remove a run and its bots' games. People's games cannot be played again, and are kept.

        A run for which real games were read stays as the record of their rules, under the name
        `playtests-` and its id. A run that a person played is refused.

        Args:
            name_or_id: The run's name or id.
            people: Remove people's games too.

        Returns:
            The number of real games that were kept.
        """
        return delete_run(self.db, open_run(self.db, name_or_id).run_id, people)


def write_report_on(
    db: File, runs: AnyRun | Sequence[AnyRun], folder: File | None, threshold: float | None
) -> tuple[Path, list[str]]:
    """Do as `Store.report` does in `db`, and return the lines of the first screen with the page."""
    from simkit.report.files import write_report  # matplotlib is slow to import

    path = _absolute(db)
    opened = [
        run.stored if isinstance(run, Run) else open_run(path, run)
        for run in as_list(runs) or [None]
    ]
    if any(run.path != path for run in opened):
        raise BadInput(f"the runs of a report must all be in {path}.")
    by_id = {run.run_id: run for run in opened}
    usual = Path("reports", "run-" + "-".join(str(run_id) for run_id in by_id))
    share = threshold_share(threshold, *(run.plan for run in opened))
    return write_report(list(by_id.values()), as_path(folder or usual), share)


def _absolute(db: File) -> Path:
    """Return the full path of `db`, which stays right if a notebook changes its folder."""
    return as_path(db).absolute()
