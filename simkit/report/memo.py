"""The memo on one run: its findings in plain sentences, and what is still unsure."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil

from simkit.answers.result import Result
from simkit.figures.overview import overview
from simkit.store.db_path import db_flag
from simkit.store.reader import StoredRun

MOST_GAMES_SUGGESTED = 10_000_000
INCONCLUSIVE_ADVICE = (
    "Where most games are drawn or capped, more games would end the same way. Change the rules "
    "or the bots so that games are played out and won. A replay of one may show what stops them."
)


@dataclass(frozen=True)
class Memo:
    """The summary of one run. Its fields are keys of `report.json`.

    Attributes:
        played: Sentences on what was played, and by whom.
        findings: The main findings of every section.
        unsure: Sentences on what more games would settle.
        command: The command that plays those games. It is empty if nothing is unsure.
    """

    played: list[str]
    findings: list[str]
    unsure: list[str]
    command: str


def write_memo(run: StoredRun, results: Mapping[str, Result]) -> Memo:
    """Return the memo on `run`, from its `results`, which are by topic."""
    findings = [line for result in results.values() for line in result.short_answer]
    if not findings:
        all_findings = [line for result in results.values() for line in result.sections[0].findings]
        findings = list(dict.fromkeys(all_findings))
    frames = [result.figures[topic] for topic, result in results.items() if result.short_answer]
    if any("inconclusive" in frame.columns and frame["inconclusive"].any() for frame in frames):
        findings.append(INCONCLUSIVE_ADVICE)
    ordinary = run.ordinary
    needs = [
        (
            f"{question.subject}: {question.remedy}",
            _round_up(max(ordinary.games_done * question.games_factor, ordinary.games_planned)),
        )
        for result in results.values()
        for question in result.open_questions
    ]
    unsure = [f"{what} needs a run of about {games:,} games." for what, games in needs]
    games = max((games for _, games in needs), default=0)
    if run.games_done < run.games_planned and not needs and not run.plan.rounds:
        unsure, games = ["The run stopped before its end."], run.games_planned
    command = (
        f"simkit rerun {run.run_id} --games {min(games, MOST_GAMES_SUGGESTED)}{db_flag(run.path)}"
    )
    return Memo(overview(run), findings, unsure, command if unsure else "")


def _round_up(games: float) -> int:
    """Round a number of games up to two significant digits."""
    unit = 10 ** max(len(str(int(games))) - 2, 0)
    return int(ceil(games / unit) * unit)
