"""Checking a game in a Python file against the requirements that every game must meet."""

from pathlib import Path

from simkit.bots.net import NET_SUFFIX
from simkit.compiling.slow_lines import notes_on_speed
from simkit.engine.game import Game
from simkit.engine.rule_set import CARDS
from simkit.engine.state import defines
from simkit.errors import EndlessMove, GameMistake, SimkitError, redirect_notices
from simkit.figures.doubts import ALL_TIE, CANNOT_BE_LOST, SOME_TIE
from simkit.figures.words import describe_seats
from simkit.files.mistakes import Place
from simkit.kit.conformance import Conformance, random_games
from simkit.kit.game import Game as KitGame, openings_in_words
from simkit.kit.requirements import HOW_TO_FIX, HOW_TO_FIX_WITH_KIT
from simkit.kit.turn_checks import check_turns
from simkit.names import counted
from simkit.plan.advice_files import ADVICE_FOLDER, read_advice
from simkit.plan.endless_moves import trying_out
from simkit.plan.game_lookup import find_game
from simkit.plan.line_ups import who_can_play
from simkit.plan.outcome import Outcome, find_outcome, random_endings
from simkit.plan.script_files import SCRIPT_SUFFIX, own_files, read_learned, read_script
from simkit.project.check.result import CheckResult
from simkit.rules.shipped import shipped_rule_set
from simkit.users_code import in_memory
from simkit.users_code.loading import describe_error
from simkit.users_code.processes import worker_pool

DEALS = 20
THOROUGH_EVERY = 4
SPLIT_ROLES = (
    "Seats with the same role won together, and split the win as if they had tied. If they are "
    "partners, the game's state needs the method team_of(seat)."
)


def check_game(path: Path) -> CheckResult:
    """Play random games of the game in the file `path`, and return the requirements it fails."""
    result = CheckResult("game")
    try:
        with redirect_notices(result.notes.append):
            result.game = find_game(str(path))
        _check_conformance(result.game, Place(path), result)
        for script in own_files(result.game, SCRIPT_SUFFIX).values():
            with result.mistakes.caught_at(Place()):
                read_script(result.game, script)
        for net in own_files(result.game, NET_SUFFIX).values():
            with result.mistakes.caught_at(Place()):
                read_learned(result.game, net)
        for advice in own_files(result.game, SCRIPT_SUFFIX, ADVICE_FOLDER).values():
            with result.mistakes.caught_at(Place()):
                read_advice(result.game, advice)
    except GameMistake as mistake:
        words = describe_error(mistake)
        result.mistakes.add(Place(path), f"it {words}{'' if words.endswith('?') else '.'}")
    except SimkitError as error:
        for line in str(error).splitlines():
            result.mistakes.add(Place(path), line.removeprefix(f"{path}: "))
    except Exception as error:
        result.mistakes.add(Place(path), f"setting it up {describe_error(error)}.")
    return result


def _check_conformance(game: type[Game], place: Place, result: CheckResult) -> None:
    rule_set = shipped_rule_set(game)
    parties = game.parties(rule_set)
    # This comes first, so that a game which ends its process ends only a worker.
    elsewhere = _random_games_in_a_worker(str(place.file))
    check_turns(game)
    how_to_fix = HOW_TO_FIX_WITH_KIT if issubclass(game, KitGame) else HOW_TO_FIX
    failures: dict[str, str] = {}
    possible_leaks: set[str] = set()
    unshown_choice = None
    for party in parties:
        table = game(rule_set, party)
        suite = Conformance(table, party, THOROUGH_EVERY)
        for requirement, problem in suite.check(DEALS).items():
            failures.setdefault(requirement, f"With {party}, {problem}. {how_to_fix[requirement]}")
        possible_leaks.update(suite.possible_leaks)
        unshown_choice = unshown_choice or suite.unshown_choice
    if not failures and elsewhere != _random_games(game):
        failures["reproducible"] = (
            f"The same deal gave another game in another process. {how_to_fix['reproducible']}"
        )
    for failure in failures.values():
        result.mistakes.add(place, failure)
    result.summary.append(
        f"It takes {who_can_play(parties)}, and was checked along {DEALS} random games of each. "
        f"It has {counted(len(game.values.model_fields), 'rule value')}, "
        f"{counted(len(table.cards()), 'card')} and "
        f"{counted(len(game.features.declared), 'feature')}."
    )
    result.summary += openings_in_words(table)
    for party in [] if failures else parties:
        table = game(rule_set, party)
        try:
            outcome = find_outcome(table, party)
        except SimkitError as error:
            result.mistakes.add(place, str(error))
            break
        result.summary += describe_outcome(outcome)
        result.notes += [note for note in outcome_notes(table, outcome) if note not in result.notes]
    if isinstance(table, KitGame) and not result.mistakes:
        with trying_out(table):
            result.notes += notes_on_speed(table)
    if possible_leaks:
        result.notes.append(
            f"observe() hides {' and '.join(sorted(possible_leaks))}, which redeal() leaves alone. "
            "Unless the seat can work that out from what it sees, `search` will cheat."
        )
    if unshown_choice:
        one, other = unshown_choice
        result.notes.append(
            f"After '{one}' and after '{other}', observe() shows the same, but redeal() keeps the "
            "difference. If that choice is secret, redeal() must draw it anew, or `search` will "
            "cheat. If it is not, observe() should show it."
        )
    if not (failures or suite.counts_turns):
        result.notes.append("It never adds to `turn`, so every game will seem to last one turn.")
    if not game.features.declared:
        result.notes.append("It names no features, so scripts cannot play it.")
    if CARDS in game.sheets and not table.cards():
        result.notes.append("It has a sheet of cards, but cards() gives none to be judged.")


def _random_games(game: type[Game]) -> list[object]:
    rule_set = shipped_rule_set(game)
    return random_games(game(rule_set, game.parties(rule_set)[0]), DEALS)


def _random_games_in_a_worker(name: str) -> list[object]:
    """A worker goes through a set of strings in another order than this process does."""
    pickles = in_memory.pickles_of([name])

    def play() -> list[object]:
        in_memory.receive(pickles)
        try:
            with redirect_notices(lambda _: None):  # this process has given them
                return _random_games(find_game(name))
        except EndlessMove:  # there is no need to wait for it twice
            raise
        except Exception:  # the checks in this process will meet the same error, and place it
            return []

    with worker_pool(1, for_users_code=True) as pool:
        return pool.submit(play).result()


def describe_outcome(outcome: Outcome) -> list[str]:
    """Return a sentence on how a party wins, or none if its `outcome` is the usual one."""
    clauses = []
    if outcome.cooperative:
        clauses.append("is a solo game" if outcome.players == 1 else "is co-operative")
    elif outcome.kind == "teams":
        teams = [describe_seats(outcome.seats_of(team)) for team in range(outcome.sides)]
        teams += ["the automata"] if outcome.level and outcome.sides == 1 else []
        clauses.append(f"sets {' against '.join(teams)}")
    elif outcome.kind == "changing teams":
        clauses.append("has teams that differ from game to game")
    if outcome.for_score:
        clauses.append("is played for score")
    return [f"With {outcome.party}, it {' and '.join(clauses)}."] if clauses else []


def outcome_notes(game: Game, outcome: Outcome) -> list[str]:
    """Return notes on what `game`, whose `outcome` has been found, seems not to declare."""
    notes = []
    if isinstance(game.goal, str) and game.goal not in ("win", "score"):
        notes.append(
            f'Its goal, {game.goal!r:.60}, is not "win" or "score", so it counts as "win".'
        )
    if not outcome.can_be_lost and outcome.goal == "win":
        notes.append(str(CANNOT_BE_LOST))
    if outcome.kind != "alone":
        return notes
    endings = [end for end in random_endings(game) if not end.capped]
    winners = [[seat for seat in range(end.seats) if end.rank(seat) == 1] for end in endings]
    if endings and all(len(seats) > 1 for seats in winners):
        notes.append(str(ALL_TIE if min(map(len, winners)) == endings[0].seats else SOME_TIE))
    elif endings and not defines(endings[0], "team_of"):
        for end, seats in zip(endings, winners, strict=True):
            roles = [role for seat in seats if (role := end.role_of(seat))]
            if outcome.has_own_winners and len(set(roles)) < len(roles):
                return [*notes, SPLIT_ROLES]
    return notes
