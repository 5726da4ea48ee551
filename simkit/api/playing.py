"""Runs and studies. Each is the command of its name, with keywords for flags, and writes no file
but the database unless `out` names one.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Unpack

from simkit import defaults
from simkit.analysis.aims import Aim
from simkit.api.keywords import (
    BotGiven,
    Bots,
    EditKeywords,
    File,
    GameGiven,
    Keywords,
    Names,
    as_text,
    check_range,
    flags_of,
    plan_for,
    several,
    threshold_share,
    venue_of,
)
from simkit.api.store import Run
from simkit.config.experiment import read_request
from simkit.config.new_files import check_new
from simkit.config.plan import Plan, make_plan
from simkit.config.scripts import SUFFIX, write_script
from simkit.config.sheet_writing import CSV, XLSX, write_sheet
from simkit.engine.game import AUTOMATA, CARDS
from simkit.report.overview import sheet_note
from simkit.studies import (
    balance as balancing,
    calibrate as calibrating,
    challenge as challenging,
    compare as comparing,
    sweep as sweeping,
    tune as tuning,
)
from simkit.studies.ban import ban_plan
from simkit.studies.study import play_alone
from simkit.studies.whatif import whatif_plan
from simkit.tournament.runner import run_plan


def run(
    game: GameGiven,
    bots: Bots = (),
    *,
    games: int | None = None,
    pairing: Names = (),
    log: str | None = None,
    name: str | None = None,
    **keywords: Unpack[Keywords],
) -> Run:
    """Play and log a batch of a game, or an experiment file."""
    flags = flags_of(keywords, bots=bots, games=games, pairing=pairing, log=log, name=name)
    request, venue = read_request(as_text(game), flags), venue_of(keywords)
    return Run(venue.db, run_plan(make_plan(request), venue, request.experiment.name))


def compare(
    game: GameGiven,
    a: BotGiven,
    b: BotGiven,
    *,
    games: int = defaults.COMPARE_GAMES,
    margin: float = defaults.COMPARE_MARGIN,
    name: str | None = None,
    **keywords: Unpack[Keywords],
) -> comparing.Comparison:
    """Play two bots on the same deals until it is sure which is better."""
    plan = plan_for(game, keywords, bots=[a, b], games=games)
    return comparing.compare(plan, margin / 100, venue_of(keywords), name)


def challenge(
    game: GameGiven,
    bot: BotGiven,
    *,
    games: int | None = None,
    tune_games: int | None = None,
    out: File | None = None,
    **keywords: Unpack[Keywords],
) -> challenging.Challenge:
    """A bot against every shipped bot, and against a script tuned to beat it."""
    check_range("tune_games", tune_games, 1, defaults.MOST_GAMES)
    plan = plan_for(game, keywords, bots=bot, games=games)
    path = _new(out, SUFFIX)
    found = challenging.challenge(plan, games, tune_games, venue_of(keywords))
    if path and found.nemesis:
        write_script(found.nemesis, path)
    return found


def tune(
    game: GameGiven,
    bot: File,
    field: Bots = (),
    *,
    games: int = defaults.TUNE_GAMES,
    check_games: int = defaults.TUNE_CHECK_GAMES,
    only: Names = (),
    minutes: float | None = None,
    out: File | None = None,
    **keywords: Unpack[Keywords],
) -> tuning.Tuned:
    """Find better weights for a script, and measure the gain on fresh deals."""
    check_range("check_games", check_games, 8, defaults.MOST_GAMES)
    plan = plan_for(game, keywords, bots=field or bot, games=games)
    path = _new(out, SUFFIX)
    tuned = tuning.tune(as_text(bot), plan, several(only), check_games, venue_of(keywords), minutes)
    if path:
        write_script(tuned.script, path)
    return tuned


def whatif(
    game: GameGiven,
    bots: Bots = (),
    *,
    games: int = defaults.WHATIF_GAMES,
    base: File | None = None,
    minutes: float | None = None,
    name: str | None = None,
    **keywords: Unpack[Keywords],
) -> Run:
    """Play with and without the edits. The answer is the run's changes() and card_changes()."""
    change = {key: it for key, it in keywords.items() if key in EditKeywords.__annotations__}
    rest = {key: it for key, it in keywords.items() if key not in change}
    plan = whatif_plan(_self_play(game, rest | {"rules": base}, bots, games), flags_of(change))
    venue = venue_of(keywords)
    return Run(venue.db, play_alone(plan, venue, minutes, name).run_id)


def ban(
    game: GameGiven,
    banned: Names = (),
    *,
    bot: BotGiven | None = None,
    games: int | None = None,
    minutes: float | None = None,
    name: str | None = None,
    **keywords: Unpack[Keywords],
) -> Run:
    """Forbid one seat each of some cards, or of all. The answer is the run's bans()."""
    plan, venue = (
        ban_plan(_self_play(game, keywords, bot, games), several(banned), games),
        venue_of(keywords),
    )
    return Run(venue.db, play_alone(plan, venue, minutes, name).run_id)


def sweep(
    game: GameGiven,
    vary: Mapping[str, object],
    bots: Bots = (),
    *,
    aim: str = "seats",
    games: int | None = None,
    minutes: float | None = None,
    **keywords: Unpack[Keywords],
) -> sweeping.Sweep:
    """Try a grid of values, and rank them by an aim."""
    grid = {key: [*dict.fromkeys(several(values))] for key, values in vary.items()}
    plan = _self_play(game, keywords, bots, games)
    return sweeping.sweep(plan, grid, Aim.read(aim), games, venue_of(keywords), minutes)


def balance(
    game: GameGiven,
    bots: Bots = (),
    *,
    changes: int | None = None,
    card_sets: Names = (),
    columns: Names = (),
    check_bot: BotGiven | None = None,
    games: int = defaults.BALANCE_GAMES,
    check_games: int = defaults.BALANCE_CHECK_GAMES,
    threshold: float = defaults.THRESHOLD,
    minutes: float | None = None,
    out: File | None = None,
    **keywords: Unpack[Keywords],
) -> balancing.Balance:
    """Find the fewest edits that bring the cards onto their price curve."""
    check_range("changes", changes, 1, defaults.MOST_GAMES)
    check_range("check_games", check_games, 8, defaults.MOST_GAMES)
    plan, path = _self_play(game, keywords, bots, games), _new(out, CSV, XLSX)
    checker = as_text(check_bot) if check_bot else None
    scope = balancing.scope(plan, several(card_sets), several(columns), changes)
    found = balancing.balance(
        plan, scope, threshold_share(threshold), checker, check_games, venue_of(keywords), minutes
    )
    if path and found.changes:
        write_sheet(CARDS, found.sheet, path, sheet_note(plan, CARDS, found.sheet, "balance"))
    return found


def calibrate(
    game: GameGiven,
    target: float,
    *,
    bot: BotGiven | None = None,
    level: str = defaults.CALIBRATED_LEVEL,
    games: int = defaults.CALIBRATE_GAMES,
    check_games: int = defaults.CALIBRATE_CHECK_GAMES,
    minutes: float | None = None,
    out: File | None = None,
    **keywords: Unpack[Keywords],
) -> calibrating.Calibration:
    """Change the fewest of the automata's cards, so that a bot wins `target` games in 100."""
    check_range("check_games", check_games, 8, defaults.MOST_GAMES)
    plan, path = _self_play(game, keywords, bot, games), _new(out, CSV, XLSX)
    plan = calibrating.with_automata(plan, keep_players=bool(keywords.get("players")))
    found = calibrating.calibrate(
        plan, target / 100, level, check_games, venue_of(keywords), minutes
    )
    if path and found.changes:
        write_sheet(
            AUTOMATA, found.sheet, path, sheet_note(plan, AUTOMATA, found.sheet, "calibrate")
        )
    return found


def _self_play(
    game: GameGiven, keywords: Mapping[str, object], bots: Bots | None, games: int | None
) -> Plan:
    return plan_for(game, keywords, bots=bots, games=games, pairing="self", log="games")


def _new(out: File | None, *suffixes: str) -> Path | None:
    if out is None:
        return None
    check_new(Path(out), *suffixes)
    return Path(out)
