"""Which bot is better, and by how much?"""

from collections.abc import Mapping
from itertools import permutations
from math import log

import numpy as np
import polars as pl

from simkit.answers.result import Frames
from simkit.bots.specs import BotSpec
from simkit.figures.early_stop import widen_points, widen_shares
from simkit.figures.endings import endings
from simkit.figures.outcomes import has_outcomes, is_for_score, where, with_spread
from simkit.stats.bradley_terry import fit, intervals
from simkit.stats.intervals import left_join, means, shares
from simkit.stats.sequential import elo_of_deals
from simkit.store.reader import StoredRun
from simkit.topics.ratings.by_score import score_ratings
from simkit.topics.ratings.ladder import ladder, with_rungs

GROUP = ("variant", "players")
ELO = 400 / log(10)  # Elo points for each unit of log-odds
ANCHOR = "greedy"
# Abilities are a priori within about 900 Elo of zero, which keeps an unbeaten bot's finite.
PRIOR = 1 / 25
SCHEMA = pl.Schema(
    {"variant": pl.String, "players": pl.Int32, "bot": pl.String}
    | {"elo": pl.Float64, "low": pl.Float64, "high": pl.Float64}
    | {"games": pl.UInt32, "anchor": pl.String}
)


def measure(run: StoredRun, threshold: float) -> Frames:
    """Measure the topic `ratings` in `run`, with the head-to-head results that it rests on."""
    frame, matches = rate(run.results, run.plan.bots, run.stopped_early)
    if frame.is_empty():
        return {"ratings": frame}
    return {"ratings": frame, "head_to_head": matches, "ladder": ladder(frame, matches)}


def rate(
    results: pl.DataFrame, specs: Mapping[str, BotSpec], stopped_early: bool = False
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return the `ratings` of `results` with each bot's rung, and the matches that they rest on.

    `specs` has the spec of each bot by its name. Both frames are empty if no two bots met. If the
    run `stopped_early`, the intervals allow for that.
    """
    frame = ratings(results)
    if frame.is_empty():
        return frame, pl.DataFrame()
    matches = matches_with_endings(results, stopped_early)
    if stopped_early:
        frame = _as_wide_as_matches(frame, matches)
    by_bot = matches.group_by(*GROUP, "bot").agg(pl.col("inconclusive").all())
    frame = left_join([*GROUP, "bot"], frame, by_bot)
    no_automata = matches.with_columns(level=pl.lit(None, pl.String))
    return with_rungs(frame, with_spread(no_automata, results), specs), matches


def _as_wide_as_matches(rated: pl.DataFrame, matches: pl.DataFrame) -> pl.DataFrame:
    """Stretch each rating's interval to hold that of the bot's match with the anchor."""
    key = "score_lead" if "points" in rated.columns else "elo"
    ends = matches.select(*GROUP, "bot", anchor="rival", least=f"{key}_low", most=f"{key}_high")
    return (
        left_join([*GROUP, "bot", "anchor"], rated, ends)
        .with_columns(low=pl.min_horizontal("low", "least"), high=pl.max_horizontal("high", "most"))
        .drop("least", "most")
    )


def seat_pairs(results: pl.DataFrame) -> pl.DataFrame:
    """Return a row for each seat of `results` against each other seat of its game.

    Its `win_share` is 1 for finishing ahead, a half for finishing level, and otherwise 0. Only
    games among different bots count, and none with the automata, which always sits last. Partners
    are not paired. In a co-operative game, each bot's table meets each other's on the same deal.
    """
    mixed = pl.col("bot").n_unique().over("line_up") > 1
    if has_outcomes(results):
        return _pairs_of_sides(results.filter(pl.col("level").is_null()).with_columns(mixed=mixed))
    seats = results.filter(pl.col("level").is_null(), mixed)
    rivals = seats.select("game_no", rival="bot", rival_seat="seat", rival_rank="rank")
    return (
        seats.select(*GROUP, "deal", "game_no", "bot", "seat", "rank")
        .join(rivals, "game_no")
        .filter(pl.col("seat") != pl.col("rival_seat"))
        .with_columns(win_share=((pl.col("rival_rank") - pl.col("rank")).sign() + 1) / 2)
    )


def _pairs_of_sides(seats: pl.DataFrame) -> pl.DataFrame:
    """Return `seat_pairs` of `seats` whose outcome is declared, each with its `score_lead`."""
    own = [*GROUP, "deal", "game_no", "bot", "seat", "team", "rank", "score"]
    own += ["kind", "cooperative", "for_score"]
    rival = {"rival": "bot", **{f"rival_{key}": key for key in ("seat", "team", "rank", "score")}}
    seats = seats.with_columns(pl.col("score").cast(pl.Float64))
    rivals = seats.filter("mixed", ~pl.col("cooperative"))
    in_one_game = rivals.select(own).join(rivals.select("game_no", **rival), "game_no")
    tables = (
        seats.filter("cooperative", ~pl.col("mixed"))
        .with_columns(pl.col("score").mean().over("game_no"), team=pl.col("line_up"))
        .filter(seat=1)
    )
    same_deal = [*GROUP, "deal"]
    on_one_deal = tables.select(own).join(tables.select(*same_deal, **rival), same_deal)
    lead = pl.col("score") - pl.col("rival_score")
    ahead = (
        pl.when("cooperative", "for_score")
        .then(lead)
        .otherwise(pl.col("rival_rank") - pl.col("rank"))
    )
    return (
        pl.concat([in_one_game, on_one_deal], how="vertical_relaxed")
        .filter(pl.col("team") != pl.col("rival_team"))
        .with_columns(win_share=(ahead.sign() + 1) / 2, score_lead=lead)
    )


def head_to_head(results: pl.DataFrame, stopped_early: bool = False) -> pl.DataFrame:
    """Measure how often each bot finishes ahead of each other bot in `results`.

    If the run `stopped_early`, the intervals allow for that.

    Returns:
        A row for each variant, player count, bot and rival. It has the `win_share`, and the lead in
        `elo` that this share alone stands for, each with its interval. Where the goal is the score,
        it also has the bot's mean `score_lead` over the rival.
    """
    meetings = seat_pairs(results).filter(pl.col("bot") != pl.col("rival"))
    match = [*GROUP, "bot", "rival"]
    by_deal = meetings.group_by(*match, "deal").agg(pl.col("win_share").mean()).sort("deal")
    by_match = by_deal.group_by(match).agg("win_share").sort(match)
    leads = [elo_of_deals(deal_shares.to_numpy()) for deal_shares in by_match["win_share"]]
    names = dict.fromkeys(["elo", "elo_low", "elo_high"], pl.Float64)
    matches = shares(meetings, match).hstack(pl.DataFrame(leads, names, orient="row"))
    if is_for_score(results):
        for_score = meetings.filter("for_score")
        matches = left_join(match, matches, means(for_score, match, "score_lead"))
        if stopped_early:
            matches = widen_points(matches, for_score, match, "score_lead", results)
    if stopped_early:
        matches = widen_shares(matches, meetings, match)
    # Near a rout the normal interval is too narrow, and the share's own is the one to trust.
    low, high = (ELO * (pl.col(end) / (1 - pl.col(end))).log() for end in ("low", "high"))
    return matches.with_columns(
        elo_low=pl.when(pl.col("win_share") > 0, pl.col("low") > 0).then(
            pl.min_horizontal("elo_low", low)
        ),
        elo_high=pl.when(pl.col("win_share") < 1, pl.col("high") < 1).then(
            pl.max_horizontal("elo_high", high)
        ),
    )


def match_endings(results: pl.DataFrame) -> pl.DataFrame:
    """Count the games of each two bots that did not tell them apart.

    Args:
        results: A row for each seat of each game.

    Returns:
        The columns of `endings` for each bot and rival. A game is drawn if they finished level.
    """
    meetings = seat_pairs(results).filter(pl.col("bot") != pl.col("rival"))
    ended = results.select("game_no", "ended").unique()
    level = (pl.col("win_share") == 0.5).all().over("game_no", "bot", "rival")
    level &= ~where(results, "cooperative") & ~where(results, "for_score")
    return endings(
        meetings.join(ended, "game_no").with_columns(drawn=level), [*GROUP, "bot", "rival"]
    )


def cycles(matches: pl.DataFrame) -> list[tuple[str, str, str]]:
    """Find every three bots that surely beat one another in a circle.

    Args:
        matches: The rows of `head_to_head` for one variant and player count.

    Returns:
        The names of each such three. Each bot beats the next, and the last beats the first.
    """
    beats = set(matches.filter(pl.col("low") > 0.5).select("bot", "rival").iter_rows())
    return [
        (a, b, c)
        for a, b, c in permutations(sorted({bot for bot, _ in beats}), 3)
        if a < min(b, c) and {(a, b), (b, c), (c, a)} <= beats
    ]


def ratings(results: pl.DataFrame) -> pl.DataFrame:
    """Rate the bots of `results` on the Elo scale, by a Bradley-Terry model with seat terms.

    A game of 3 or 4 players counts as all its pairs, which estimates the same abilities as the
    Plackett-Luce model. The errors are clustered by deal, so they allow for the overlap.

    Returns:
        A row for each variant, player count and bot, best first. The bot named in `anchor` has 0.
        Where the goal is the score, the rating is in `points`, and `elo` is null.
    """
    pairs, for_score = seat_pairs(results), where(results, "for_score")
    two_tables = where(results, "cooperative") & (pl.col("bot") < pl.col("rival"))
    unordered_pairs = pairs.filter((pl.col("seat") < pl.col("rival_seat")) | two_tables, ~for_score)
    frames = [_rate_group(group) for group in unordered_pairs.partition_by(GROUP)]
    rated = pl.concat([pl.DataFrame(schema=SCHEMA), *frames]).sort(*GROUP, -pl.col("elo"), "bot")
    in_points = [
        score_ratings(group, ANCHOR) for group in pairs.filter(for_score).partition_by(GROUP)
    ]
    return pl.concat([rated, *in_points], how="diagonal_relaxed").sort(GROUP, maintain_order=True)


def _rate_group(meetings: pl.DataFrame) -> pl.DataFrame:
    """Fit the ratings of one variant and player count to its rows of `seat_pairs`."""
    # Two tables meet on a deal, of which each plays one game.
    game = pl.when(where(meetings, "cooperative")).then("deal").otherwise("game_no")
    games = (
        meetings.with_columns(game_no=game)
        .unpivot(["bot", "rival"], index="game_no", value_name="name")
        .group_by("name")
        .agg(games=pl.col("game_no").n_unique())
        .sort(pl.col("name") != ANCHOR, "name")
    )
    bots = games["name"].to_list()
    kind = ["bot", "rival", "seat", "rival_seat"]
    kinds = meetings.select(kind).unique().sort(kind).with_row_index("kind")
    by_bot, by_seat = np.eye(len(bots)), np.eye(meetings["players"][0])
    terms = np.array(
        [
            [
                *(by_bot[bots.index(bot)] - by_bot[bots.index(rival)])[1:],
                *(by_seat[seat - 1] - by_seat[rival_seat - 1])[:-1],
            ]
            for bot, rival, seat, rival_seat in kinds.select(kind).iter_rows()
        ]
    )
    rows = (
        meetings.select(*kind, "deal", "game_no", "win_share")
        .join(kinds, kind)
        .sort("deal", "game_no", "kind")
    )
    deals = rows["deal"].rank("dense").to_numpy().astype(np.int64) - 1
    observations = terms, rows["kind"].to_numpy(), rows["win_share"].to_numpy()
    fitted = fit(*observations, deals, PRIOR)
    elo = ELO * np.append(0, fitted.abilities[: len(bots) - 1])
    low, high = ELO * np.vstack([[0, 0], intervals(*observations, fitted, PRIOR, len(bots) - 1)]).T
    return (
        games.select(
            *(pl.lit(meetings[key][0]).alias(key) for key in GROUP),
            bot="name",
            elo=pl.Series(elo),
            low=pl.Series(low),
            high=pl.Series(high),
            games="games",
            anchor=pl.lit(bots[0]),
        )
    ).cast(SCHEMA)


def matches_with_endings(results: pl.DataFrame, stopped_early: bool) -> pl.DataFrame:
    """Return `head_to_head` of `results` and `stopped_early`, with how each pair's games ended."""
    matches = head_to_head(results, stopped_early)
    return left_join([*GROUP, "bot", "rival"], matches, match_endings(results))
