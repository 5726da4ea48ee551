"""Reading the games in an export of the app BG Stats, which is a JSON file."""

import re
from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.alias_generators import to_camel

from simkit.errors import BadInput, Ignored, errors_prefixed, notify
from simkit.files.mistakes import Mistakes, Place
from simkit.files.reading import read_text
from simkit.files.validation import validate
from simkit.names import counted, normalize_name
from simkit.plan.playtests.rows import LoggedGame, PlaytestRow, check_titles, is_one_of
from simkit.sheets.tab import clean_cell

SUFFIXES = (".json", ".bgsplay")
SUM = re.compile(r"[-+]?\d{1,9}([-+]\d{1,9})+")  # the app keeps a score as it was typed


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)


class _Named(_Part):
    id: int
    name: str


class _Score(_Part):
    player_ref_id: int
    score: str | None = None
    winner: bool | None = None
    rank: int | None = None  # this and the seat are 0 if they were not entered
    seat_order: int | None = None
    start_player: bool | None = None


class _Play(_Part):
    game_ref_id: int
    play_date: str | None = None
    ignored: bool | None = None
    player_scores: list[_Score] | None = None


class _Export(_Part):
    players: list[_Named]
    games: list[_Named]
    plays: list[_Play]


def read_bg_stats(path: Path, own_titles: Sequence[str], mistakes: Mistakes) -> list[LoggedGame]:
    """Return the games with one of `own_titles` in the file at `path`, adding to `mistakes`.

    Raises:
        BadInput: If the file is no such export, or has only other games.
    """
    export, place = _read_export(path), Place(path)
    title_of = {game.id: game.name for game in export.games}
    titles = [title_of.get(play.game_ref_id, f"no. {play.game_ref_id}") for play in export.plays]
    check_titles(titles, own_titles, place)
    plays = [
        play
        for play, title in zip(export.plays, titles, strict=True)
        if is_one_of(title, own_titles)
    ]
    kept = [play for play in plays if play.player_scores and not play.ignored]
    if left_out := len(plays) - len(kept):
        reason = "with no players, or marked to be left out of statistics"
        notify(Ignored, f"{place}: ignoring {counted(left_out, 'game')} {reason}.")
    names = {player.id: clean_cell(player.name) for player in export.players}
    games = []
    for count, play in enumerate(kept, 1):
        label = play.play_date or str(count)
        with mistakes.caught_at(place), errors_prefixed(f"game '{label}'"):
            games.append(LoggedGame(place, _rows(label, play.player_scores or [], names)))
    return games


def _read_export(path: Path) -> _Export:
    try:
        return _Export.model_validate_json(read_text(path))
    except ValidationError as error:
        first = error.errors()[0]
        cause = ": ".join(filter(None, [".".join(map(str, first["loc"])), first["msg"]]))
        raise BadInput(
            f"this cannot be read as an export of the app BG Stats ({cause}). "
            "Save any other log as CSV."
        ) from None


def _rows(label: str, scores: Sequence[_Score], names: dict[int, str]) -> list[PlaytestRow]:
    rows: list[PlaytestRow] = []
    for each, seat in zip(scores, _seats(scores), strict=True):
        name = names.get(each.player_ref_id) or f"Player {each.player_ref_id}"
        # All the anonymous players share one name.
        if normalize_name(name) in [normalize_name(row.player) for row in rows]:
            name += f" {len(rows) + 1}"
        cells = {"game": label, "player": name, "seat": seat, "place": each.rank or None}
        won = "yes" if each.winner else "no" if each.winner is False else None
        rows.append(validate(PlaytestRow, cells | {"score": _score(each.score), "won": won}))
    return rows


def _score(typed: str | None) -> int | str | None:
    text = "".join((typed or "").split())
    return sum(map(int, re.findall(r"[-+]?\d+", text))) if SUM.fullmatch(text) else text or None


def _seats(scores: Sequence[_Score]) -> list[int | None]:
    """Return each player's place in the order of play, which begins at the start player."""
    starters = [each for each in scores if each.start_player]
    if len(starters) != 1:
        return [each.seat_order or None for each in scores]
    first = starters[0].seat_order
    if not first:
        return [1 if each.start_player else None for each in scores]
    return [
        (each.seat_order - first) % len(scores) + 1 if each.seat_order else None for each in scores
    ]
