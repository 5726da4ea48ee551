"""Set-ups that vary: the cards that are picked for one game, such as ten of 25."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, cast

from librt.vecs import vec
from mypy_extensions import i64

from simkit.engine.chance import Chance, identity
from simkit.engine.rule_set import CARDS, RuleSet
from simkit.errors import BadInput, GameMistake, errors_prefixed, resolve_name
from simkit.kit.decks import number_for
from simkit.kit.name_lists import NOT_FIXED, read_names, wanted_and_allowed
from simkit.kit.parts import Part
from simkit.names import counted

Among = Callable[[Any], object] | Sequence[str] | None
ABOUT_FIXING = 'The cards of the set-up: "any", or some to have or lack, as in "A, B, no C".'


@dataclass(frozen=True)
class SelectionPart(Part):
    """A declared selection of `count` kinds of card from `among` some, which a table reads."""

    count: int | str
    among: Among
    name: str = field(default="", init=False)

    def __set_name__(self, table: type, name: str) -> None:
        object.__setattr__(self, "name", name)

    def __get__(self, table: Any, table_class: type) -> Any:
        if table is None:
            return self
        return table._components.opening.selections[self.name]


def selection(count: int | str, among: Among = None) -> Sequence[Any]:
    """Declare that some kinds of card are picked at random for each game, in sight of everyone.

    After `kingdom = kit.selection(10, ...)`, `self.kingdom` holds the game's ten cards, in the
    order of the sheet. They are logged, and the rule value `kingdom` fixes some or all of them.

    Args:
        count: How many kinds are picked, or the name of a rule value that says so.
        among: The names of the cards to pick from, or a function that is true for those cards. Left
            out, it is all cards. Unless it is named here, a card whose `count` is 0 is not picked.

    Returns:
        A declaration to assign to an attribute of a `Table`, in the body of its class.
    """
    if not (among is None or callable(among) or isinstance(among, list | tuple)):
        raise GameMistake("`among` is a list of names, or such as: lambda card: card.cost > 2")
    return cast(Sequence[Any], SelectionPart(False, "everyone", count, among))


class Selector:
    """Picks the cards of the selection `part`, which is called `name`, under a `rule_set`.

    Attributes:
        among: The names of the cards that the game lets it pick.
        possible: Those that it ever picks, given what the user has fixed.

    Raises:
        BadInput: What the user has fixed has a mistake, or there are too few cards.
    """

    def __init__(self, name: str, part: SelectionPart, rule_set: RuleSet) -> None:
        self._cards: Sequence[Any] = rule_set.sheets.get(CARDS, ())
        count, fixed = number_for(part.count, rule_set.values), getattr(rule_set.values, name)
        with errors_prefixed(name):
            names = self._names_among(part.among)
            entries = read_names("card", fixed, [row.key for row in self._cards], NOT_FIXED)
            for card, times in entries:
                if times > 0 and card not in names:
                    raise BadInput(f"{card} is not among the cards that it is picked from.")
                if times > 1 or entries.count((card, 1)) > 1:
                    raise BadInput(f"name {card} once, with no number of copies.")
            wanted, allowed = wanted_and_allowed(entries, names, count)
            if len(allowed) < count:
                raise BadInput(f"it needs {counted(count, 'card')}, and has only {len(allowed)}.")
        self._wanted = set(wanted)
        self._others = [card for card in allowed if card not in wanted]
        self._open = count - len(wanted)
        numbers = {row.key: number for number, row in enumerate(self._cards)}
        self._wanted_numbers = [numbers[name] for name in self._wanted]
        self._other_numbers = [numbers[name] for name in self._others]
        self._identities = vec[i64]([identity(name, 1) for name in self._others])
        self.among = names
        self.possible = self._wanted.union(self._others if self._open else ())

    def pick(self, chance: Chance) -> tuple[Any, ...]:
        """Return the cards of one game. Fixing a card changes few others, for the same `chance`."""
        order = list(chance.order(self._identities)[: self._open])
        picked = self._wanted_numbers + [self._other_numbers[at] for at in order]
        return tuple([self._cards[number] for number in sorted(picked)])

    def in_words(self) -> str:
        """Return which cards every game has, and from which the others are picked."""
        parts = sorted(self._wanted)
        if self._open:
            parts.append(f"{self._open} of these at random: {', '.join(self._others)}")
        return ", ".join(parts)

    def _names_among(self, among: Among) -> list[str]:
        if among is None or callable(among):
            return [card.name for card in self._cards if card.count and (not among or among(card))]
        names = [card.name for card in self._cards]
        return list(dict.fromkeys(resolve_name("card", str(card), names) for card in among))
