"""Finding the best of some entrants with few games, by successive halving.

All the entrants play the same deals, so luck cancels out. The worse half is then dropped, and the
rest play twice as many.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from simkit.engine.party import Party
from simkit.runner.trials import Entrant, Tally, Trial, Trials

FEWEST_GAMES_FOR_TWINS = 12  # entrants whose totals are the same over so many are taken for one
GOLDEN_RATIO = 0.6180339887  # its multiples have fractions that are spread evenly


class Opposition(NamedTuple):
    """A `rival` at a `party`, and the `share` of the deals that it gets."""

    rival: Entrant
    party: Party
    share: float = 1.0
    variant: int = 0


class Heat(NamedTuple):
    """Some entrants that are ranked against one another.

    Attributes:
        entrants: The entrants.
        handicaps: What is taken off the fitness of each, if anything is.
        drops_twins: Whether only the best goes on of entrants that play alike.
        has_holder: Whether the first is the best so far. It is then never dropped.
    """

    entrants: Sequence[Entrant]
    handicaps: Sequence[float] = ()
    drops_twins: bool = False
    has_holder: bool = False


def deals_by_rival(
    field: Sequence[Opposition], deals: range, unit: int = 1
) -> list[tuple[Opposition, range]]:
    """Share some `deals` among a `field`, in whole multiples of the `unit`.

    The rounding goes by the first deal, so that over many rounds each rival gets its due.
    """
    units, whole = len(deals) // unit, sum(each.share for each in field)
    offset = deals.start * GOLDEN_RATIO % 1
    shares = accumulate(each.share / whole for each in field[:-1])
    ends = [*(unit * int(units * share + offset) for share in shares), len(deals)]
    parts = zip(field, [0, *ends], ends, strict=False)
    return [(each, deals[start:end]) for each, start, end in parts if start < end]


def new_blocks(
    trials: Trials, field: Sequence[Opposition], count: int, size: int
) -> list[tuple[Opposition, range]]:
    """Return `count` blocks of `size` new deals of `trials`, each with one rival of a `field`."""
    return [
        (each, deals[start : start + size])
        for each, deals in deals_by_rival(field, trials.new_deals(count * size), size)
        for start in range(0, len(deals), size)
    ]


def play_against(
    trials: Trials, entrants: Sequence[Entrant], field: Sequence[Opposition], games: float
) -> list[Tally]:
    """Have `trials` play `entrants` against a `field` on new deals, in so many `games` in all."""
    whole = sum(each.share for each in field)
    games_a_deal = sum(each.share * trials.games_a_deal(each.party) for each in field) / whole
    deals = trials.new_deals(max(int(games / games_a_deal / max(len(entrants), 1)), 1))
    parts = deals_by_rival(field, deals)
    played = iter(
        trials.play(
            [
                Trial(entrant, it.rival, own_deals, it.party, it.variant)
                for entrant in entrants
                for it, own_deals in parts
            ]
        )
    )
    tallies = [Tally()] * len(entrants)
    for number in range(len(entrants)):
        for _ in parts:
            tallies[number] = tallies[number].plus(next(played))
    return tallies


def race(
    trials: Trials, heats: Sequence[Heat], field: Sequence[Opposition], games: float, keep: int = 1
) -> list[list[int]]:
    """Rank the entrants of each of some `heats` by how they do against a `field`.

    `trials` plays about so many `games` in all. The best `keep` of a heat get the most.

    Returns:
        For each heat the places of its entrants in `entrants`, with the best first.
    """
    tallies = [[Tally()] * len(heat.entrants) for heat in heats]
    racing = [list(range(len(heat.entrants))) for heat in heats]
    dropped: list[list[int]] = [[] for _ in heats]
    games_left = trials.allowance(games)
    while True:
        places = [(heat, each) for heat, numbers in enumerate(racing) for each in numbers]
        rounds_left = max(((max(map(len, racing)) - 1) // keep).bit_length(), 1)
        entrants = [heats[heat].entrants[each] for heat, each in places]
        played = play_against(trials, entrants, field, games_left() / rounds_left)
        for (number, each), tally in zip(places, played, strict=True):
            tallies[number][each] = tallies[number][each].plus(tally)
        is_last = rounds_left == 1 or games_left() <= 0
        for number, heat in enumerate(heats):
            ranked, twins = _ranked(heat, racing[number], tallies[number])
            staying = len(ranked) if is_last else max((len(racing[number]) + 1) // 2, keep)
            if heat.has_holder and 0 not in ranked[:staying]:
                ranked.remove(0)
                ranked.insert(max(staying - 1, 1), 0)
                staying = max(staying, 2)
            racing[number] = ranked[:staying]
            dropped[number] = ranked[staying:] + dropped[number] + twins
        if is_last:
            return [best + rest for best, rest in zip(racing, dropped, strict=True)]


def _ranked(heat: Heat, racing: list[int], tallies: list[Tally]) -> tuple[list[int], list[int]]:
    """Return the `racing` entrants from best to worst, and apart from them the twins of others."""

    def shortfall(number: int) -> tuple[float, int]:
        handicap = heat.handicaps[number] if heat.handicaps else 0.0
        return handicap - tallies[number].mean_fitness, number

    ranked, twins, seen = list[int](), list[int](), set[Tally]()
    for number in sorted(racing, key=shortfall):
        tally = tallies[number]
        is_twin = heat.drops_twins and tally in seen and tally.games >= FEWEST_GAMES_FOR_TWINS
        is_holder = heat.has_holder and number == 0
        (twins if is_twin and not is_holder else ranked).append(number)
        seen.add(tally)
    return ranked, twins
