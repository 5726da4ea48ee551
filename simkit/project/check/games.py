"""Inspecting a game in a Python file, with the conformance suite."""

from pathlib import Path

from simkit.engine.game import CARDS, Game
from simkit.errors import BadInput
from simkit.files.mistakes import Place
from simkit.kit.conformance import DEMANDS, Conformance
from simkit.names import counted
from simkit.plan.game_lookup import find_game
from simkit.plan.line_ups import who_can_play
from simkit.project.check.result import CheckResult
from simkit.rules.shipped import shipped_rule_set
from simkit.users_code import raised

DEALS = 20
THOROUGH_EVERY = 4


def check_game(path: Path) -> CheckResult:
    found = CheckResult("game")
    try:
        found.game = find_game(str(path))
        _inspect(found.game, Place(path), found)
    except BadInput as error:
        for line in str(error).splitlines():
            found.mistakes.add(Place(path), line.removeprefix(f"{path}: "))
    except Exception as error:
        found.mistakes.add(Place(path), f"setting it up {raised(error)}.")
    return found


def _inspect(game: type[Game], place: Place, found: CheckResult) -> None:
    rule_set = shipped_rule_set(game)
    parties = game.parties(rule_set)
    failures: dict[str, str] = {}
    possible_leaks: set[str] = set()
    for party in parties:
        table = game(rule_set, party)
        suite = Conformance(table, party, THOROUGH_EVERY)
        for demand, what in suite.check(DEALS).items():
            failures.setdefault(demand, f"With {party}, {what}. {DEMANDS[demand]}")
        possible_leaks.update(suite.possible_leaks)
    for failure in failures.values():
        found.mistakes.add(place, failure)
    found.summary.append(
        f"It takes {who_can_play(parties)}, and was checked along {DEALS} random games of each. "
        f"It has {counted(len(game.values.model_fields), 'rule value')}, "
        f"{counted(len(table.cards()), 'card')} and "
        f"{counted(len(game.features.declared), 'feature')}."
    )
    if possible_leaks:
        found.notes.append(
            f"observe() hides {' and '.join(sorted(possible_leaks))}, which redeal() leaves alone. "
            "Unless the seat can work that out from what it sees, `search` will cheat."
        )
    if not (failures or suite.counts_turns):
        found.notes.append("It never adds to `turn`, so every game will seem to last one turn.")
    if not game.features.declared:
        found.notes.append("It names no features, so scripts cannot play it.")
    if CARDS in game.sheets and not table.cards():
        found.notes.append("It has a sheet of cards, but cards() gives none to be judged.")
