"""A database and its runs."""

from pathlib import Path

import polars as pl

from simkit import defaults
from simkit.api.keywords import File, threshold_share
from simkit.report import topics
from simkit.report.overview import overview
from simkit.report.replay import replay_lines
from simkit.report.section import Options, Section
from simkit.store import reader
from simkit.store.export import export
from simkit.store.naming import DEFAULT_DB
from simkit.store.users_query import users_frame
from simkit.store.writer import delete_run
from simkit.tournament.replay import Replay
from simkit.tournament.resume import resume
from simkit.tournament.venue import Venue


class Run:
    """A run as it stood when it was opened. Each analysis has the rows of `show TOPIC --json`."""

    def __init__(self, db: File = DEFAULT_DB, name_or_id: str | int | None = None) -> None:
        self.stored = reader.open_run(_pinned(db), name_or_id)
        self.run_id = self.stored.run_id
        self.name = self.stored.name
        self.games = self.stored.games_done

    def __repr__(self) -> str:
        return "\n".join(overview(self.stored))

    def results(self) -> pl.DataFrame:
        """A row for each seat of each game."""
        return self.stored.results

    def cards(self, threshold: float = defaults.THRESHOLD) -> pl.DataFrame:
        """Each card's dealt effect, excess, verdict and use. The threshold is in wins in 100."""
        return self._section("cards", threshold).frame

    def traits(self) -> pl.DataFrame:
        """What each effect, colour and cost is worth."""
        return self._section("traits").frame

    def seats(self) -> pl.DataFrame:
        """Each seat's win share."""
        return self._section("seats").frame

    def automata(self) -> pl.DataFrame:
        """Each bot's win share and margin against each level."""
        return self._section("automata").frame

    def pace(self) -> pl.DataFrame:
        """Length, scores, lead changes and comebacks."""
        return self._section("pace").frame

    def advice(self) -> pl.DataFrame:
        """Each script that follows a piece of advice, against the one that it extends."""
        return self._section("advice").frame

    def ratings(self) -> pl.DataFrame:
        """Each bot's Elo rating."""
        return self._section("ratings").frame

    def head_to_head(self) -> pl.DataFrame:
        """Each bot against each other."""
        return self._section("head-to-head").frame

    def changes(self) -> pl.DataFrame:
        """What each variant does to seats, length, scores and the automata."""
        return self._section("changes").frame

    def card_changes(self, threshold: float = defaults.THRESHOLD) -> pl.DataFrame:
        """What each variant does to each card's worth."""
        return self._section("changes", threshold).more_frames.get("card_changes", pl.DataFrame())

    def bans(self) -> pl.DataFrame:
        """What a bot loses without each card, for a run of `ban`."""
        return self._section("bans").frame

    def report(self, folder: File, threshold: float = defaults.THRESHOLD) -> Path:
        """Write the balance report, and return its page."""
        from simkit.report.pages import write_report  # matplotlib is slow to import

        return write_report([self.stored], Path(folder), Options(threshold_share(threshold)))

    def replay(self, game_no: int, explain: bool = False) -> str:
        """One game, turn by turn."""
        return "\n".join(replay_lines(Replay(self.stored, game_no, explain)))

    def export(self, folder: File, file_format: str = "parquet") -> list[Path]:
        """Write the views as Parquet or CSV."""
        return export(self.stored, Path(folder), file_format)

    def _section(self, topic: str, threshold: float = defaults.THRESHOLD) -> Section:
        return topics.section(topic, self.stored, Options(threshold_share(threshold)))


class Store:
    """A database. It is open only during a call, so it never keeps a run from writing."""

    def __init__(self, db: File = DEFAULT_DB) -> None:
        self.db = _pinned(db)

    def runs(self) -> pl.DataFrame:
        """A row for each run."""
        return reader.list_runs(self.db)

    def run(self, name_or_id: str | int | None = None) -> Run:
        """Left out: the latest."""
        return Run(self.db, name_or_id)

    def sql(self, query: str) -> pl.DataFrame:
        """Query the views, read-only."""
        return users_frame(self.db, query)

    def resume(
        self, name_or_id: str | int, jobs: int | None = None, scheduler: str | None = None
    ) -> Run:
        """Finish a run that was stopped."""
        stopped = reader.open_run(self.db, name_or_id)
        return self.run(resume(stopped, Venue(self.db, jobs, scheduler)))

    def delete(self, name_or_id: str | int) -> None:
        """Remove a run and all its games."""
        delete_run(self.db, reader.open_run(self.db, name_or_id).run_id)


def _pinned(db: File) -> Path:
    """A notebook may change its folder, and must not then read or delete another's runs."""
    return Path(db).expanduser().absolute()
