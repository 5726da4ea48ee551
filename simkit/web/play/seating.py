"""The plan of a run in which a person has a seat."""

from collections.abc import Sequence
from hashlib import sha256
from itertools import cycle, islice
from typing import NamedTuple

from simkit.bots.specs import BotSpec, PersonSpec
from simkit.engine.rule_set import AUTOMATA
from simkit.errors import BadInput, resolve_name
from simkit.names import counted, normalize_name, printable
from simkit.plan.bot_lookup import MIXED, bot_names
from simkit.plan.model import LineUp, Person, PersonGame, Plan
from simkit.runner.schedule import Schedule

LONGEST_NAME = 100


def with_person(
    plan: Plan, person: str, names: Sequence[str], specs: dict[str, BotSpec], has_own_seed: bool
) -> Plan:
    """Return a copy of a plan of one party, in which a person plays with bots.

    Args:
        plan: The plan.
        person: The person's name.
        names: The bots for the other seats. They are repeated until the seats are full.
        specs: The spec of each of those bots, by name.
        has_own_seed: Whether the plan's seed was asked for, and so tells this run from others.

    Raises:
        BadInput: The name cannot be used, or the plan has several parties.
    """
    party, *others = plan.parties
    if others:
        raise BadInput(
            "play takes one set of players. Give --players and --automata once each at most."
        )
    if not person.strip() or len(person) > LONGEST_NAME or printable(person) != person:
        raise BadInput(f"a person's name has 1 to {LONGEST_NAME} printable characters.")
    taken = [AUTOMATA, MIXED, *specs, *bot_names(plan.game_class)]
    if normalize_name(person) in map(normalize_name, taken):
        raise BadInput(f"'{person}' is the name of a bot. Choose another for --person.")
    rivals = list(islice(cycle(names), party.players - 1))
    plan = plan.but(
        bots={person: PersonSpec(), **{name: specs[name] for name in rivals}},
        line_ups=[LineUp(bots=(person, *rivals), level=party.level)],
        log="actions",
        games=0,
    )
    incidental = {"versions"} if has_own_seed else {"versions", "seed"}
    key = sha256(plan.model_dump_json(exclude=incidental).encode()).hexdigest()[:12]
    return plan.but(person=Person(name=person, key=key))


class Place(NamedTuple):
    """The `seat`, from 1, and the `side` that a person has asked for. None is each in turn."""

    seat: int | None = None
    side: str | None = None


def checked_place(plan: Plan, seat: int | None, side: str | None) -> Place:
    """Return the place with this `seat` and `side`, or raise `BadInput` if `plan` has none such."""
    players = plan.parties[0].players
    if seat is not None and seat not in range(1, players + 1):
        raise BadInput(f"there is no seat {seat} in a game of {counted(players, 'player')}.")
    if side is None:
        return Place(seat)
    if not plan.declared.has_sides:
        raise BadInput(f"{plan.declared.title} declares no sides to choose from.")
    [rota] = plan.rotas(players)
    side = resolve_name("side", side, rota.playing)
    if seat is not None and not rota.may_have(seat - 1, side):
        raise BadInput(f"with the sides that are fixed, {side} never has seat {seat}.")
    return Place(seat, side)


def next_game(plan: Plan, seed: int, after: int, place: Place) -> PersonGame:
    """Return the first game of `plan` and `seed`, `after` a deal, that gives the person `place`."""
    person, *rivals = plan.line_ups[0].bots
    players = len(rivals) + 1
    stay = plan.deals_for_each_side(players)
    rotas = plan.rotas(players)
    deal, seats = after, list[int]()
    while not seats:
        deal += 1
        seats = list(range(players)) if place.seat is None else [place.seat - 1]
        if place.side:
            sides = rotas[0].sides(seed, deal)
            seats = [seat for seat in seats if sides[seat] == place.side]
    rounds, usual = divmod((deal - 1) // stay, players)
    seat = seats[usual % len(seats)]
    seatings = Schedule(plan).seatings
    fitting = [index for index, each in enumerate(seatings) if each.bots[seat] == person]
    return PersonGame(deal=deal, seating=fitting[rounds % len(fitting)])
