"""Short answers to the questions that a designer asks first about a game.

Each function here takes `most`, the number of things that an answer may list.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import polars as pl

from simkit.answers.result import Row
from simkit.cards.wording.card_list import NO_VERDICT, CardEntry
from simkit.cards.wording.verdicts import BEYOND_THE_MEASURE, ON_THE_LINE
from simkit.figures.overview import describe_changes
from simkit.figures.units import decimals_for, describe_points
from simkit.figures.words import (
    MOSTLY_UNDECIDED,
    describe_party,
    describe_win_share,
    join_names,
    who_wins,
)
from simkit.names import counted
from simkit.report.runs import ReportedGame, ReportedRun
from simkit.topics.people import wording as people
from simkit.topics.ratings.ladder import WEAK_BOTS
from simkit.topics.roles import NO_ROLE, standing
from simkit.topics.seats import FEWEST_GAMES, UNSURE, Fairness, fairness_by_players

FIRST_TOPICS = ("cards", "seats", "roles", "automata", "difficulty", "pace")
STILL_OPEN = "open"  # stands in for a topic, as the last answer has none
HOW_TO_GET_EDITS = "For edits, run `simkit judge` and report on its run."


@dataclass(frozen=True)
class Answer:
    """One answer at the top of a report.

    Attributes:
        question: What it answers.
        topic: The topic that has the details.
        text: The answer, or what is left to say after `cards`.
        cards: A sentence on each card that should change, by the anchor of the card's entry.
    """

    question: str
    topic: str
    text: str
    cards: dict[str, str] = field(default_factory=dict)


def answers_for(game: ReportedGame, cards: Sequence[CardEntry], most: int) -> list[Answer]:
    """Return the answers that the runs of `game` give. `cards` is its list of cards."""
    answers = [
        Answer("Is it fair?", "seats", _fairness(game, most)),
        _changes(game, cards, most),
        Answer("How do the roles do?", "roles", _roles(game)),
        Answer("How hard is the automata opponent?", "automata", _automata(game, most)),
        Answer("How hard is it?", "difficulty", _difficulty(game, most)),
        Answer("How long is a game?", "pace", _length(game, most)),
    ]
    answers = [answer for answer in answers if answer.text or answer.cards]
    if not answers or len(game.runs) == 1:
        answers += _other_answers(game, most)
    if game.people and (lines := game.people.short_answer[: 2 if most > 2 else 1]):
        answers.append(Answer(people.TITLE, people.TOPIC, " ".join(lines)))
    return [*answers, Answer("What is still open?", STILL_OPEN, _still_open(game, cards, most))]


def _changes(game: ReportedGame, cards: Sequence[CardEntry], most: int) -> Answer:
    is_judged = any(run.stored.plan.judging for run in game.main_runs)
    off = sorted((card for card in cards if card.needs_edit), key=lambda card: not card.edit)
    named = {card.anchor: card.change for card in off[:most]}
    sentences = []
    # Once `judge` has run, a card is named only with its edit or the reason why it has none.
    if 0 < (left := len(off) - len(named)) <= most and not is_judged:
        sentences.append(f"Also out of line: {join_names([card.name for card in off[most:]])}.")
    elif named and left:
        sentences.append(f"{left} more {'is' if left == 1 else 'are'} out of line.")
    elif left:
        sentences.append(f"{_cards(left, 'is', 'are')} out of line.")
    if cards and not off:
        sentences.append(_describe_no_change(cards))
    beyond = [card.name for card in cards if card.row["no_verdict"] in BEYOND_THE_MEASURE]
    if beyond and any(card.row["excess"] is not None for card in cards):
        which = join_names(beyond) if len(beyond) <= most else counted(len(beyond), "card")
        sentences.append(f"simkit's measure cannot judge {which}.")
    if off and not is_judged:
        sentences.append(HOW_TO_GET_EDITS)
    elif not is_judged and any(_awaits_judge(card) for card in cards):
        sentences.append("`simkit judge` plays until the cards are settled, and finds edits.")
    return Answer("Which cards should change?", "cards", " ".join(sentences), named)


def _awaits_judge(card: CardEntry) -> bool:
    return card.verdict == "unsure" or card.row["no_verdict"] in ("not tried", "passed on")


def _cards(count: int, singular_verb: str, plural_verb: str) -> str:
    return f"{counted(count, 'card')} {singular_verb if count == 1 else plural_verb}"


def _describe_no_change(cards: Sequence[CardEntry]) -> str:
    if all(card.row["inconclusive"] for card in cards):
        return f"That cannot be told, as {MOSTLY_UNDECIDED}."
    if all(card.row["basic"] or card.row["no_verdict"] == "unequal" for card in cards):
        return "None is judged, as all are basic or are meant to be unequal."
    if all(card.row["excess"] is None for card in cards):
        reasons = {card.row["no_verdict"] for card in cards}
        if reasons & BEYOND_THE_MEASURE:
            return "None can be named, as these cards are beyond what simkit can measure."
        return "These games cannot tell."
    fair = sum(card.verdict == "fair" for card in cards)
    text = "No card is shown to be too strong or too weak."
    return f"{text} Of {len(cards)}, {_cards(fair, 'is', 'are')} surely fair." if fair else text


def _fairness(game: ReportedGame, most: int) -> str:
    by_players: dict[int, Fairness] = {}
    for run in _runs_for_seats(game):
        by_players = fairness_by_players(run.stored, run.best_first("seats")) | by_players
    # If there is no room for all, the unfair ones are those to keep.
    worst_first = sorted(
        (not each.is_far_off, not each.is_unfair, players) for players, each in by_players.items()
    )
    shown = [players for _, _, players in worst_first[: most or 1]]
    kept = [by_players[players] for players in shown]
    counts_by_finding: dict[str, list[str]] = {}
    for players in sorted(shown):
        counts_by_finding.setdefault(by_players[players].finding, []).append(str(players))
    sentences = [
        f"With {join_names(counts, 'or')} players, {finding}"
        for finding, counts in counts_by_finding.items()
    ]
    if any(each.is_unfair for each in kept):
        sentences.insert(0, "No." if kept[0].is_far_off else "Not quite.")
    if not all(each.bots_agree for each in kept):
        sentences.append("Not every bot shows that.")
    return " ".join(sentences)


def _roles(game: ReportedGame) -> str:
    if not (runs := _runs_to_go_by(game, "roles")):
        return ""
    table = runs[0].best_first("roles").partition_by("players", "level", "bot")[0]
    if table["inconclusive"].any():
        return f"That cannot be told, as {MOSTLY_UNDECIDED}."
    for_score = runs[0].stored.plan.outcome(*table["players", "level"].row(0)).for_score
    rows = table.sort("score" if for_score else "win_share", "role", descending=True).to_dicts()
    if all(row["verdict"] == UNSURE for row in rows):
        return standing(rows)
    verb, describe = ("scores", describe_points) if for_score else ("wins", describe_win_share)
    best, worst = (
        f"{row['role'] or NO_ROLE} {verb} {describe(row)}" for row in (rows[0], rows[-1])
    )
    return f"With {describe_party(rows[0])}, {best}, and {worst}."


def _automata(game: ReportedGame, most: int) -> str:
    if not (runs := game.runs_on("automata")):
        return ""
    frame = runs[0].base_rows("automata")
    players = min(frame["players"])
    frame = frame.filter(players=players, inconclusive=False)
    if frame.is_empty():
        return f"That cannot be told, as {MOSTLY_UNDECIDED}."
    bots = frame.group_by("bot").agg(pl.mean("win_share")).sort("win_share", "bot")["bot"]
    best = frame.filter(bot=bots[-1]).sort("win_share", "level", descending=True)[: max(most, 2)]
    who = f"the best bot ({bots[-1]})" if len(bots) > 1 else f"the bot {bots[-1]}"
    party = "Solo" if players == 1 else f"With {players} players"
    text = f"{party}, {who} wins {_against_levels(best)}."
    worst = best.select("level").join(frame.filter(bot=bots[0]), "level", maintain_order="left")
    if len(bots) > 1 and len(worst) == len(best) and most > 1:
        text += f" The weakest ({bots[0]}) wins {_against_levels(worst)}."
    return text


def _against_levels(frame: pl.DataFrame) -> str:
    return join_names(
        [
            f"{_wins(row, with_unit=not place)} against {row['level']}"
            for place, row in enumerate(frame.to_dicts())
        ]
    )


def _wins(row: Row, with_unit: bool = True) -> str:
    """Give a share in games in 100, or the games themselves if they are too few for that."""
    if row["games"] < FEWEST_GAMES:
        return f"{round(row['win_share'] * row['games'], 1):g} of {counted(row['games'], 'game')}"
    return f"{100 * row['win_share']:.0f}{' games in 100' if with_unit else ''}"


def _difficulty(game: ReportedGame, most: int) -> str:
    if not (runs := game.runs_on("difficulty")):
        return ""
    sentences = []
    for party in runs[0].base_rows("difficulty").partition_by("players", "level")[: most or 1]:
        for_score = runs[0].stored.plan.outcome(*party["players", "level"].row(0)).for_score
        row = party.sort("score" if for_score else "win_share", "bot").row(-1, named=True)
        result = f"wins {_wins(row)}"
        if for_score:
            result = f"scores {row['score']:z.{decimals_for([row])}f} points"
        if row["inconclusive"]:
            result += f", but {MOSTLY_UNDECIDED}"
        bot = f"the best bot ({row['bot']})" if len(party) > 1 else row["bot"]
        sentences.append(
            f"With {describe_party(row)}, played by {bot}, {who_wins(row['players'])} {result}."
        )
    return " ".join(sentences)


def _length(game: ReportedGame, most: int) -> str:
    by_players: dict[int, Row] = {}
    for run in _runs_to_go_by(game, "pace"):
        rows = run.best_first("pace").to_dicts()
        for row in sorted(rows, key=lambda row: row["level"] is not None):
            by_players.setdefault(row["players"], row)
    shown = [by_players[players] for players in sorted(by_players)[: most or 1]]
    if not shown:
        return ""
    first, *others = shown
    lengths = [f"{counted(round(first['turns']), 'turn')} in all with {describe_party(first)}"]
    # A bare number of players would leave it unclear whether the automata plays.
    is_plain = not any(row["level"] for row in shown)
    for other in others:
        party = other["players"] if is_plain else describe_party(other)
        lengths.append(f"{other['turns']:.0f} with {party}")
    is_capped = any(2 * row["capped"] > row["games"] for row in shown)
    text = f"About {join_names(lengths)}."
    return f"{text} The limit on rounds cuts most games off." if is_capped else text


def _other_answers(game: ReportedGame, most: int) -> list[Answer]:
    """Answer the other questions that the runs were made for, with a finding or a headline."""
    answers: dict[str, Answer] = {}
    for run in game.main_runs:
        for topic, section in run.sections.items():
            headlines = [f"{chart.title}." for chart in section.charts[:1]]
            lines = run.results[topic].short_answer[: most // 2] or headlines
            if topic == "changes" and most > 2:
                lines = [*describe_changes(run.stored.plan), *lines]
            if lines and most and topic not in (*FIRST_TOPICS, "skill"):
                answers.setdefault(topic, Answer(section.title, topic, " ".join(lines)))
    return list(answers.values())


def _still_open(game: ReportedGame, cards: Sequence[CardEntry], most: int) -> str:
    sentences = [line for run in game.main_runs for line in _doubts_about(run)]
    verdicts = Counter(card.verdict for card in cards)
    if unsure := verdicts["unsure"]:
        sentences.append(f"{_cards(unsure, 'needs', 'need')} more games.")
    if close := verdicts[ON_THE_LINE]:
        sentences.append(f"{_cards(close, 'is', 'are')} borderline.")
    if unjudged := verdicts[NO_VERDICT]:
        sentences.append(f"{_cards(unjudged, 'has', 'have')} no verdict.")
    for topic in FIRST_TOPICS[1:]:
        # The answer on the seats may draw on several runs, and is as sure as the smallest.
        for run in _runs_for_seats(game)[-1:] if topic == "seats" else game.runs_on(topic)[:1]:
            sentences += [f"{each.subject}." for each in run.results[topic].open_questions]
    if not cards and len(game.runs[0].stored.cards):
        sentences.append("No run here judges the cards: `simkit judge` does, and finds edits.")
    if len(game.main_runs) < len(game.runs):
        sentences.append("Runs under other rules are left out of these answers.")
    return " ".join(list(dict.fromkeys(sentences))[: max(most, 1)]) or "Nothing in these answers."


def _runs_to_go_by(game: ReportedGame, topic: str) -> list[ReportedRun]:
    """Return the runs on `topic`, the largest first, but those of only weak bots last."""
    return sorted(game.runs_on(topic), key=lambda run: set(run.stored.plan.bots) <= set(WEAK_BOTS))


def _runs_for_seats(game: ReportedGame) -> list[ReportedRun]:
    """Return the runs that are the best to go by for some number of players."""
    runs: list[ReportedRun] = []
    covered: set[int] = set()
    for run in _runs_to_go_by(game, "seats"):
        if new := set(run.base_rows("seats")["players"]) - covered:
            runs.append(run)
            covered |= new
    return runs


def _doubts_about(run: ReportedRun) -> list[str]:
    """Return the reasons to distrust all of `run`, each cut to its first sentence."""
    stored = run.stored
    doubts = [f"{line.partition('. ')[0].rstrip('.')}." for line in run.warnings]
    if stored.games_done < stored.games_planned:
        doubts.append(f"Run {stored.run_id} is unfinished.")
    return doubts
