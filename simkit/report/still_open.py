"""What the runs of a report leave open, and how many games would settle it."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from simkit.cards.wording.edits import ask_for_more_games
from simkit.store.db_path import db_flag
from simkit.topics.reported import Answer, ReportedGame, ReportedRun

ANCHOR = "open"
TITLE = "What is still open?"
NOTHING = "More games would settle nothing here that is unsure."
MOST_GAMES_SUGGESTED = 10_000_000
INCONCLUSIVE_ADVICE = (
    "Where most games are drawn or capped, more games would end the same way. Change the rules "
    "or the bots so that games are played out and won. A replay of one may show what stops them."
)


class MoreGames(NamedTuple):
    """What more games of a run would do. The fields are the keys of `memo` in `report.json`.

    Attributes:
        unsure: Sentences on what they would settle.
        command: The command that plays them. It is empty if nothing is unsure.
    """

    unsure: list[str]
    command: str


def in_short(game: ReportedGame, answers: Sequence[Answer], most: int) -> Answer:
    """Say in at `most` so many sentences what the first screen's `answers` on `game` leave open."""
    sentences = []
    for run in game.main_runs:
        sentences += [doubt.fault for doubt in run.doubts]
        if run.stored.games_done < run.stored.games_planned:
            sentences.append(f"Run {run.stored.run_id} is unfinished.")
    sentences += [doubt for answer in answers for doubt in answer.doubts]
    if not game.cards and len(game.runs[0].stored.cards):
        sentences.append("No run here judges the cards: `simkit judge` does, and finds edits.")
    if len(game.main_runs) < len(game.runs):
        sentences.append("Runs under other rules are left out of these answers.")
    text = " ".join(list(dict.fromkeys(sentences))[: max(most, 1)])
    return Answer(TITLE, ANCHOR, text or "Nothing in these answers.")


def in_full(run: ReportedRun) -> list[str]:
    """Return paragraphs on all that `run` leaves open. They lead up to its `more_games`."""
    frames = [result.figures[topic] for topic, result in run.results.items()]
    is_inconclusive = any("inconclusive" in each and each["inconclusive"].any() for each in frames)
    findings = [INCONCLUSIVE_ADVICE] if is_inconclusive else []
    if (judging := run.stored.plan.judging) and len(cards := run.base_rows("cards")):
        findings += ask_for_more_games(cards, judging.edits, "judge")
    if unsure := more_games(run).unsure:
        findings.append(f"{' '.join(unsure)} To settle it:")
    return findings


def more_games(run: ReportedRun) -> MoreGames:
    """Work out how many games would settle the open questions of `run`."""
    stored, ordinary = run.stored, run.stored.ordinary
    unsure, games = [], 0
    for result in run.results.values():
        for subject, remedy, factor in result.open_questions:
            needed = _round_up(max(ordinary.games_done * factor, ordinary.games_planned))
            unsure.append(f"{subject}: {remedy} needs a run of about {needed:,} games.")
            games = max(games, needed)
    if stored.games_done < stored.games_planned and not unsure and not stored.plan.rounds:
        unsure, games = ["The run stopped before its end."], stored.games_planned
    flags = f"--games {min(games, MOST_GAMES_SUGGESTED)}{db_flag(stored.path)}"
    return MoreGames(unsure, f"simkit rerun {stored.run_id} {flags}" if unsure else "")


def _round_up(games: float) -> int:
    """Round a number of games up to two significant digits."""
    unit = 10 ** max(len(str(int(games))) - 2, 0)
    return int(ceil(games / unit) * unit)
