"""`make discovery`: whether `discover` finds the plans that are known to be there.

Name some of the `PARTS` as arguments to measure only those. In the environment, MINUTES is the time
for each search, and TRIALS the number of set-ups or seeds.
"""

import os
import random
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "support"))
from planted_plans import boroughs_with_pair, duel_with_pool, kingdom_cards, pilzfest_with_pair
from written_strategies import BOROUGHS, MONEY, write_script, written_for

import simkit

MINUTES = float(os.environ.get("MINUTES", 2))
TRIALS = int(os.environ.get("TRIALS", 0))
KNOWN = {
    "a curser": "Hag, Rampart, Steward, Tinker, Joinery, Clerk, Scribe, Informer, Foundry, Fair",
    "a trasher": "Hag, Shrine, Surveyor, Hamlet, Scribe, Fair, Arcade, Levy, Pantry, Tinker",
    "many actions": "Shrine, Surveyor, Hamlet, Scribe, Fair, Arcade, Levy, Archive, Pantry, Tinker",
}


def search(folder, game, bots=(), **options):
    db, out = Path(folder, "d.duckdb"), Path(folder, "found")
    return simkit.discover(game, bots, minutes=MINUTES, db=db, out=out, **options)


def against_written(folder, kingdom, seed=1):
    """Return the best strategy, and the written script that does best against it with its wins."""
    rules = {"set": {"kingdom": kingdom}}
    found = search(folder, BOROUGHS, write_script(folder, "plain", MONEY), seed=seed, **rules)
    best, results = found.strategies.row(0, named=True), []
    for script in written_for(kingdom, folder):
        db = Path(folder, "c.duckdb")
        run = simkit.run(
            BOROUGHS, [script, best["file"]], games=1000, log="games", db=db, seed=99, **rules
        )
        [row] = run.show("head-to-head").filter(bot=Path(script).stem).to_dicts()
        results.append((row["win_share"], row["low"], row["bot"]))
    wins, low, name = max(results)
    print(
        f"  {best['name']} in {found.games:,} games; the written {name} wins {wins:.2f} against it"
    )
    return best, low > 0.5


def known(folder):
    for name, kingdom in KNOWN.items():
        print(f"With {name}:")
        print("  " + against_written(folder, kingdom.split(", "))[0]["summary"])


def random_set_ups(folder):
    kingdoms = [random.Random(seed).sample(kingdom_cards(), 10) for seed in range(TRIALS or 20)]
    beaten = sum(against_written(folder, kingdom)[1] for kingdom in kingdoms)
    print(f"Not surely beaten in {len(kingdoms) - beaten} of {len(kingdoms)} (aim: 18 of 20)")


def count_named(pair, searches):
    named = []
    for found in searches:
        rows = found.strategies.to_dicts()
        named.append(any(set(row["only_together"]) == pair for row in rows))
        print(f"  {[(row['name'], row['only_together']) for row in rows]}")
    print(f"The pair is named in {sum(named)} of {len(named)} (aim: 9 of 10)")


def boroughs_pair(folder):
    money = write_script(folder, "plain", MONEY)
    planted = (boroughs_with_pair(folder, seed) for seed in range(TRIALS or 10))
    searches = (search(folder, game, money, **rules) for game, rules in planted)
    count_named({"Spindle", "Loom"}, searches)


def pilzfest_pair(folder):
    game, rules = pilzfest_with_pair(folder)
    searches = (search(folder, game, seed=seed, **rules) for seed in range(TRIALS or 10))
    count_named({"Sun Cap", "Moon Cap"}, searches)


def decks(folder):
    found = search(folder, duel_with_pool(folder))
    rows = found.deck_matchups.filter(deck=found.decks["name"][0]).to_dicts()
    wins = [f"{row['win_share']:.2f}" for row in rows if row["against"] in ("A", "B", "C")]
    print(f"The best deck from a pool of 60 wins {', '.join(wins)} against the shipped ones")


def shipped(folder):
    for game in ("fungi", "pilzfest"):
        best = search(folder, game).strategies.row(0, named=True)
        print(f"{game}: {best['name']} wins {best['win_share']:.2f} against greedy (aim: 0.60)")


PARTS = {
    "known": known,
    "random": random_set_ups,
    "boroughs-pair": boroughs_pair,
    "pilzfest-pair": pilzfest_pair,
    "decks": decks,
    "shipped": shipped,
}

if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    for part in sys.argv[1:] or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            PARTS[part](scratch)
