"""Making a plan from what a user asked for, or from another plan."""

import platform
from collections.abc import Mapping, Sequence
from pathlib import Path

from simkit import __version__
from simkit.bots.specs import PLAYED_BY_A_PERSON, BotSpec, ScriptSpec
from simkit.engine.game import Game
from simkit.engine.party import Party
from simkit.engine.rule_set import CARDS, RuleSet
from simkit.errors import BadInput, errors_prefixed
from simkit.files.validation import validate
from simkit.kit.requirements import HOW_TO_FIX, UnmetRequirement
from simkit.kit.turn_checks import check_turns
from simkit.kit.type_checks import check_types
from simkit.plan.advice_bots import advice_matches
from simkit.plan.bot_lookup import default_bot, find_bots
from simkit.plan.card_play import find_card_play
from simkit.plan.experiment import Experiment, Pairing, Request
from simkit.plan.game_lookup import find_game, find_game_file
from simkit.plan.line_ups import choose_parties, make_line_ups
from simkit.plan.model import BASE, CARD_USE, GameDeclarations, LineUp, Plan, Variant
from simkit.plan.outcome import Outcome, find_outcome
from simkit.plan.script_lists import check_names
from simkit.rules.differences import describe_differences
from simkit.rules.edits import apply_edits
from simkit.rules.shipped import count_stand_ins, shipped_rule_set
from simkit.users_code.processes import reload_users_code


def make_plan(request: Request) -> Plan:
    """Look up every name and read every file in `request`, and return the plan.

    Raises:
        BadInput: Something would stop the games from being played.
    """
    reload_users_code()
    experiment = request.experiment
    with errors_prefixed(request.file):
        folder = request.file.parent if request.file else Path()
        file = find_game_file(experiment.game, folder)
        game = file.load_class() if file else find_game(experiment.game)
        base = apply_edits(game, shipped_rule_set(game), experiment.with_paths_from(folder))
    base = apply_edits(game, base, request.flag_edits)
    rule_sets = {BASE: base}
    for name, edits in experiment.variants.items():
        with errors_prefixed(f"{request.file}: variant '{name}'"):
            rule_sets[name] = apply_edits(game, base, edits.with_paths_from(folder))

    for name, rule_set in rule_sets.items():
        with (
            errors_prefixed(request.source_of("players", "automata")),
            errors_prefixed(None if name == BASE else f"variant '{name}'"),
        ):
            possible = game.parties(rule_set)
            parties = choose_parties(game.title, possible, experiment.players, experiment.automata)
            for party in parties:
                _try_setting_up(game, rule_set, party)
    source = request.source_of("bots")
    with errors_prefixed(source):
        bot_folder = source.parent if source else Path()
        bot_texts = experiment.bots or [default_bot(game)]
        names, specs = find_bots(game, bot_texts, bot_folder, experiment.time_limit)
    for name, spec in specs.items():
        if isinstance(spec, ScriptSpec) and spec.script.lists:
            with errors_prefixed(name):
                check_names(spec.script, [game(each, parties[0]) for each in rule_sets.values()])
    groups: Sequence[Sequence[str]] = [names]
    if experiment.advice:
        with errors_prefixed(request.file):
            groups, specs = advice_matches(game, specs, experiment.advice, folder)
    outcomes = [find_outcome(game(base, party), party) for party in parties]
    line_ups = [
        line_up
        for outcome in outcomes
        for group in groups
        for line_up in _line_ups(group, outcome, experiment.pairing)
    ]
    plan = Plan(
        game=game.name,
        game_file=file,
        declared=_declarations(game),
        about=experiment.about,
        topics=experiment.topics,
        seed=experiment.seed,
        games=experiment.games,
        log=experiment.log,
        bots=specs,
        line_ups=list(dict.fromkeys(line_ups)),
        variants=[
            _make_variant(game, name, rule_set, shipped_rule_set(game) if name == BASE else base)
            for name, rule_set in rule_sets.items()
        ],
        versions=current_versions(),
        outcomes=_unusual(outcomes),
    )
    return _with_card_play(plan)


def _declarations(game: type[Game]) -> GameDeclarations:
    declared = GameDeclarations.model_validate(game, from_attributes=True)
    helpful = [lever.column for lever in game.levers.get(CARDS, ()) if lever.worth > 0]
    return declared.but(helpful_columns=helpful or declared.helpful_columns)


def _with_card_play(plan: Plan) -> Plan:
    """The shipped games deal their cards and players keep them, which is the default."""
    if not plan.is_users_game:
        return plan
    largest = max(plan.parties, key=lambda party: party.players)
    return plan.but(card_play=find_card_play(plan.set_up(0, largest), plan.outcome(*largest).teams))


def _line_ups(bots: Sequence[str], outcome: Outcome, pairings: Sequence[Pairing]) -> list[LineUp]:
    """Return the line-ups of one party. Only the pairing "field" mixes the bots of a table."""
    line_ups = [
        LineUp.of_sides(outcome, sides) for sides in make_line_ups(bots, outcome.sides, pairings)
    ]
    if outcome.cooperative and "field" in pairings:
        mixed = make_line_ups(bots, outcome.players, ["field"])
        line_ups += [LineUp(bots=each, level=outcome.level) for each in mixed if len(set(each)) > 1]
    return line_ups


def _unusual(outcomes: Sequence[Outcome]) -> list[Outcome]:
    return [each for each in outcomes if each != Outcome(players=each.players, level=each.level)]


def with_party(plan: Plan, party: Party) -> Plan:
    """Return a copy of `plan` in which its one bot plays every seat of `party`."""
    return _with_parties(plan, [party])


def with_bot(plan: Plan, name: str, spec: BotSpec) -> Plan:
    """Return a copy of `plan` in which the bot `spec`, called `name`, plays every seat."""
    line_ups = [each.but(bots=(name,) * len(each.bots)) for each in plan.line_ups]
    return plan.but(bots={name: spec}, line_ups=list(dict.fromkeys(line_ups)))


def against_field(plan: Plan, bots: dict[str, BotSpec], games: int) -> Plan:
    """Return a plan of so many `games`, in which each of `bots` meets each bot of `plan`.

    It takes one seat or team, and copies of the rival take the others.
    """
    line_ups = [
        LineUp.of_sides(outcome, (name, *[rival] * (outcome.sides - 1)))
        for outcome in (plan.outcome(*party) for party in plan.parties)
        for rival in plan.bots
        for name in bots
    ]
    return plan.but(bots=bots | plan.bots, line_ups=list(dict.fromkeys(line_ups)), games=games)


def with_every_party(plan: Plan) -> Plan:
    """Return a copy of `plan` in which its first bot plays every party that its game allows."""
    return _with_parties(plan, plan.game_class.parties(plan.base))


def _with_parties(plan: Plan, parties: Sequence[Party]) -> Plan:
    bot = next(iter(plan.bots))
    line_ups = [LineUp(bots=(bot,) * party.players, level=party.level) for party in parties]
    outcomes = [find_outcome(plan.set_up(0, party), party) for party in parties]
    return plan.but(line_ups=line_ups, outcomes=_unusual(outcomes))


def _try_setting_up(game: type[Game], rule_set: RuleSet, party: Party) -> None:
    """Raise `BadInput` if the game cannot be set up, or gives values of the wrong types."""
    table = game(rule_set, party)
    try:
        check_turns(game)
        check_types(table, party)
    except UnmetRequirement as unmet:
        raise BadInput(f"{game.name}: {unmet.problem}. {HOW_TO_FIX[unmet.requirement]}") from None


def with_variants(plan: Plan, rule_sets: Mapping[str, RuleSet]) -> Plan:
    """Return a copy of a plan that plays its base and some other rule sets.

    Args:
        plan: The plan. Any variants that it has besides the base are dropped.
        rule_sets: The rule set of each new variant, by name.

    Raises:
        BadInput: One of the plan's parties cannot play one of the rule sets.
    """
    game = plan.game_class
    for name, rule_set in rule_sets.items():
        with errors_prefixed(f"variant '{name}'"):
            for party in plan.parties:
                if party not in game.parties(rule_set):
                    raise BadInput(f"it cannot be played by {party}.")
                game(rule_set, party)
    base = plan.base
    variants = [_make_variant(game, name, rule_set, base) for name, rule_set in rule_sets.items()]
    return plan.but(variants=[plan.variants[0], *variants])


def plan_for_rerun(plan: Plan, games: int | None, seed: int | None) -> Plan:
    """Return the plan for playing a stored run again, with the user's code read afresh.

    Args:
        plan: The stored run's plan.
        games: A new number of games, none of them stacked or forced, or None to keep the
            plan's.
        seed: A new seed, or None to keep the plan's.
    """
    if plan.person:
        raise BadInput(PLAYED_BY_A_PERSON)
    given = {"games": games, "seed": seed}
    changes = {key: value for key, value in given.items() if value is not None}
    validate(Experiment, {"game": plan.game, **changes})
    if games is not None:  # the rounds were planned for the run's own number
        plan = plan.but(rounds=[], judging=None)
    if plan.judging:  # its edits were found and checked in other runs
        plan = plan.but(judging=plan.judging.but(question="", edits=None))
    changes |= {"is_inner": False}
    plan = plan.with_code_read_again().but(versions=current_versions(), minutes=None, **changes)
    outcomes = [find_outcome(plan.set_up(0, party), party) for party in plan.parties]
    if _unusual(outcomes) != plan.outcomes:
        raise BadInput(
            "the game's teams, winners or goal are not those of that run, so its line-ups no "
            "longer fit. Start a new one with `simkit run`."
        )
    return _with_card_play(plan)


def current_versions() -> dict[str, str]:
    """Return the versions of simkit, of Python and of what counts as using a card, by name."""
    return {"simkit": __version__, "python": platform.python_version(), CARD_USE: "2"}


def _make_variant(game: type[Game], name: str, rule_set: RuleSet, before: RuleSet) -> Variant:
    """Return `rule_set` as a variant, which lists its changes from `before`."""
    return Variant(
        name=name,
        values=rule_set.values.model_dump(),
        sheets={key: [row.model_dump() for row in rows] for key, rows in rule_set.sheets.items()},
        added=rule_set.added,
        stand_ins=count_stand_ins(game, rule_set),
        changes=describe_differences(before, rule_set),
    )
