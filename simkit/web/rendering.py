"""The page itself: one file that holds its style, its script and, for a replay, its game."""

from collections.abc import Sequence
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from simkit.engine.narration import Narrator, capitalised
from simkit.engine.picture import SEAT_COLOURS
from simkit.figures.overview import stand_in_notice
from simkit.names import printable
from simkit.plan.model import Plan
from simkit.web.frames import Data


def render_page(title: str, replay: Data | None) -> bytes:
    """Return the page with this `title`. Without a `replay`, it asks its server for a game."""
    environment = Environment(
        loader=PackageLoader(__package__, "page"), autoescape=True, undefined=StrictUndefined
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
