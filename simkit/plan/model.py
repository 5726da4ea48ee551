"""A plan: an experiment with every name looked up and every file read.

It is stored as the run's config and sent to the workers, so it holds all that a game depends on.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from simkit.bots.specs import BotSpec, PythonSpec
from simkit.engine.game import Game, Model, Party, RuleSet
from simkit.games import shipped_names
from simkit.plan.bot_lookup import python_spec
from simkit.plan.experiment import LogLevel
from simkit.plan.game_lookup import GameFile, find_game, read_game_file
from simkit.processes import reload_users_code

BASE = "base"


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


class GameDeclarations(Model):
    """What a report needs of a game's declarations, so that it needs none of the game's code."""

    title: str
    main_actions: Sequence[str]
    stand_in_sheets: Mapping[str, str]
    stand_in_automata: str


class Plan(Model):
    game: str
    game_file: GameFile | None = None
    declared: GameDeclarations
    about: str = ""
    topics: list[str] = []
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
        return self.game_file.load_class() if self.game_file else find_game(self.game)

    def with_game_read_again(self) -> "Plan":
        """Code that a database holds is never run: it is read from its file anew."""
        file = self.game_file
        return self.but(game_file=file and read_game_file(Path(file.path), file.class_name))

    def with_code_read_again(self) -> "Plan":
        """The same for the Python bots too."""
        reload_users_code()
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

    def set_up_variants(self) -> list[Game]:
        """For their cards and the meanings of their actions, which no party changes."""
        return [self.set_up(at, self.line_ups[0].party) for at in range(len(self.variants))]

    def set_up(self, variant: int, party: Party) -> Game:
        game = self.game_class
        return game(self.variants[variant].rule_set(game), party)
