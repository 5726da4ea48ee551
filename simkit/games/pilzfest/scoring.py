"""A player's score, as it would be if the game ended now."""

from librt.vecs import vec
from mypy_extensions import i64

from simkit.games.pilzfest.counts import Counter
from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.rules import AT_END
from simkit.games.pilzfest.table import Table
from simkit.kit.effects.program import DONE


def score(table: Table, seat: i64) -> i64:
    """Return the points of `seat` for mushrooms, effects, insects, any bonus and the end token."""
    rules = table.rules
    player = table.players[seat]
    points = player.points + player.insects // rules.insects_per_point
    if seat == table.finisher:
        points += rules.end_token_points
    return points + end_points(table, seat) if rules.scores_at_end else points


def end_points(table: Table, seat: i64) -> i64:
    """Return what the effects `at end` give `seat`. The automata ignores them."""
    if seat == table.rules.automata:
        return 0
    player = table.players[seat]
    return _points_of(table, seat, player.standing) + _points_of(table, seat, player.decomposed)


def _points_of(table: Table, seat: i64, copies: vec[i64]) -> i64:
    points: i64 = 0
    for copy in copies:
        if copy != NONE:
            program = table.rules.copies[copy].effect.program
            if program.starts[AT_END] != DONE:
                step = table.rules.wording.points_step
                points += program.total(Counter(table, seat), program.starts[AT_END], step)
    return points
