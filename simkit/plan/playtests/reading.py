"""Reading a log of real games, and checking them against the game of a plan."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from simkit.engine.party import Party
from simkit.engine.rule_set import AUTOMATA
from simkit.errors import BadInput, Ignored, errors_prefixed, notify, resolve_name
from simkit.files.mistakes import Mistakes, Place
from simkit.files.validation import GERMAN_BOOLEANS
from simkit.names import counted, means_nothing, normalize_name, some_of
from simkit.plan.model import Plan
from simkit.plan.outcome import Outcome
from simkit.plan.playtests import bg_stats
from simkit.plan.playtests.rows import LoggedGame, PlaytestRow, is_one_of, plain_label
from simkit.plan.playtests.table import read_table

AUTOMATA_NAMES = (AUTOMATA, "automa", "automat")
IS_WIN = {
    **dict.fromkeys(("x", "✓", "✔", "1", "y", "yes", "t", "true", "on", "w", "win", "won"), True),
    **dict.fromkeys(("0", "n", "no", "f", "false", "off", "l", "loss", "lost"), False),
    **GERMAN_BOOLEANS,
}


class PersonResult(NamedTuple):
    """How one person did in a real game.

    Attributes:
        person: Their name.
        seat: Their seat, if the sheet has it.
        score: Their score, if the sheet has it.
        win_share: Their share of the win, if the sheet shows who won.
    """

    person: str
    seat: int | None
    score: int | None
    win_share: float | None


class Playtest(NamedTuple):
    """One real game.

    Attributes:
        label: What the sheet calls it, with its date or a count if it calls several games so.
        party: The number of people, and the level of the automata.
        turns: The turns of all the seats together, if the sheet has them.
        results: A result for each person. The automata has none.
    """

    label: str
    party: Party
    turns: int | None
    results: list[PersonResult]


def read_playtests(path: Path, plan: Plan) -> list[Playtest]:
    """Return the games of the game of `plan` in a CSV file, workbook or export at `path`.

    Raises:
        BadInput: With a line for each mistake in the file.
    """
    mistakes = Mistakes()
    read = bg_stats.read_bg_stats if path.suffix.lower() in bg_stats.SUFFIXES else read_table
    with mistakes.caught_at(Place(path)):
        logged = read(path, [plan.declared.title, plan.game], mistakes)
    # A game that lacks a bad row would seem to have more mistakes.
    Mistakes(dict.fromkeys(mistakes)).raise_if_any()
    # A stored user's game is never run, so only the parties of its run are known.
    parties = plan.parties if plan.is_users_game else plan.game_class.parties(plan.base)
    games = []
    for game, label in zip(logged, _labels(logged), strict=True):
        with mistakes.caught_at(game.place), errors_prefixed(f"game '{label}'"):
            games.append(_playtest(game, label, plan, parties))
    mistakes.raise_if_any()
    kept = [game for game in games if _has_a_result(game)]
    if not kept:
        raise BadInput(f"{path}: it has no game with a score or a winner.")
    if labels := [f"'{game.label}'" for game in games if not _has_a_result(game)]:
        notify(Ignored, f"{path}: ignoring each game with no score or winner: {some_of(labels)}.")
    return kept


def _has_a_result(game: Playtest) -> bool:
    return any(each.score is not None or each.win_share is not None for each in game.results)


def _labels(games: Sequence[LoggedGame]) -> list[str]:
    """Give each game a label of its own, as its rows are told from others' by that."""
    firsts = [game.rows[0] for game in games]
    times = Counter(row.game for row in firsts)
    seen: Counter[str] = Counter()
    labels = []
    for row in firsts:
        label = row.game
        if times[label] > 1 and row.date not in (None, label):
            label += f" of {row.date}"
        seen[label] += 1
        labels.append(label if seen[label] == 1 else f"{label} ({seen[label]})")
    return labels


def likely_outcome(plan: Plan, party: Party) -> Outcome:
    """Return how `party` wins. If `plan` lacks it, that is judged from the plan's other parties."""
    if party in plan.parties:
        return plan.outcome(*party)
    solo = Party(1)
    similar = next((each for each in plan.parties if each != solo), None)
    outcome = plan.outcome(*(similar or solo))
    if party == solo:
        return outcome.but(kind="table")
    return outcome if similar else outcome.but(kind="alone")


def _playtest(game: LoggedGame, label: str, plan: Plan, parties: Sequence[Party]) -> Playtest:
    rows = game.rows
    # Otherwise the games of different people would pass for one large game.
    if is_one_of(rows[0].game, (plan.declared.title, plan.game)):
        raise BadInput("that is the game's title. Number the games in this column instead.")
    players = [normalize_name(row.player) for row in rows]
    for row, player in zip(rows, players, strict=True):
        if players.count(player) > 1:
            raise BadInput(f"'{row.player}' plays twice in it. Give each player their own name.")
    level = _level(rows, parties)
    names = [*AUTOMATA_NAMES, *(f"{level} {name}" for name in AUTOMATA_NAMES)]
    automata = set(map(normalize_name, names))
    people = [row for row in rows if normalize_name(row.player) not in automata]
    has_automata_row = len(people) < len(rows)
    if has_automata_row and not level:
        raise BadInput("the automata played, so give its level in a column 'level'.")
    party = Party(len(people), level)
    if not people or (party not in parties and not plan.is_users_game):
        raise BadInput(
            f"{plan.declared.title} cannot be played by {party}. The log has "
            f"{some_of([row.player for row in rows])} in it. Check that every player is there, "
            "under the same game and date, and that the automata is called 'automata'."
        )
    seats = _seats(rows, party)
    turns = sorted({row.turns for row in rows if row.turns})
    if len(turns) > 1:
        raise BadInput(
            f"it has both {turns[0]} and {turns[1]} turns. Give the turns of all seats together."
        )
    outcome = likely_outcome(plan, party)
    marks = _marks(game, people, outcome)
    marked = _marked_winners(rows, marks, automata if level else set())
    # An export has a "no" for every player if nobody was marked.
    if marked == [] and _is_race(outcome) and not level and len(marks) == len(rows):
        marked = None
    if marked is None:
        marked = _first_placed(rows, outcome)
    is_whole = has_automata_row or not level
    shares = _win_shares(rows, marked, outcome, is_whole)
    results = [PersonResult(row.player, seats[row], row.score, shares.get(row)) for row in people]
    return Playtest(label, party, turns[0] if turns else None, results)


def _level(rows: Sequence[PlaytestRow], parties: Sequence[Party]) -> str | None:
    known = list(dict.fromkeys(party.level for party in parties if party.level))
    typed = [row.level for row in rows if row.level]
    if typed and not known:
        raise BadInput(f"it has the level '{typed[0]}', but the run's game has no automata.")
    levels = sorted({resolve_name("automata level", level, known) for level in typed})
    if len(levels) > 1:
        raise BadInput(f"it has both the level {levels[0]} and the level {levels[1]}.")
    return levels[0] if levels else None


def _seats(rows: Sequence[PlaytestRow], party: Party) -> dict[PlaytestRow, int | None]:
    """Return the seat of each row. If all the others have one, a row has the seat that is left."""
    seats = [row.seat for row in rows if row.seat]
    for seat in seats:
        if seats.count(seat) > 1:
            raise BadInput(f"two players have seat {seat}.")
        if seat > party.players + bool(party.level):
            rows_found = counted(len(rows), "row")
            raise BadInput(f"it has a seat {seat} but only {rows_found}. Is a player missing?")
    free = set(range(1, party.players + bool(party.level) + 1)) - set(seats)
    left = free.pop() if seats and len(free) == 1 else None
    return {row: row.seat or left for row in rows}


def _marks(
    game: LoggedGame, people: Sequence[PlaytestRow], outcome: Outcome
) -> dict[PlaytestRow, str]:
    """Return each row's cell on who won. One for the whole game holds for each of its `people`."""
    marks = {row: row.won for row in game.rows if row.won}
    if game.winner and not marks:
        winner = plain_label(game.winner)
        if winner.casefold() in IS_WIN and len(people) > 1 and not outcome.cooperative:
            raise BadInput(f"who won is given as '{winner}'. Give the winner's name.")
        marks = dict.fromkeys(people, winner)
    return {
        row: cell
        for row, cell in marks.items()
        if cell.casefold() in IS_WIN or not means_nothing(cell)
    }


def _is_race(outcome: Outcome) -> bool:
    """Return whether each plays for themselves, and the best score wins."""
    return outcome.kind == "alone" and not outcome.has_own_winners


def _first_placed(rows: Sequence[PlaytestRow], outcome: Outcome) -> list[PlaytestRow] | None:
    """Return the rows in first place, or None if the places do not show who won."""
    first = [row for row in rows if row.place == 1]
    if outcome.kind != "alone" or not first:
        return None
    scores = [row.score for row in rows if row.score is not None]
    for row in first:
        if _is_race(outcome) and row.score is not None and row.score < max(scores):
            raise BadInput(
                f"{row.player} is in first place without the best score. If that is right, mark "
                "the winner in a column 'won'. If the places are seats, head them 'seat'."
            )
    return first


def _marked_winners(
    rows: Sequence[PlaytestRow], cells: dict[PlaytestRow, str], automata: set[str]
) -> list[PlaytestRow] | None:
    """Return the rows that won by the column `won`, or None if it is empty.

    Its `cells` are either a yes or a no for their own row, or the winners' names. `automata` has
    the names of the automata, which can win without having a row.
    """

    def who(name: str) -> str:
        return AUTOMATA if normalize_name(name) in automata else normalize_name(name)

    if not cells:
        return None
    named = set(map(who, cells.values()))
    players = {who(row.player) for row in rows} | ({AUTOMATA} if automata else set())
    by_name = [row for row in rows if who(row.player) in named] if named <= players else None
    if unknown := [cell for cell in cells.values() if cell.casefold() not in IS_WIN]:
        if by_name is not None:
            return by_name
        cell = min(unknown, key=lambda cell: who(cell) in players)
        raise BadInput(
            f"who won is given as '{cell}'. Give either yes or no in each row, or the name of a "
            "player of that game."
        )
    by_word = [row for row, cell in cells.items() if IS_WIN[cell.casefold()]]
    if by_name not in (None, by_word):
        raise BadInput(
            f"'{min(cells.values())}' could be a player, or a mark for its row. To say who won, "
            "write yes or no."
        )
    return by_word


def _win_shares(
    rows: Sequence[PlaytestRow], marked: list[PlaytestRow] | None, outcome: Outcome, is_whole: bool
) -> dict[PlaytestRow, float]:
    """Return each row's share of the win, or nothing if the rows do not show who won.

    `marked` has the winners if the sheet gives them. `is_whole` says that every seat has a row, so
    that the scores can be compared.
    """
    is_race = _is_race(outcome)
    scores = [row.score for row in rows if row.score is not None]
    if marked is not None:
        winners = marked
        if is_race and not winners and not any(row.level for row in rows):
            raise BadInput("nobody is marked as having won. Mark every player of a shared win.")
    elif is_race and is_whole and len(scores) == len(rows):
        winners = [row for row in rows if row.score == max(scores)]
    else:
        return {}
    if outcome.cooperative:
        return dict.fromkeys(rows, float(bool(winners)))
    share = 1 / len(winners) if winners and outcome.kind == "alone" else 1.0
    return {row: share if row in winners else 0.0 for row in rows}
