"""Finding the line-ups that play the very same games on every deal, as in a game with no luck.

Games that merely happen to be alike are still separate draws, so they are left alone.
"""

from collections.abc import Callable, Sequence

import polars as pl

FEWEST_DEALS = 5
FIRST_DEALS = 30  # these rule out nearly every line-up, so that the rest need not be read
LINE_UP = ["variant", "line_up"]

RESULT_SQL = "SELECT game_no, hash(seat, score, rank, role) AS mark FROM seats"
# The actions and the cards' events tell apart games that only ended alike.
COURSE_SQL = f"""{RESULT_SQL}
    UNION ALL SELECT game_no, hash(step, code) FROM actions
    UNION ALL SELECT game_no, hash(step, seat, card, event) FROM card_events"""
ALIKE_SQL = """WITH kept AS (FROM games WHERE deal <= $deals AND list_contains($line_ups, line_up))
    SELECT DISTINCT variant, line_up FROM (
        SELECT variant, line_up, count(*) AS deals,
            count(DISTINCT (turns, decisions, marks)) AS courses
        FROM kept
        JOIN (SELECT game_no, sum(mark) AS marks FROM ({marks}) SEMI JOIN kept USING (game_no)
            GROUP BY ALL) USING (game_no)
        JOIN (SELECT game_no, sum(hash(seat, bot{sides})) AS seating
            FROM seats SEMI JOIN kept USING (game_no) GROUP BY ALL) USING (game_no)
        GROUP BY variant, line_up, seating)
    GROUP BY variant, line_up HAVING max(courses) = 1 AND min(deals) >= $fewest"""


def repeating_line_ups(
    query: Callable[..., pl.DataFrame], line_ups: Sequence[int], games: int, side_cycle: int
) -> pl.DataFrame:
    """Return the `variant` and `line_up` wherever each seating played one game over and over.

    Args:
        query: A run's `query`.
        line_ups: The numbers of the line-ups to look at.
        games: The number of games in the run.
        side_cycle: The plan's. If it is above 1, each match-up is a seating of its own.
    """
    alike = pl.DataFrame(schema={"variant": pl.String, "line_up": pl.Int32})
    first_deals = min(FIRST_DEALS * side_cycle, games)
    for marks, deals in ((RESULT_SQL, first_deals), (RESULT_SQL, games), (COURSE_SQL, games)):
        if not line_ups:
            break
        sql = ALIKE_SQL.format(marks=marks, sides=", role" if side_cycle > 1 else "")
        alike = query(sql, deals=deals, line_ups=list(line_ups), fewest=FEWEST_DEALS)
        line_ups = alike["line_up"].unique().to_list()
    return alike
