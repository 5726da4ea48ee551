"""Measure the figures on `judge` in docs/methods.md. `make judging` runs this.

The truth is a plain run of 500,000 games of Pilzfest, by each card's own games alone. For an edit,
it is a plain run of ten times the games that `judge` had.
"""

import argparse
import csv
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl

import simkit
from simkit.cards.measures.evidence import evidence_of
from simkit.cards.verdicts.judgement import Judgement, players_seats

TRUTH_GAMES = 500_000
SHEET = Path(__file__).parents[2] / "configs/pilzfest/cards.csv"
EXPANSION_CARDS = 18
EDITS_GAMES = 25_000
# For each game, the number of cards that get wrong points, and by how much.
PLANTED = {"fungi": (2, (2, 3, 4, -2)), "pilzfest": (5, (3, 4, 6, 8))}


def true_excesses(db):
    run = simkit.run("pilzfest", games=TRUTH_GAMES, log="games", seed=999, db=db).stored
    judgement = Judgement(evidence_of(run), players_seats(run.results), 0.02)
    names = judgement.deck["card"].to_list()
    return dict(zip(names, judgement.own_estimates("excess", names)[0], strict=True))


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


def edits_that_hold(game, seed, db):
    """Plant faults, and return for each edit of `judge` whether a plain run bears it out."""
    chance, (cards, faults) = np.random.default_rng(seed), PLANTED[game]
    rows = csv.DictReader((SHEET.parents[1] / game / "cards.csv").open())
    rows = [row for row in rows if row.get("kind", "mushroom") == "mushroom"]
    points = {
        row["name"]: max(int(row["points"]) + int(chance.choice(faults)), 0)
        for row in chance.choice(rows, cards, replace=False)
    }
    planted = {f"cards.{card}.points": value for card, value in points.items()}
    options = {"bot": "greedy", "games": EDITS_GAMES, "seed": seed, "db": db}
    found = simkit.judge(game, list(points), set=planted, **options)
    edited = planted | {f"cards.{each.row}.{each.column}": each.new for each in found.changes}
    if not found.changes:
        return []
    plain = {"log": "games", "seed": 1000 + seed, "db": db}
    before = simkit.run(game, set=planted, games=2 * EDITS_GAMES, **plain).cards()
    after = simkit.run(game, set=edited, games=10 * EDITS_GAMES, **plain).cards()
    held = []
    for change in found.changes:
        old, new = (cards.filter(card=change.row).row(0, named=True) for cards in (before, after))
        other_side = "weak" if old["excess"] > 0 else "strong"
        held.append(abs(new["excess"]) < abs(old["excess"]) and new["verdict"] != other_side)
        print(
            f"{game}, seed {seed}: {change.row}, {change.column} {change.old} to {change.new}: "
            f"{100 * old['excess']:+.1f} to {100 * new['excess']:+.1f}, {new['verdict']}",
            flush=True,
        )
    return held


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["verdicts", "edits"])
    parser.add_argument("--trials", type=int, default=4)
    arguments = parser.parse_args()
    seeds = range(1, arguments.trials + 1)
    with TemporaryDirectory() as folder:
        db = Path(folder, "judging.duckdb")
        if "verdicts" in arguments.parts:
            truth = true_excesses(db)
            for games in (10_000, 40_000):
                for seed in seeds:
                    shipped_deck(truth, games, seed, db=db)
            for seed in seeds:
                expansion(truth, folder, seed, bot="greedy", games=55_000, db=db)
        if "edits" in arguments.parts:
            trials = [("pilzfest", seed) for seed in seeds]
            trials += [("fungi", seed) for seed in range(1, arguments.trials + 3)]
            held = [each for trial in trials for each in edits_that_hold(*trial, db)]
            print(f"{sum(held)} of {len(held)} edits hold")
