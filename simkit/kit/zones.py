"""The zones of a game in progress: where its cards lie, how they move, and what that logs."""

from collections.abc import Callable, Iterable, Iterator
from operator import index
from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from simkit.engine.chance import Chance
from simkit.engine.dealer import Dealer
from simkit.engine.log import DISCARDED, DRAWN, NOBODY, SCORED, TAKEN, Log
from simkit.errors import GameMistake
from simkit.kit.card import Card
from simkit.kit.card_sheet import CardSheet
from simkit.kit.choices import Choices
from simkit.kit.copies import Copy
from simkit.kit.knowledge import Knowledge
from simkit.kit.looks import Look, Pretence
from simkit.kit.stack import KNOWN, Stack

NO_COPIES: Final[list[Copy]] = []  # shared by all zones that have no counters
MOST_CARDS_MADE: Final = 100_000


@final
@mypyc_attr(acyclic=True)
class CardsInPlay:
    """What the zones of one table share.

    Attributes:
        sheet: The kinds of card.
        knowledge: Where every card lies, and who knows it.
        log: Where the cards' events are recorded.
        is_setting_up: Whether `set_up` is running, in which cards are made and dealt.
        dealer: Who stacks the opening hands, if anyone does.
        watcher: Is called just before each card moves, with its zone, its place there and the zone
            that it goes to. Only the page of a game sets one.
        ending: Why the game has ended, if its author has said so.
        made: For each kind of card, how many copies play has made, less those it has removed.
        serials: How many copies with counters there have been.
        looks: What `legal_moves` has looked for at this decision, or None until it is called.
        pretence: What those looks are to find, while `giveaways.py` pretends.
    """

    def __init__(self, sheet: CardSheet, knowledge: Knowledge, log: Log) -> None:
        self.sheet: Final = sheet
        self.knowledge: Final = knowledge
        self.log: Final = log
        self.is_setting_up = False
        self.dealer: Dealer | None = None
        self._choices: Choices | None = None
        self.watcher: Callable[[Zone, int, Zone], None] | None = None
        self.ending = ""
        self.made: dict[int, int] | None = None
        self.serials: i64 = 0
        self.looks: list[Look] | None = None
        self.pretence: Pretence | None = None

    @property
    def choices(self) -> Choices:
        """What the seats have chosen. It is made on demand, as a table's copies never need it."""
        if self._choices is None:
            self._choices = Choices()
        return self._choices

    def is_watched(self) -> bool:
        """Return whether anything must hear of each card that moves."""
        return self.is_setting_up or self.log.full or self.watcher is not None

    def note_made(self, card: int, copies: int) -> None:
        """Note that so many `copies` of `card` have been made, or removed if it is negative."""
        made = (self.made or {}).copy()  # the table's copies share the earlier one
        made[card] = made.get(card, 0) + copies
        if made[card] > MOST_CARDS_MADE:
            raise GameMistake(f"a game can make at most {MOST_CARDS_MADE:,} copies of a card")
        self.made = made


@final
class Zone:
    """A place where cards lie, such as a deck or one seat's hand.

    Read it like a list, from the bottom card to the top one: `len(zone)`, `for card in zone`,
    `card in zone`, `zone[0]` and `if zone:` all work. Change it only through its methods, so that
    simkit can follow who has seen what. Wherever a method takes a card, a card's name will do.

    Attributes:
        name: The attribute that it was declared as.
        owner: The seat that it belongs to, or `NOBODY`.
        counters: The names of the counters that each copy here has, if any.
    """

    def __init__(
        self, name: str, owner: i64, ordered: bool, stack: Stack, chance: Chance, play: CardsInPlay
    ) -> None:
        self.name: Final = name
        self.owner: Final = owner
        self._owners: Final = i64(0) if owner == NOBODY else i64(1) << owner
        self.ordered: Final = ordered
        self.stack: Final = stack
        self.chance = chance
        self._play: Final = play
        self.counters: tuple[str, ...] = ()
        self.has_counters = False
        self.copies = NO_COPIES  # with counters, one for each place of the stack

    def __len__(self) -> int:
        return self.stack.size

    def __iter__(self) -> Iterator[Any]:
        if self.has_counters:
            return iter(self.copies.copy())
        return iter(self._play.sheet.rows_of(self.stack.numbers()))

    def __contains__(self, card: object) -> bool:
        if self.has_counters and isinstance(card, Copy):
            return card.zone is self
        return self.stack.highest_place_of(self._play.sheet.number_of(card)) >= 0

    def __getitem__(self, place: Any) -> Any:
        if not isinstance(place, int):
            if isinstance(place, slice):
                return list(self)[place]
            if not hasattr(place, "__index__"):
                raise GameMistake(
                    f"{self} is read by place, as in zone[0]. To look for a card, write: "
                    "card in zone"
                )
            return self[index(place)]
        at = self._from_bottom(place)
        return self.copies[at] if self.has_counters else self._play.sheet.rows[self.stack.card(at)]

    def __repr__(self) -> str:
        return self.name if self.owner == NOBODY else f"{self.name}[{self.owner}]"

    @property
    def top(self) -> Any:
        """The card that was put there last, or that would be drawn next; or None if it is empty."""
        stack = self.stack
        if self.has_counters and stack.size > 0:
            return self.copies[-1]
        return self._play.sheet.rows[stack.card(stack.size - 1)] if stack.size > 0 else None

    def count(self, card: object) -> int:
        """Return how many copies of `card` lie here."""
        return self.stack.count(self._play.sheet.number_of(card))

    def kinds(self) -> list[Any]:
        """Return one of each kind of card that lies here, in the order of the card sheet."""
        return self._play.sheet.rows_of(self.kind_numbers())

    def matching(self, test: Callable[[Any], object] | None = None, /, **cells: Any) -> list[Any]:
        """Return the cards here that have some cells, as in `hand.matching(suit="hearts")`.

        Use it in `legal_moves`, as in `hand.matching(suit=led) or hand`. If a move is legal only
        because it found no card, or only because it found one, every seat that sees the move
        learns that. So put the whole condition in the call, and let it depend on no secret.

        Args:
            test: A function that a card must pass, such as `lambda card: card.rank > 9`.
            **cells: The value that a card must have in each of these columns.
        """
        sheet = self._play.sheet
        numbers = self.numbers_matching(sheet.kinds_where(test, cells))
        if self.has_counters:
            return [copy for at, copy in enumerate(self.copies) if self.stack.card(at) in numbers]
        return sheet.rows_of(numbers)

    def could_be(self, place: int, seat: int) -> list[Any]:
        """Return each card that could lie at `place` for all that `seat` knows, copy by copy.

        It is meant for features, such as the chance that one's own hidden card can be played.
        """
        play = self._play
        cards = play.knowledge.possible_cards(self.stack, self._index(place), self._seat(seat))
        return [play.sheet.rows[card] for card in cards]

    def fill(self, cards: Iterable[Any] | None = None) -> None:
        """In `set_up`, put all copies of some `cards` here, or else of every card of the sheet."""
        sheet = self._play.sheet
        if not sheet.rows:
            raise GameMistake("the game has no cards. Give its kit.Game a line `card_sheet = ...`")
        given: object = cards
        if isinstance(given, (str, Card)):
            raise GameMistake("fill takes a list of cards. For one card, write fill([card])")
        if cards is None:
            for number in range(len(sheet.counts)):
                self.add_card(number, sheet.counts[number])
            return
        for card in cards:
            self.add(card, sheet.counts[sheet.number_of(card)])

    def add(self, card: object, copies: int = 1) -> None:
        """Make so many new `copies` of `card` here, whatever its `count`, at any time.

        Everyone sees them arrive. To make a secret of them, shuffle afterwards.
        """
        self.add_card(self._play.sheet.number_of(card), copies)

    def remove(self, card: object) -> None:
        """Take one copy of `card` out of the game, in sight of everyone, as when a token goes."""
        nowhere = Stack(self.stack.seats, -1, self.stack.kinds, False)
        place = self._pick(self._place_of(card), nowhere.viewers)
        if not self._play.is_setting_up:
            self._play.note_made(self.stack.card(place), -1)
        self.stack.move(place, 1, nowhere)
        if self.has_counters:
            self.copies.pop(place).move_to(None)

    def shuffle(self) -> None:
        """Shuffle the cards. Seats that may not look here lose track of which is which."""
        order = self.chance.order(self._play.sheet.identities_of(self.stack.numbers()))
        self._play.knowledge.shuffle(self.stack, order)
        if self.has_counters:
            self.copies = [self.copies[place] for place in order]

    def move(self, card: object, to: Any, *, bottom: bool = False) -> None:
        """Pick out one copy of a card, and move it.

        Seats that may not look here do not see which place it had. With `move_at` they do.

        Args:
            card: The card, which must lie here.
            to: The zone to put it in.
            bottom: Put it under the cards that are there, and not on top.
        """
        target = _as_zone(to)
        if self.has_counters:
            self._move_from(self._pick(self._place_of(card), target.stack.viewers), target, bottom)
        else:
            self.move_card(self._play.sheet.number_of(card), target, bottom)

    def move_at(self, place: int, to: Any, *, bottom: bool = False) -> Any:
        """Move the card at a place of an ordered zone. Everyone sees which place it was.

        Args:
            place: Where it lies, as in `zone[place]`. The cards above it close up.
            to: The zone to put it in.
            bottom: Put it under the cards that are there, and not on top.

        Returns:
            The card.
        """
        card = self[self._index(place)]
        self._move_from(self._index(place), _as_zone(to), bottom)
        return card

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
        discards = None if reshuffle is None else _as_zone(reshuffle)
        moved: list[Any] = []
        while len(moved) < count and self._ready_top(target, discards):
            moved.append(self.top)
            self._move_from(self.stack.size - 1, target, bottom)
        return moved

    def move_all(self, to: Any) -> None:
        """Move all the cards on top of those in the zone `to`, keeping their order."""
        self.move_cards(_as_zone(to), self.stack.size)

    def move_bottom(self, to: Any, count: int = 1) -> None:
        """Move `count` cards from the bottom, or all if there are fewer, to the top of `to`."""
        self.move_cards(_as_zone(to), max(min(count, len(self)), 0))

    def swap(self, other: Any) -> None:
        """Exchange all the cards here for all those of the zone `other`, as in swapping hands."""
        target = _as_zone(other)
        theirs = len(target)
        self.move_all(target)
        target.move_bottom(self, theirs)

    def reveal(
        self,
        card: object = None,
        *,
        top: int | None = None,
        at: int | None = None,
        to: int | None = None,
    ) -> None:
        """Show hidden cards without moving them. Those who see them remember.

        Args:
            card: One card to show.
            top: How many cards to show from the top.
            at: The place of one card to show. Without this, `top` or `card`, all are shown.
            to: The seat that is shown them. Left out, everyone is.
        """
        size: int = self.stack.size
        seats: list[int] = list(range(self.stack.seats)) if to is None else [self._seat(to)]
        places = list(range(0 if top is None else max(size - top, 0), size))
        if at is not None:
            places = [self._index(at)]
        if card is not None:
            places = [self._pick(self._place_of(card), self._hearers(to))]
        for seat in seats:
            for place in places:
                self.stack.set_pool(place, seat, KNOWN)

    def tell(
        self,
        test: Callable[[Any], object] | None = None,
        /,
        *,
        at: int | None = None,
        to: int | None = None,
        **cells: Any,
    ) -> None:
        """Say truly which cards here match and which do not, as in `hand.tell(colour="red")`.

        In a zone that has no order, that is saying how many match. What is told follows the cards
        as they move, and the games that bots imagine agree with it.

        Args:
            test: A function that a card must pass to match.
            at: The place of the one card to speak of. Left out, all are spoken of.
            to: The seat that is told. Left out, everyone is.
            **cells: The value that a card must have in each of these columns to match.
        """
        knowledge, kinds = self._play.knowledge, self._play.sheet.kinds_where(test, cells)
        if at is None and not self.ordered:
            knowledge.tell_count(self.stack, kinds, self._hearers(to))
        else:
            places = list(range(len(self))) if at is None else [self._index(at)]
            knowledge.tell_which(self.stack, places, kinds, self._hearers(to))

    def tell_whether(
        self, test: Callable[[Any], object] | None = None, /, *, to: int | None = None, **cells: Any
    ) -> bool:
        """Say truly whether any card here matches, as in `hand.tell_whether(suit="hearts")`.

        Args:
            test: A function that a card must pass to match.
            to: The seat that is told. Left out, everyone is.
            **cells: The value that a card must have in each of these columns to match.

        Returns:
            The answer.
        """
        kinds = self._play.sheet.kinds_where(test, cells)
        self._play.knowledge.tell_whether(self.stack, kinds, self._hearers(to))
        return self.stack.holds_any(kinds)

    def card_at(self, place: i64) -> i64:
        """For the engine: return the number of the card that `zone[place]` is."""
        return self.stack.card(self._from_bottom(place))

    def card_numbers(self) -> vec[i64]:
        """For the engine: return the number of each card, from the bottom one to the top one."""
        return self.stack.numbers()

    def kind_numbers(self) -> vec[i64]:
        """For the engine: return the numbers of the cards that `kinds` does."""
        return self.stack.distinct()

    def numbers_matching(self, kinds: int) -> vec[i64]:
        """For the engine: do as `matching` does for a set of `kinds`, and return the numbers."""
        play, stack = self._play, self.stack
        members, cards = play.sheet.members(kinds), stack.numbers()
        size: i64 = 0
        for place in range(stack.size):
            cards[size] = cards[place]
            size += i64(members[cards[place]])
        found = cards[:size]
        if kinds == 0 or not (stack.is_followed and stack.is_hidden()):
            return found
        look: Look = (play.knowledge.stacks.index(stack), kinds)
        if play.pretence is not None:
            return play.pretence.cards_found(look, found)
        if play.looks is not None and look not in play.looks:
            play.looks = [*play.looks, look]  # the table's copies share the earlier list
        return found

    def add_card(self, card: i64, copies: i64) -> None:
        """For the engine: `add` so many `copies` of the `card` of this number."""
        if copies <= 0:
            return
        if not self._play.is_setting_up:
            self._play.note_made(card, copies)
        self.stack.add(card, copies)
        if self.has_counters:
            for _copy in range(copies):
                self._take_in(None, card)

    def move_card(self, card: i64, target: "Zone", bottom: bool) -> None:
        """For the engine: `move` the `card` of this number to `target`, or to its `bottom`."""
        self._move_from(self._pick(self.highest_place(card), target.stack.viewers), target, bottom)

    def deal(self, target: "Zone", count: i64, reshuffle: "Zone | None", bottom: bool) -> None:
        """For the engine: `move_top` to `target`, with this `count`, `reshuffle` and `bottom`."""
        play, stack = self._play, self.stack
        is_singly = bottom or self.has_counters or target.has_counters or target is self
        is_singly = is_singly or play.watcher is not None
        is_singly = is_singly or (play.is_setting_up and play.dealer is not None)
        while count > 0 and self._ready_top(target, reshuffle):
            if is_singly:
                self._move_from(stack.size - 1, target, bottom)
                count -= 1
                continue
            moving = min(count, stack.size)
            if play.is_watched():
                for nth in range(moving):
                    self._log_move(stack.size - 1 - nth, target)
            self._note_owners(target)
            stack.deal(moving, target.stack)
            count -= moving

    def move_cards(self, target: "Zone", count: i64) -> None:
        """For the engine: `move_bottom` up to `count` cards to `target`."""
        moving = max(min(count, self.stack.size), i64(0))
        if self._play.is_watched():
            for place in range(moving):
                self._log_move(place, target)
        if self.has_counters or target.has_counters:
            for place in range(moving):
                self._move_copy(0, self.stack.card(place), target)
        self._note_owners(target)
        self.stack.move(0, moving, target.stack)

    def shuffle_in(self, other: "Zone") -> None:
        """For the engine: move all the cards of the zone `other` here, and shuffle."""
        other.move_cards(self, other.stack.size)
        self.shuffle()

    def is_hand(self) -> bool:
        """For the engine: return whether its owner, and only its owner, may look at it."""
        return self.owner != NOBODY and self.stack.viewers == self._owners and not self.ordered

    def give_counters(self, counters: tuple[str, ...], copies: list[Copy]) -> None:
        """For the engine: give each card these `counters`, like the `copies` of another table."""
        self.counters, self.has_counters = counters, True
        self.copies = [copy.lying_in(self) for copy in copies]

    def _ready_top(self, target: "Zone", reshuffle: "Zone | None") -> bool:
        """Have the next card for `target` lie on top, and return whether there is one."""
        if self.stack.size == 0:
            if reshuffle is None:
                return False
            self.shuffle_in(reshuffle)
        if self._play.is_setting_up and target.owner != NOBODY and self.stack.size > 0:
            self._stack_top()
        return self.stack.size > 0

    def _stack_top(self) -> None:
        """Swap the top card with the dealer's pick of those that no seat can tell from it."""
        dealer, stack = self._play.dealer, self.stack
        if dealer is None or stack.told is not None:
            return
        top = stack.size - 1
        places = list(range(stack.size))
        for seat in range(stack.seats):
            pool = stack.pool(top, seat)
            places = [place for place in places if stack.pool(place, seat) == pool != KNOWN]
        if places:
            picked = places[dealer.pick([stack.card(place) for place in places])]
            card = stack.card(picked)
            stack.set_card(picked, stack.card(top))
            stack.set_card(top, card)

    def _index(self, place: int) -> int:
        """Return `place` counted from the bottom, for a zone in which seats can name places."""
        if not self.ordered:
            raise GameMistake(
                f"the cards of {self} have no places. Declare it with kit.zone(..., ordered=True), "
                "or take a card blindly with shuffle() and move_top()"
            )
        return self._from_bottom(place)

    def _from_bottom(self, place: int) -> i64:
        size: int = self.stack.size
        if not -size <= place < size:
            raise GameMistake(f"{self} has {size} cards, so it has none at place {place}")
        return place + size if place < 0 else place

    def _seat(self, seat: int) -> int:
        last_seat: int = self.stack.seats - 1
        if not 0 <= seat <= last_seat:
            raise GameMistake(f"there is no seat {seat}: seats go from 0 to {last_seat}")
        return seat

    def _hearers(self, to: int | None) -> int:
        return -1 if to is None else 1 << self._seat(to)

    def _pick(self, place: i64, viewers: i64) -> i64:
        """Return `place`, whose card is picked out in sight of `viewers`."""
        stack = self.stack
        is_owner_blind = self.owner != NOBODY and not stack.is_seen_by(self.owner)
        if not is_owner_blind or stack.viewers == 0:
            self._play.knowledge.pick(stack, place, viewers)
        elif stack.count(stack.card(place)) > 1:
            raise GameMistake(
                f"{self} has several copies of {self[place]}, which its owner tells apart by their "
                "places. Say which is meant, with move_at(place, ...) or reveal(at=place)"
            )
        return place

    def _place_of(self, card: object) -> i64:
        if self.has_counters and isinstance(card, Copy):
            if card.zone is not self:
                raise GameMistake(f"this {card} is not in {self}. Its place is its `zone`")
            return int(self.copies.index(card))
        return self.highest_place(self._play.sheet.number_of(card))

    def highest_place(self, card: i64) -> i64:
        """For the engine: return the top place of the `card` of this number, which must be here."""
        place = self.stack.highest_place_of(card)
        if place < 0:
            name = self._play.sheet.names[card]
            raise GameMistake(f"there is no {name} in {self}. Test that first, with: card in zone")
        return place

    def _move_from(self, place: i64, target: "Zone", to_bottom: bool) -> None:
        if self._play.is_watched():
            self._log_move(place, target)
        if self.has_counters or target.has_counters:
            self._move_copy(place, self.stack.card(place), target)
        self._note_owners(target)
        self.stack.move(place, 1, target.stack)
        if to_bottom:
            target.stack.put_top_card_under()
            if target.has_counters:
                target.copies.insert(0, target.copies.pop())

    def _note_owners(self, target: "Zone") -> None:
        """Note who cannot see a card that comes to it or leaves it by going to `target`."""
        viewers = self.stack.viewers | target.stack.viewers
        self._play.knowledge.unsure |= (self._owners ^ target._owners) & ~viewers

    def _move_copy(self, place: i64, card: i64, target: "Zone") -> None:
        copy = self.copies.pop(place) if self.has_counters else None
        if target.has_counters:
            target._take_in(copy, card)
        elif copy is not None:
            copy.move_to(None)

    def _take_in(self, copy: Copy | None, card: i64) -> None:
        if copy is None:
            self._play.serials += 1
            copy = Copy(self._play.sheet.rows[card], None, {}, self._play.serials)
        copy.move_to(self)
        self.copies.append(copy)

    def _log_move(self, place: i64, target: "Zone") -> None:
        play = self._play
        log = play.log
        card = self.stack.card(place)
        if play.watcher is not None:
            play.watcher(self, place, target)
        if play.is_setting_up:
            # Only what chance gives to a seat says anything about the card.
            if target.owner != NOBODY and not self.stack.is_seen_by(target.owner):
                log.dealt(target.owner, card)
            return
        if not log.full:
            return
        choices = play.choices
        is_named = card in choices.playing
        if is_named:
            choices.playing.remove(card)
        if self.owner != NOBODY and is_named:
            log.event(SCORED, self.owner, card)
            if self.is_hand() and self.owner not in choices.without_choice:
                choices.picks.setdefault(self.owner, []).append(card)
        elif self.is_hand() and not target.is_hand():
            log.event(DISCARDED, self.owner, card)
        is_seen = target.owner != NOBODY and self.stack.is_seen_by(target.owner)
        is_gained = is_seen and target.owner != self.owner
        if is_gained or (self.owner == NOBODY and self.stack.viewers != 0):
            choices.note_departure(card)
        if is_gained and choices.claim(target.owner, card):
            log.event(TAKEN, target.owner, card)
        elif target.is_hand() and (is_gained or not is_seen):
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
