"""A position of Pilzfest: the triangular field, the market and the seats."""

from collections.abc import Iterator
from math import cos, pi, sin, sqrt
from typing import Any

from simkit.engine.picture import INK, SEAT_COLOURS, Area, Fact, Picture
from simkit.names import counted

SIDE = 120
HEIGHT = SIDE * sqrt(3) / 2
LEAST_SCALE = 0.55  # pixels for each unit, below which the numbers cannot be read
ARROW_SHARE = 0.25  # of a tile's height, by which the wind's arrow reaches into the next
FILLS = {
    "red": "#f0a39a",
    "green": "#a5d6b0",
    "brown": "#c9ab8f",
    "yellow": "#faee9e",
    "black": "#a3a3a3",
}
LETTERS = {"red": "R", "green": "G", "brown": "B", "yellow": "Y", "black": "*"}
TILE_MARKS = LETTERS | {"black": "\N{BLACK STAR}"}
CELL_WIDTH = 6  # of the map in text
KEY = (
    "A pawn is a mother and a cap is a mushroom, each with its seat's number. The white tag on a "
    "mushroom names the board that has its card. A chip in a seat's colour and shape counts its "
    "spores. A striped dot is an insect, and an arrow is the wind. Each tile has its number and "
    "the initial of its colour. A star is a black tile, whose spores pay for any colour."
)
# The right half of each piece, from the top down.
PAWN = [(0, -19), (5, -17), (7, -12), (4, -7), (9, -3), (13, 15)]
MUSHROOM = [(4, -17), (10, -14), (14, -9), (16, -3), (15, 2), (3.5, 2), (4.5, 15)]
# The corners and the turn of each seat's chip: a circle, a square, a diamond and a hexagon.
CHIPS = [(20, 0.0, 11.5), (4, pi / 4, 14.5), (4, 0.0, 14.0), (6, 0.0, 12.5)]

Point = tuple[float, float]


def draw_picture(seen: dict[str, Any], sporulations: int) -> Picture:
    """Lay out the observation `seen`. A mushroom has so many `sporulations` in it."""
    picture = Picture(KEY)
    for number, tile in enumerate(seen["tiles"], 1):
        _draw_tile(picture, number, tile)
    xs = [x for x, _ in picture.corners]
    picture.least_width = round((max(xs) - min(xs)) * LEAST_SCALE)
    if seen["tile_turned_up"]:
        for (row, column), points_up in empty_places(seen["tiles"]).items():
            name = f"row {row}, column {column}"
            with picture.tile(name, _outline(row, column, points_up), row=row, column=column):
                pass
    picture.areas += [
        Area("Market", seen["market"], card_actions=["discover"]),
        Area("Deck", kind="pile", face_down=seen["deck"], actions=["discover"], is_listed=False),
        Area("Discards", seen["discards"], kind="pile", card_actions=(), is_listed=False),
    ]
    picture.facts.append(Fact("Tiles to explore", seen["tiles_left"]))
    for seat, player in enumerate(seen["players"]):
        picture.areas += _areas_of(seen, seat, sporulations)
        picture.facts += _facts_of(player, seat, has_end_token=seen["finisher"] == seat)
    return picture


def empty_places(tiles: list[dict[str, Any]]) -> dict[tuple[int, int], bool]:
    """Return whether each empty place beside `tiles` points up, by its row and column."""
    laid = {(tile["row"], tile["column"]) for tile in tiles}
    return {
        place: not tile["points_up"]
        for tile in tiles
        for place in beside(tile)
        if place not in laid
    }


def beside(tile: dict[str, Any]) -> list[tuple[int, int]]:
    """Return the row and column of the three places beside `tile`."""
    row, column = tile["row"], tile["column"]
    return [(row, column - 1), (row, column + 1), (row + (1 if tile["points_up"] else -1), column)]


def wind_arrow(tile: dict[str, Any], towards: tuple[int, int]) -> tuple[Point, Point]:
    """Return the tail and tip of an arrow over the edge from `tile` to the place `towards`."""
    tip, left, right = _outline(tile["row"], tile["column"], tile["points_up"])
    corner = (right, left, tip)[beside(tile).index(towards)]  # it lies opposite that edge
    x, y = ((sum(along) - own) / 2 for *along, own in zip(tip, left, right, corner, strict=True))
    dx, dy = ARROW_SHARE * (x - corner[0]), ARROW_SHARE * (y - corner[1])
    return (x - dx / 2, y - dy / 2), (x + dx, y + dy)


def _outline(row: int, column: int, points_up: bool) -> list[Point]:
    """Return the tip of a triangle, and then the ends of its base."""
    x, top = column * SIDE / 2, row * HEIGHT
    tip, base = (top, top + HEIGHT) if points_up else (top + HEIGHT, top)
    return [(x, tip), (x - SIDE / 2, base), (x + SIDE / 2, base)]


def _draw_tile(picture: Picture, number: int, tile: dict[str, Any]) -> None:
    outline = _outline(tile["row"], tile["column"], tile["points_up"])
    (x, tip), (_, base), _ = outline
    low, middle, high = (base + (tip - base) * part for part in (0.14, 0.42, 0.67))
    with picture.tile(f"tile {number}", outline, tile=number):
        picture.polygon(outline, FILLS[tile["colour"]], "white")
        picture.text(x, high, f"{number}{TILE_MARKS[tile['colour']]}", 13)
        _draw_pieces(picture, tile, x, middle)
        heaps = [(seat, spores) for seat, spores in enumerate(tile["spores"]) if spores]
        for place, (seat, spores) in enumerate(heaps):
            _draw_spores(picture, x + 25 * (place - (len(heaps) - 1) / 2), low, seat, spores)


def _draw_spores(picture: Picture, x: float, y: float, seat: int, spores: int) -> None:
    corners, turn, radius = CHIPS[seat]
    angles = [turn + 2 * pi * corner / corners for corner in range(corners)]
    outline = [(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles]
    picture.polygon(outline, SEAT_COLOURS[seat], "white")
    picture.text(x, y, str(spores), 16, "white")


def _draw_pieces(picture: Picture, tile: dict[str, Any], middle: float, y: float) -> None:
    standing = [kind for kind in ("mother", "mushroom") if tile[kind] is not None]
    if tile["insect"]:
        standing.append("insect")
    for place, kind in enumerate(standing):
        x = middle + 29 * (place - (len(standing) - 1) / 2)
        if kind == "insect":
            picture.circle(x, y, 7, "#ffd23f", INK)
            picture.box(x - 1.2, y - 7, 2.4, 14, INK)
            continue
        is_mother = kind == "mother"
        seat, half = (tile["mother"], PAWN) if is_mother else (tile["mushroom"]["seat"], MUSHROOM)
        outline = half + [(-dx, dy) for dx, dy in reversed(half)]
        picture.polygon([(x + dx, y + dy) for dx, dy in outline], SEAT_COLOURS[seat], "white")
        picture.text(x, y + (6 if is_mother else -7), str(seat + 1), 15, "white")
        if not is_mother:
            picture.box(x - 7, y + 3, 14, 13, "white")
            picture.text(x, y + 9.5, str(tile["mushroom"]["board"] + 1), 11)


def _areas_of(seen: dict[str, Any], seat: int, sporulations: int) -> Iterator[Area]:
    player = seen["players"][seat]
    if not player["is_automata"]:
        uses = ["fruit", "give_up_card"]
        yield Area("Hand", player["hand"], seat, "hand", player["hidden_cards"], card_actions=uses)
    if seen["fruiting"] and seen["seat"] == seat:
        yield Area("Fruiting", [seen["fruiting"]["card"]], seat, card_actions=())
    boards = player["boards"]
    yield Area(
        "Boards",
        [board["standing"] or "" for board in boards],
        seat,
        labels=[_board_label(seen, seat, board, sporulations) for board in range(len(boards))],
        detail="board",
        card_actions=["choose_board", "sporulate", "decompose"],
    )
    yield Area("Decomposed", player["decomposed"], seat, "pile", card_actions=())


def _board_label(seen: dict[str, Any], seat: int, index: int, sporulations: int) -> str:
    board, piece = seen["players"][seat]["boards"][index], {"seat": seat, "board": index}
    parts = [f"on tile {n}" for n, tile in enumerate(seen["tiles"], 1) if tile["mushroom"] == piece]
    if board["standing"]:
        parts.append(f"sporulated {board['counter']}/{sporulations}")
    if board["cards_under"]:
        parts.append("\N{CHECK MARK} filled")
    if board["extra_spores"]:
        parts.append(f"+{board['extra_spores']} spread")
    return f"Board {index + 1}: {', '.join(parts) or 'empty'}"


def _facts_of(player: dict[str, Any], seat: int, has_end_token: bool) -> Iterator[Fact]:
    filled = sum(board["cards_under"] > 0 for board in player["boards"])
    yield Fact("Boards filled", f"{filled} of {len(player['boards'])}", seat)
    yield Fact("Spores in supply", player["spores"], seat)
    yield Fact("Insects", player["insects"], seat)
    if not player["is_automata"]:
        yield Fact("Mother moves", player["mother_moves"], seat)
        yield Fact("Mother spreads", player["mother_spreads"], seat)
    if player["repeats_actions"] and not player["is_automata"]:
        yield Fact("May repeat actions", "yes", seat)
    if has_end_token:
        yield Fact("End token", "yes", seat)


def field_lines(tiles: list[dict[str, Any]]) -> list[str]:
    """Return a map of the `tiles` in text, and then a line for each that has anything on it."""
    return _map_lines(tiles) + _piece_lines(tiles)


def _map_lines(tiles: list[dict[str, Any]]) -> list[str]:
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


def _piece_lines(tiles: list[dict[str, Any]]) -> list[str]:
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
