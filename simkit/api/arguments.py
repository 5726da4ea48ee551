"""The forms in which the Python interface takes its arguments, and checks on them."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any, Protocol

from simkit.api.command import Flag
from simkit.engine.game import Game
from simkit.engine.view import View
from simkit.errors import BadInput, check_range
from simkit.files.reading import expand_home
from simkit.files.writing import check_output_path
from simkit.plan.model import Plan
from simkit.plan.rounds import THRESHOLD
from simkit.users_code import in_memory


class PythonBot(Protocol):
    """Any object that can play as a bot."""

    def choose(self, view: View) -> int:
        """Return one of `view.actions`."""


File = Annotated[str | Path, Flag(shown_as="FILE", typed_as=Path)]
Folder = Annotated[File, Flag(shown_as="DIR")]
Files = Annotated[File | Sequence[File], Flag(typed_as=list[Path])]
Code = Annotated[Files, Flag("--code --words", "FILE.py")]
Names = Annotated[str | Sequence[str], Flag(typed_as=list[str])]
AnyGame = Annotated[File | type[Game], Flag(shown_as="GAME", typed_as=str)]
AnyBot = Annotated[File | type[PythonBot] | PythonBot, Flag(shown_as="BOT", typed_as=str)]
OneBot = Annotated[AnyBot | None, Flag("--bot -b")]
Bots = Annotated[AnyBot | Sequence[AnyBot], Flag("--bot -b", typed_as=list[str])]
Minutes = Annotated[float | None, Flag(shown_as="M")]
WinsIn100 = Annotated[float, Flag(shown_as="GAMES")]

EFFECT_KEY = re.compile(r"\.effect\s*=", re.IGNORECASE)


def as_list(given: object) -> list[Any]:
    """Return the items of `given`. One value is as good as a list of one, and None is no value.

    >>> as_list("greedy"), as_list((2, 3)), as_list(None)
    (['greedy'], [2, 3], [])
    """
    if given is None:
        return []
    if isinstance(given, str) or hasattr(given, "choose") or not isinstance(given, Iterable):
        return [given]
    return list(given)


def as_path(given: File) -> Path:
    """Return the path that a user means by `given`."""
    return expand_home(given)


def as_text(given: object) -> str:
    """Return a name, path or number as text, and a class, bot or game as its handle."""
    if callable(given) or isinstance(given, Game) or hasattr(given, "choose"):
        return in_memory.register(given)
    if str(given).startswith(("~/", "~\\")):
        return str(as_path(str(given)))
    return str(given)


def as_texts(given: object) -> list[str]:
    """Return `as_text` of each item of `given`, which may be one value or several."""
    items = as_list(given)
    # The same class given twice is one bot, so it must get one handle.
    texts = {id(item): as_text(item) for item in items}
    return [texts[id(item)] for item in items]


def threshold_share(threshold: float | None, *plans: Plan) -> float:
    """Return a `threshold` in wins in 100 as a share, or raise BadInput if it makes no sense.

    None stands for that of the first of `plans` that `judge` made, or else for the usual one.
    """
    if threshold is None:
        own = (plan.judging.threshold for plan in plans if plan.judging)
        return next(filter(None, own), THRESHOLD / 100)
    check_range("threshold", threshold, 0.01, 100)
    return threshold / 100


def new_file(out: File | None, *suffixes: str) -> Path | None:
    """Return `out` as a path, having checked that it is free and ends in one of `suffixes`."""
    if out is None:
        return None
    check_output_path(as_path(out), *suffixes)
    return as_path(out)


def split_pairs(flag: str, form: str, texts: list[str]) -> dict[str, str]:
    """Split the `texts` that were typed for a `flag` of this `form` at their last equals sign.

    An effect may have such a sign of its own, so the one after `.effect` comes before that.

    >>> split_pairs("--set", "KEY=VALUE", ["hand_limit = 9"])
    {'hand_limit': '9'}
    """
    pairs = {}
    for text in texts:
        ending = EFFECT_KEY.search(text)
        sign = ending.end() - 1 if ending else text.rfind("=")
        key, value = text[: max(sign, 0)], text[sign + 1 :]
        if not key:
            raise BadInput(f"{flag} takes {form}, not '{text}'.")
        pairs[key.strip()] = value.strip()
    return pairs
