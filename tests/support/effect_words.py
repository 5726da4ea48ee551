"""The manual's tables of each game's words, written from their declarations."""

import re

from manual import ROOT

from simkit.games.fungi.game import Fungi
from simkit.games.pilzfest.game import Pilzfest
from simkit.kit.effects.language import FORMS

PAGE = ROOT / "docs/effects.md"
PAGES = {Pilzfest: PAGE, Fungi: ROOT / "docs/fungi.md"}
TABLE = re.compile(r"(?<=<!-- words -->\n).*(?=<!-- end of words -->)", re.S)


def page(game=Pilzfest):
    rows = [f"| `{word}` | {about} |" for word, about in game.effects.items() if word not in FORMS]
    table = "\n".join(["", "| Word | What it means |", "|---|---|", *rows, "", ""])
    return TABLE.sub(lambda _: table, PAGES[game].read_text("utf-8"))
