"""The runs of a report, measured and written up, and gathered by their game."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from simkit.answers.result import Frames, Result, Section
from simkit.figures.overview import warnings_about
from simkit.plan.model import BASE, Variant
from simkit.plan.topics import REPORT_TOPICS, USUAL_TOPICS
from simkit.report.memo import Memo, write_memo
from simkit.store.reader import StoredRun
from simkit.topics import skill
from simkit.topics.asking import measure_topic, write_up_topic
from simkit.topics.people.wording import report_on_people
from simkit.topics.ratings.ladder import usual_place
from simkit.topics.style import measuring as style


@dataclass(frozen=True, eq=False)
class ReportedRun:
    """All that a report says of one run.

    Attributes:
        stored: The run.
        measurements: Its numbers, by topic.
        sections: Its write-ups, by topic.
        results: The same with their short answers.
        memo: Its own summary.
        warnings: The ways in which its game or its bots may mislead.
    """

    stored: StoredRun
    measurements: dict[str, Frames]
    sections: dict[str, Section]
    results: dict[str, Result]
    memo: Memo
    warnings: list[str]

    def base_rows(self, topic: str) -> pl.DataFrame:
        """Return the rows of `topic` that are not about a variant. There may be none."""
        frame = self.measurements[topic][topic] if topic in self.measurements else pl.DataFrame()
        return frame.filter(variant=BASE) if len(frame) else frame

    def best_first(self, topic: str) -> pl.DataFrame:
        """Return the `base_rows` of `topic`, with the strongest bot first for each player count.

        The run's ratings decide, or else the usual order. Tables of mixed bots come last.
        """
        frame, specs = self.base_rows(topic), self.stored.plan.bots
        rated = [row["bot"] for row in self.base_rows("ratings").to_dicts()]
        bots = dict.fromkeys([*rated, *sorted(specs, key=lambda bot: usual_place(bot, specs))])
        places = {bot: place for place, bot in enumerate(bots)}
        place = pl.col("bot").replace_strict(places, default=len(places))
        return frame.sort("players", place, maintain_order=True)


@dataclass(frozen=True)
class ReportedGame:
    """The runs of one game.

    Attributes:
        runs: Those of `judge` come first, and those of a person last. Otherwise they are in the
            order that was asked for.
    """

    runs: list[ReportedRun]

    @property
    def title(self) -> str:
        """The game's name as it is shown."""
        return self.runs[0].stored.plan.declared.title

    @property
    def rules(self) -> Variant:
        """The rules that the summary and the list of cards are about: those of the first run."""
        return self.runs[0].stored.plan.variants[0]

    @property
    def main_runs(self) -> list[ReportedRun]:
        """The runs that were played under `rules`."""
        bases = ((run, run.stored.plan.variants[0]) for run in self.runs)
        wanted = (self.rules.values, self.rules.sheets)
        return [run for run, base in bases if (base.values, base.sheets) == wanted]

    @cached_property
    def people(self) -> Result | None:
        """How those who have played the game compare with its bots, if anyone has."""
        return report_on_people([run.stored for run in self.main_runs])

    def runs_on(self, topic: str) -> list[ReportedRun]:
        """Return the main runs that have figures on `topic`, the one with the most games first."""
        runs = [run for run in self.main_runs if len(run.base_rows(topic))]
        return sorted(runs, key=lambda run: -run.stored.ordinary.games_done)

    @property
    def runs_on_cards(self) -> list[ReportedRun]:
        """The main runs that measure the cards. Those of `judge` come first, as they have edits."""
        return sorted(self.runs_on("cards"), key=lambda run: run.stored.plan.judging is None)


def report_on(run: StoredRun, threshold: float) -> ReportedRun:
    """Write up the topics that `run` was made for, or all, leaving out those with no figures.

    `threshold` is the share of wins beyond its price that makes a card strong or weak.
    """
    measurements = _measure(run, threshold)
    with_rows = {
        topic: measured for topic, measured in measurements.items() if len(measured[topic])
    }
    measurements = with_rows or measurements
    results = {
        topic: write_up_topic(topic, run, measured, threshold)
        for topic, measured in measurements.items()
    }
    sections = {topic: result.sections[0] for topic, result in results.items()}
    memo = write_memo(run, results)
    return ReportedRun(run, measurements, sections, results, memo, warnings_about(run))


def by_game(runs: Sequence[ReportedRun]) -> list[ReportedGame]:
    """Gather `runs` by their game, with the games in the order in which they first come up."""
    games: dict[str, list[ReportedRun]] = {}
    for run in runs:
        games.setdefault(run.stored.plan.game, []).append(run)
    return [ReportedGame(sorted(of_game, key=_place)) for of_game in games.values()]


def _place(run: ReportedRun) -> tuple[bool, bool]:
    return run.stored.plan.judging is None, run.stored.plan.person is not None


def _measure(run: StoredRun, threshold: float) -> dict[str, Frames]:
    """Measure the topics of the report on `run`, and which of their findings change with skill."""
    if run.plan.person:
        return {}  # The topics are about bots, and people have a section of their own.
    # The ordinary games of `judge` answer the other questions too, whatever it was played for.
    wanted = run.plan.topics if run.plan.topics and not run.plan.judging else USUAL_TOPICS
    measured = {
        topic: measure_topic(topic, run, threshold)
        for topic in REPORT_TOPICS
        if topic in wanted and topic not in ("skill", "style")
    }
    if "style" in wanted:
        # A report can be made of anyone's database, so it runs no file that the database names.
        measured["style"] = style.measure(run, threshold, may_run_code=False)
    if measured.keys() & set(skill.COMPARED_TOPICS):
        compared = skill.compare(run, measured, threshold)
        if len(compared["skill"]):
            measured["skill"] = compared
    elif "skill" in wanted:
        measured["skill"] = skill.measure(run, threshold)
    return {topic: measured[topic] for topic in REPORT_TOPICS if topic in measured}
