"""What a variant does to the worth of each card, on the same deals as the base game."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from simkit.analysis.dealt_effect import (
    PARTY,
    DealtEffects,
    Floats,
    dealt_effects,
    paired_effects,
)
from simkit.analysis.endings import all_endings, with_draws
from simkit.analysis.intervals import Z
from simkit.analysis.leads import with_leads
from simkit.analysis.lopsided import lopsided, openness
from simkit.analysis.price_curve import OUT_OF_LINE, Judgement, judge, never_fair, verdicts_on
from simkit.plan.model import BASE

FIGURES = ("win_edge", "excess")
ENDS = ("before", "after", "after_low", "after_high", "change", "change_low", "change_high")
SCHEMA = pl.Schema(
    PARTY
    | {"card": pl.String}
    | {f"{figure}_{end}": pl.Float64 for figure in FIGURES for end in ENDS}
    | {"verdict_before": pl.String, "verdict_after": pl.String, "moved": pl.Boolean}
    | {"inconclusive": pl.Boolean}
)


class Side(NamedTuple):
    """One variant's cards, measured and judged."""

    cards: list[str]
    fit: DealtEffects
    judgement: Judgement
    inconclusive: bool = False  # nearly all its games were drawn or capped

    def mix(self, figure: str, cards: list[str]) -> tuple[Floats, Floats]:
        """What turns effects into a figure for some cards, and 1 or NaN: whether it is known."""
        mix, known = (
            self.judgement[:2] if figure == "excess" else (np.eye(len(self.cards)), self.fit.known)
        )
        rows = {card: row for row, card in enumerate(self.cards)}
        at = [rows.get(card, 0) for card in cards]
        return mix[at], np.where(known[at] & np.isin(cards, self.cards), 1.0, np.nan)

    def figures(self, figure: str, cards: list[str]) -> tuple[Floats, Floats]:
        mix, known = self.mix(figure, cards)
        return self.fit.estimates(mix, known == 1, "win_share")

    def verdicts(self, cards: list[str]) -> list[str | None]:
        verdicts = dict(zip(self.cards, self.judgement.verdicts, strict=True))
        return [verdicts.get(card) for card in cards]


class Pair(NamedTuple):
    setting: dict[str, Any]
    before: Side
    after: Side


def side(games: pl.DataFrame, dealt: pl.DataFrame, deck: pl.DataFrame, threshold: float) -> Side:
    """From the seats of one variant and party."""
    in_deck = deck.filter(pl.col("variant") == games["variant"][0], pl.col("copies") > 0)
    seats = with_draws(with_leads(games)).with_columns(openness())
    players = seats.filter(~pl.col("is_automata"))
    fit = dealt_effects(players, dealt, in_deck)
    judgement = judge(fit, in_deck, threshold)
    inconclusive = all_endings(players)["inconclusive"]
    if inconclusive or players.select(lopsided()).item():
        judgement = judgement._replace(verdicts=never_fair(judgement.verdicts))
    return Side(in_deck["card"].to_list(), fit, judgement, inconclusive)


def pairs(
    results: pl.DataFrame, dealt: pl.DataFrame, deck: pl.DataFrame, threshold: float
) -> Iterator[Pair]:
    if deck.is_empty():
        return
    for party in results.sort("players", "level").partition_by("players", "level"):
        variants = party["variant"].n_unique()
        shared = party.filter(pl.col("variant").n_unique().over("deal") == variants)
        sides = {name: games for (name,), games in shared.group_by("variant")}
        if variants > 1 and BASE in sides:
            before = side(sides.pop(BASE), dealt, deck, threshold)
            for name in sorted(sides):
                setting = sides[name].select(*PARTY).row(0, named=True)
                yield Pair(setting, before, side(sides[name], dealt, deck, threshold))


def card_changes(pair: Pair) -> pl.DataFrame:
    """A card has `moved` if its dealt effect surely has, with false discoveries held to 5%."""
    _, before, after = pair
    cards = sorted({*before.cards, *after.cards})
    columns: dict[str, Any] = pair.setting | {"card": cards}
    columns["inconclusive"] = before.inconclusive or after.inconclusive
    # If only one side is nearly all draws, every card's effect vanishes there, whatever its worth.
    comparable = before.inconclusive == after.inconclusive
    for figure in FIGURES:
        (old, old_known), (new, new_known) = (each.mix(figure, cards) for each in (before, after))
        change, error = paired_effects(before.fit, old, after.fit, new)
        change *= old_known * new_known
        now, now_error = after.figures(figure, cards)
        ends = (
            before.figures(figure, cards)[0],
            *(now + reach * now_error for reach in (0, -Z, Z)),
            *(change + reach * error for reach in (0, -Z, Z)),
        )
        columns |= {f"{figure}_{end}": each for end, each in zip(ENDS, ends, strict=True)}
        if figure == "win_edge":
            columns["moved"] = [
                comparable and v in OUT_OF_LINE for v in verdicts_on(change, error, 0)
            ]
    columns |= {"verdict_before": before.verdicts(cards), "verdict_after": after.verdicts(cards)}
    return pl.DataFrame(columns).select(SCHEMA.names()).cast(SCHEMA).fill_nan(None)


def distance_removed(pair: Pair, cards: list[str]) -> dict[str, float | None]:
    """Some cards' distance from their curve, in all, and how much less it is afterwards."""
    _, before, after = pair
    old, new = (each.figures("excess", cards)[0] for each in (before, after))
    if np.isnan(old + new).any():
        return dict.fromkeys(("before", "after", "removed", "low", "high"))
    old_mix, new_mix = (
        np.sign(excess)[None] @ each.mix("excess", cards)[0]
        for each, excess in ((before, old), (after, new))
    )
    [change], [error] = paired_effects(before.fit, old_mix, after.fit, new_mix)
    ends = {"removed": -change, "low": -change - Z * error, "high": -change + Z * error}
    found = {"before": np.abs(old).sum(), "after": np.abs(new).sum(), **ends}
    return {key: float(value) for key, value in found.items()}
