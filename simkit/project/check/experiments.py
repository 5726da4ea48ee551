"""Checking an experiment file: first each key by itself, then all that the valid keys name."""

from pathlib import Path
from typing import Any

from simkit.bots.specs import RANDOM, RandomSpec
from simkit.engine.game import Game
from simkit.engine.rule_set import RuleSet
from simkit.errors import BadInput
from simkit.files.mistakes import Mistakes, Place
from simkit.files.validation import validate
from simkit.names import counted, normalize_name
from simkit.plan.advice_bots import advice_matches
from simkit.plan.bot_lookup import find_bot
from simkit.plan.experiment import Experiment, Request, wrap_single_values
from simkit.plan.game_lookup import find_game
from simkit.plan.line_ups import choose_parties
from simkit.plan.planner import make_plan
from simkit.project.check.result import CheckResult, record_contents
from simkit.project.check.rules import why_unplayable
from simkit.rules.differences import describe_differences
from simkit.rules.edits import Edits, RuleSetEditor
from simkit.rules.shipped import shipped_rule_set

VARIANTS = "variants"


def check_experiment(game: type[Game], path: Path, table: dict[str, Any]) -> CheckResult:
    """Find the mistakes in an experiment file, and in the bots and rule files that it names.

    Args:
        game: The game to check it for.
        path: The file.
        table: The file's TOML, already parsed.

    Returns:
        The mistakes, and a summary of what the experiment plays.
    """
    result = CheckResult("experiment", game)
    experiment = _experiment_from_valid_keys(game, path, table, result.mistakes)
    for bot in experiment.bots:
        with result.mistakes.caught_at(Place(path, column="bots")):
            find_bot(game, bot, path.parent, experiment.time_limit)
    for advice in experiment.advice:
        with result.mistakes.caught_at(Place(path, column="advice")):
            advice_matches(game, {RANDOM: RandomSpec()}, [advice], path.parent)

    shipped = shipped_rule_set(game)
    base, base_mistakes = _try_edits(
        game, shipped, experiment.with_paths_from(path.parent), experiment
    )
    result.mistakes += [mistake.with_default_file(path) for mistake in base_mistakes]
    replaced_sheets = {
        name: rows for name, rows in base.sheets.items() if _is_replaced(name, base, shipped)
    }
    record_contents(result, game, base, replaced_sheets)
    for name, edits in experiment.variants.items():
        variant, variant_mistakes = _try_edits(
            game, base, edits.with_paths_from(path.parent), experiment
        )
        prefix = f"variant '{name}': "
        result.mistakes += [
            mistake.with_default_file(path, prefix)
            for mistake in variant_mistakes
            if mistake not in base_mistakes
        ]
        changes = "; ".join(describe_differences(base, variant)) or "no change"
        result.summary.append(f"Variant {name}: {changes}.")

    if not result.mistakes:
        with result.mistakes.caught_at(Place()):
            plan = make_plan(Request(experiment=experiment, file=path))
            result.summary.insert(
                0,
                f"It plays {counted(plan.games, 'game')} with seed {plan.seed}, in "
                f"{counted(len(plan.line_ups), 'line-up')} of {', '.join(plan.bots)}.",
            )
    return result


def _experiment_from_valid_keys(
    game: type[Game], path: Path, table: dict[str, Any], mistakes: Mistakes
) -> Experiment:
    """Return the experiment that the valid keys make, and add the others to `mistakes`."""
    valid: dict[str, Any] = {}
    for key, value in wrap_single_values(table).items():
        with mistakes.caught_at(Place(path, column=key)):
            if normalize_name(key) == "game":
                named = find_game(str(value), path.parent)
                if named is not game:
                    raise BadInput(f"its game is {named.name}, not {game.name}.")
                continue
            if normalize_name(key) == VARIANTS and isinstance(value, dict):
                value = _valid_variants(game, path, value, mistakes)
            validate(Experiment, {"game": game.name, **valid, key: value})
            valid[key] = value
    if "game" not in map(normalize_name, table):
        mistakes.add(Place(path, column="game"), f'game is missing. Add: game = "{game.name}"')
    return validate(Experiment, {"game": game.name, **valid})


def _valid_variants(
    game: type[Game], path: Path, variants: dict[str, Any], mistakes: Mistakes
) -> dict[str, Any]:
    valid = {}
    for name, edits in variants.items():
        with mistakes.caught_at(Place(path, column=f"{VARIANTS}.{name}")):
            validate(Experiment, {"game": game.name, VARIANTS: {name: edits}})
            valid[name] = edits
    return valid


def _try_edits(
    game: type[Game], start: RuleSet, edits: Edits, experiment: Experiment
) -> tuple[RuleSet, Mistakes]:
    """Apply `edits` to `start`, and try setting the game up for the experiment's parties.

    Returns:
        The edited rule set, and the mistakes that were found.
    """
    editor = RuleSetEditor(game, start)
    with editor.mistakes.caught_at(Place()):
        editor.apply(edits)
        possible = game.parties(editor.rule_set)
        for party in choose_parties(game.title, possible, experiment.players, experiment.automata):
            if reason := why_unplayable(game, editor.rule_set, party):
                raise BadInput(reason)
    return editor.rule_set, Mistakes(dict.fromkeys(editor.mistakes))


def _is_replaced(sheet: str, new: RuleSet, old: RuleSet) -> bool:
    """Return whether `sheet` has other rows in `new`, and not just changed cells.

    A replaced sheet is listed in full. Changed cells are clearer as a list of changes.
    """
    return [row.key for row in new.sheets[sheet]] != [row.key for row in old.sheets[sheet]]
