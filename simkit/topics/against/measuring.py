"""How a bot does against its rival in each variant, in a run that was made with `--against`."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

import polars as pl

from simkit.figures.endings import endings, with_draws
from simkit.figures.measurements import Measurements
from simkit.figures.outcomes import GROUP, with_wins_by_team
from simkit.plan.model import BASE, Plan
from simkit.stats.intervals import left_join, paired_change, shares
from simkit.store.reader import StoredRun

EVEN = 0.5
PARTY = GROUP[1:]
CROSSING_SCHEMA = {
    "players": pl.Int32,
    "level": pl.String,
    "key": pl.String,
    "other_values": pl.String,
    "ahead_at": pl.String,
    "behind_at": pl.String,
}

Cells = Mapping[str, Mapping[str, str]]


def measure(run: StoredRun, threshold: float) -> Measurements:
    """Measure the topic `against` in `run`."""
    return Measurements(shares_against(run))


def shares_against(run: StoredRun) -> pl.DataFrame:
    """Measure the bot's share of the wins against its rival, and how each variant changes it.

    Args:
        run: The games. If its plan names no rival, the result is empty.

    Returns:
        A row for each party and variant, in the plan's order. It has the `win_share` with `low` and
        `high`, and a `verdict` of `ahead`, `behind` or `unsure`. A variant other than the base also
        has the `change` from the base game, with `change_low` and `change_high`.
    """
    plan = run.plan
    if not (plan.against and run.games_done):
        return pl.DataFrame()
    seats = with_draws(run.results)
    games = game_shares(seats, plan)
    is_base = pl.col("variant") == BASE
    paired = paired_change(games.filter(is_base), games.filter(~is_base), GROUP, PARTY, "win_share")
    # With the same rules on both sides, it is certain that nothing changes.
    unedited = [variant.name for variant in plan.variants if not variant.changes]
    is_certain = pl.col("variant").is_in(unedited) & (pl.col("change") == 0)
    changes = paired.select(
        *GROUP,
        "change",
        change_low=pl.when(is_certain).then(0.0).otherwise("low"),
        change_high=pl.when(is_certain).then(0.0).otherwise("high"),
    )
    verdict = (
        pl.when(pl.col("low") > EVEN)
        .then(pl.lit("ahead"))
        .when(pl.col("high") < EVEN)
        .then(pl.lit("behind"))
        .otherwise(pl.lit("unsure"))
    )
    order = {variant.name: number for number, variant in enumerate(plan.variants)}
    names = {"bot": pl.lit(next(iter(plan.bots))), "rival": pl.lit(plan.against)}
    return (
        left_join(GROUP, shares(games, GROUP), changes, endings(seats, GROUP))
        .with_columns(verdict=verdict, **names)
        .select(*GROUP, *names, pl.exclude(*GROUP, *names))
        .sort(*PARTY, pl.col("variant").replace_strict(order))
    )


def game_shares(seats: pl.DataFrame, plan: Plan) -> pl.DataFrame:
    """Return a row for each game of `seats`, whose `win_share` is that of the first bot of `plan`.

    As in `compare`, it is a half, plus half of what the bot's seats won more than its rival's. A
    game that the automata won therefore counts as even.
    """
    sign = pl.col("bot").replace_strict({next(iter(plan.bots)): 1, plan.against: -1}, default=0)
    return (
        with_wins_by_team(seats)
        .group_by(*GROUP, "deal", "game_no", maintain_order=True)
        .agg(win_share=EVEN + (sign * pl.col("win_share")).sum() / 2)
    )


def crossings(cell_shares: pl.DataFrame, cells: Cells) -> pl.DataFrame:
    """Find where the bot's share crosses even, along each key of a sweep whose values are numbers.

    Args:
        cell_shares: The rows of `shares_against` for the sweep's grid.
        cells: The values of each combination, by the name of its variant.

    Returns:
        A row for each crossing of a party. The bot is surely ahead where `key` is `ahead_at`, and
        surely behind at `behind_at`, with nothing sure between. `other_values` says what the
        grid's other keys are meanwhile.
    """
    verdicts: dict[tuple[Any, ...], dict[str, str]] = {}
    for row in cell_shares.filter(pl.col("verdict") != "unsure").to_dicts():
        verdicts.setdefault((row["players"], row["level"]), {})[row["variant"]] = row["verdict"]
    rows = []
    for party, sure in verdicts.items():
        for key, other_values, variants in _lines_through_grid(cells):
            for pair in pairwise(variant for variant in variants if variant in sure):
                values = {sure[variant]: cells[variant][key] for variant in pair}
                if len(values) == 2:
                    rows.append((*party, key, other_values, values["ahead"], values["behind"]))
    return pl.DataFrame(rows, CROSSING_SCHEMA, orient="row")


def _lines_through_grid(cells: Cells) -> Iterator[tuple[str, str, Sequence[str]]]:
    """Yield a key, the other keys' values, and the variants that have them, by that key's value."""
    for key in next(iter(cells.values())):
        with suppress(ValueError):  # values that are not numbers have no order
            ordered = sorted((float(cell[key]), variant) for variant, cell in cells.items())
            lines: dict[str, list[str]] = {}
            for _, variant in ordered:
                others = [f"{name}={it}" for name, it in cells[variant].items() if name != key]
                lines.setdefault(", ".join(others), []).append(variant)
            yield from ((key, others, variants) for others, variants in lines.items())
