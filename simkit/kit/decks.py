"""The deck of each side: the one that the sheets list, or one that is built within limits."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from simkit.engine.chance import Chance
from simkit.engine.rule_set import CARDS, MOST_COPIES, SIDES, Row, RuleSet
from simkit.errors import BadInput, GameMistake, errors_prefixed
from simkit.kit.effects.effect_row import EFFECT
from simkit.kit.name_lists import read_names
from simkit.kit.sides import Side, cards_of_sides, is_change
from simkit.names import counted, normalize_name

Deck = Counter[str]  # the copies of each card, by its name
SIDE_COLUMN = "side"
EVERY_SIDE, NO_SIDE = ("all", "both"), ("neutral", "any")
RANDOM = "random"


@dataclass(frozen=True, kw_only=True)
class DeckBuilding:
    """The limits within which players build their decks, for a game's `deck_building`.

    A side's `deck` must keep to them. If it is empty or "random", the side has a new random deck of
    the least size in every game. In place of any number you can name a rule value, a column of the
    sides or, for `copies`, a column of the cards.

    Attributes:
        size: The number of cards in a deck, or the least and the most, as in `(30, 40)`.
        copies: The most copies of one card. Left out, it is the card's `count`.
        budget: The most that a deck's cards may cost together, if there is such a limit.
        cost: The column of the cards that counts against the budget.
        pool: A function of a card and a side, which says whether that side may have the card. Left
            out, it may have any card that the column `side` does not give to others alone. No deck
            may have a card whose `count` is 0.
    """

    size: int | str | tuple[int | str, int | str]
    copies: int | str = "count"
    budget: int | str | None = None
    cost: str = "cost"
    pool: Callable[[Any, Any], object] | None = None


def number_for(limit: int | str, *rows: Any) -> int:
    """Return a declared `limit`, which is a number or names a field of one of the `rows`."""
    found = [getattr(row, limit) for row in rows if isinstance(limit, str) and hasattr(row, limit)]
    number = found[0] if found else limit
    if type(number) is not int:
        raise GameMistake(
            f"{limit!r} must be a whole number, or the name of a rule value or column that is one"
        )
    return number


class Pool:
    """The cards from which `side` builds its deck, under the `limits` and with a `rule_set`.

    Attributes:
        copies: The most copies of each card that a deck may have.
        fewest: The least size of a deck.
        most: Its greatest size.
        costs: What each card counts against the budget.
        budget: The most that a deck may cost. Without such a limit, it and all the costs are 0.

    Raises:
        BadInput: No deck can keep to the limits.
    """

    def __init__(self, limits: DeckBuilding, side: Side, rule_set: RuleSet) -> None:
        values = rule_set.values

        def is_own_or_neutral(card: Any, side: Side) -> bool:
            owners = _owners(card, rule_set)
            return side.name in owners or not owners

        allows = limits.pool or is_own_or_neutral
        rows: Sequence[Any] = rule_set.sheets[CARDS]
        cards = [card for card in rows if card.count and allows(card, side)]
        self.copies = Counter(
            {card.name: number_for(limits.copies, card, side, values) for card in cards}
        )
        sizes = limits.size if isinstance(limits.size, tuple | list) else [limits.size] * 2
        self.fewest, self.most = (number_for(size, side, values) for size in sizes)
        self.budget = number_for(limits.budget or 0, side, values)
        cost = 0 if limits.budget is None else limits.cost
        self.costs = {card.name: number_for(cost, card) for card in cards}
        cheapest = sorted(self.copies.elements(), key=self.costs.__getitem__)[: self.fewest]
        if problems := self.problems_of(Counter(cheapest)):
            raise BadInput(f"no deck can be built. Even with the cheapest cards, {problems[0]}")

    def __iter__(self) -> Iterator[str]:
        """Yield the name of each card that a deck may have."""
        return iter(+self.copies)

    def problems_of(self, deck: Deck) -> list[str]:
        """Return a sentence for each limit that `deck` breaks."""
        problems = [
            f"it has {copies} of {name}, and may have at most {self.copies[name]}."
            if name in self.copies
            else f"{name} is not among the cards that this side may have."
            for name, copies in deck.items()
            if copies > self.copies[name]
        ]
        if not self.fewest <= deck.total() <= self.most:
            sizes = " to ".join(map(str, sorted({self.fewest, self.most})))
            problems.append(f"it has {counted(deck.total(), 'card')}, and must have {sizes}.")
        if (cost := sum(self.costs.get(name, 0) for name in deck.elements())) > self.budget:
            problems.append(f"it costs {cost}, and the budget is {self.budget}.")
        return problems

    def random_deck(self, chance: Chance) -> Deck:
        """Draw a deck with `chance`, and exchange cards for cheaper ones until it is in budget."""
        cards, costs = chance.shuffled(list(self.copies.elements())), self.costs
        deck, spare = cards[: self.fewest], cards[self.fewest :]
        excess = sum(costs[name] for name in deck) - self.budget
        while excess > 0:
            place = chance.below(len(deck))
            cheaper = [at for at, name in enumerate(spare) if costs[name] < costs[deck[place]]]
            if cheaper:
                other = cheaper[chance.below(len(cheaper))]
                excess -= costs[deck[place]] - costs[spare[other]]
                deck[place], spare[other] = spare[other], deck[place]
        return Counter(deck)


def deck_of(side: Side, rule_set: RuleSet, limits: DeckBuilding | None) -> Deck | Pool:
    """Return the deck of `side` in `rule_set`, or its pool if it is to have random decks.

    Raises:
        BadInput: A cell names what does not exist, or the deck breaks the game's `limits`.
    """
    cards: Sequence[Any] = rule_set.sheets.get(CARDS, ())
    owned = [card for card in cards if side.name in _owners(card, rule_set)]
    # Where decks are built, the column `side` says only what a side may have.
    deck = Counter({} if limits else {card.name: card.count for card in owned})
    deck |= _own_column(side, cards)
    with errors_prefixed(f"{SIDES}.{side.name}.deck"):
        if limits and normalize_name(side.deck) == RANDOM:
            return Pool(limits, side, rule_set)
        entries = read_names("card", side.deck, [card.name for card in cards])
        if entries and not is_change(side.deck):
            # A list cannot have known of an expansion, unless it names the card.
            joining = set() if limits else set(rule_set.added) - dict(entries).keys()
            deck = Counter({name: deck[name] for name in deck if name in joining})
        for name, copies in entries:
            if deck[name] + copies < 0:
                raise BadInput(f"it has {deck[name]} of {name}, so it cannot lose {-copies}.")
            deck[name] += copies
        if deck.total() > MOST_COPIES:
            raise BadInput(f"it has {deck.total():,} cards; the limit is {MOST_COPIES:,}.")
        if limits:
            pool = Pool(limits, side, rule_set)
            if not deck.total():
                return pool
            if problems := pool.problems_of(deck):
                raise BadInput("\n".join(problems))
    return +deck


def mistakes_in_sides(
    rule_set: RuleSet, limits: DeckBuilding | None
) -> Iterator[tuple[str, Row, str, str]]:
    """Yield the sheet, row, column and sentence of each mistake about the sides of `rule_set`."""
    cards = rule_set.sheets.get(CARDS, ())
    in_cards = [
        mistake
        for card in cards
        for mistake in _mistakes_of(CARDS, card, SIDE_COLUMN, _owners, card, rule_set)
    ]
    yield from in_cards
    sides: Sequence[Any] = () if in_cards else rule_set.sheets[SIDES]  # each would repeat those
    for side in sides:
        yield from _mistakes_of(SIDES, side, "deck", deck_of, side, rule_set, limits)
        yield from _mistakes_of(SIDES, side, EFFECT, cards_of_sides, [side], cards)


def _mistakes_of(
    sheet: str, row: Row, column: str, read: Callable[..., object], *arguments: object
) -> Iterator[tuple[str, Row, str, str]]:
    try:
        read(*arguments)
    except BadInput as error:
        for line in str(error).splitlines():
            yield sheet, row, column, line.removeprefix(f"{sheet}.{row.key}.{column}: ")


def _owners(card: Any, rule_set: RuleSet) -> list[str]:
    """Return the names of the sides that `card` has in its column `side`."""
    names = [side.key for side in rule_set.sheets[SIDES]]
    cell = str(getattr(card, SIDE_COLUMN, None) or "")
    word = normalize_name(cell)
    if word in (*EVERY_SIDE, *NO_SIDE) and word not in map(normalize_name, names):
        return names if word in EVERY_SIDE else []
    with errors_prefixed(f"{CARDS}.{card.name}.{SIDE_COLUMN}"):
        entries = read_names("side", cell, names)
        if any(times != 1 for _, times in entries):
            raise BadInput("name only sides here. The number of copies is the card's count.")
    return [name for name, _ in entries]


def _own_column(side: Side, cards: Sequence[Any]) -> Deck:
    """Return the copies in the column of `cards` that is named after `side`, if there is one."""
    for column in type(cards[0]).model_fields if cards else ():
        is_own = normalize_name(column) == normalize_name(side.name)
        if is_own and all(isinstance(getattr(card, column) or 0, int) for card in cards):
            return Counter({card.name: int(getattr(card, column) or 0) for card in cards})
    return Counter()
