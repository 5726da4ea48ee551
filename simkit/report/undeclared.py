"""Saying what a user's game has probably left out, when its results cannot mean much."""

from simkit.store.reader import StoredRun

FEWEST_GAMES = 10
ALL_TIE = (
    "All the seats tied in every game. If the players win or lose together, the game's state needs "
    "the method has_won(seat). If they play together for a high score, it needs team_of(seat)."
)
SOME_TIE = (
    "Several seats shared the win in every game. If they are partners, the game's state needs the "
    "method team_of(seat). Without it, each of them has only a part of the win."
)
CANNOT_BE_LOST = (
    "Nobody can lose this game, so it is judged by the score. If it can be lost, its state needs "
    'the method has_won(seat). If it is played for points, give the Game the line goal = "score".'
)
NEVER_WON = (
    "Nobody won any game, and the players are taken to be partners. If they are rivals, the game's "
    "state needs the method team_of(seat), which returns the seat."
)


def undeclared_outcome(run: StoredRun) -> list[str]:
    """Return a line on the method or goal that the game of `run` seems to lack, or no line."""
    plan = run.plan
    if any(not outcome.can_be_lost and outcome.goal == "win" for outcome in plan.outcomes):
        return [CANNOT_BE_LOST]
    if not plan.is_users_game:
        return []
    tables = [each.players for each in plan.outcomes if each.cooperative and each.players > 1]
    sql = """SELECT max(win_share) = 0 FROM seats JOIN games USING (game_no)
        WHERE list_contains($tables, players)"""
    if tables and run.query(sql, tables=tables).item():
        return [NEVER_WON]
    parties = run.query(
        """SELECT players, level, bool_and(least > 0) AS all_tie FROM (
            SELECT players, level, min(win_share) AS least, max(win_share) AS most
            FROM seats JOIN games USING (game_no) WHERE ended = 'normal'
            GROUP BY players, level, game_no)
        GROUP BY ALL HAVING count(*) >= $fewest AND bool_and(most > 0 AND most < 1) ORDER BY ALL""",
        fewest=FEWEST_GAMES,
    )
    for players, level, all_tie in parties.rows():
        outcome = plan.outcome(players, level)
        if outcome.kind == "alone" and not (all_tie and outcome.has_own_winners):
            return [ALL_TIE if all_tie else SOME_TIE]
    return []
