"""A bot as plain data, which can be stored with a run and sent to any worker."""

from base64 import b64decode, b64encode
from functools import lru_cache
from operator import not_
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from simkit.bots.advised import AdviceFilter, AdvisedBot
from simkit.bots.certain_wins import WinTaker
from simkit.bots.claim import Advice, Side
from simkit.bots.learned import Evaluator, LearnedBot
from simkit.bots.learned_search import LearnedSearchBot
from simkit.bots.net import Net
from simkit.bots.python import PythonBot
from simkit.bots.random import RandomBot
from simkit.bots.script import Script
from simkit.bots.scripted import ScriptedBot
from simkit.bots.search import SearchBot
from simkit.engine.game import Game
from simkit.engine.rule_set import Model
from simkit.engine.view import Bot
from simkit.errors import BadInput
from simkit.names import counted

# The names by which users ask for the two bots that every game has.
RANDOM = "random"
SEARCH = "search"

# The settings of the search bot, unless others are given.
DEFAULT_GUIDE = "expert"
DEFAULT_ITERATIONS = 80
DEFAULT_ROUNDS = 5

PLAYED_BY_A_PERSON = (
    "a person played in that run, so bots cannot play it again. `simkit play` adds games to it."
)


evaluator_of = lru_cache(maxsize=4)(Evaluator)


def scripted_bot(script: Script, game: Game) -> ScriptedBot:
    """Return a new bot that follows `script` in `game`, and does not look for certain wins."""
    net = evaluator_of(game, _read_net(script.learned.file)) if script.learned else None
    return ScriptedBot(script, game.features, net)


class RandomSpec(Model):
    """The specification of the random bot, which has no settings."""

    kind: Literal["random"] = "random"

    @property
    def about(self) -> str:
        """A sentence that describes the bot to users."""
        return "Picks any legal action, each as likely."

    def make(self, game: Game) -> Bot:
        """Return a new random bot, which is the same for any `game`."""
        return RandomBot()


class ScriptSpec(Model):
    """The specification of a scripted bot.

    Attributes:
        script: The script that it follows.
    """

    kind: Literal["script"] = "script"
    script: Script

    @property
    def about(self) -> str:
        """A sentence that describes the bot to users."""
        return self.script.about

    def make(self, game: Game) -> Bot:
        """Return a new bot that follows the script in `game`."""
        bot = scripted_bot(self.script, game)
        return WinTaker(bot) if self.script.takes_wins else bot


class SearchSpec(Model):
    """The specification of a search bot.

    Attributes:
        guide: The script that proposes actions and plays games out. It may be empty.
        iterations: The number of games that are played out for each decision.
        takes_wins: Whether it takes a win that is certain within its turn. Older runs' did not.
    """

    kind: Literal["search"] = "search"
    guide: Script
    iterations: int = Field(ge=2, le=1_000_000)
    takes_wins: bool = Field(default=False, exclude_if=not_)

    @property
    def about(self) -> str:
        """A sentence that describes the bot to users."""
        if not (self.guide.features() or self.guide.lists or self.guide.learned):
            return f"Looks ahead: {self.iterations} games played out at random for each decision."
        return (
            f"Looks ahead: {self.iterations} games played out by `{DEFAULT_GUIDE}` "
            "for each close call."
        )

    def make(self, game: Game) -> Bot:
        """Return a new search bot for `game`."""
        bot = SearchBot(game, scripted_bot(self.guide, game), self.iterations)
        return WinTaker(bot) if self.takes_wins else bot


class LearnedSpec(Model):
    """The specification of a learned bot.

    Attributes:
        file: The content of its file, in Base64, so that a stored run holds the whole bot.
        mistakes: The share of its decisions that it makes at random.
    """

    kind: Literal["learned"] = "learned"
    file: str = Field(repr=False)
    mistakes: float = Field(default=0.0, ge=0, le=1)

    @classmethod
    def of(cls, content: bytes) -> Self:
        """Return the spec of the bot whose file has this `content`."""
        return cls(file=b64encode(content).decode())

    @property
    def net(self) -> Net:
        """The bot's net."""
        return _read_net(self.file)

    @property
    def about(self) -> str:
        """A sentence that describes the bot to users."""
        return f"Learned the game by playing it {counted(self.net.header.games, 'time')}."

    def make(self, game: Game) -> Bot:
        """Return a new bot that plays `game` by the net."""
        return WinTaker(LearnedBot(game, self.net, self.mistakes))


@lru_cache(maxsize=8)
def _read_net(file: str) -> Net:
    return Net.from_bytes(b64decode(file))


class LearnedSearchSpec(Model):
    """The specification of a search bot whose guide is a learned bot.

    Attributes:
        guide: The learned bot that proposes actions, plays them on and judges the positions.
        iterations: The number of imagined games that are played on for each decision.
        rounds: How many rounds each is played on for.
    """

    kind: Literal["learned search"] = "learned search"
    guide: LearnedSpec
    iterations: int = Field(ge=2, le=1_000_000)
    rounds: int = Field(ge=0, le=1000)

    @property
    def about(self) -> str:
        """A sentence that describes the bot to users."""
        return f"Looks ahead: {self.iterations} games played on and judged by a learned bot."

    def make(self, game: Game) -> Bot:
        """Return a new search bot for `game`."""
        return WinTaker(LearnedSearchBot(game, self.guide.net, self.iterations, self.rounds))


class PythonSpec(Model):
    """The specification of a user's Python bot.

    Attributes:
        path: The path of its file, or its handle from `simkit.users_code.in_memory`.
        class_name: The name of its class.
        source: The text of its file.
        settings: The keyword arguments for its constructor.
        time_limit: The seconds that one call of the bot may take.
    """

    kind: Literal["python"] = "python"
    path: str
    class_name: str
    source: str
    settings: dict[str, Any]
    time_limit: float

    @property
    def about(self) -> str:
        """A sentence that describes the bot to users."""
        return f"The class {self.class_name} of {self.path}."

    def make(self, game: Game | None = None) -> PythonBot:
        """Return a new bot that runs the user's class. It does not depend on `game`."""
        return PythonBot(self.class_name, self.path, self.source, self.settings, self.time_limit)


class AdvisedSpec(Model):
    """The specification of a bot that is made to follow a piece of advice, or to go against it.

    Attributes:
        bot: The bot that chooses among the actions that are left.
        advice: The advice.
        side: Whether it follows the advice or defies it.
    """

    kind: Literal["advised"] = "advised"
    bot: "BotSpec"
    advice: Advice
    side: Side

    @property
    def about(self) -> str:
        """A sentence that describes the bot to users."""
        return f"{self.bot.about} It {self.side} this advice: {self.advice.claim}"

    def make(self, game: Game) -> Bot:
        """Return a new bot that keeps to its side of the advice in `game`."""
        return AdvisedBot(self.bot.make(game), AdviceFilter(self.advice, self.side, game.features))


class PersonSpec(Model):
    """Stands in a line-up for the person who played that seat with `play`."""

    kind: Literal["person"] = "person"

    @property
    def about(self) -> str:
        """A sentence that describes the player to users."""
        return "A person, who played in a browser."

    def make(self, game: Game) -> Bot:
        """Raise `BadInput`, as no bot can play `game` in a person's place."""
        raise BadInput(PLAYED_BY_A_PERSON)


BotSpec = Annotated[
    RandomSpec
    | ScriptSpec
    | SearchSpec
    | LearnedSpec
    | LearnedSearchSpec
    | PythonSpec
    | AdvisedSpec
    | PersonSpec,
    Field(discriminator="kind"),
]
AdvisedSpec.model_rebuild()


def without_advice(spec: BotSpec) -> BotSpec:
    """Return the bot that does the choosing for `spec`, which is itself unless it is advised."""
    return without_advice(spec.bot) if isinstance(spec, AdvisedSpec) else spec


def net_in(spec: BotSpec) -> Net | None:
    """Return the net by which `spec` plays, itself or under a script, unless it searches."""
    spec = without_advice(spec)
    if isinstance(spec, ScriptSpec) and spec.script.learned:
        return _read_net(spec.script.learned.file)
    return spec.net if isinstance(spec, LearnedSpec) else None


def mixes(spec: BotSpec) -> bool:
    """Return whether `spec` plays by a net that draws its actions."""
    net = net_in(spec)
    return net is not None and net.header.mixes


def is_search(spec: BotSpec) -> bool:
    """Return whether `spec` searches, and so takes hundreds of times as long as other bots."""
    return isinstance(without_advice(spec), SearchSpec | LearnedSearchSpec)
