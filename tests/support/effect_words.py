"""The manual's table of Pilzfest's words, written from their declarations."""

import re

from manual import ROOT

from simkit.games.pilzfest.game import Pilzfest
from simkit.kit.effects.language import FORMS

PAGE = ROOT / "docs/effects.md"
TABLE = re.compile(r"(?<=<!-- words -->\n).*(?=<!-- end of words -->)", re.S)


def page():
    rows = [
        f"| `{word}` | {about} |" for word, about in Pilzfest.effects.items() if word not in FORMS
    ]
    table = "\n".join(["", "| Word | What it means |", "|---|---|", *rows, "", ""])
    return TABLE.sub(lambda _: table, PAGE.read_text("utf-8"))
