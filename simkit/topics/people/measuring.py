"""The scores and wins of people, set beside those of the bots."""

from collections.abc import Sequence
from itertools import permutations
from math import ceil

import polars as pl

from simkit.answers.result import Frames
from simkit.bots.specs import RANDOM, AdvisedSpec
from simkit.figures.intervals import left_join, means, shares
from simkit.figures.line_ups import USUAL_RUNGS, usual_place
from simkit.figures.outcomes import PARTY
from simkit.plan.model import BASE
from simkit.stats.intervals import ERROR_RATE, Z, exact_interval
from simkit.store.reader import StoredRun

TABLE = (*PARTY, "rivals")
BOT = (*PARTY, "bot")
SEAT = (*PARTY, "seat")
POWER_Z = 0.8416  # with this many more standard errors, a true gap shows 4 times in 5


def compare(results: pl.DataFrame, runs: Sequence[StoredRun]) -> Frames:
    """Set the `results` of people beside the bots of `runs`. Games with help are left out.

    Args:
        results: The rows of `PeoplesGames`.
        runs: At least one run under the same rules. One in which a person played adds no bots.

    Returns:
        `people` has a row for each table, which is a party and the bots that people played against.
        `bots` has one for each table and each bot that has played its party, and `persons` one for
        each table and person. `seats` is on the games that people played among themselves.
    """
    results = results.filter(~pl.col("helped")).with_columns(deal="game_no")
    # Where only some scores were written down, they tend to be the winners'.
    is_partial = pl.col("among_people") & pl.col("score").is_null().any().over("game_no")
    results = results.with_columns(score=pl.when(~is_partial).then("score"))
    played = [_bot_games(run, results) for run in runs]
    bots = _from_most_games([_bots(games) for games in played], BOT)
    bots = left_join(PARTY, bots, _score_ranks_skill(bots, runs))
    luck = bots.group_by(PARTY).agg(luck=pl.median("spread"))
    people = left_join(TABLE, _scores(results, TABLE, luck), _wins_and_turns(results))
    seats = _from_most_games([_bots_seats(games) for games in played], SEAT)
    return {
        "people": people,
        "bots": _against_bots(people, bots),
        "seats": _seats(results, seats),
        "persons": _scores(results, (*TABLE, "person"), luck).drop("persons", "spread"),
    }


def _with_exact_interval(frame: pl.DataFrame, games: str) -> pl.DataFrame:
    """Add `win_share`, `low` and `high` to a frame that has `wins` in its column of `games`."""
    ends = [
        exact_interval(wins, count) if count else (None, None)
        for wins, count in frame.select("wins", games).rows()
    ]
    return frame.with_columns(
        win_share=pl.when(pl.col(games) > 0).then(pl.col("wins") / pl.col(games)),
        low=pl.Series([low for low, _ in ends], dtype=pl.Float64),
        high=pl.Series([high for _, high in ends], dtype=pl.Float64),
    )


def _bot_games(run: StoredRun, results: pl.DataFrame) -> pl.DataFrame:
    """Return the players' seats in the plain games of `run` whose party people have played."""
    plan = run.plan
    plain = [
        name
        for name, spec in plan.bots.items()
        if name not in plan.bans and not isinstance(spec, AdvisedSpec) and not plan.person
    ]
    return (
        run.ordinary.results.filter(~pl.col("is_automata"), variant=pl.lit(BASE))
        .join(results, PARTY, "semi", nulls_equal=True)
        .filter(pl.col("bot").is_in(plain).all().over("game_no"))
        .with_columns(plays_itself=pl.col("bot").n_unique().over("game_no") == 1)
    )


def _prefer_self_play(games: pl.DataFrame, by: Sequence[str]) -> pl.DataFrame:
    """Keep only the games of equal bots, in each group that has any, as people are near equals."""
    return games.filter(pl.col("plays_itself") == pl.col("plays_itself").any().over(by))


def _from_most_games(frames: Sequence[pl.DataFrame], by: Sequence[str]) -> pl.DataFrame:
    rows = pl.concat(frames).sort("games", descending=True, maintain_order=True)
    return rows.unique(by, keep="first").sort(by)


def _by_game(results: pl.DataFrame, by: Sequence[str]) -> pl.DataFrame:
    """Return a row for each game of each group, with its mean score and its share of the win."""
    won = pl.when(pl.col("win_share").count() > 0).then(pl.sum("win_share").clip(0, 1))
    return results.group_by(*by, "game_no", maintain_order=True).agg(
        pl.mean("score"), pl.first("turns", "deal"), win_share=won
    )


def _bots(games: pl.DataFrame) -> pl.DataFrame:
    games = _prefer_self_play(games, BOT)
    by_game = _by_game(games, BOT)
    figures = by_game.group_by(BOT).agg(
        pl.mean("turns", "win_share"), games=pl.len(), spread=pl.std("score")
    )
    plays_itself = games.group_by(BOT).agg(pl.first("plays_itself"))
    return left_join(BOT, means(games, BOT, "score"), figures, plays_itself)


def _score_ranks_skill(bots: pl.DataFrame, runs: Sequence[StoredRun]) -> pl.DataFrame:
    """Find for each party whether a higher score marks a better bot.

    It does if some bot surely scores more than another, and none more than a better one.
    """
    specs = {name: spec for run in runs for name, spec in run.plan.bots.items()}
    ranks = []
    parties = bots.group_by(PARTY, maintain_order=True)
    for _, of_party in parties:
        rows = of_party.drop_nulls("score_low").to_dicts()
        above = [
            (one["bot"], other["bot"])
            for one, other in permutations(rows, 2)
            if one["score_low"] > other["score_high"]
        ]
        # Where a user's own bot stands is only a guess, unless the other plays at random.
        is_upset = any(
            usual_place(one, specs) > usual_place(other, specs)
            for one, other in above
            if one == RANDOM or {one, other} <= set(USUAL_RUNGS)
        )
        ranks.append(bool(above) and not is_upset)
    keys = bots.select(PARTY).unique(maintain_order=True)
    return keys.with_columns(score_ranks_skill=pl.Series(ranks, dtype=pl.Boolean))


def _scores(results: pl.DataFrame, by: Sequence[str], luck: pl.DataFrame) -> pl.DataFrame:
    """Estimate mean scores. A few games may be alike by chance, so bots' `luck` sets a floor."""
    by_game = _by_game(results, by).group_by(by)
    sizes = by_game.agg(games=pl.len(), scored=pl.count("score"), spread=pl.std("score")).sort(by)
    persons = results.group_by(by).agg(persons=pl.col("person").n_unique())
    scores = means(results.drop_nulls("score"), by, "score")
    frame = left_join(PARTY, left_join(by, sizes, scores, persons), luck)
    score = pl.col("score")
    widest = pl.max_horizontal(
        pl.col("score_high") - score, Z * pl.col("luck") / pl.col("scored").sqrt()
    )
    margin = pl.when(pl.col("scored") > 1, widest > 1e-6).then(widest)
    return frame.with_columns(
        score_low=score - margin,
        score_high=score + margin,
        spread=pl.max_horizontal("spread", "luck"),
    ).drop("luck")


def _wins_and_turns(results: pl.DataFrame) -> pl.DataFrame:
    # Among themselves, people win every game.
    contests = results.with_columns(win_share=pl.when(~pl.col("among_people")).then("win_share"))
    by_game = _by_game(contests, TABLE)
    wins = by_game.group_by(TABLE).agg(
        wins=pl.sum("win_share"), decided=pl.count("win_share"), turns=pl.mean("turns")
    )
    return _with_exact_interval(wins, "decided")


def _against_bots(people: pl.DataFrame, bots: pl.DataFrame) -> pl.DataFrame:
    """Return each bot's figures at each table, with the `gap` by which people score above it."""
    theirs = people.select(
        *TABLE, "decided", theirs="score", margin=pl.col("score_high") - pl.col("score")
    )
    gap = pl.col("theirs") - pl.col("score")
    margin = (pl.col("margin") ** 2 + (pl.col("score_high") - pl.col("score")) ** 2).sqrt()
    # A bot's wins are like for like only if no other bot shared its table or that of the people.
    is_alike = pl.col("plays_itself") & pl.col("rivals").is_null() & (pl.col("decided") > 0)
    return (
        theirs.join(bots, PARTY, nulls_equal=True)
        .with_columns(gap=gap, gap_low=gap - margin, gap_high=gap + margin)
        .with_columns(win_share=pl.when(is_alike).then("win_share"))
        .drop("theirs", "margin", "spread", "decided")
        .sort(*TABLE, "score", "bot")
    )


def games_to_tell_apart(gap: float, spread: float) -> int:
    """Return how many games show a `gap` in score 4 times in 5, if one game has this `spread`.

    >>> games_to_tell_apart(5, 10)
    34
    """
    # The last term is Guenther's allowance for a spread that has to be estimated too.
    return ceil(((Z + POWER_Z) * spread / gap) ** 2 + Z**2 / 2)


def _bots_seats(games: pl.DataFrame) -> pl.DataFrame:
    return shares(_prefer_self_play(games, PARTY), SEAT)


def _seats(results: pl.DataFrame, of_bots: pl.DataFrame) -> pl.DataFrame:
    """Measure each seat's wins where people played only each other, and compare with the bots'."""
    games = results.filter("among_people").drop_nulls(["seat", "win_share"])
    counts = games.group_by(SEAT).agg(
        wins=pl.sum("win_share"), games=pl.len(), persons=pl.col("person").n_unique()
    )
    named = of_bots.select(*SEAT, bots="win_share", bots_low="low", bots_high="high")
    seats = left_join(SEAT, _with_exact_interval(counts.sort(SEAT), "games"), named)
    differs: list[bool | None] = []
    for row in seats.to_dicts():
        # Each further seat is a further chance of a false alarm. Of two, one settles the other.
        tests = row["players"] if row["players"] > 2 else 1
        low, high = exact_interval(row["wins"], row["games"], ERROR_RATE / tests)
        is_known = row["bots"] is not None
        differs.append(low > row["bots_high"] or high < row["bots_low"] if is_known else None)
    return seats.with_columns(differs=pl.Series(differs, dtype=pl.Boolean))
