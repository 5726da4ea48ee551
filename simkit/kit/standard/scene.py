"""Finding, on a table, the cards, players and numbers that the phrases of an effect mean."""

from operator import index
from typing import TYPE_CHECKING, Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from simkit.engine.following import NEEDS
from simkit.engine.log import NOBODY
from simkit.errors import GameMistake
from simkit.kit.effects.program import CONDITION, DONE, EQUAL, GREATER, LESS, STEP, Actor
from simkit.kit.questions import NO_ZONE, is_out
from simkit.kit.stack import KNOWN
from simkit.kit.standard import phrases as p
from simkit.kit.standard.phrases import Bound, Cards, Place, Quantity
from simkit.kit.standard.rulebook import NO_CARD, CardProgram, Column, Listener, Rulebook
from simkit.kit.zones import Zone

if TYPE_CHECKING:
    from simkit.kit.table import Table

NO_SERIAL: Final = 0


@final
@mypyc_attr(acyclic=True)
class Thing:
    """A card or a player that an effect has to do with. It never changes.

    Args:
        card: The card's row. It is `NO_CARD` for a player, and for a card that is remembered
            while some seat cannot see it, since a position must not hold a secret.
        zone: The position among the table's zones of the one that it lies in, or `NO_ZONE`.
        place: Its place there.
        serial: Its serial, if it is a copy with counters.
        seat: The player, or the owner of the zone.

    Attributes:
        may_be_secret: Whether it is remembered in a game that does not follow who can see it. It
            then has its card, but serves only where that makes no difference.
    """

    def __init__(self, card: i64, zone: i64, place: i64, serial: i64, seat: i64) -> None:
        self.card: Final = card
        self.zone: Final = zone
        self.place: Final = place
        self.serial: Final = serial
        self.seat: Final = seat
        self.may_be_secret = False

    def is_player(self) -> bool:
        """Return whether it is a player."""
        return self.card == NO_CARD and self.zone == NO_ZONE

    def is_same(self, other: "Thing") -> bool:
        """Return whether it is the same copy as `other`, both having just been found."""
        return self.zone == other.zone and self.place == other.place and self.card == other.card


NO_THINGS: Final[list[Thing]] = []  # shared, so never changed


def player(seat: i64) -> Thing:
    """Return the player in `seat`."""
    return Thing(NO_CARD, NO_ZONE, 0, NO_SERIAL, seat)


def kind_of_card(card: i64) -> Thing:
    """Return the `card` of that row, lying nowhere."""
    return Thing(card, NO_ZONE, 0, NO_SERIAL, NOBODY)


@final
@mypyc_attr(acyclic=True)
class Memory:
    """What the words of the effect `program` refer to, as it is played for `seat`.

    Attributes:
        this: The card that has the effect, if one has.
        they: The other player who was last named.
        picked: The cards of the latest step that had any. The list is replaced, never changed.
        named: The card that was last named.
        viewed: The zone that was last revealed, looked at or set aside into.
        many: How many the latest step came to.
        did: Whether the latest step was done.
        steps_done: How many steps have been done, by which a loop can tell that it is stuck.
        unaffected: The seats that the effect leaves alone, as one bit for each.
        showing: The seats that have cards in the zone `SHOWN` for it, likewise.
    """

    def __init__(self, program: CardProgram, seat: i64, this: Thing | None) -> None:
        self.program: Final = program
        self.seat: Final = seat
        self.this = this
        self.they: i64 = NOBODY
        self.picked = NO_THINGS
        self.named: i64 = NO_CARD
        self.viewed: i64 = NO_ZONE
        self.many: i64 = 0
        self.did = True
        self.steps_done: i64 = 0
        self.unaffected: i64 = 0
        self.showing: i64 = 0

    def copy(self) -> "Memory":
        """Return an independent copy."""
        clone = Memory(self.program, self.seat, self.this)
        clone.they, clone.picked, clone.viewed = self.they, self.picked, self.viewed
        clone.many, clone.did, clone.steps_done = self.many, self.did, self.steps_done
        clone.unaffected, clone.showing = self.unaffected, self.showing
        clone.named = self.named
        return clone


@final
@mypyc_attr(acyclic=True)
class Happening:
    """That `seat` has done `verb`, to any `thing` and by any `amount`, which effects wait for."""

    def __init__(self, verb: str, seat: i64, thing: Thing | None, amount: i64) -> None:
        self.verb: Final = verb
        self.seat: Final = seat
        self.thing: Final = thing
        self.amount: Final = amount


@final
class Scene(Actor):
    """A `table` as the effect with this `memory` sees it. It is made anew whenever one goes on.

    Attributes:
        happenings: What has happened that some effect waits for, and has not yet set it off.
        ignores_auras: Whether columns are read without them, as they are within an aura.
    """

    def __init__(self, table: "Table", memory: Memory) -> None:
        components = table._components
        self.table: Final = table
        self.components: Final = components
        self.rules: Final[Rulebook] = components.setup.rulebook
        self.memory: Final = memory
        self.happenings = vec[Happening]()
        self.ignores_auras = False

    def count(self, count: i64) -> i64:
        """Return the number that the `count` at that position of the program stands for."""
        return self.number(self.memory.program.quantities[count])

    def note(self, verb: str, seat: i64, thing: Thing | None, amount: i64) -> None:
        """Note that `seat` has done `verb` to `thing` by `amount`, if any effect waits for that."""
        if verb in self.rules.listeners:
            self.happenings = append(self.happenings, Happening(verb, seat, thing, amount))

    def seat_of(self, who: str) -> i64:
        """Return the seat of `who`, which is `YOU` or `THEY`. It may be `NOBODY`."""
        if who != p.THEY:
            return self.memory.seat
        they = self.memory.they
        return they if they != NOBODY and self._is_affected(they) else i64(NOBODY)

    def seats_of(self, who: str) -> list[int]:
        """Return the seats that `who` means, in the order of play from the effect's own."""
        if who != p.RIVALS and who != p.ANYONE:
            one = self.seat_of(who)
            return [] if one == NOBODY else [one]
        own, seats = self.memory.seat, self.components.setup.seats
        found: list[int] = []
        for later in range(seats):
            seat = (own + later) % seats
            is_meant = who == p.ANYONE or self.are_rivals(own, seat)
            if is_meant and self._is_affected(seat) and not is_out(self.table, seat):
                found.append(seat)
        return found

    def are_rivals(self, seat: i64, other: i64) -> bool:
        """Return whether `seat` plays against `other`."""
        return seat != other and self.table.team_of(seat) != self.table.team_of(other)

    def _is_affected(self, seat: i64) -> bool:
        return self.memory.unaffected >> seat & 1 == 0

    def zone(self, at: i64) -> Zone:
        """Return the zone `at` that position among the table's."""
        return self.components.zones[at]

    def only_looked_at(self, seat: i64) -> i64:
        """Return the zone in which `seat` has cards of a shared deck before it, or `NO_ZONE`."""
        decks = self.rules.zones.get(self.rules.zone_roles.get(p.DECK, ""))
        is_shared = decks is not None and self.zone(decks[0]).owner == NOBODY
        shown = self.rules.zones[p.SHOWN]
        return shown[seat] if is_shared and 0 <= seat < len(shown) else NO_ZONE

    def zones_of(self, place: Place) -> list[int]:
        """Return the positions of the zones that `place` means."""
        if place.zone == p.VIEWED:
            return [] if self.memory.viewed == NO_ZONE else [self.memory.viewed]
        seats = self.seats_of(place.whose)
        if place.zone == p.OWNED:
            owned = [at for at, zone in enumerate(self.components.zones) if zone.owner in seats]
            return [at for at in owned if at != self.only_looked_at(self.zone(at).owner)]
        by_seat = self.rules.zones.get(place.zone)
        if by_seat is None:
            return []
        if self.zone(by_seat[0]).owner == NOBODY:
            return [by_seat[0]]
        return [by_seat[seat] for seat in seats]

    def at(self, zone_at: i64, place: i64) -> Thing:
        """Return the card at `place` of the zone at the position `zone_at`."""
        zone = self.zone(zone_at)
        serial: i64 = zone.copies[place].serial if zone.has_counters else NO_SERIAL
        return Thing(zone.stack.card(place), zone_at, place, serial, zone.owner)

    def copy_of(self, thing: Thing) -> Any:
        """Return the `Copy` that `thing`, which has just been found, is. Or else return None."""
        is_copy = thing.serial != NO_SERIAL and thing.zone != NO_ZONE
        return self.zone(thing.zone).copies[thing.place] if is_copy else None

    def is_known(self, thing: Thing, seat: i64) -> bool:
        """Return whether `seat` can tell which card `thing` is."""
        return thing.zone == NO_ZONE or self.zone(thing.zone).stack.pool(thing.place, seat) == KNOWN

    def remembered(self, thing: Thing) -> Thing:
        """Return `thing` in the form in which a position may keep it."""
        if thing.zone == NO_ZONE or not self.zone(thing.zone).stack.is_hidden():
            return thing
        if not self.components.play.knowledge.is_followed:
            kept = Thing(thing.card, thing.zone, thing.place, NO_SERIAL, thing.seat)
            kept.may_be_secret = True
            return kept
        for seat in range(self.components.setup.seats):
            if not self.is_known(thing, seat):
                return Thing(NO_CARD, thing.zone, thing.place, NO_SERIAL, thing.seat)
        return thing

    def recalled(self, thing: Thing) -> Thing | None:
        """Return where a remembered `thing` is now. One that has moved on lies in no zone."""
        if thing.zone == NO_ZONE:
            return thing
        zone = self.zone(thing.zone)
        is_within = thing.place < zone.stack.size
        if thing.may_be_secret and not (is_within and zone.stack.card(thing.place) == thing.card):
            NEEDS.note()  # a secret is found by its place, and any other card by its name
        if thing.card == NO_CARD or thing.may_be_secret:
            return self.at(thing.zone, thing.place) if is_within else None
        if thing.serial != NO_SERIAL:
            for at in self.components.setup.codes.counter_zones:
                for place, copy in enumerate(self.zone(at).copies):
                    if copy.serial == thing.serial:
                        return self.at(at, place)
        elif is_within and zone.stack.card(thing.place) == thing.card:
            return thing
        elif zone.stack.highest_place_of(thing.card) >= 0:
            return self.at(thing.zone, zone.stack.highest_place_of(thing.card))
        return Thing(thing.card, NO_ZONE, 0, NO_SERIAL, thing.seat)

    def referred_to(self, how: str) -> list[Thing]:
        """Return the cards that `how`, which is `THIS` or `IT`, means now, the latest first."""
        this = self.memory.this
        kept = self.memory.picked if how == p.IT else [] if this is None else [this]
        found: list[Thing] = []
        for thing in reversed(kept):
            now = self.recalled(thing)
            if now is not None:
                found.append(now)
        return found

    def find(self, cards: Cards, taken: list[Thing] | None = None) -> list[Thing]:
        """Return all that fits `cards`, from the top of each zone down.

        For a pick, give what has been `taken` so far. That is left out, and so are further copies
        that nobody could tell apart.
        """
        found: list[Thing] = []
        if cards.how == p.THIS or cards.how == p.IT:
            found = [thing for thing in self.referred_to(cards.how) if self.fits(thing, cards)]
        elif cards.place.zone == p.SHEET:
            kinds = [kind_of_card(card) for card in range(len(self.rules.programs))]
            found = [thing for thing in kinds if self.fits(thing, cards)]
        else:
            for at in self.zones_of(cards.place):
                self._find_in(at, cards, taken, found)
        if cards.players:
            for seat in self.seats_of(cards.players):
                if taken is None or not _has_player(taken, seat):
                    found.append(player(seat))
        return found

    def _find_in(self, at: i64, cards: Cards, taken: list[Thing] | None, out: list[Thing]) -> None:
        zone = self.zone(at)
        left_out = [thing for thing in taken or [] if thing.zone == at]
        if cards.is_other:
            left_out += [thing for thing in self.referred_to(p.THIS) if thing.zone == at]
        is_settled = vec[i64]([0] * len(self.rules.programs))
        for place in range(zone.stack.size - 1, -1, -1):
            card = zone.stack.card(place)
            if is_settled[card] == 1:
                continue
            thing = self.at(at, place)
            if left_out and _take_like(left_out, thing):
                continue
            fits = self.fits(thing, cards)
            if fits:
                out.append(thing)
            if not zone.has_counters and (
                not fits or (taken is not None and zone.stack.viewers != 0)
            ):
                is_settled[card] = 1

    def fits(self, thing: Thing, cards: Cards) -> bool:
        """Return whether the card `thing` is of the kind that `cards` asks for, wherever it is."""
        for sort in cards.sorts:
            is_of_sort = False
            for word in sort.words:
                is_of_sort = is_of_sort or self.rules.is_of_sort(thing.card, word)
            if is_of_sort == sort.is_not:
                return False
        for column, bound in cards.limits:
            if not self.holds(self.value_of(thing, column), bound):
                return False
        if cards.like == p.NAMED:
            return thing.card == self.memory.named
        if cards.like:
            return thing.card in [other.card for other in self.referred_to(cards.like)]
        return True

    def holds(self, number: i64, bound: Bound) -> bool:
        """Return whether `number` meets `bound`. None does if that rests on a missing card."""
        other: i64 = bound.number
        plus = bound.plus
        if plus is not None:
            if plus.kind == p.TOTAL and plus.cards.how == p.IT and not self.memory.picked:
                return False
            other += self.number(plus)
        outcome = EQUAL if number == other else LESS if number < other else GREATER
        return bound.outcomes & outcome != 0

    def number(self, quantity: Quantity) -> i64:
        """Return the number that `quantity` stands for now."""
        kind = quantity.kind
        if kind == p.EVERY_TEST or kind == p.ANY_TEST:
            for tested, bound in quantity.tests:
                if self.holds(self.number(tested), bound) == (kind == p.ANY_TEST):
                    return i64(kind == p.ANY_TEST)
            return i64(kind == p.EVERY_TEST)
        if kind == p.DID:
            return i64(self.memory.did)
        if kind == p.THAT_MANY:
            return self.memory.many
        if kind == p.SOME_RIVAL:
            return i64(self._holds_for_a_rival(*quantity.tests[0]))
        if kind == p.LEAD:
            return self._lead_in(quantity.tests[0][0])
        if kind == p.COUNTER or kind == p.CALL:
            numbers = [self._of_seat(quantity, seat) for seat in self.seats_of(quantity.whose)]
            return max(numbers) if numbers else 0
        things = self.find(quantity.cards)
        if kind == p.NUMBER:
            return len(things)
        if kind == p.KINDS:
            return len({thing.card for thing in things})
        total: i64 = 0
        for thing in things:
            total += self.value_of(thing, quantity.name)
        return total

    def _of_seat(self, quantity: Quantity, seat: i64) -> int:
        if quantity.kind == p.COUNTER:
            return self.counter(quantity.name, seat)
        number = quantity.function(self.table, seat)
        if not hasattr(number, "__index__"):
            raise GameMistake(f"the count of '{quantity.name}' must be a whole number: {number!r}")
        return index(number)

    def _holds_for_a_rival(self, quantity: Quantity, bound: Bound) -> bool:
        they, holds = self.memory.they, False
        for seat in self.seats_of(p.RIVALS):
            self.memory.they = seat
            holds = holds or self.holds(self.number(quantity), bound)
        self.memory.they = they
        return holds

    def _lead_in(self, quantity: Quantity) -> i64:
        best: list[int] = []
        for seat in self.seats_of(p.RIVALS):
            theirs = Memory(self.memory.program, seat, self.memory.this)
            theirs.picked = self.memory.picked
            scene = Scene(self.table, theirs)
            scene.ignores_auras = self.ignores_auras
            best.append(scene.number(quantity))
        return self.number(quantity) - (max(best) if best else 0)

    def counter(self, name: str, seat: i64) -> i64:
        """Return the counter `name`, which is that of `seat` if each has its own."""
        value = self.table._attributes[name]
        return index(value if name in self.rules.shared_counters else value[seat])

    def value_of(self, thing: Thing, column: str) -> i64:
        """Return the `column` or counter of the card `thing`, as effects have changed it."""
        return self.value_in(thing, self.rules.column(column))

    def value_in(self, thing: Thing, column: Column) -> i64:
        """Return what `value_of` does for `thing` and the name of `column`."""
        value: i64 = column.cells[thing.card] if column.cells else 0
        change: i64 = 0
        copy = self.copy_of(thing)
        if copy is not None:
            counters: dict[str, int] = copy.counters
            value = counters.get(column.name, value)
            change = counters.get(column.extra, 0) + counters.get(column.this_turn, 0)
        if not self.ignores_auras:
            for aura in column.auras:
                change += self._change_by(aura, thing, column.name)
        return max(value + change, min(value, i64(0)))

    def sources_of(self, listener: Listener, seat: i64) -> list[Thing]:
        """Return the copies of the card of `listener` that `seat` has in play."""
        found: list[Thing] = []
        at = self.rules.played.of(seat)
        if at != NO_ZONE and not is_out(self.table, seat):
            zone = self.zone(at)
            if zone.owner != NOBODY or seat == self.memory.seat:
                for place in range(zone.stack.size):
                    if zone.stack.card(place) == listener.card:
                        found.append(self.at(at, place))
        return found

    def _change_by(self, aura: Listener, thing: Thing, column: str) -> i64:
        change: i64 = 0
        owner = self.memory.seat if thing.seat == NOBODY else thing.seat
        program = self.rules.programs[aura.card]
        for seat in range(self.components.setup.seats):
            for source in self.sources_of(aura, seat):
                scene = Scene(self.table, Memory(program, seat, source))
                scene.ignores_auras = True
                for act, amount in scene.steps_from(aura.start):
                    cards = act.cards
                    if act.name != column or cards is None:
                        continue
                    if cards.how == p.THIS:
                        is_meant = thing.is_same(source)
                    else:
                        is_meant = owner in scene.seats_of(cards.place.whose)
                        is_meant = is_meant and not (cards.is_other and thing.is_same(source))
                    if is_meant and scene.fits(thing, cards):
                        change += act.sign * amount
        return change

    def steps_from(self, place: i64) -> list[tuple[p.Act, int]]:
        """Return each step from `place` on with its amount, in a part that asks nothing."""
        steps: list[tuple[p.Act, int]] = []
        program = self.memory.program
        while place != DONE:
            instruction = program.program.instructions[place]
            place = instruction.next
            if instruction.kind == STEP:
                steps.append((program.acts[instruction.step], instruction.amount_for(self)))
            elif instruction.kind == CONDITION and instruction.applies_to(self):
                place = instruction.options[0]
        return steps


def _has_player(things: list[Thing], seat: i64) -> bool:
    for thing in things:
        if thing.is_player() and thing.seat == seat:
            return True
    return False


def _take_like(things: list[Thing], wanted: Thing) -> bool:
    """Remove from `things` one that cannot be told from `wanted`, and return whether any was."""
    for at, thing in enumerate(things):
        if thing.may_be_secret:
            NEEDS.note()
        is_alike = thing.card == wanted.card and thing.serial == wanted.serial
        if is_alike or (thing.card == NO_CARD and thing.place == wanted.place):
            del things[at]
            return True
    return False
