"""Saying when the bots of a run are such that its results cannot mean much."""

from simkit.bots.specs import LearnedSpec, RandomSpec, without_advice
from simkit.plan.model import Plan
from simkit.report.words import join_names
from simkit.store.reader import StoredRun

ONLY_RANDOM = (
    "Every move was made at random, which says little about how people would play. "
    "`simkit train GAME --out NAME.npz` has a bot learn the game in five minutes, and "
    "`-b NAME.npz` then plays it."
)
SAME_GAME = (
    "Some bots played the very same game on every deal, so it counts only once. That happens in a "
    "game with no luck, and more games would tell no more. To vary the games, give a script or a "
    "learned bot a few random moves, as in `-b BOT:mistakes=0.05`."
)


def bot_warnings(run: StoredRun) -> list[str]:
    """Return a line for each way in which the bots of `run` may mislead."""
    plan = run.plan
    lines = _untrained_parties(plan)
    if plan.is_users_game and all(isinstance(spec, RandomSpec) for spec in plan.bots.values()):
        lines.append(ONLY_RANDOM)
    elif len(run.ordinary.repeats):
        lines.append(SAME_GAME)
    return lines


def _untrained_parties(plan: Plan) -> list[str]:
    lines = []
    for name, spec in plan.bots.items():
        if isinstance(learned := without_advice(spec), LearnedSpec):
            # A new level of the automata is much like the others.
            known = {(players, bool(level)) for players, level in learned.net.header.parties}
            played = [line_up.party for line_up in plan.line_ups if name in line_up.bots]
            new = [str(each) for each in played if (each.players, bool(each.level)) not in known]
            if new:
                parties = join_names(list(dict.fromkeys(new)), "or")
                lines.append(f"{name} was never trained with {parties}, so it may play poorly.")
    return lines
