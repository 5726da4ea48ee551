"""Saying when the game or the bots of a run are such that its results cannot mean much."""

from typing import NamedTuple

from simkit.bots.specs import LearnedSpec, RandomSpec, net_in, without_advice
from simkit.names import join_names
from simkit.plan.model import Plan
from simkit.store.reader import StoredRun

FEWEST_GAMES = 10
EXPLOITED = "a nemesis beats the bot heavily"


class Doubt(NamedTuple):
    """A reason to distrust a whole run.

    Attributes:
        fault: A sentence on what is wrong.
        remedy: Sentences on what to do about it, if any are needed.
    """

    fault: str
    remedy: str = ""

    def __str__(self) -> str:
        return f"{self.fault} {self.remedy}".rstrip()


ONLY_RANDOM = Doubt(
    "Every move was made at random, which says little about how people would play.",
    "`simkit train GAME --out NAME.npz` has a bot learn the game in five minutes, and "
    "`-b NAME.npz` then plays it.",
)
SAME_GAME = Doubt(
    "Some bots played the very same game on every deal, so it counts only once.",
    "That happens in a game with no luck, and more games would tell no more. To vary the games, "
    "give a script or a learned bot a few random moves, as in `-b BOT:mistakes=0.05`.",
)
ALL_TIE = Doubt(
    "All the seats tied in every game.",
    "If the players win or lose together, the game's state needs the method has_won(seat). If they "
    "play together for a high score, it needs team_of(seat).",
)
SOME_TIE = Doubt(
    "Several seats shared the win in every game.",
    "If they are partners, the game's state needs the method team_of(seat). Without it, each of "
    "them has only a part of the win.",
)
CANNOT_BE_LOST = Doubt(
    "Nobody can lose this game, so it is judged by the score.",
    "If it can be lost, its state needs the method has_won(seat). If it is played for points, give "
    'the Game the line goal = "score".',
)
NEVER_WON = Doubt(
    "Nobody won any game, and the players are taken to be partners.",
    "If they are rivals, the game's state needs the method team_of(seat), which returns the seat.",
)


def doubts_about(run: StoredRun) -> list[Doubt]:
    """Return each way in which the game or the bots of `run` may mislead."""
    return [*_undeclared_outcome(run), *_doubts_about_bots(run)]


def _doubts_about_bots(run: StoredRun) -> list[Doubt]:
    plan = run.plan
    doubts = _untrained_parties(plan)
    doubts += [
        Doubt(
            f"A short nemesis beats {name} heavily, so its results may be those of its habits.",
            "Train it further with `simkit train --from`.",
        )
        for name in exploited_bots(plan)
    ]
    if plan.is_users_game and all(isinstance(spec, RandomSpec) for spec in plan.bots.values()):
        doubts.append(ONLY_RANDOM)
    elif len(run.ordinary.repeats):
        doubts.append(SAME_GAME)
    return doubts


def exploited_bots(plan: Plan) -> list[str]:
    """Return the bots of `plan` whose nets a short nemesis has beaten heavily."""
    nets = {name: net_in(spec) for name, spec in plan.bots.items()}
    return [name for name, net in nets.items() if net and net.header.is_easily_exploited]


def rests_on_exploited_bot(plan: Plan, bot: str) -> bool:
    """Return whether `bot`, which may stand for the mixed line-ups of `plan`, is such a one."""
    exploited = exploited_bots(plan)
    return bot in exploited or (bot not in plan.bots and bool(exploited))


def _untrained_parties(plan: Plan) -> list[Doubt]:
    doubts = []
    for name, spec in plan.bots.items():
        if isinstance(learned := without_advice(spec), LearnedSpec):
            # A new level of the automata is much like the others.
            known = {(players, bool(level)) for players, level in learned.net.header.parties}
            played = [line_up.party for line_up in plan.line_ups if name in line_up.bots]
            new = [str(each) for each in played if (each.players, bool(each.level)) not in known]
            if new:
                parties = join_names(list(dict.fromkeys(new)), "or")
                fault = f"{name} was never trained with {parties}, so it may play poorly."
                doubts.append(Doubt(fault))
    return doubts


def _undeclared_outcome(run: StoredRun) -> list[Doubt]:
    """Name the method or goal that the game of `run` seems to lack, if there is one."""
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
