"""What was played in a run, by whom, and how much of it is a stand-in."""

from collections.abc import Sequence
from dataclasses import replace

from simkit.bots.specs import AdvisedSpec
from simkit.engine.party import Party
from simkit.engine.rule_set import AUTOMATA, Row
from simkit.figures.doubts import doubts_about
from simkit.names import counted, join_names
from simkit.plan.model import BASE, Plan
from simkit.rules.shipped import count_stand_ins
from simkit.store.reader import StoredRun

MOST_CHANGES_NAMED = 8


def overview(run: StoredRun) -> list[str]:
    """Return sentences on what `run` played: its games, bots, variants and stand-ins."""
    return [*describe_run(run), *caveats_about(run)]


def caveats_about(run: StoredRun) -> list[str]:
    """Return sentences on the stand-ins of `run`, and on how its game or bots may mislead."""
    return [*stand_in_notice(run.plan), *map(str, doubts_about(run))]


def describe_run(run: StoredRun) -> list[str]:
    """Return sentences on the games, the bots and the variants of `run`."""
    plan = run.plan
    game = plan.declared
    lines = [plan.about] if plan.about else []
    lines.append(
        f"Run '{run.name}': {counted(run.games_done, 'game')} of {game.title} with seed "
        f"{plan.seed}, played by {join_names(_bots(plan))}, with {_parties(plan)}."
    )
    if (ordinary := plan.ordinary_games(run.games_done)) < run.games_done:
        means = {"dealt": "stacked hands", "taken": "forced choices"}
        used = dict.fromkeys(means[each.measure] for each in plan.rounds if each.measure)
        lines.append(
            f"To measure the cards, {run.games_done - ordinary:,} of those games have "
            f"{' or '.join(used)}. They count for nothing else."
        )
    if run.games_done < run.games_planned:
        lines.append(f"The run is unfinished: {run.games_planned:,} games were planned.")
    elif run.games_done < plan.games and plan.minutes:
        lines.append(f"Its time budget cut it short of {plan.games:,} games.")
    elif run.stopped_early:
        lines.append(
            "It stopped as soon as it could compare the bots, which flatters the winner. The "
            "intervals of the bots' results allow for that."
        )
    return lines + describe_changes(plan)


def describe_changes(plan: Plan) -> list[str]:
    """Return a sentence for each variant of `plan` that changes the rules, the base included."""
    lines = []
    for variant in plan.variants:
        is_base = variant.name == BASE
        if changes := list(variant.changes):
            if len(changes) > MOST_CHANGES_NAMED:
                changes[MOST_CHANGES_NAMED:] = [f"{len(changes) - MOST_CHANGES_NAMED} more"]
            lead = "Changes to the shipped game" if is_base else f"Variant {variant.name} has"
            lines.append(f"{lead}: {'; '.join(changes)}.")
    return lines


def _bots(plan: Plan) -> list[str]:
    """Name the bots, but only count those that take sides on advice if there are many."""
    names = [name for name in plan.bots if name not in plan.bans]
    if plan.person:
        return [f"{name} (a person)" if name == plan.person.name else name for name in names]
    others = [name for name in names if not isinstance(plan.bots[name], AdvisedSpec)]
    advised = len(names) - len(others)
    return [*others, f"{advised} bots that follow or defy advice"] if advised > 2 else names


def _parties(plan: Plan) -> str:
    """Name the parties, as in '2 or 3 players, or 1 player and the green or yellow automata'."""
    parties = list(dict.fromkeys(line_up.party for line_up in plan.line_ups))
    parties.sort(key=lambda party: party.players)
    without_automata = [party for party in parties if not party.level]
    with_automata = [party for party in parties if party.level]
    phrases = []
    if without_automata:
        phrases.append(_player_counts(without_automata))
    if with_automata:
        levels = list(dict.fromkeys(str(party.level) for party in with_automata))
        phrases.append(
            f"{_player_counts(with_automata)} and the {join_names(levels, 'or')} automata"
        )
    return ", or ".join(phrases)


def _player_counts(parties: Sequence[Party]) -> str:
    counts = list(dict.fromkeys(str(party.players) for party in parties))
    noun = "player" if counts == ["1"] else "players"
    return f"{join_names(counts, 'or')} {noun}"


def caveats(plan: Plan, cut_short: bool) -> list[str]:
    """Return the warnings that end a study: the stand-ins of `plan`, and if it was `cut_short`."""
    lines = []
    if cut_short:
        lines.append("The time budget cut the games short, so the intervals are wider.")
    return lines + stand_in_notice(plan)


def sheet_note(plan: Plan, sheet: str, rows: Sequence[Row], command: str) -> str:
    """Return the note for the title of a sheet that a study writes.

    Args:
        plan: The study's plan.
        sheet: The sheet's name.
        rows: Its new rows. The note says so if any of them is a stand-in.
        command: The command that writes it, such as "balance".
    """
    base = plan.base
    new_rules = replace(base, sheets={**base.sheets, sheet: rows})
    note = f"Written by simkit {command}."
    if sheet in count_stand_ins(plan.game_class, new_rules):
        note += " It has stand-ins, made up for simkit and not the publisher's."
    return note


def stand_in_notice(*plans: Plan) -> list[str]:
    """Return one line that names the stand-ins in `plans`, or no line if they have none."""
    parts = list(dict.fromkeys(part for plan in plans for part in _stand_ins(plan)))
    if not parts:
        return []
    return [
        f"Stand-ins, made up for simkit and not the publisher's: {join_names(parts)}. "
        "Findings that rest on them need not hold for the printed game."
    ]


def _stand_ins(plan: Plan) -> list[str]:
    game = plan.declared
    # If several variants have stand-ins in a sheet, the first variant's counts are used.
    counts = {
        sheet: count
        for variant in reversed(plan.variants)
        for sheet, count in variant.stand_ins.items()
    }
    has_automata = any(line_up.level for line_up in plan.line_ups)
    parts = [
        description if counts[sheet][0] == counts[sheet][1] else f"part of {description}"
        for sheet, description in game.stand_in_sheets.items()
        if sheet in counts and (has_automata or sheet != AUTOMATA)
    ]
    if has_automata and game.stand_in_automata:
        parts.append(game.stand_in_automata)
    return parts
