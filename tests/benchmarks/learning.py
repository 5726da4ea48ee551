"""Train bots for games with no features, and print the rows of docs/bots.md.

Give the minutes for each training as an argument. The default is 3.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import simkit

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))
import learning_games
from learning_games import KitDeckBuilder, MoneyAndOneScribe, OptimalPig, Pig, PlainDeckBuilder

MATCHES = [
    (KitDeckBuilder, MoneyAndOneScribe, 1000),
    (PlainDeckBuilder, MoneyAndOneScribe, 1000),
    (Pig, OptimalPig, 20_000),
]
SEED = 2026  # no bot is trained on it


def measure(folder, game, rival, games, minutes):
    options = {"db": Path(folder, "learning.duckdb"), "time_limit": 600}
    trained = simkit.train(game, Path(folder, f"{game.name}.npz"), minutes=minutes, **options)
    run = simkit.run(game, [trained.file, rival], games=games, seed=SEED, log="games", **options)
    [row] = [row for row in run.summary()["bots"] if row["bot"] == game.name]
    share, low, high = (100 * row[key] for key in ("win_share", "low", "high"))
    cells = [game.name, f"{trained.games:,}", rival.__name__, f"{run.games:,}"]
    print("|", " | ".join(cells), f"| {share:.1f} ({low:.1f} to {high:.1f}) |", flush=True)


if __name__ == "__main__":
    wins, _ = learning_games.solve_pig(100)
    assert abs(wins[0, 0, 0] - 0.5306) < 1e-4, "the first player's chance, by Neller and Presser"
    with TemporaryDirectory() as folder:
        for match in MATCHES:
            measure(folder, *match, minutes=float(sys.argv[1]) if sys.argv[1:] else 3)
