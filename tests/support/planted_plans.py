"""Games with a plan that we have planted: two cards that are broken only together, or decks."""

import random
import shutil
from pathlib import Path

from manual import ROOT
from written_strategies import BOROUGHS

# Neither card does anything alone, and neither names the other.
BOROUGHS_PAIR = """name,count,kind,cost,coins,points,effect
Spindle,10,thread,3,0,0,
Loom,10,victory,4,0,0,Worth 5 points per thread you own.
"""
PILZFEST_PAIR = """name,count,cost,points,spores,effect
Sun Cap,8,R/G any,0,2,on fruit: shine 30
Moon Cap,8,B/Y any,0,2,on fruit: shine 30
"""
PILZFEST_WORDS = """
from simkit.games.pilzfest.game import Pilzfest
from simkit.kit.effects import Step

def shine(player, amount):
    if {"Sun Cap", "Moon Cap"} <= {*player.mushrooms, *player.decomposed}:
        player.gain_points(amount)

class Skies(Pilzfest):
    words = [Step("shine", "score {n} if you have both lights of the sky", 30, shine)]
"""


def kingdom_cards():
    lines = Path(BOROUGHS).with_name("cards.csv").read_text().splitlines()
    return [line.partition(",")[0] for line in lines[8:]]


def boroughs_with_pair(folder, seed):
    """The pair is in the sheet itself, so that nothing marks it out among the ten cards."""
    game = Path(shutil.copytree(Path(BOROUGHS).parent, Path(folder, "pair"), dirs_exist_ok=True))
    sheet = game / "cards.csv"
    sheet.write_text(sheet.read_text() + BOROUGHS_PAIR.partition("\n")[2])
    kingdom = ["Spindle", "Loom", *random.Random(seed).sample(kingdom_cards(), 8)]
    return str(game / "game.py"), {"set": {"kingdom": kingdom}}


def pilzfest_with_pair(folder):
    Path(folder, "skies.py").write_text(PILZFEST_WORDS)
    Path(folder, "skies.csv").write_text(PILZFEST_PAIR)
    return str(Path(folder, "skies.py")), {"add_cards": Path(folder, "skies.csv")}


def duel_with_pool(folder):
    """The duel starter, in which each side builds 20 cards from a pool of 60 creatures."""
    game = Path(shutil.copytree(ROOT / "configs/starters/duel", Path(folder, "pool")))
    luck, rows = random.Random(1), []
    for number in range(60):
        cost = 1 + number % 6
        attack = max(cost + luck.randint(-2, 1), 1)
        health = max(2 * cost - attack + luck.randint(-1, 1), 1)
        rows.append(f"Beast {number},all,2,creature,{cost},{attack},{health},{number % 7 == 0},")
    header = "name,side,count,kind,cost,attack,health,guard,effect\n"
    (game / "cards.csv").write_text(header + "\n".join(rows))
    decks = [", ".join(f"2 Beast {n}" for n in range(at, at + 10)) for at in (0, 20, 40)]
    sides = [f'{name},16,"{deck}"' for name, deck in zip("ABC", decks, strict=True)]
    (game / "sides.csv").write_text("name,life,deck\n" + "\n".join(sides))
    with (game / "game.py").open("a") as rules:
        rules.write("    deck_building = kit.DeckBuilding(size=20, copies=2)\n")
    return str(game)
