"""A plan: an experiment with every name looked up and every file read.

It is stored as the run's config and sent to the workers, so it holds all that a game depends on.
"""

from collections.abc import Mapping, Sequence
from math import lcm
from operator import not_
from typing import Any

from pydantic import Field

from simkit.bots.specs import AdvisedSpec, BotSpec, PythonSpec, without_advice
from simkit.engine.game import Game
from simkit.engine.party import Party
from simkit.engine.rule_set import SIDES, STORED, Model, RuleSet
from simkit.games import shipped_names
from simkit.kit import game as kit
from simkit.kit.sides import Rota
from simkit.plan.bot_lookup import read_bot_again
from simkit.plan.card_play import CardPlay
from simkit.plan.experiment import LogLevel
from simkit.plan.game_lookup import GameFile, find_installed_game
from simkit.plan.outcome import Outcome
from simkit.plan.rounds import Judging, Round
from simkit.users_code.processes import reload_users_code

BASE = "base"
HELPFUL = ["points"]

# A key of `Plan.versions`. A run without it took a discard in a game of the kit for a use of the
# card, and its bans and forced choices must still do so when its games are played again.
CARD_USE = "card use"


class Variant(Model):
    """One rule set that a run plays, as plain data.

    Attributes:
        name: Its name. The first variant of a plan is the base, and is named `BASE`.
        values: Its rule values.
        sheets: The rows of each of its sheets.
        added: The names of the cards that were added as an expansion.
        stand_ins: For each sheet that has stand-in rows, their number and the number of all its
            rows.
        changes: Its differences in words: the base's from the shipped game, and any other variant's
            from the base.
        opinions: By the card's name, the points that a learned bot expects a dealt copy to bring.
    """

    name: str
    values: dict[str, Any]
    sheets: dict[str, list[dict[str, Any]]]
    added: tuple[str, ...]
    stand_ins: dict[str, tuple[int, int]]
    changes: list[str]
    opinions: dict[str, float] = Field(default={}, exclude_if=lambda opinions: not opinions)

    def rule_set(self, game: type[Game]) -> RuleSet:
        """Return the variant as a rule set for `game`."""
        sheets = {
            sheet: [game.sheets[sheet].model_validate(row, context=STORED) for row in rows]
            for sheet, rows in self.sheets.items()
        }
        return RuleSet(game.values.model_validate(self.values), sheets, self.added)


class LineUp(Model):
    """The bots that play a game together, whatever their seats.

    Attributes:
        bots: The name of the bot for each player.
        level: The level of the automata, or None if it does not play.
        teams: The team of each seat, if partners have the same bot and change seats together.
    """

    bots: tuple[str, ...]
    level: str | None = None
    teams: tuple[int, ...] = Field(default=(), exclude_if=lambda teams: not teams)

    @classmethod
    def of_sides(cls, outcome: Outcome, bots: Sequence[str]) -> "LineUp":
        """Return the line-up with one of `bots` for each side of `outcome`: each team or player."""
        if not outcome.teams:
            return cls(bots=tuple(bots), level=outcome.level)
        by_seat = tuple(bots[team] for team in outcome.teams)
        return cls(bots=by_seat, level=outcome.level, teams=outcome.teams)

    @classmethod
    def each_way(cls, outcome: Outcome, a: str, b: str) -> list["LineUp"]:
        """Return the line-ups in which `a` and `b` each play one side, and the other the rest.

        Half of the wins is then even for any number of sides.
        """
        others = outcome.sides - 1
        ways = dict.fromkeys([(a, *[b] * others), (*[a] * others, b)])
        return [cls.of_sides(outcome, bots) for bots in ways]

    @property
    def party(self) -> Party:
        """The number of players and the level of the automata."""
        return Party(len(self.bots), self.level)


class GameDeclarations(Model):
    """The attributes of a game's class that a report needs, so that it runs no game code.

    Attributes:
        title: The game's name as it is shown.
        main_actions: The actions whose mix the report on pace shows. If empty, it shows all.
        stand_in_sheets: For each shipped sheet that we made up, a description of what was made up.
        stand_in_automata: A description of what we made up about the automata, or "".
        helpful_columns: The columns of the cards in which more is known to be better.
        has_sides: Whether simkit gives each seat a side.
        mirror_matches: Whether several seats may then have the same.
    """

    title: str
    main_actions: Sequence[str]
    stand_in_sheets: Mapping[str, str]
    stand_in_automata: str
    helpful_columns: list[str] = Field(default=HELPFUL, exclude_if=lambda each: each == HELPFUL)
    has_sides: bool = Field(default=False, exclude_if=not_)
    mirror_matches: bool = Field(default=False, exclude_if=not_)


class PersonGame(Model):
    """One game that a person played to its end.

    Attributes:
        deal: The number of its deal.
        seating: The index of its seating in the schedule's.
        hints: For each hint that was asked for, the step at which play then stood.
        take_backs: For each move that was taken back, the step that was then decided anew.
    """

    deal: int
    seating: int
    hints: list[int] = []
    take_backs: list[int] = []


class Person(Model):
    """The person who sits in one seat of every game of a run.

    Attributes:
        name: What they are called in the line-up, and so in the column `bot`.
        key: A digest of the rules and the line-up, by which `play` finds the run again.
        games: The games of the run, in order. They take the place of a schedule's own.
    """

    name: str
    key: str
    games: list[PersonGame] = []


class Plan(Model):
    """All that is needed to play a run, and to play it again.

    Attributes:
        game: The game's name.
        game_file: The user's game, or None for a shipped or installed one.
        declared: What reports need to know of the game.
        about: The experiment's purpose, for its report.
        topics: The topics for its report.
        seed: The seed from which all chance in the run follows.
        games: The number of games asked for.
        log: Whether every action is stored, or only each game's result.
        bots: The spec of each bot, by name.
        bans: The card that a bot may not use, by the bot's name.
        against: The name of the rival that the first bot is measured against, if there is one.
        minutes: The time budget of the study that played the run, which may have cut it short.
        line_ups: The line-ups that play.
        variants: The rule sets that are played, beginning with the base.
        versions: The versions of simkit and Python that made the plan. A stored run also has the
            digests of the other code and files that played it.
        outcomes: How each party wins, unless it is each seat for itself by the best score.
        card_play: How the cards get to the players, unless the game is a shipped one.
        rounds: If hands are stacked or choices forced, the rounds that make up the `games`.
        judging: What `judge` was asked and has worked out, if this is its run.
        person: The person who has a seat, and their games, if `play` made the run.
        is_inner: Whether a study played the run only to check its answer. Where no run is named,
            such a run is passed over.
    """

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
    against: str | None = Field(default=None, exclude_if=lambda rival: rival is None)
    minutes: float | None = None
    line_ups: list[LineUp]
    variants: list[Variant]
    versions: dict[str, str]
    outcomes: list[Outcome] = Field(default=[], exclude_if=lambda outcomes: not outcomes)
    card_play: CardPlay | None = Field(default=None, exclude_if=lambda play: play is None)
    rounds: list[Round] = Field(default=[], exclude_if=lambda rounds: not rounds)
    judging: Judging | None = Field(default=None, exclude_if=lambda judging: judging is None)
    person: Person | None = Field(default=None, exclude_if=lambda person: person is None)
    is_inner: bool = Field(default=False, exclude_if=lambda is_inner: not is_inner)

    def with_rounds(self, *rounds: Round) -> "Plan":
        """Return a copy whose games are those of `rounds`. Only the first may be ordinary."""
        return self.but(rounds=list(rounds), games=sum(each.games for each in rounds))

    @property
    def forces_uses(self) -> bool:
        """Whether a round forces the use of a card, in a game where no move takes one."""
        return any(each.by_use for each in self.rounds)

    def ordinary_games(self, games: int) -> int:
        """Return how many of the first `games` have neither stacked hands nor forced choices."""
        if not self.rounds:
            return games
        return 0 if self.rounds[0].measure else min(self.rounds[0].games, games)

    def logged_games(self, games: int) -> int:
        """Return how many of the first `games` have every action stored. They come first."""
        return self.ordinary_games(games) if self.log == "actions" else 0

    def at_first_party(self) -> "Plan":
        """Return a copy with only the line-ups of the first party."""
        return self.but(line_ups=[each for each in self.line_ups if each.party == self.parties[0]])

    def outcome(self, players: int, level: str | None = None) -> Outcome:
        """Return how the game is won by so many `players`, with the automata at `level`."""
        declared = (outcome for outcome in self.outcomes if outcome.party == (players, level))
        return next(declared, Outcome(players=players, level=level))

    def rotas(self, players: int) -> list[Rota]:
        """Return what gives so many `players` their sides in each variant, if the game has any."""
        return [
            Rota(
                [row["name"] for row in variant.sheets[SIDES]],
                variant.values[SIDES],
                players,
                self.declared.mirror_matches,
            )
            for variant in (self.variants if self.declared.has_sides else ())
        ]

    def deals_for_each_side(self, players: int) -> int:
        """Return the deals for which one of so many `players` must keep a seat to get each side."""
        return next((rota.block for rota in self.rotas(players)), 1)

    @property
    def side_cycle(self) -> int:
        """The number of deals after which all match-ups of sides have come up equally often."""
        return lcm(*(rota.cycle for party in self.parties for rota in self.rotas(party.players)))

    @property
    def has_users_code(self) -> bool:
        """Whether the game or any bot is Python code that simkit does not ship."""
        return self.is_users_game or bool(self.python_bots)

    @property
    def is_users_game(self) -> bool:
        """Whether the game is one that simkit does not ship."""
        return self.game not in shipped_names() or self.game_file is not None

    @property
    def python_bots(self) -> dict[str, PythonSpec]:
        """The Python class behind each bot that has one, by the bot's name."""
        choosers = {name: without_advice(spec) for name, spec in self.bots.items()}
        return {name: spec for name, spec in choosers.items() if isinstance(spec, PythonSpec)}

    @property
    def game_class(self) -> type[Game]:
        """The class of the game."""
        return self.game_file.load_class() if self.game_file else find_installed_game(self.game)

    def with_game_read_again(self) -> "Plan":
        """Return a copy in which a user's game has been read afresh from its file.

        Code that a database holds is never run, so a stored plan needs this before it is played.
        The game's sheets are data, and stay as they were stored.
        """
        return self.but(game_file=self.game_file and self.game_file.read_again())

    def with_code_read_again(self) -> "Plan":
        """Return a copy in which a user's game and Python bots have been read afresh."""
        reload_users_code()
        bots = dict(self.bots)
        for name, spec in self.python_bots.items():
            fresh = read_bot_again(spec)
            stored = bots[name]
            bots[name] = stored.but(bot=fresh) if isinstance(stored, AdvisedSpec) else fresh
        return self.with_game_read_again().but(bots=bots)

    @property
    def parties(self) -> list[Party]:
        """The parties of the line-ups, without repeats."""
        return list(dict.fromkeys(line_up.party for line_up in self.line_ups))

    @property
    def base(self) -> RuleSet:
        """The rule set of the base variant."""
        return self.variants[0].rule_set(self.game_class)

    @property
    def most_seats(self) -> int:
        """The number of seats in the largest line-up, counting one for the automata."""
        return max(len(line_up.bots) + (1 if line_up.level else 0) for line_up in self.line_ups)

    def set_up_variants(self) -> list[Game]:
        """Return a game for each variant, set up for the first party.

        They serve to list cards and describe actions, which are the same for every party.
        """
        party = self.line_ups[0].party
        return [self.set_up(variant, party) for variant in range(len(self.variants))]

    def set_up(self, variant: int, party: Party) -> Game:
        """Return the game, set up for `party` with the variant at index `variant`."""
        game_class = self.game_class
        game = game_class(self.variants[variant].rule_set(game_class), party)
        if isinstance(game, kit.Game) and CARD_USE not in self.versions:
            kit.count_discards_as_uses(game)
        return game
