"""Inspecting an experiment file: each key by itself, and then all that the good ones name."""

from pathlib import Path
from typing import Any

from simkit.engine.game import Game, RuleSet
from simkit.errors import BadInput
from simkit.files.mistakes import Mistakes, Place
from simkit.files.validation import validate
from simkit.names import counted, normalize_name
from simkit.plan.bot_lookup import find_bot
from simkit.plan.experiment import Experiment, Request, wrap_single_values
from simkit.plan.game_lookup import find_game
from simkit.plan.line_ups import choose_parties
from simkit.plan.planner import make_plan
from simkit.project.check.result import CheckResult
from simkit.project.check.rules import why_unplayable
from simkit.rules.differences import describe_differences
from simkit.rules.edits import Edits, RuleSetEditor
from simkit.rules.shipped import shipped_rule_set

VARIANTS = "variants"


def check_experiment(game: type[Game], path: Path, table: dict[str, Any]) -> CheckResult:
    found = CheckResult("experiment", game)
    experiment = _good_keys(game, path, table, found.mistakes)
    for bot in experiment.bots:
        with found.mistakes.caught_at(Place(path, column="bots")):
            find_bot(game, bot, path.parent, experiment.time_limit)

    shipped = shipped_rule_set(game)
    base, mistakes = _tried(game, shipped, experiment.with_paths_from(path.parent), experiment)
    found.mistakes += [each.with_default_file(path) for each in mistakes]
    own = {name: rows for name, rows in base.sheets.items() if _is_replaced(name, base, shipped)}
    found.record_contents(game, base, own)
    for name, edits in experiment.variants.items():
        variant, more = _tried(game, base, edits.with_paths_from(path.parent), experiment)
        lead = f"variant '{name}': "
        found.mistakes += [
            each.with_default_file(path, lead) for each in more if each not in mistakes
        ]
        found.summary.append(
            f"Variant {name}: {'; '.join(describe_differences(base, variant)) or 'no change'}."
        )

    if not found.mistakes:
        with found.mistakes.caught_at(Place()):
            plan = make_plan(Request(experiment=experiment, file=path))
            found.summary.insert(
                0,
                f"It plays {counted(plan.games, 'game')} with seed {plan.seed}, in "
                f"{counted(len(plan.line_ups), 'line-up')} of {', '.join(plan.bots)}.",
            )
    return found


def _good_keys(
    game: type[Game], path: Path, table: dict[str, Any], mistakes: Mistakes
) -> Experiment:
    good: dict[str, Any] = {}
    for key, value in wrap_single_values(table).items():
        with mistakes.caught_at(Place(path, column=key)):
            if normalize_name(key) == "game":
                if (named := find_game(str(value), path.parent)) is not game:
                    raise BadInput(f"its game is {named.name}, not {game.name}.")
                continue
            if normalize_name(key) == VARIANTS and isinstance(value, dict):
                value = _good_variants(game, path, value, mistakes)
            validate(Experiment, {"game": game.name, **good, key: value})
            good[key] = value
    if "game" not in map(normalize_name, table):
        mistakes.add(Place(path, column="game"), f'game is missing. Add: game = "{game.name}"')
    return validate(Experiment, {"game": game.name, **good})


def _good_variants(
    game: type[Game], path: Path, variants: dict[str, Any], mistakes: Mistakes
) -> dict[str, Any]:
    good = {}
    for name, edits in variants.items():
        with mistakes.caught_at(Place(path, column=f"{VARIANTS}.{name}")):
            validate(Experiment, {"game": game.name, VARIANTS: {name: edits}})
            good[name] = edits
    return good


def _tried(
    game: type[Game], start: RuleSet, edits: Edits, experiment: Experiment
) -> tuple[RuleSet, Mistakes]:
    draft = RuleSetEditor(game, start)
    with draft.mistakes.caught_at(Place()):
        draft.apply(edits)
        possible = game.parties(draft.rule_set)
        for party in choose_parties(game.title, possible, experiment.players, experiment.automata):
            if why := why_unplayable(game, draft.rule_set, party):
                raise BadInput(why)
    return draft.rule_set, Mistakes(dict.fromkeys(draft.mistakes))


def _is_replaced(sheet: str, new: RuleSet, old: RuleSet) -> bool:
    """A sheet with only some cells changed is better told by its changes."""
    return [row.key for row in new.sheets[sheet]] != [row.key for row in old.sheets[sheet]]
