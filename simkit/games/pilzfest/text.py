"""A position of Pilzfest as text."""

from typing import Any

from simkit.names import counted

CELL_WIDTH = 6
LETTERS = {"red": "R", "green": "G", "brown": "B", "yellow": "Y", "black": "*"}


def draw(observation: dict[str, Any], whole: bool) -> list[str]:
    """Return `observation` as lines of text.

    With `whole` they show the field, the market and every seat. Without it they show only the
    market and the seat to act.
    """
    lines = []
    if whole:
        lines += _draw_map(observation["tiles"])
        lines += _draw_tile_contents(observation["tiles"])
    return lines + draw_market_and_players(observation, whole)


def draw_market_and_players(observation: dict[str, Any], every_seat: bool) -> list[str]:
    """Return a line for the market of `observation`, and one for the seat to act.

    With `every_seat`, each seat has a line.
    """
    lines = []
    if observation["market"]:
        lines.append(f"Market: {', '.join(observation['market'])}")
    for seat, player in enumerate(observation["players"]):
        if every_seat or seat == observation["seat"]:
            lines.append(f"Seat {seat + 1}: {_draw_player(player)}")
    return lines


def _draw_map(tiles: list[dict[str, Any]]) -> list[str]:
    left = min(tile["column"] for tile in tiles)
    columns = range(left, max(tile["column"] for tile in tiles) + 1)
    cells = {}
    for number, tile in enumerate(tiles, 1):
        arrow = "^" if tile["points_up"] else "v"
        cells[tile["row"], tile["column"]] = f"{arrow}{number}{LETTERS[tile['colour']]}"
    lines = ["Field (^ points up, v down; * is black):"]
    lines.append(" " * CELL_WIDTH + "".join(f"{column:<{CELL_WIDTH}}" for column in columns))
    for row in sorted({row for row, _ in cells}):
        drawn = "".join(f"{cells.get((row, column), ''):<{CELL_WIDTH}}" for column in columns)
        lines.append(f"{row:>3}   {drawn}")
    return [line.rstrip() for line in lines]


def _draw_tile_contents(tiles: list[dict[str, Any]]) -> list[str]:
    lines = []
    for number, tile in enumerate(tiles, 1):
        contents = []
        if tile["insect"]:
            contents.append("an insect")
        if tile["mother"] is not None:
            contents.append(f"mother of seat {tile['mother'] + 1}")
        if tile["mushroom"]:
            contents.append(f"mushroom of seat {tile['mushroom']['seat'] + 1}")
        for seat, spores in enumerate(tile["spores"], 1):
            if spores:
                contents.append(f"{counted(spores, 'spore')} of seat {seat}")
        if contents:
            lines.append(f"Tile {number}: {', '.join(contents)}")
    return lines


def _draw_player(player: dict[str, Any]) -> str:
    boards = player["boards"]
    filled = sum(board["cards_under"] > 0 for board in boards)
    parts = [
        f"{counted(player['score'], 'point')}, {counted(player['insects'], 'insect')}, "
        f"{filled} of {len(boards)} boards filled"
    ]
    standing = [
        f"{board['standing']} ({board['counter']})" for board in boards if board["standing"]
    ]
    if standing:
        parts.append(f"standing {', '.join(standing)}")
    if not player["is_automata"]:
        parts.append(f"holds {', '.join(player['hand']) or 'nothing'}")
    return "; ".join(parts)
