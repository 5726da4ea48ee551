"""A plan: an experiment with every name looked up and every file read.

It is stored as the run's config and sent to the workers, so it holds all that a game depends on.
"""

import platform
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from simkit.bots.roster import BotSpec, PythonSpec
from simkit.config.bots import find_bots, python_spec, usual_bot
from simkit.config.checking import checked
from simkit.config.experiment import Experiment, LogLevel, Request, Topic, read_request
from simkit.config.files import blaming
from simkit.config.games import GameFile, find_game, game_file, read_game_file
from simkit.config.line_ups import choose_parties, line_ups
from simkit.config.rule_set import differences, edited, shipped_rule_set, stand_ins
from simkit.engine.conformance import DEMANDS, Broken, check_types
from simkit.engine.game import Game, Model, Party, RuleSet
from simkit.errors import BadInput
from simkit.games import shipped_names

BASE = "base"
DISTRIBUTION = "tabletop-simkit"


class Variant(Model):
    name: str
    values: dict[str, Any]
    sheets: dict[str, list[dict[str, Any]]]
    added: tuple[str, ...]
    stand_ins: dict[str, tuple[int, int]]
    changes: list[str]
    """In words: from the shipped game if it is the base, or else from the base."""

    def rule_set(self, game: type[Game]) -> RuleSet:
        sheets = {
            sheet: [game.sheets[sheet].model_validate(row) for row in rows]
            for sheet, rows in self.sheets.items()
        }
        return RuleSet(game.values.model_validate(self.values), sheets, self.added)


class LineUp(Model):
    bots: tuple[str, ...]
    level: str | None = None

    @property
    def party(self) -> Party:
        return Party(len(self.bots), self.level)


class Declared(Model):
    """What a report needs of a game's declarations, so that it needs none of the game's code."""

    title: str
    main_actions: Sequence[str]
    stand_in_sheets: Mapping[str, str]
    stand_in_automata: str


class Plan(Model):
    game: str
    game_file: GameFile | None = None
    declared: Declared
    about: str = ""
    topics: list[Topic] = []
    seed: int
    games: int
    log: LogLevel
    bots: dict[str, BotSpec]
    bans: dict[str, str] = {}
    """The card that a bot may not use."""
    minutes: float | None = None
    """The time budget of the study that played it, which may have cut it short."""
    line_ups: list[LineUp]
    variants: list[Variant]
    versions: dict[str, str]

    @property
    def has_users_code(self) -> bool:
        bots = any(isinstance(spec, PythonSpec) for spec in self.bots.values())
        return bots or self.game not in shipped_names() or self.game_file is not None

    @property
    def game_class(self) -> type[Game]:
        return self.game_file.game() if self.game_file else find_game(self.game)

    def with_game_read_again(self) -> "Plan":
        """Code that a database holds is never run: it is read from its file anew."""
        file = self.game_file
        return self.but(game_file=file and read_game_file(Path(file.path), file.class_name))

    def with_code_read_again(self) -> "Plan":
        """The same for the Python bots too."""
        fresh = {
            name: python_spec(Path(spec.path), spec.class_name, spec.settings, spec.time_limit)
            for name, spec in self.bots.items()
            if isinstance(spec, PythonSpec)
        }
        return self.with_game_read_again().but(bots=self.bots | fresh)

    @property
    def parties(self) -> list[Party]:
        return list(dict.fromkeys(line_up.party for line_up in self.line_ups))

    @property
    def base(self) -> RuleSet:
        return self.variants[0].rule_set(self.game_class)

    @property
    def most_seats(self) -> int:
        return max(len(each.bots) + bool(each.level) for each in self.line_ups)

    def each_variant(self) -> list[Game]:
        """For their cards and the meanings of their actions, which no party changes."""
        return [self.set_up(at, self.line_ups[0].party) for at in range(len(self.variants))]

    def set_up(self, variant: int, party: Party) -> Game:
        game = self.game_class
        return game(self.variants[variant].rule_set(game), party)


def make_plan(request: Request) -> Plan:
    """Raises BadInput for anything that would stop the games from being played."""
    experiment = request.experiment
    with blaming(request.file):
        folder = request.file.parent if request.file else Path()
        file = game_file(experiment.game, folder)
        game = file.game() if file else find_game(experiment.game)
        base = edited(game, shipped_rule_set(game), experiment.beside(folder))
    base = edited(game, base, request.flag_edits)
    rule_sets = {BASE: base}
    for name, edits in experiment.variants.items():
        with blaming(f"{request.file}: variant '{name}'"):
            rule_sets[name] = edited(game, base, edits.beside(folder))

    for name, rule_set in rule_sets.items():
        with (
            blaming(request.source_of("players", "automata")),
            blaming(None if name == BASE else f"variant '{name}'"),
        ):
            possible = game.parties(rule_set)
            parties = choose_parties(game.title, possible, experiment.players, experiment.automata)
            for party in parties:
                _try_setting_up(game, rule_set, party)
    with blaming(source := request.source_of("bots")):
        bot_folder = source.parent if source else Path()
        wanted = experiment.bots or [usual_bot(game)]
        names, specs = find_bots(game, wanted, bot_folder, experiment.time_limit)
    return Plan(
        game=game.name,
        game_file=file,
        declared=Declared.model_validate(game, from_attributes=True),
        about=experiment.about,
        topics=experiment.topics,
        seed=experiment.seed,
        games=experiment.games,
        log=experiment.log,
        bots=specs,
        line_ups=[
            LineUp(bots=bots, level=party.level)
            for party in parties
            for bots in line_ups(names, party.players, experiment.pairing)
        ],
        variants=[
            _variant(game, name, rule_set, shipped_rule_set(game) if name == BASE else base)
            for name, rule_set in rule_sets.items()
        ],
        versions=versions(),
    )


def _try_setting_up(game: type[Game], rule_set: RuleSet, party: Party) -> None:
    table = game(rule_set, party)
    try:
        check_types(table, party)
    except Broken as broken:
        raise BadInput(f"{game.name}: {broken.what}. {DEMANDS[broken.demand]}") from None


def plan_of(game: str, flags: Mapping[str, Any]) -> Plan:
    """From a game and flags, for the commands that take no experiment file."""
    find_game(game)
    return make_plan(read_request(game, flags))


def with_variants(plan: Plan, rule_sets: Mapping[str, RuleSet]) -> Plan:
    """The plan's base beside some other rule sets, each of which its parties can play."""
    game = plan.game_class
    for name, rule_set in rule_sets.items():
        with blaming(f"variant '{name}'"):
            for party in plan.parties:
                if party not in game.parties(rule_set):
                    raise BadInput(f"it cannot be played by {party}.")
                game(rule_set, party)
    base = plan.base
    variants = [_variant(game, name, rule_set, base) for name, rule_set in rule_sets.items()]
    return plan.but(variants=[plan.variants[0], *variants])


def again(plan: Plan, games: int | None, seed: int | None) -> Plan:
    """A stored run's plan, with perhaps another size or seed."""
    wanted = {key: it for key, it in (("games", games), ("seed", seed)) if it is not None}
    checked(Experiment, {"game": plan.game, **wanted})
    return plan.with_code_read_again().but(versions=versions(), minutes=None, **wanted)


def versions() -> dict[str, str]:
    return {"simkit": version(DISTRIBUTION), "python": platform.python_version()}


def _variant(game: type[Game], name: str, rule_set: RuleSet, before: RuleSet) -> Variant:
    return Variant(
        name=name,
        values=rule_set.values.model_dump(),
        sheets={key: [row.model_dump() for row in rows] for key, rows in rule_set.sheets.items()},
        added=rule_set.added,
        stand_ins=stand_ins(game, rule_set),
        changes=differences(before, rule_set),
    )
