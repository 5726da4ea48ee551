"""The runs of a report with their results, from which each topic words its first answer."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import polars as pl

from simkit.answers.charts import Chart
from simkit.answers.result import Result
from simkit.cards.wording.card_list import CardEntry, catalogue
from simkit.figures.doubts import Doubt, doubts_about
from simkit.figures.line_ups import WEAK_BOTS, usual_place
from simkit.plan.model import BASE, Variant
from simkit.store.reader import StoredRun
from simkit.topics.people import report_on_people

FAR_OFF = 0.05  # the distance from a fair share of the wins that is more than slight


@dataclass(frozen=True)
class Answer:
    """One answer on a report's first screen.

    Attributes:
        question: What it answers.
        topic: The topic that has the details.
        text: The answer, or what is left to say after `cards`.
        cards: A sentence on each card that should change, by the anchor of the card's entry.
        doubts: Sentences on what it leaves open, which the screen gathers in its last answer.
    """

    question: str
    topic: str
    text: str
    cards: dict[str, str] = field(default_factory=dict)
    doubts: Sequence[str] = ()


class Fairness(NamedTuple):
    """What one topic adds to the answer to "Is it fair?".

    Attributes:
        sentences: Its findings.
        is_unfair: Whether anything is surely ahead or behind.
        is_far_off: Whether that is more than slight.
        doubts: As in `Answer`.
        chart: A picture of what is unfair that is small enough for the first screen, if any.
    """

    sentences: list[str]
    is_unfair: bool = False
    is_far_off: bool = False
    doubts: Sequence[str] = ()
    chart: Chart | None = None

    @property
    def gravity(self) -> tuple[bool, bool]:
        """A key by which the least fair sorts last."""
        return self.is_far_off, self.is_unfair


@dataclass(frozen=True, eq=False)
class ReportedRun:
    """One run of a report.

    Attributes:
        stored: The run.
        results: What it says on each topic, by the topic's name.
    """

    stored: StoredRun
    results: dict[str, Result]

    @cached_property
    def doubts(self) -> list[Doubt]:
        """The ways in which its game or its bots may mislead."""
        return doubts_about(self.stored)

    def unsure_of(self, topic: str) -> list[str]:
        """Return a sentence on each thing of `topic` that it has too few games to settle."""
        return [f"{question.subject}." for question in self.results[topic].open_questions]

    def base_rows(self, topic: str) -> pl.DataFrame:
        """Return the rows of `topic` that are not about a variant. There may be none."""
        frame = self.results[topic].figures[topic] if topic in self.results else pl.DataFrame()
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
        """The rules that the first screen and the list of cards are about: the first run's."""
        return self.runs[0].stored.plan.variants[0]

    @property
    def main_runs(self) -> list[ReportedRun]:
        """The runs that were played under `rules`."""
        bases = ((run, run.stored.plan.variants[0]) for run in self.runs)
        wanted = (self.rules.values, self.rules.sheets)
        return [run for run, base in bases if (base.values, base.sheets) == wanted]

    def runs_on(self, topic: str) -> list[ReportedRun]:
        """Return the main runs that have figures on `topic`, the one with the most games first."""
        runs = [run for run in self.main_runs if len(run.base_rows(topic))]
        return sorted(runs, key=lambda run: -run.stored.ordinary.games_done)

    def runs_to_go_by(self, topic: str) -> list[ReportedRun]:
        """Return the `runs_on` a `topic`, but those of only weak bots last."""
        return sorted(self.runs_on(topic), key=lambda run: set(run.stored.plan.bots) <= WEAK_BOTS)

    def short_answer(self, topic: str, most: int) -> Answer:
        """Answer `topic` from the first run that can, in half as many paragraphs as `most`."""
        for result in (run.results[topic] for run in self.main_runs if topic in run.results):
            if text := " ".join(result.short_answer[: most // 2]) or result.headline:
                return Answer(result.section.title, topic, text)
        return Answer("", topic, "")

    @property
    def runs_on_cards(self) -> list[ReportedRun]:
        """The main runs that measure the cards. Those of `judge` come first, as they have edits."""
        return sorted(self.runs_on("cards"), key=lambda run: run.stored.plan.judging is None)

    @cached_property
    def cards(self) -> list[CardEntry]:
        """All that is known of each card, with those furthest out of line first."""
        return catalogue([(run.stored, run.results["cards"].figures) for run in self.runs_on_cards])

    @cached_property
    def people(self) -> Result | None:
        """How those who have played the game compare with its bots, if anyone has."""
        return report_on_people([run.stored for run in self.main_runs])
