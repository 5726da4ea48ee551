"""Which parties play, and which bots sit down together."""

from collections.abc import Iterator, Sequence
from itertools import combinations, combinations_with_replacement, islice

from simkit.engine.game import Party
from simkit.errors import BadInput, resolve_name
from simkit.names import counted
from simkit.plan.experiment import Pairing

NO_AUTOMATA = "none"
MOST_LINE_UPS = 5000


def choose_parties(
    title: str, possible: Sequence[Party], players: Sequence[int], automata: Sequence[str]
) -> list[Party]:
    """Each player count with each level, leaving out the pairs that cannot play."""
    known = _levels(possible)
    if not known and set(map(str.lower, automata)) - {NO_AUTOMATA}:
        raise BadInput(f"{title} has no automata.")
    names = [resolve_name("automata level", name, [*known, NO_AUTOMATA]) for name in automata]
    levels = [None if name == NO_AUTOMATA else name for name in names]
    needs_automata = all(party.level for party in possible)
    levels = levels or [possible[0].level if needs_automata else None]
    if needs_automata and None in levels:
        raise BadInput(f"{title} needs its automata. It takes {who_can_play(possible)}.")
    if not players:
        usual = {party.level: party for party in reversed(possible)}
        return list(dict.fromkeys(usual[level] for level in levels))
    wanted = [Party(count, level) for count in players for level in levels]
    chosen = [party for party in dict.fromkeys(wanted) if party in possible]
    for party in wanted:
        if (
            not (
                any(other.players == party.players for other in chosen)
                and any(other.level == party.level for other in chosen)
            )
            and party not in possible
        ):
            raise BadInput(
                f"{title} cannot be played by {party}. It takes {who_can_play(possible)}."
            )
    return chosen


def _levels(possible: Sequence[Party]) -> list[str]:
    return list(dict.fromkeys(party.level for party in possible if party.level))


def who_can_play(possible: Sequence[Party]) -> str:
    def span(counts: list[int]) -> str:
        most = counted(max(counts), "player")
        return most if min(counts) == max(counts) else f"{min(counts)} to {most}"

    ways = []
    if alone := [party.players for party in possible if not party.level]:
        ways.append(span(alone))
    if joined := [party.players for party in possible if party.level]:
        ways.append(f"{span(joined)} with --automata {' or '.join(_levels(possible))}")
    return ", or ".join(ways)


def make_line_ups(
    bots: Sequence[str], players: int, pairings: Sequence[Pairing]
) -> list[tuple[str, ...]]:
    found = (
        tuple(sorted(line_up, key=bots.index))
        for pairing in pairings
        for line_up in _paired(bots, players, pairing)
    )
    chosen = list(islice(found, MOST_LINE_UPS + 1))
    if len(chosen) > MOST_LINE_UPS:
        raise BadInput(
            f"these bots make more than {MOST_LINE_UPS:,} line-ups of {players}. "
            "Name fewer, or use --pairing field."
        )
    return list(dict.fromkeys(chosen))


def _paired(bots: Sequence[str], players: int, pairing: Pairing) -> Iterator[tuple[str, ...]]:
    different = list(dict.fromkeys(bots))
    if pairing == "self" or players == 1 or len(different) == 1:
        yield from ((bot,) * players for bot in different)
    elif pairing == "field":
        yield from ((different[0], *[rival] * (players - 1)) for rival in different[1:])
    elif len(bots) == players:
        yield tuple(bots)
    elif len(different) >= players:
        yield from combinations(different, players)
    else:
        for extra in combinations_with_replacement(different, players - len(different)):
            yield (*different, *extra)
