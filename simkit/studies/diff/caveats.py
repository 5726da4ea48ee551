"""Saying how two runs were compared, and what was left out."""

from simkit.figures.overview import stand_in_notice
from simkit.names import counted
from simkit.studies.diff.comparing import Diff
from simkit.studies.diff.edits_wording import some_names

# Runs in two databases can have one name, so they go by their place in the command.
RUNS: dict[str | None, str] = {"before": "the first run", "after": "the second run"}
# The sentence for each reason of a `LeftOut`.
LEFT_OUT = {
    "variants": "Of {run}, only the base game is used, and not {names}.",
    "line-ups": "Not compared, as only {run} has them: the games of {names}.",
    "outcome": "Not compared, as the teams, the winners or the goal changed: the games of {names}.",
    "unshared deals": (
        "The deals of {games} are only in {run}. They count toward the cards, but are left out "
        "of the seats and the other figures."
    ),
    "arranged games": (
        "In {games} of {run}, simkit arranged a deal or a choice. They count only toward the "
        "cards, which are therefore compared as a whole and not deal by deal."
    ),
    "cards": "The cards are not compared for {names}, as {run} judged them with other bots too.",
    "code not stored": (
        "Whether the code of {names} changed cannot be told, as a database does not keep the "
        "classes that a script hands over."
    ),
}


def caveats(diff: Diff) -> list[str]:
    """Return sentences on how the runs of `diff` were compared, and on what was left out."""
    lines = [] if diff.figures.is_empty() else [_pairing(diff)]
    for which, run in (("before", diff.before), ("after", diff.after)):
        if run.games_done < run.games_planned:
            lines.append(
                f"{RUNS[which].capitalize()} is unfinished, with {run.games_done:,} of its "
                f"{run.games_planned:,} games."
            )
    for reason, side, names, games in diff.left_out:
        words = {"names": some_names(names), "games": counted(games or 0, "game")}
        lines.append(LEFT_OUT[reason].format(run=RUNS.get(side), **words))
    return lines + stand_in_notice(diff.after.plan)


def _pairing(diff: Diff) -> str:
    old, new = diff.before, diff.after
    sizes = f"The runs have {old.games_done:,} and {counted(new.games_done, 'game')}"
    if diff.paired:
        return f"{sizes} and the same seed, so they are compared deal by deal."
    return (
        f"{sizes} and the seeds {old.plan.seed} and {new.plan.seed}, so they share no deal. With "
        "the same seed, smaller changes would show."
    )
