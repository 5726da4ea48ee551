"""The zones of a game in progress: where its cards lie, how they move, and what that logs."""

from collections.abc import Iterable, Iterator
from typing import Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from simkit.engine.chance import Chance, identity
from simkit.engine.dealer import Dealer
from simkit.engine.log import DISCARDED, DRAWN, NOBODY, SCORED, TAKEN, Log
from simkit.errors import GameMistake
from simkit.kit.card import Card
from simkit.kit.knowledge import KNOWN, Knowledge, Stack
from simkit.names import closest_name


@final
class CardSheet:
    """The kinds of card in a game, each known by its row's number.

    Args:
        rows: The rows of the card sheet.
    """

    def __init__(self, rows: list[Any]) -> None:
        self.rows: Final = rows
        self.names: Final[list[str]] = [row.name for row in rows]
        self._by_identity: Final = {id(row): number for number, row in enumerate(rows)}
        self._by_name: Final = {name: number for number, name in enumerate(self.names)}

    def number_of(self, card: object) -> int:
        """Return the number of `card`, which is a card or a card's name."""
        number = self._by_identity.get(id(card), -1)
        if number >= 0:
            return number
        name = card if isinstance(card, str) else getattr(card, "name", None)
        if not isinstance(name, str) or isinstance(card, (Zone, tuple)):
            raise GameMistake(f"{card!r} is not a card. Give a card, or a card's name")
        if name not in self._by_name:
            meant = closest_name(name, self.names)
            advice = f"Did you mean '{meant}'" if meant else "Add it to the card sheet"
            raise GameMistake(f"there is no card '{name}'. {advice}")
        return self._by_name[name]


@final
class CardsInPlay:
    """What the zones of one table share.

    Attributes:
        sheet: The kinds of card.
        knowledge: Where every card lies, and who knows it.
        log: Where the cards' events are recorded.
        is_setting_up: Whether `set_up` is running, in which cards are made and dealt.
        dealer: Who stacks the opening hands, if anyone does.
        chosen: The cards that are arguments of the move being made, and have not moved yet.
    """

    def __init__(self, sheet: CardSheet, knowledge: Knowledge, log: Log) -> None:
        self.sheet: Final = sheet
        self.knowledge: Final = knowledge
        self.log: Final = log
        self.is_setting_up = False
        self.dealer: Dealer | None = None
        self.chosen: list[int] = []


@final
class Zone:
    """A place where cards lie, such as a deck or one seat's hand.

    Read it like a list, from the bottom card to the top one: `len(zone)`, `for card in zone`,
    `card in zone`, `zone[0]` and `if zone:` all work. Change it only through its methods, so that
    simkit can follow who has seen what. Wherever a method takes a card, a card's name will do.

    Attributes:
        name: The attribute that it was declared as.
        owner: The seat that it belongs to, or `NOBODY`.
    """

    def __init__(
        self, name: str, owner: i64, ordered: bool, stack: Stack, chance: Chance, play: CardsInPlay
    ) -> None:
        self.name: Final = name
        self.owner: Final = owner
        self.ordered: Final = ordered
        self.stack: Final = stack
        self.chance = chance
        self._play: Final = play

    def __len__(self) -> int:
        return len(self.stack.cards)

    def __iter__(self) -> Iterator[Any]:
        rows = self._play.sheet.rows
        return iter([rows[card] for card in self.stack.cards])

    def __contains__(self, card: object) -> bool:
        return self._play.sheet.number_of(card) in self.stack.cards

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return list(self)[place]
        if not hasattr(place, "__index__"):
            raise GameMistake(
                f"{self} is read by place, as in zone[0]. To look for a card, write: card in zone"
            )
        if not -len(self) <= place < len(self):
            raise GameMistake(f"{self} has {len(self)} cards, so it has none at place {place}")
        return self._play.sheet.rows[self.stack.cards[place]]

    def __repr__(self) -> str:
        return self.name if self.owner == NOBODY else f"{self.name}[{self.owner}]"

    @property
    def top(self) -> Any:
        """The card that was put there last, or that would be drawn next; or None if it is empty."""
        cards = self.stack.cards
        return self._play.sheet.rows[cards[-1]] if cards else None

    def count(self, card: object) -> int:
        """Return how many copies of `card` lie here."""
        return self.stack.cards.count(self._play.sheet.number_of(card))

    def kinds(self) -> list[Any]:
        """Return one of each kind of card that lies here, in the order of the card sheet."""
        rows = self._play.sheet.rows
        return [rows[card] for card in sorted(set(self.stack.cards))]

    def fill(self, cards: Iterable[Any] | None = None) -> None:
        """In `set_up`, put all copies of some `cards` here, or else of every card of the sheet."""
        sheet = self._play.sheet
        if not sheet.rows:
            raise GameMistake("the game has no cards. Give its kit.Game a line `card_sheet = ...`")
        given: object = cards
        if isinstance(given, (str, Card)):
            raise GameMistake("fill takes a list of cards. For one card, write fill([card])")
        for card in sheet.rows if cards is None else cards:
            self.add(card, sheet.rows[sheet.number_of(card)].count)

    def add(self, card: object, copies: int = 1) -> None:
        """In `set_up`, put so many new `copies` of `card` here, whatever its `count`.

        Everyone sees them arrive. To make a secret of them, shuffle afterwards.
        """
        if not self._play.is_setting_up:
            raise GameMistake(
                "cards can be made only in set_up. Later, move them here from another zone"
            )
        number = self._play.sheet.number_of(card)
        for _copy in range(copies):
            self._play.knowledge.add(number, self.stack)

    def shuffle(self) -> None:
        """Shuffle the cards. Seats that may not look here lose track of which is which."""
        names = self._play.sheet.names
        copies_so_far = [0] * len(names)
        identities = vec[i64]()
        for card in self.stack.cards:
            copies_so_far[card] += 1
            identities = append(identities, identity(names[card], copies_so_far[card]))
        order = self.chance.order(identities)
        self._play.knowledge.shuffle(self.stack, [place for place in order])  # noqa: C416

    def move(self, card: object, to: Any, *, bottom: bool = False) -> None:
        """Pick out one copy of a card, and move it.

        Args:
            card: The card, which must lie here.
            to: The zone to put it in.
            bottom: Put it under the cards that are there, and not on top.
        """
        target = _as_zone(to)
        place = self._place_of(card)
        self._play.knowledge.pick(self.stack, place, target.stack.viewers)
        self._move_from(place, target, bottom)

    def move_top(
        self, to: Any, count: int = 1, *, reshuffle: Any = None, bottom: bool = False
    ) -> list[Any]:
        """Move cards from the top, one by one, as in drawing or dealing.

        Args:
            to: The zone to put them in.
            count: How many to move. If there are fewer, it moves those that there are.
            reshuffle: A zone, such as a discard pile, to shuffle into this one if it runs out.
            bottom: Put each under the cards that are there, and not on top.

        Returns:
            The cards that were moved.
        """
        target = _as_zone(to)
        moved = []
        for _card in range(count):
            if reshuffle is not None and not self.stack.cards:
                _as_zone(reshuffle).move_all(self)
                self.shuffle()
            if not self.stack.cards:
                break
            if self._play.is_setting_up and target.owner != NOBODY:
                self._stack_top()
            moved.append(self.top)
            self._move_from(len(self.stack.cards) - 1, target, bottom)
        return moved

    def move_all(self, to: Any) -> None:
        """Move all the cards on top of those in the zone `to`, keeping their order."""
        self.move_bottom(to, len(self.stack.cards))

    def move_bottom(self, to: Any, count: int = 1) -> None:
        """Move `count` cards from the bottom, or all if there are fewer, to the top of `to`."""
        target = _as_zone(to)
        for _card in range(min(count, len(self.stack.cards))):
            self._move_from(0, target, False)

    def reveal(self, card: object = None, *, top: int | None = None, to: int | None = None) -> None:
        """Show hidden cards without moving them. Those who see them remember.

        Args:
            card: One card to show.
            top: How many cards to show from the top. With neither this nor `card`, all are shown.
            to: The seat that is shown them. Left out, everyone is.
        """
        size = len(self.stack.cards)
        last_seat = len(self.stack.pools) - 1
        if to is not None and not 0 <= to <= last_seat:
            raise GameMistake(f"there is no seat {to}: seats go from 0 to {last_seat}")
        seats = list(range(last_seat + 1)) if to is None else [to]
        places = list(range(0 if top is None else max(size - top, 0), size))
        if card is not None:
            places = [self._place_of(card)]
            self._play.knowledge.pick(self.stack, places[0], -1 if to is None else 1 << to)
        for seat in seats:
            for place in places:
                self.stack.pools[seat][place] = KNOWN

    def is_hand(self) -> bool:
        """For the engine: return whether its owner, and only its owner, may look at it."""
        return self.owner != NOBODY and self.stack.viewers == 1 << self.owner and not self.ordered

    def _stack_top(self) -> None:
        """Swap the top card with the dealer's pick of those that no seat can tell from it."""
        dealer, cards = self._play.dealer, self.stack.cards
        if dealer is None:
            return
        places = list(range(len(cards)))
        for pools in self.stack.pools:
            places = [place for place in places if pools[place] == pools[-1] != KNOWN]
        if places:
            picked = places[dealer.pick([cards[place] for place in places])]
            cards[-1], cards[picked] = cards[picked], cards[-1]

    def _place_of(self, card: object) -> int:
        number = self._play.sheet.number_of(card)
        cards = self.stack.cards
        for place in range(len(cards) - 1, -1, -1):
            if cards[place] == number:
                return place
        name = self._play.sheet.names[number]
        raise GameMistake(f"there is no {name} in {self}. Test that first, with: card in zone")

    def _move_from(self, place: int, target: "Zone", to_bottom: bool) -> None:
        self._log_move(self.stack.cards[place], target)
        self._play.knowledge.move(self.stack, place, target.stack, to_bottom)

    def _log_move(self, card: int, target: "Zone") -> None:
        play = self._play
        log = play.log
        if play.is_setting_up:
            # Only what chance gives to a seat says anything about the card.
            if target.owner != NOBODY and not self.stack.is_seen_by(target.owner):
                log.dealt(target.owner, card)
            return
        if not log.full:
            return
        is_chosen = card in play.chosen
        if is_chosen:
            play.chosen.remove(card)
        if self.owner != NOBODY and is_chosen:
            log.event(SCORED, self.owner, card)
        elif self.is_hand() and not target.is_hand():
            log.event(DISCARDED, self.owner, card)
        if target.owner == NOBODY:
            return
        if target.owner != self.owner and self.stack.is_seen_by(target.owner):
            log.event(TAKEN, target.owner, card)
        elif target.is_hand() and not self.stack.is_seen_by(target.owner):
            log.event(DRAWN, target.owner, card)


def _as_zone(thing: Any) -> Zone:
    if isinstance(thing, Zone):
        return thing
    if isinstance(thing, tuple) and hasattr(thing, "name"):
        name = getattr(thing, "name")  # noqa: B009
        raise GameMistake(f"each seat has its own '{name}'. Say whose, as in self.{name}[seat]")
    raise GameMistake(
        f"cards can be moved only to a zone, not to a {type(thing).__name__}. Declare one in the "
        "table's class, as in: discards = kit.pile()"
    )
