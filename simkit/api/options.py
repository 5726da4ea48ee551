"""The one model of the options that commands share, and the way from it to a plan and a runner."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Annotated, TypedDict

from simkit.api.arguments import (
    AnyGame,
    Bots,
    File,
    Files,
    Names,
    as_list,
    as_path,
    as_text,
    as_texts,
    split_pairs,
)
from simkit.api.command import Flag
from simkit.errors import BadInput, resolve_name
from simkit.files.validation import validate
from simkit.plan.experiment import Overrides, Request, read_request
from simkit.plan.game_lookup import find_game
from simkit.plan.model import Plan
from simkit.plan.planner import make_plan
from simkit.rules.edits import Edits
from simkit.runner.settings import Progress, RunnerSettings, ignore_progress
from simkit.store.database import check_writable
from simkit.store.db_path import DEFAULT_DB


class RunnerOptions(TypedDict, total=False):
    """The keywords that say where games are played and stored. None of them changes a game.

    Attributes:
        db: The database. It is `simkit.duckdb` unless you name another.
        jobs: The number of worker processes. Left out, there is one for each core, unless the
            games are too few to be worth starting them.
        scheduler: The address of a dask scheduler, to play on its cluster instead.
        progress: A function that is called now and then with an object whose `done` and
            `planned` are numbers of games.
    """

    db: File | None
    jobs: int | None
    scheduler: Annotated[str | None, Flag(shown_as="ADDRESS")]
    progress: Callable[[Progress], None] | None


class Options(RunnerOptions, total=False):
    """The keywords that `run` and the studies take, along with those of `RunnerOptions`.

    Each is the flag of the same name on the command line, and can be left out. Where several
    values are allowed, one value is as good as a list of one.

    >>> options: simkit.Options = {"players": 3, "set": {"boards": 2}, "jobs": 1}
    >>> simkit.run("pilzfest", games=6, **options).results()["players"].unique().to_list()
    [3]

    Attributes:
        players: The player counts, not counting the automata.
        automata: The levels of the automata to play against. `none` is a game without it.
        seed: The number that decides every deal. Left out, it is 1, but `play` picks one by chance.
        time_limit: The seconds that a Python bot may take over one decision, 10 by default.
        rules: Workbooks, rule files, sheets or folders, each applied on top of the last.
        cards: Sheets that together replace the deck.
        add_cards: Sheets of cards to add to the deck.
        set: Rule values and cells to change, as in `cards.morel.points=5`. In Python, it is a
            dict such as `{"cards.morel.points": 5}`.
    """

    players: Annotated[int | Sequence[int] | None, Flag(shown_as="P", typed_as=list[int])]
    automata: Annotated[Names | None, Flag(shown_as="LEVEL")]
    seed: int | None
    time_limit: Annotated[float | None, Flag(shown_as="SECONDS")]
    rules: Files | None
    cards: Files | None
    add_cards: Files | None
    set: Annotated[
        Mapping[str, object] | None,
        Flag("--set", "KEY=VALUE", list[str], partial(split_pairs, "--set", "KEY=VALUE")),
    ]


def runner_settings(options: RunnerOptions) -> RunnerSettings:
    """Return where `options` say that games are to be played and stored."""
    db = as_path(options.get("db") or DEFAULT_DB)
    check_writable(db)  # now, and not after a study has spent its time
    return RunnerSettings(
        db=db,
        jobs=options.get("jobs"),
        scheduler=options.get("scheduler"),
        progress=options.get("progress") or ignore_progress,
    )


def edits_in(options: Options) -> Edits:
    """Return the changes to the game that `options` ask for."""
    edits = {
        "rules": as_texts(options.get("rules")),
        "cards": as_texts(options.get("cards")),
        "add_cards": as_texts(options.get("add_cards")),
        "set": options.get("set") or {},
    }
    return validate(Edits, edits)


def request_for(target: AnyGame, options: Options, overrides: Overrides) -> Request:
    """Combine a game or an experiment file with all that a caller has said about playing it.

    Args:
        target: A game, or the path of an experiment file.
        options: The shared options.
        overrides: What the calling function's own arguments say, such as the bots.

    Returns:
        What `make_plan` needs.
    """
    check_keywords(options, Options)
    shared: Overrides = {
        "players": as_list(options.get("players")),
        "automata": as_texts(options.get("automata")),
        "seed": options.get("seed"),
        "time_limit": options.get("time_limit"),
    }
    return read_request(as_text(target), shared | overrides, edits_in(options))


def plan_for(game: AnyGame, bots: Bots | None, games: int | None, options: Options) -> Plan:
    """Return a plan in which `bots` play `games` games of `game` against each other."""
    return _plan(game, options, {"bots": as_texts(bots), "games": games})


def self_play_plan(game: AnyGame, bots: Bots | None, games: int | None, options: Options) -> Plan:
    """Return a plan of `games` games in which each of `bots` plays itself, logging only results."""
    overrides: Overrides = {"bots": as_texts(bots), "games": games}
    return _plan(game, options, overrides | {"pairing": ["self"], "log": "games"})


def check_keywords(options: RunnerOptions, model: type[RunnerOptions]) -> None:
    """Raise BadInput if `options` has a keyword that `model` lacks."""
    known = model.__annotations__
    for keyword in options:
        if keyword not in known:
            meant = resolve_name("keyword", keyword, known)
            raise BadInput(f"write the keyword '{keyword}' as '{meant}'.")


def _plan(game: AnyGame, options: Options, overrides: Overrides) -> Plan:
    name = as_text(game)
    find_game(name)  # an experiment file is refused here as an unknown game
    return make_plan(request_for(name, options, overrides))
