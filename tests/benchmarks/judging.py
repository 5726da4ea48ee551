"""Measure the figures on `judge` in docs/methods.md. `make judging` runs this.

The truth is a plain run of 500,000 games of Pilzfest, by each card's own games alone.
"""

import argparse
import csv
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl

import simkit
from simkit.analysis.card_changes import VariantCards
from simkit.analysis.card_evidence import evidence_of

TRUTH_GAMES = 500_000
SHEET = Path(__file__).parents[2] / "configs/pilzfest/cards.csv"
EXPANSION_CARDS = 18


def true_excesses(db):
    run = simkit.run("pilzfest", games=TRUTH_GAMES, log="games", seed=999, db=db).stored
    cards = VariantCards(evidence_of(run), run.results, 0.02)
    return dict(zip(cards.cards, cards.estimates("excess", cards.cards)[0], strict=True))


def shipped_deck(truth, games, seed, **options):
    cards = simkit.judge("pilzfest", bot="greedy", games=games, seed=seed, **options).cards
    true = np.array([truth[card] for card in cards["card"]])
    error = 100 * np.sqrt(np.mean((cards["excess"].to_numpy() - true) ** 2))
    covered = (cards["excess_low"].to_numpy() < true) & (true < cards["excess_high"].to_numpy())
    print(
        f"{games:,} games, seed {seed}: error {error:.2f}, {covered.mean():.0%} covered, "
        f"{cards['settled'].sum()} settled",
        flush=True,
    )


def expansion(truth, folder, seed, **options):
    """Judge copies of the cards that are nearest to their curve, two of them with wrong points."""
    rows = sorted(csv.DictReader(SHEET.open()), key=lambda row: abs(truth[row["name"]]))
    rows = [row | {"name": f"New {row['name']}"} for row in rows[:EXPANSION_CARDS]]
    chance = np.random.default_rng(seed)
    poor = chance.choice([row for row in rows if int(row["points"]) >= 4])
    good = chance.choice([row for row in rows if 3 <= int(row["points"]) <= 6 and row is not poor])
    right = {row["name"]: int(row["points"]) for row in (good, poor)}
    good["points"], poor["points"] = int(good["points"]) + 2, int(poor["points"]) - 2
    sheet = Path(folder, f"expansion-{seed}.csv")
    with sheet.open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0].keys())
        writer.writeheader()
        writer.writerows(rows)
    began = time.monotonic()
    found = simkit.judge("pilzfest", add_cards=sheet, seed=seed, **options)
    seconds = time.monotonic() - began
    edits = {each.row: each.new for each in found.changes if each.column == "points"}
    is_right = all(abs(edits.get(card, 99) - points) <= 1 for card, points in right.items())
    planted = found.cards.filter(pl.col("card").is_in(list(right)))
    shown = planted.select("verdict", (100 * pl.col("excess")).round(1)).rows()
    print(
        f"Expansion, seed {seed}: {'right' if is_right else 'WRONG'} {shown}, "
        f"{len(found.changes)} edits, {found.games:,} games in {seconds:.0f} s",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=10)
    seeds = range(1, parser.parse_args().trials + 1)
    with TemporaryDirectory() as folder:
        db = Path(folder, "judging.duckdb")
        truth = true_excesses(db)
        for games in (10_000, 40_000):
            for seed in seeds:
                shipped_deck(truth, games, seed, db=db)
        for seed in seeds:
            expansion(truth, folder, seed, bot="greedy", games=55_000, db=db)
