"""Reading what an author's `Table` class declares, and refusing what cannot work."""

import inspect
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from simkit.errors import GameMistake
from simkit.kit.copies import Copy
from simkit.kit.decorators import DISCARDS, FEATURE, MOVE, ROLE
from simkit.kit.knock_outs import KnockOutsPart, knock_outs
from simkit.kit.parts import CounterPart, DicePart, Part, Place, Seat, ZonePart
from simkit.kit.selections import SelectionPart
from simkit.names import closest_name

MOST_MOVES = 64
MOST_ARGUMENTS = 4
DISCARDING = re.compile("(discard|trash|pass|banish|return)(ed)?|scrap(ped)?|exiled?|given?")
# The methods of `Table` that an author may define, with the arguments that each is called with.
DEFINABLE = {
    **dict.fromkeys(("set_up", "legal_moves", "end_game", "census", "copy"), ("self",)),
    **dict.fromkeys(("score", "tiebreak", "team_of", "has_won", "role_of"), ("self", "seat")),
    **dict.fromkeys(("end_turn", "may_win_this_turn"), ("self",)),
    "luck_bears_on_win": ("self", "action"),
    "observe": ("self", "seat"),
    "redeal": ("self", "seat", "chance"),
    **dict.fromkeys(("uses", "takes_card"), ("self", "action", "card")),
    "log_offers": ("self", "actions"),
}
# The kit never calls these methods of `Table`, so an author may use their names for others.
OPTIONAL = ("side_of", "fill_deck", "ask", "later", "knock_out", "rivals_of")
OBSERVATION_KEYS = ("unseen", "choices")


@dataclass(frozen=True)
class Method:
    """A move or a feature, as the author wrote it.

    Attributes:
        name: The method's name.
        parameters: The names of its arguments, without `self`.
        fewest_arguments: How many of those have no default.
        words: The texts that its annotations allow, from each `Literal`.
        discarded: The positions of the arguments that it discards, if they are cards.
        seats: The positions of the arguments that are annotated as `Seat`.
        copies: Those of the arguments that are annotated as `Copy`.
        places: Those of the arguments that are annotated as `Place`.
        about: Its docstring.
        location: Where it is defined, for messages.
    """

    name: str
    parameters: tuple[str, ...]
    fewest_arguments: int
    words: tuple[str, ...]
    discarded: tuple[int, ...]
    seats: tuple[int, ...]
    copies: tuple[int, ...]
    places: tuple[int, ...]
    about: str
    location: str


@dataclass(frozen=True)
class TableClass:
    """All that a subclass of `Table` declares, each kind in the order of declaration.

    Its `taken_names` are those that no ordinary attribute may have, such as those of its methods.
    `knock_outs` is the name of the counter that says who is out, or "" if nobody can be.
    `standard` is the `Binding` of a table that has the standard words.
    """

    zones: dict[str, ZonePart]
    counters: dict[str, CounterPart]
    dice: dict[str, DicePart]
    selections: dict[str, SelectionPart]
    moves: list[Method]
    features: list[Method]
    taken_names: frozenset[str]
    knock_outs: str
    standard: Any = None


def read_table_class(table: type, reserved: Collection[str]) -> TableClass:
    """Collect the declarations of a subclass of `Table`.

    Args:
        table: The author's class.
        reserved: The names that `Table` itself uses.

    Returns:
        Its parts, moves and features.

    Raises:
        GameMistake: A declaration cannot work.
    """
    members: dict[str, Any] = {}
    for base in reversed(table.__mro__):
        if not base.__module__.startswith(("simkit.kit.table", "simkit.engine.", "builtins")):
            members |= vars(base)
    if "__init__" in members:
        raise GameMistake(
            "a table is made by simkit. Move what __init__ does into set_up(self)",
            location_of(members["__init__"]),
        )
    for needed in ("set_up", "legal_moves"):
        if needed not in members:
            raise GameMistake(
                f"{table.__name__} needs the method {needed}(self)", location_in_class(table)
            )
    for name, member in members.items():
        if mistake := _mistake_in_member(name, member, reserved):
            raise GameMistake(mistake, location_in_class(table, name))
    names = {*dir(table)} - {*OPTIONAL} | {*members}
    methods = [name for name in names if inspect.isroutine(getattr(table, name, None))]
    selections = {name: part for name, part in members.items() if isinstance(part, SelectionPart)}
    declared = TableClass(
        zones={name: part for name, part in members.items() if isinstance(part, ZonePart)},
        counters={name: part for name, part in members.items() if isinstance(part, CounterPart)},
        dice={name: part for name, part in members.items() if isinstance(part, DicePart)},
        selections=selections,
        moves=_methods(members, MOVE),
        features=_methods(members, FEATURE),
        taken_names=frozenset([*methods, *selections, *OBSERVATION_KEYS]),
        knock_outs=next((name for name in members if isinstance(members[name], KnockOutsPart)), ""),
    )
    if not 1 <= len(declared.moves) <= MOST_MOVES:
        raise GameMistake(
            f"{table.__name__} needs from 1 to {MOST_MOVES} methods with @kit.move above them",
            location_in_class(table),
        )
    points = declared.counters.get("points")
    if "score" not in members and not (points and points.per_seat):
        raise GameMistake(
            f"{table.__name__} needs the method score(self, seat), or the declaration "
            "points = kit.counter(per_seat=True)",
            location_in_class(table),
        )
    _check_features(declared)
    return declared


def location_of(function: Callable[..., Any]) -> str:
    """Return where `function` is defined, as in ' at line 3 of game.py'."""
    code = inspect.unwrap(function).__code__
    return f" at line {code.co_firstlineno} of {code.co_filename}"


def location_in_class(owner: type, name: str = "") -> str:
    """Return where the class `owner` sets `name`, or else where it begins; '' if it has no file."""
    try:
        lines, first = inspect.getsourcelines(owner)
    except (OSError, TypeError):
        return ""
    sets_name = re.compile(rf"\s+(def )?{name}\s*[=:(]")
    offset = next((at for at, line in enumerate(lines) if name and sets_name.match(line)), 0)
    return f" at line {first + offset} of {inspect.getfile(owner)}"


def _mistake_in_member(name: str, member: Any, reserved: Collection[str]) -> str | None:
    if name.startswith("__"):
        return None
    is_function = inspect.isfunction(member)
    is_marked = is_function and hasattr(member, ROLE)
    if name in reserved and (is_marked or not is_function or name not in DEFINABLE):
        return f"every table has a '{name}' already. Choose another name"
    if (is_function and member.__module__ == Part.__module__) or member is knock_outs:
        return f"'{name}' needs brackets: write {name} = kit.{member.__name__}()"
    if isinstance(member, tuple) and any(isinstance(item, Part) for item in member):
        return f"'{name}' must be one declaration. Remove the comma, or use per_seat=True"
    if isinstance(member, list | dict | set) and not name.isupper():
        return (
            f"all games would share the one '{name}'. Make it in set_up, as self.{name} = ..., "
            "or write its name in capitals if it never changes"
        )
    if is_marked and list(inspect.signature(member).parameters)[:1] != ["self"]:
        return f"{name} needs `self` as its first argument"
    if name in DEFINABLE:
        try:
            inspect.signature(member).bind(*DEFINABLE[name])
        except TypeError:
            return (
                f"{name} has the wrong arguments. Write: def {name}({', '.join(DEFINABLE[name])})"
            )
    return None


def _methods(members: dict[str, Any], role: str) -> list[Method]:
    return [
        _read_method(name, member)
        for name, member in members.items()
        if inspect.isfunction(member) and getattr(member, ROLE, None) == role
    ]


def _read_method(name: str, function: Callable[..., Any]) -> Method:
    location = location_of(function)
    parameters = list(inspect.signature(function).parameters.values())[1:]
    are_plain = all(each.kind is each.POSITIONAL_OR_KEYWORD for each in parameters)
    if not are_plain or len(parameters) > MOST_ARGUMENTS:
        raise GameMistake(
            f"{name} can take up to {MOST_ARGUMENTS} ordinary arguments. Split a larger choice "
            "into several moves, made one after another",
            location,
        )
    if inspect.isgeneratorfunction(function):
        raise GameMistake(f"{name} must not yield. Only legal_moves does", location)
    hints = get_type_hints(function, include_extras=True)
    kinds = [_kinds_in(hints.get(each.name)) for each in parameters]
    return Method(
        name=name,
        parameters=tuple(each.name for each in parameters),
        fewest_arguments=sum(each.default is each.empty for each in parameters),
        words=tuple(word for each in parameters for word in _words_in(hints.get(each.name))),
        discarded=_discarded(name, [each.name for each in parameters], function),
        seats=tuple(position for position, each in enumerate(kinds) if Seat in each),
        copies=tuple(position for position, each in enumerate(kinds) if Copy in each),
        places=tuple(position for position, each in enumerate(kinds) if Place in each),
        about=" ".join((function.__doc__ or "").split()),
        location=location,
    )


def _discarded(name: str, parameters: list[str], function: Callable[..., Any]) -> tuple[int, ...]:
    """Go by what the author declared, or else by the names of the move and of its arguments."""
    declared = getattr(function, DISCARDS, None)
    return tuple(
        position
        for position, parameter in enumerate(parameters)
        if declared or (declared is None and (_discards(name) or _discards(parameter)))
    )


def _discards(name: str) -> bool:
    return DISCARDING.fullmatch(name.removeprefix("to_").partition("_")[0]) is not None


def _kinds_in(annotation: Any) -> tuple[Any, ...]:
    return get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)


def _words_in(annotation: Any) -> list[str]:
    if get_origin(annotation) is Literal:
        return [word for word in get_args(annotation) if isinstance(word, str)]
    return [word for inner in get_args(annotation) for word in _words_in(inner)]


def _check_features(declared: TableClass) -> None:
    for feature in declared.features:
        if not any(set(feature.parameters) <= set(move.parameters) for move in declared.moves):
            names = [name for move in declared.moves for name in move.parameters]
            meant = closest_name(feature.parameters[0], names)
            raise GameMistake(
                f"no move has the arguments of the feature {feature.name}. Name them as a move does"
                + (f", such as '{meant}'" if meant else ""),
                feature.location,
            )
