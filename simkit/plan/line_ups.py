"""Choosing the parties and line-ups of a run.

A party is a number of players, perhaps with the automata at some level. A line-up is the bots that
play a game together, whatever their seats.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, combinations_with_replacement, islice

from simkit.engine.party import Party
from simkit.errors import BadInput, resolve_name
from simkit.names import counted
from simkit.plan.experiment import Pairing

NO_AUTOMATA = "none"
MOST_LINE_UPS = 5000


def choose_parties(
    title: str, possible: Sequence[Party], players: Sequence[int], automata: Sequence[str]
) -> list[Party]:
    """Pair each player count with each automata level, leaving out pairs that cannot play.

    Args:
        title: The game's title, for messages.
        possible: The parties that can play the game, with the usual one first.
        players: The player counts asked for. If there are none, each level has its usual count.
        automata: The levels asked for. If there are none, the automata plays only if it must.

    Returns:
        The parties to play, without repeats.

    Raises:
        BadInput: A count or a level that was asked for would not be played at all.
    """
    known_levels = _automata_levels(possible)
    if not known_levels and set(map(str.lower, automata)) - {NO_AUTOMATA}:
        raise BadInput(f"{title} has no automata.")
    names = [
        resolve_name("automata level", name, [*known_levels, NO_AUTOMATA]) for name in automata
    ]
    levels = [None if name == NO_AUTOMATA else name for name in names]
    needs_automata = all(party.level for party in possible)
    if not levels:
        levels = [possible[0].level if needs_automata else None]
    if needs_automata and None in levels:
        raise BadInput(f"{title} needs its automata. It takes {who_can_play(possible)}.")
    if not players:
        first_with_level = {party.level: party for party in reversed(possible)}
        return list(dict.fromkeys(first_with_level[level] for level in levels))
    wanted = [Party(count, level) for count in players for level in levels]
    chosen = [party for party in dict.fromkeys(wanted) if party in possible]
    for party in wanted:
        count_is_played = any(other.players == party.players for other in chosen)
        level_is_played = any(other.level == party.level for other in chosen)
        if party not in possible and not (count_is_played and level_is_played):
            raise BadInput(
                f"{title} cannot be played by {party}. It takes {who_can_play(possible)}."
            )
    return chosen


def _automata_levels(possible: Sequence[Party]) -> list[str]:
    return list(dict.fromkeys(party.level for party in possible if party.level))


def who_can_play(possible: Sequence[Party]) -> str:
    """Describe the `possible` parties in words.

    >>> who_can_play([Party(2), Party(3), Party(1, "easy")])
    '2 to 3 players, or 1 player with --automata easy'
    """

    def span(counts: list[int]) -> str:
        most = counted(max(counts), "player")
        return most if min(counts) == max(counts) else f"{min(counts)} to {most}"

    ways = []
    if without_automata := [party.players for party in possible if not party.level]:
        ways.append(span(without_automata))
    if with_automata := [party.players for party in possible if party.level]:
        ways.append(
            f"{span(with_automata)} with --automata {' or '.join(_automata_levels(possible))}"
        )
    return ", or ".join(ways)


def make_line_ups(
    bots: Sequence[str], players: int, pairings: Sequence[Pairing]
) -> list[tuple[str, ...]]:
    """Group bots into line-ups.

    >>> make_line_ups(["a", "b", "c"], 2, ["round-robin"])
    [('a', 'b'), ('a', 'c'), ('b', 'c')]

    Args:
        bots: The bots' names.
        players: The number of bots in a line-up.
        pairings: The ways to group them. "round-robin" makes every combination, "field" puts the
            first bot against copies of each other bot, and "self" puts each against its own copies.

    Returns:
        The line-ups, without repeats. Each lists its bots in the order of `bots`.

    Raises:
        BadInput: There would be more than `MOST_LINE_UPS`.
    """
    candidates = (
        tuple(sorted(line_up, key=bots.index))
        for pairing in pairings
        for line_up in _line_ups_for_pairing(bots, players, pairing)
    )
    chosen = list(islice(candidates, MOST_LINE_UPS + 1))
    if len(chosen) > MOST_LINE_UPS:
        raise BadInput(
            f"these bots make more than {MOST_LINE_UPS:,} line-ups of {players}. "
            "Name fewer, or use --pairing field."
        )
    return list(dict.fromkeys(chosen))


def _line_ups_for_pairing(
    bots: Sequence[str], players: int, pairing: Pairing
) -> Iterator[tuple[str, ...]]:
    distinct = list(dict.fromkeys(bots))
    if pairing == "self" or players == 1 or len(distinct) == 1:
        yield from ((bot,) * players for bot in distinct)
    elif pairing == "field":
        for rival in distinct[1:]:
            yield (distinct[0],) + (rival,) * (players - 1)
    elif len(bots) == players:
        yield tuple(bots)
    elif len(distinct) >= players:
        yield from combinations(distinct, players)
    else:
        for extra in combinations_with_replacement(distinct, players - len(distinct)):
            yield (*distinct, *extra)
