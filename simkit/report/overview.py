"""What was played in a run, by whom, and how much of it is a stand-in."""

from collections.abc import Sequence
from dataclasses import replace

from simkit.engine.game import AUTOMATA, Row
from simkit.names import counted
from simkit.plan.model import BASE, Plan
from simkit.report.words import listed
from simkit.rules.stand_ins import count_stand_ins
from simkit.store.reader import StoredRun

MOST_CHANGES_NAMED = 8


def overview(run: StoredRun) -> list[str]:
    plan = run.plan
    game = plan.declared
    bots = [name for name in plan.bots if name not in plan.bans]
    lines = [plan.about] if plan.about else []
    lines.append(
        f"Run '{run.name}': {counted(run.games_done, 'game')} of {game.title} with seed "
        f"{plan.seed}, played by {listed(bots)}, with {_parties(plan)}."
    )
    if run.games_done < run.games_planned:
        lines.append(f"The run is unfinished: {run.games_planned:,} games were planned.")
    elif run.games_done < plan.games and plan.minutes:
        lines.append(f"Its time budget cut it short of {plan.games:,} games.")
    for variant in plan.variants:
        is_base = variant.name == BASE
        if changes := list(variant.changes):
            if len(changes) > MOST_CHANGES_NAMED:
                changes[MOST_CHANGES_NAMED:] = [f"{len(changes) - MOST_CHANGES_NAMED} more"]
            lead = "Changes to the shipped game" if is_base else f"Variant {variant.name} has"
            lines.append(f"{lead}: {'; '.join(changes)}.")
    return [*lines, *stand_in_notice(plan)]


def _parties(plan: Plan) -> str:
    """As in '2 or 3 players, or 1 player and the green or yellow automata'."""
    parties = sorted(
        dict.fromkeys(line_up.party for line_up in plan.line_ups), key=lambda p: p.players
    )
    said = []
    for some in ([p for p in parties if not p.level], [p for p in parties if p.level]):
        if some:
            counts = listed([*dict.fromkeys(str(party.players) for party in some)], "or")
            levels = listed([*dict.fromkeys(party.level or "" for party in some)], "or")
            players = f"{counts} player{'s' * (counts != '1')}"
            said.append(f"{players} and the {levels} automata" if levels else players)
    return ", or ".join(said)


def caveats(plan: Plan, cut_short: bool) -> list[str]:
    """For the end of a study."""
    short = ["The time budget cut the games short, so the intervals are wider."] * cut_short
    return [*short, *stand_in_notice(plan)]


def sheet_note(plan: Plan, sheet: str, rows: Sequence[Row], command: str) -> str:
    """For the title of a sheet that a study writes."""
    base = plan.base
    ours = sheet in count_stand_ins(
        plan.game_class, replace(base, sheets={**base.sheets, sheet: rows})
    )
    label = " It has stand-ins, made up for simkit and not the publisher's." * ours
    return f"Written by simkit {command}.{label}"


def stand_in_notice(plan: Plan) -> list[str]:
    game = plan.declared
    ours = {sheet: rows for each in plan.variants[::-1] for sheet, rows in each.stand_ins.items()}
    has_automata = any(line_up.level for line_up in plan.line_ups)
    parts = [
        what if ours[sheet][0] == ours[sheet][1] else f"part of {what}"
        for sheet, what in game.stand_in_sheets.items()
        if sheet in ours and (has_automata or sheet != AUTOMATA)
    ]
    if has_automata and game.stand_in_automata:
        parts.append(game.stand_in_automata)
    if not parts:
        return []
    return [
        f"Stand-ins, made up for simkit and not the publisher's: {listed(parts)}. "
        "Findings that rest on them need not hold for the printed game."
    ]
