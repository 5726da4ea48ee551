"""The zones and dice of one game in progress: making them, copying them and dealing them again."""

from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.engine.chance import Chance
from simkit.engine.log import HELD, NOBODY, OFFERED, TAKEN, UNLOGGED, Log
from simkit.kit.action_codes import ActionCodes
from simkit.kit.agenda import Agenda
from simkit.kit.card_sheet import CardSheet
from simkit.kit.dice_set import Dice
from simkit.kit.effects.effect_row import EffectRow
from simkit.kit.effects.interpreter import Interpreter
from simkit.kit.effects.program import Program
from simkit.kit.knowledge import Knowledge
from simkit.kit.opening import NO_OPENING
from simkit.kit.parts import DicePart, Part, PerSeat, ZonePart, visible_to
from simkit.kit.stack import Stack
from simkit.kit.table_class import TableClass
from simkit.kit.zones import CardsInPlay, Zone


@final
class ZonePlan:
    """How to make the zone `name` of `owner` that `part` declares, in a game of so many `seats`."""

    def __init__(self, name: str, part: ZonePart, owner: i64, seats: i64) -> None:
        self.name: Final = name
        self.owner: Final = owner
        self.ordered: Final = part.ordered
        self.counters: Final = part.counters
        self.viewers: Final[i64] = visible_to(part, owner, seats)


@final
class DicePlan:
    """How to make the dice of `owner` that `part` declares, in a game of so many `seats`."""

    def __init__(self, part: DicePart, owner: i64, seats: i64) -> None:
        self.count: Final[i64] = part.count
        self.sides: Final[i64] = part.sides
        self.viewers: Final[i64] = visible_to(part, owner, seats)


@final
class PartName:
    """The `name` of the zone or dice that `part` declares.

    Attributes:
        per_seat: The subclass of `PerSeat` that has this name, or None if the seats share one part.
    """

    def __init__(self, name: str, part: Part) -> None:
        self.name: Final = name
        self.per_seat: Final[Any] = (
            type(PerSeat.__name__, (PerSeat,), {"name": name}) if part.per_seat else None
        )


@final
class Setup:
    """All that stays the same through the games of one rule set and party.

    Attributes:
        declared: What the table's class declares.
        rules: The rule values.
        players: The number of players, without any automata.
        level: The automata's level, or None.
        seats: The number of seats, with the automata's.
        sheet: The kinds of card.
        programs: The effect of each, if they have a column of effects.
        rulebook: The `Rulebook` of the standard words if the table has them, or else None.
        zones: How to make each zone of a table.
        dice: How to make each set of dice.
        zone_names: The names under which a table has the zones.
        dice_names: Likewise for the dice.
        codes: The action codes.
        knock_outs: The name of the counter that says who is out, or "".
        part_names: The names of the zones and dice.
        counters: What each counter starts at, as a list if each seat has its own.
        seat_counters: The names of the counters of which each seat has its own.
        shared_counters: The names of the other counters.
        list_moves: If the rules are compiled, what adds a table's legal moves to an `Ints`.
        make_move: Likewise, what makes an action on a table, or else returns False.
        may_misassign: Whether the rules must be checked for wrong assignments after each move.
    """

    def __init__(
        self, declared: TableClass, rules: Any, cards: list[Any], players: int, level: str | None
    ) -> None:
        self.declared: Final = declared
        self.rules: Final = rules
        self.players: Final = players
        self.level: Final = level
        self.seats: Final[i64] = players + 1 if level else players
        self.sheet: Final = CardSheet(cards)
        self.rulebook: Final[Any] = (
            declared.standard.rulebook(cards, self.seats) if declared.standard else None
        )
        self.programs: Final = vec[Program](
            [card.does.program for card in cards if isinstance(card, EffectRow)]
        )
        self.zones: Final = [
            ZonePlan(name, part, owner, self.seats)
            for name, part in declared.zones.items()
            for owner in _owners(part, self.seats)
        ]
        self.dice: Final = [
            DicePlan(part, owner, self.seats)
            for part in declared.dice.values()
            for owner in _owners(part, self.seats)
        ]
        self.zone_names: Final = [PartName(name, part) for name, part in declared.zones.items()]
        self.dice_names: Final = [PartName(name, part) for name, part in declared.dice.items()]
        places: list[tuple[str, int, bool]] = [
            (zone.name, zone.owner, bool(zone.counters)) for zone in self.zones
        ]
        self.codes: Final = ActionCodes(declared.moves, self.sheet, places)
        self.knock_outs: Final = declared.knock_outs
        self.part_names: Final[list[str]] = [*declared.zones, *declared.dice]
        counters = declared.counters
        self.counters: Final[dict[str, object]] = {
            name: [part.start] * self.seats if part.per_seat else part.start
            for name, part in counters.items()
        }
        self.seat_counters: Final = [name for name in counters if counters[name].per_seat]
        self.shared_counters: Final = [name for name in counters if not counters[name].per_seat]
        self.list_moves: Any = None
        self.make_move: Any = None
        self.may_misassign = True

    def use_compiled(self, list_moves: Any, make_move: Any, may_misassign: bool) -> None:
        """Set `list_moves`, `make_move` and `may_misassign`."""
        self.list_moves, self.make_move, self.may_misassign = list_moves, make_move, may_misassign


def _owners(part: Part, seats: int) -> list[int]:
    """Return the owner of each zone or set of dice that `part` declares."""
    return list(range(seats)) if part.per_seat else [NOBODY]


@final
class Components:
    """The zones and dice of one table.

    Attributes:
        play: What the zones share.
        zones: Every zone, in the order of declaration, and then by seat.
        dice: Every set of dice, in the same order.
        chance: The stream for any other luck.
        effects: The effects that are under way.
        agenda: What the latest move has left to be done.
        opening: The game's sides, decks and selections.
        imagined_by: The seat for which secrets have been dealt again, or `NOBODY` if none have.
        may_be_misassigned: Whether the latest move must be checked for wrong assignments.
        attributes: By its declared name, each zone or set of dice, or those of all seats.
    """

    def __init__(
        self, setup: Setup, play: CardsInPlay, zones: list[Zone], dice: list[Dice], chance: Chance
    ) -> None:
        self.setup: Final = setup
        self.play: Final = play
        self.zones: Final = zones
        self.dice: Final = dice
        self.chance = chance
        self.effects: Final = Interpreter(setup.programs)
        self.agenda: Final = Agenda()
        self.opening = NO_OPENING
        self.imagined_by: i64 = NOBODY
        self.may_be_misassigned = setup.may_misassign
        self.attributes: Final[dict[str, Any]] = {}
        self._name_parts(setup.zone_names, zones)
        self._name_parts(setup.dice_names, dice)

    def copy(self) -> "Components":
        """Return an independent copy that logs nothing."""
        knowledge = self.play.knowledge.copy()
        play = CardsInPlay(self.setup.sheet, knowledge, UNLOGGED)
        play.ending, play.made, play.serials = self.play.ending, self.play.made, self.play.serials
        play.looks = self.play.looks
        zones = [
            Zone(
                zone.name, zone.owner, zone.ordered, knowledge.stacks[at], zone.chance.copy(), play
            )
            for at, zone in enumerate(self.zones)
        ]
        for at in self.setup.codes.counter_zones:
            zones[at].give_counters(self.zones[at].counters, self.zones[at].copies)
        dice = [each.copy() for each in self.dice]
        clone = Components(self.setup, play, zones, dice, self.chance.copy())
        clone.opening = self.opening
        clone.imagined_by = self.imagined_by
        clone.effects.copy_from(self.effects)
        clone.agenda.copy_from(self.agenda)
        return clone

    def redeal(self, seat: i64, chance: Chance) -> None:
        """Draw anew, from `chance`, all that is hidden from `seat`, and all the luck to come."""
        has_secrets = self.play.knowledge.redeal(seat, chance)
        for zone in self.zones:
            zone.chance = chance.split()
        for each in self.dice:
            each.redeal(seat, chance)
            has_secrets = has_secrets or not each.is_known_to(seat)
        self.chance = chance.split()
        if has_secrets:
            self.imagined_by = seat

    def census(self) -> dict[str, int]:
        """Return how many copies of each card lie in the zones, but for those that play made."""
        counts = [0] * len(self.setup.sheet.names)
        for zone in self.zones:
            for card in zone.stack.cards():
                counts[card] += 1
        for card, made in (self.play.made or {}).items():
            counts[card] -= made
        return dict(zip(self.setup.sheet.names, counts, strict=True))

    def copies_on_offer(self, seat: i64, card: i64) -> i64:
        """Return how many copies of `card` `seat` can see in zones that are not its own."""
        copies: i64 = 0
        for zone in self.zones:
            if zone.owner != seat and zone.stack.is_seen_by(seat):
                copies += zone.stack.count(card)
        return copies

    def copies_owned(self, seat: i64, card: i64) -> i64:
        """Return how many copies of `card` lie in the zones of `seat`."""
        copies: i64 = 0
        for zone in self.zones:
            if zone.owner == seat:
                copies += zone.stack.count(card)
        return copies

    def known_copies(self, seat: i64) -> vec[i64]:
        """Return how many copies of each card `seat` knows that it has."""
        copies = vec[i64]([0] * len(self.setup.sheet.rows))
        if self.play.knowledge.unsure >> seat & 1 == 0:
            for zone in self.zones:
                if zone.owner == seat:
                    zone.stack.add_counts(copies)
        else:
            stacks = [zone.stack for zone in self.zones if zone.owner == seat]
            for card in self.play.knowledge.known_cards(stacks, seat):
                copies[card] += 1
        return copies

    def log_draft(self, hand: Zone) -> None:
        """Record what its owner took from a `hand` that is being passed on, and what it left.

        A last card is never passed on, so taking it does not count.
        """
        log = self.play.log
        if not log.full or not hand.is_hand() or not hand:
            return
        picks = self.play.choices.picks.pop(hand.owner, [])
        for card in picks:
            log.event(OFFERED, hand.owner, card)
            log.event(TAKEN, hand.owner, card)
        if picks:
            for card in hand.stack.cards():
                log.event(OFFERED, hand.owner, card)

    def log_held(self) -> None:
        """Record the cards that are left in the hands at the end of the game."""
        for zone in self.zones:
            if self.play.log.full and zone.is_hand():
                for card in zone.stack.cards():
                    self.play.log.event(HELD, zone.owner, card)

    def _name_parts(self, names: list[PartName], parts: list[Any]) -> None:
        seats = self.setup.seats
        first: i64 = 0
        for each in names:
            if each.per_seat is None:
                self.attributes[each.name] = parts[first]
                first += 1
            else:
                self.attributes[each.name] = each.per_seat(parts[first : first + seats])
                first += seats


def empty_components(setup: Setup, chance: Chance, log: Log) -> Components:
    """Make the zones and dice of a new game, each with its own stream of luck.

    Args:
        setup: What to make.
        chance: The deal's stream, which theirs are forked from.
        log: Where the cards' events are to be recorded.

    Returns:
        Empty zones, and dice that have not been rolled.
    """
    seats = setup.seats
    knowledge = Knowledge([], seats, log.follows_knowledge)
    play = CardsInPlay(setup.sheet, knowledge, log)
    zone_chance, dice_chance = chance.fork(0), chance.fork(1)
    zones: list[Zone] = []
    for plan in setup.zones:
        stack = Stack(seats, plan.viewers, len(setup.sheet.rows), knowledge.is_followed)
        knowledge.stacks.append(stack)
        stream = zone_chance.fork(len(zones))
        zones.append(Zone(plan.name, plan.owner, plan.ordered, stack, stream, play))
        if plan.counters:
            zones[-1].give_counters(plan.counters, [])
    dice: list[Dice] = []
    for each in setup.dice:
        dice.append(Dice(each.count, each.sides, each.viewers, dice_chance.fork(len(dice))))
    return Components(setup, play, zones, dice, chance.fork(2))
