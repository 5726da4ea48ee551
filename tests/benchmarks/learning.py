"""Train bots for games with no features, and print the rows of docs/bots.md.

Name some of the `PARTS` as arguments to measure only those. In the environment, MINUTES takes the
place of each training's usual time, and TRIALS that of the number of set-ups.
"""

import os
import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import simkit

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))
import courtiers
import hanabi
import learning_games
import poker
from learning_games import KitDeckBuilder, MoneyAndOneScribe, OptimalPig, Pig, PlainDeckBuilder
from planted_plans import kingdom_cards
from written_strategies import BOROUGHS, MONEY, WRITTEN, write_script

MATCHES = [
    (KitDeckBuilder, MoneyAndOneScribe, 1000),
    (PlainDeckBuilder, MoneyAndOneScribe, 1000),
    (Pig, OptimalPig, 20_000),
]
SET_UPS = int(os.environ.get("TRIALS", 10))
SEARCHED = 400_000  # games for each set-up, which take about a minute
SEED = 2026  # no bot is trained on it


def train(folder, game, name, minutes, seed=1, **options):
    minutes = float(os.environ.get("MINUTES", minutes))
    db, out = Path(folder, "learning.duckdb"), Path(folder, f"{name}.npz")
    return simkit.train(game, out, minutes=minutes, seed=seed, db=db, **options)


def measure(folder, game, rival, games):
    options = {"db": Path(folder, "learning.duckdb"), "time_limit": 600}
    trained = train(folder, game, game.name, 3)
    run = simkit.run(game, [trained.file, rival], games=games, seed=SEED, log="games", **options)
    [row] = [row for row in run.summary()["bots"] if row["bot"] == game.name]
    share, low, high = (100 * row[key] for key in ("win_share", "low", "high"))
    cells = [game.name, f"{trained.games:,}", rival.__name__, f"{run.games:,}"]
    print("|", " | ".join(cells), f"| {share:.1f} ({low:.1f} to {high:.1f}) |", flush=True)


def matches(folder):
    wins, _ = learning_games.solve_pig(100)
    assert abs(wins[0, 0, 0] - 0.5306) < 1e-4, "the first player's chance, by Neller and Presser"
    for match in MATCHES:
        measure(folder, *match)


def exploit(folder, name, seeds, aims):
    import exploitability  # it needs OpenSpiel

    for seed in seeds:
        trained = train(folder, f"{poker.__file__}:{name.title()}", f"{name}-{seed}", 5, seed)
        gain, first_seat = exploitability.measure(poker.__file__, name, trained.file)
        print(
            f"{name}, {trained.games:,} games: exploitable by {gain:.3f}, and the first seat gets "
            f"{first_seat:.3f} (aims: {aims})",
            flush=True,
        )


class Watcher:
    """Plays as a bot does, and notes each accusation that it makes with the rival's card known."""

    def __init__(self, bot):
        self.bot, self.named = simkit.load_bot(bot), []

    def choose(self, view):
        action = self.bot.choose(view)
        [known] = view.observe()["hand"][1 - view.seat]
        moves = {each: view.describe(each) for each in view.actions}
        if any((move.action, move.card) == ("accuse", known) for move in moves.values()):
            self.named.append((moves[action].action, moves[action].card) == ("accuse", known))
        return action


def deduction(folder):
    watcher = Watcher(train(folder, courtiers.Courtiers, "courtiers", 5).file)
    game = simkit.run(courtiers.Courtiers, games=1, db=Path(folder, "c.duckdb")).view(1, 1).game
    for seed in range(10_000):
        chance = simkit.Chance(seed)
        state = game.deal(chance, simkit.UNLOGGED)
        view = simkit.View(game, game.appraiser(), state, chance)
        while not state.over:
            view.refresh()
            state.apply(watcher.choose(view))
    print(f"It names a known card in {sum(watcher.named)} of {len(watcher.named)} chances")


class PlainTable(hanabi.HanabiTable):
    chance_to_fit = None  # the net must do without the author's feature


class PlainHanabi(hanabi.Hanabi):
    table = PlainTable


def fireworks(folder):
    trained = train(folder, f"{__file__}:PlainHanabi", "hanabi", 5, players=2)
    row = trained.results.filter(bot=trained.bot).row(0, named=True)
    print(f"Hanabi: {row['score']:.1f} ({row['score_low']:.1f} to {row['score_high']:.1f}) of 25")


def wins_of(folder, bot, rival, games, kingdom="any"):
    options = {"db": Path(folder, "c.duckdb"), "set": {"kingdom": kingdom}, "seed": SEED}
    run = simkit.run(BOROUGHS, [bot, rival], games=games, log="games", **options)
    return run.show("head-to-head").filter(bot=Path(bot).stem)["win_share"].item()


def deck_builder(folder):
    """In the environment, BOT names a bot to measure in place of a new one."""
    bot = os.environ.get("BOT") or train(folder, BOROUGHS, "boroughs", 30).file
    hag, db = write_script(folder, "hag", WRITTEN["hag"][1]), Path(folder, "c.duckdb")
    for kingdom in ("any", "Hag"):
        wins = wins_of(folder, bot, hag, 2000, kingdom)
        print(f"Against money with the curser, in set-ups with {kingdom}: {wins:.2f} (aim: 0.75)")
    run = simkit.run(BOROUGHS, bot, games=200, set={"kingdom": "Shrine"}, db=db.with_stem("s"))
    buyers = "SELECT DISTINCT game_no, seat FROM actions WHERE action = 'buy' AND card = 'Shrine'"
    print(f"It buys the trasher in {len(run.stored.query(buyers)) / 400:.2f} (aim: most games)")
    money, shares = write_script(folder, "plain", MONEY), []
    for seed in range(SET_UPS):
        kingdom = random.Random(seed).sample(kingdom_cards(), 10)
        options = {"set": {"kingdom": kingdom}, "db": db, "out": Path(folder, f"found-{seed}")}
        best = simkit.discover(BOROUGHS, money, games=SEARCHED, **options).strategies.row(
            0, named=True
        )
        shares.append(wins_of(folder, bot, best["file"], 600, kingdom))
        print(f"  Against {best['name']}: {shares[-1]:.2f}", flush=True)
    print(f"Against the best that discover finds: {sum(shares) / SET_UPS:.2f} (aim: 0.47)")


PARTS = {
    "matches": matches,
    "leduc": lambda folder: exploit(folder, "leduc", (1, 2, 3), "0.2, and -0.0856 within 0.04"),
    "kuhn": lambda folder: exploit(folder, "kuhn", (1,), "0.02, and -0.0556"),
    "deduction": deduction,
    "hanabi": fireworks,
    "deck-builder": deck_builder,
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        with TemporaryDirectory() as scratch:
            PARTS[part](scratch)
