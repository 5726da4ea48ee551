"""The page, which is one file with the style and scripts of `static`, and the data it draws."""

import json
from collections.abc import Sequence
from typing import Any

from simkit.engine.narration import Narrator, capitalised
from simkit.engine.picture import SEAT_COLOURS, Area, Picture, stacks_of
from simkit.figures.overview import stand_in_notice
from simkit.names import printable
from simkit.plan.model import Plan
from simkit.web.story import Data, Shown

MARGIN = 6


def render_page(title: str, replay: Data | None) -> bytes:
    """Return the page with this `title`. Without a `replay`, it asks its server for a game."""
    from jinja2 import Environment, PackageLoader, StrictUndefined  # slow to import

    environment = Environment(
        loader=PackageLoader(__package__, "static"), autoescape=True, undefined=StrictUndefined
    )
    template = environment.get_template("page.html.jinja")
    return template.render(title=printable(title), replay=as_printable(replay)).encode()


def heading_data(plan: Plan, subtitle: str, notices: Sequence[str]) -> Data:
    """Return the title of a game of `plan`, its `subtitle` and its `notices`, naming stand-ins."""
    stand_ins = stand_in_notice(plan)
    return {
        "title": plan.declared.title,
        "subtitle": f"{subtitle}, with stand-ins made up for simkit" if stand_ins else subtitle,
        "notices": [*filter(None, notices), *stand_ins],
    }


def seats_data(narrator: Narrator, players: Sequence[str], teams: Sequence[int]) -> list[Data]:
    """Return each seat's name and colour, with its entries in `players` and `teams`."""
    has_teams = len(set(teams)) > 1
    return [
        {
            "name": capitalised(narrator.name(seat)),
            "player": player + (f", team {teams[seat] + 1}" if has_teams and teams[seat:] else ""),
            "colour": SEAT_COLOURS[seat % len(SEAT_COLOURS)],
        }
        for seat, player in enumerate(players)
    ]


def as_printable(data: Any) -> Any:
    """Return `data` for a page, with the control characters in all its text spelt out."""
    if isinstance(data, str):
        return printable(data)
    if isinstance(data, dict):
        return {key: as_printable(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [as_printable(item) for item in data]
    return data


class Frames:
    """Collects positions for a page. Most parts stay from step to step, so each is kept once.

    Args:
        narrator: Gives the faces of the cards.
    """

    def __init__(self, narrator: Narrator) -> None:
        self._narrator = narrator
        self._frames: list[Data] = []
        self._parts: list[object] = []
        self._numbers: dict[str, int] = {}
        self._cards: dict[str, None] = {}

    def add(self, steps: Sequence[Shown]) -> None:
        """Add the last position of `steps`, with the moved cards and the arrows of them all."""
        picture = self._narrator.game.picture(steps[-1].seen)
        passages = [each for step in steps for each in step.passages if each.card]
        tiles = [
            {"name": tile.name, "outline": _rounded(tile.outline), "shapes": tile.shapes}
            for tile in picture.tiles
        ]
        on_tiles = {shape for tile in picture.tiles for shape in tile.shapes}
        self._cards |= {card: None for area in picture.areas for card in area.cards if card}
        self._frames.append(
            {
                "scores": steps[-1].scores,
                "left": [self._number((*each.source[:2], each.card)) for each in passages],
                "arrows": [_rounded(arrow) for step in steps for arrow in step.arrows],
                "box": _box(picture),
                "leastWidth": picture.least_width,
                "key": self._number(picture.key),
                "shapes": [self._number(each) for each in picture.shapes if each not in on_tiles],
                "tiles": [self._number(tile) for tile in tiles],
                "areas": [self._number(_area_data(area)) for area in picture.areas],
                "facts": [self._number(fact._asdict()) for fact in picture.facts],
                "lines": [self._number(line) for line in picture.lines],
            }
        )

    def data(self) -> Data:
        """Return the frames, their parts, and the face of each card that they show."""
        faces = [(card, self._narrator.face(card)._asdict()) for card in self._cards]
        return {"frames": self._frames, "parts": self._parts, "faces": faces}

    def _number(self, part: object) -> int:
        number = self._numbers.setdefault(json.dumps(part), len(self._parts))
        if number == len(self._parts):
            self._parts.append(part)
        return number


def _area_data(area: Area) -> Data:
    return {
        "title": area.title,
        "seat": area.seat,
        "kind": area.kind,
        "faceDown": area.face_down,
        "stacks": stacks_of(area),
    }


def _rounded(corners: Sequence[tuple[float, float]]) -> list[tuple[float, float]]:
    return [(round(x, 1), round(y, 1)) for x, y in corners]


def _box(picture: Picture) -> list[int] | None:
    """Return the left, top, right and bottom of what is drawn."""
    if not picture.shapes:
        return None
    xs, ys = zip(*picture.corners or [(0, 0)], strict=True)
    edges = (min(xs) - MARGIN, min(ys) - MARGIN, max(xs) + MARGIN, max(ys) + MARGIN)
    return [round(edge) for edge in edges]
