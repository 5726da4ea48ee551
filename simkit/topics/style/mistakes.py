"""What a weaker bot's choices cost, where a stronger one would have chosen otherwise."""

import polars as pl

from simkit.runner.take_overs import Budget, Disagreement, StoredGame, take_over
from simkit.stats.intervals import Z, left_join, paired_change
from simkit.stats.significance import significance_verdicts
from simkit.store.reader import StoredRun
from simkit.topics.style.pair import Pair, phase

# The steps that are played out, which take a few seconds. Users' code is not compiled.
STEPS = 300_000
USERS_CODE_STEPS = 20_000
TIME_LIMIT_SECONDS = 90
FEWEST_DEALS = 10  # that a run needs, and that a kind of mistake must occur in to be judged
LEAST_USUAL_SHARE = 0.1  # of a kind of mistake, for two cards to be named as its usual ones
KIND = ("action", "instead", "differs_in")
CHOICE_SCHEMA = pl.Schema(
    {"game_no": pl.Int32, "turn": pl.Int32}
    | dict.fromkeys(["action", "card", "instead", "instead_card"], pl.String)
    | {"wins": pl.Float64, "points": pl.Float64}
)


def play_out_choices(run: StoredRun, pair: Pair) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Have the stronger bot of `pair` take over the weaker one's seat in the first deals of `run`.

    Args:
        run: A run whose actions are stored.
        pair: The bots and their games.

    Returns:
        A row for each game that was played out, and a row of `CHOICE_SCHEMA` for each disagreement.

    Raises:
        SimkitError: As `take_over` does.
    """
    games = _stored_games(run, pair)
    found = take_over(run.plan, pair.stronger, games, _budget(run))
    played = {game.game_no: choices for game, choices in zip(games, found, strict=False)}
    rows = [_row(game_no, choice) for game_no, choices in played.items() for choice in choices]
    sample = pair.seats.filter(pl.col("game_no").is_in(list(played)), bot=pair.weaker)
    sample = sample.select("game_no", "deal", "usual_turns").unique(maintain_order=True)
    return sample, pl.DataFrame(rows, CHOICE_SCHEMA, orient="row")


def _budget(run: StoredRun) -> Budget:
    """Allow a few seconds or, for a run that was made for the topic, as many steps as it has."""
    usual = steps = USERS_CODE_STEPS if run.plan.has_users_code else STEPS
    if "style" in run.plan.topics:
        steps = max(usual, run.query("SELECT sum(decisions)::BIGINT FROM games").item())
    return Budget(2 * FEWEST_DEALS, steps, TIME_LIMIT_SECONDS * steps / usual)


def _row(game_no: int, choice: Disagreement) -> tuple[object, ...]:
    turn, chosen, instead, wins, points = choice
    return game_no, turn, chosen.action, chosen.card, instead.action, instead.card, wins, points


def _stored_games(run: StoredRun, pair: Pair) -> list[StoredGame]:
    """Return one of the weaker bot's games on each deal, with the seats to take over."""
    outcome = run.plan.outcome(*pair.party)
    # Its places take turns from deal to deal.
    place = pl.int_range(pl.len()).over("deal") == pl.col("deal") % pl.len().over("deal")
    weak = (
        pair.seats.filter(bot=pair.weaker)
        .select(
            "deal", "game_no", "seat", own=pl.col("seat").over("game_no", mapping_strategy="join")
        )
        .filter(place)
    )
    logs = run.query(
        """SELECT game_no, actions, scores FROM
            (SELECT game_no, list(code ORDER BY step) AS actions FROM actions
            WHERE game_no IN (SELECT unnest($games)) GROUP BY ALL)
            JOIN (SELECT game_no, list(score ORDER BY seat) AS scores FROM seats
            WHERE game_no IN (SELECT unnest($games)) GROUP BY ALL) USING (game_no)""",
        games=weak["game_no"].to_list(),
    )
    games = []
    for deal, game_no, seat, own, actions, scores in weak.join(logs, "game_no").sort("deal").rows():
        partners = outcome.seats_of(outcome.teams[seat - 1]) if outcome.teams else [seat]
        taken = [each - 1 for each in partners if each in own]
        games.append(StoredGame(game_no, deal, taken, actions, scores))
    return games


def costs(games: pl.DataFrame, choices: pl.DataFrame) -> pl.DataFrame:
    """Add up what the weaker bot's `choices` cost in its `games`, as `play_out_choices` gave them.

    Returns:
        A row with the `figure` `all_mistakes` for the whole game and for each phase, and a row
        `mistake` for each kind. A kind is the weaker bot's `action`, the stronger one's `instead`,
        and whether the choice `differs_in` its `action`, `card` or `details`. The rare kinds are
        together in one row `rare_mistakes`. Each row has the `times` a game, their cost a game in
        `wins` and `points`, and whether either is `notable`: surely above zero.
    """
    differs_in = (
        pl.when(pl.col("action") != pl.col("instead"))
        .then(pl.lit("action"))
        .when(pl.col("card").ne_missing(pl.col("instead_card")))
        .then(pl.lit("card"))
        .otherwise(pl.lit("details"))
    )
    choices = choices.join(games, "game_no", maintain_order="left").with_columns(
        differs_in=differs_in, phase=phase(pl.col("turn"))
    )
    is_common = pl.col("deal").n_unique().over(KIND) >= FEWEST_DEALS
    kinds = _costs(games, choices.filter(is_common), "mistake", *KIND)
    rows = [
        _costs(games, choices, "all_mistakes"),
        _costs(games, choices, "all_mistakes", "phase"),
        left_join(KIND, kinds, _commonest_cards(choices)),
        _costs(games, choices.filter(~is_common), "rare_mistakes"),
    ]
    return pl.concat(rows, how="diagonal_relaxed")


def _costs(games: pl.DataFrame, choices: pl.DataFrame, figure: str, *keys: str) -> pl.DataFrame:
    """Estimate the cost a game of each group of `choices`, counting the games that have none."""
    by = ["figure", *keys]
    sums = (
        choices.with_columns(figure=pl.lit(figure))
        .group_by(*by, "game_no")
        .agg(pl.sum("wins", "points"), times=pl.len())
    )
    every_game = sums.select(by).unique().join(games, how="cross")
    rows = left_join([*by, "game_no"], every_game, sums).fill_null(0)
    result = rows.group_by(by).agg(pl.mean("times"), games=pl.len()).sort(by)
    notable = pl.Series([False] * len(result), dtype=pl.Boolean)
    for value in ("wins", "points"):
        no_cost = games.with_columns(pl.lit(0.0).alias(value))
        change = paired_change(no_cost, rows, by, [], value)
        names = {"change": value, "low": f"{value}_low", "high": f"{value}_high"}
        result = left_join(by, result, change.select(*by, *names).rename(names))
        errors = (result[f"{value}_high"] - result[value]).fill_null(float("inf")) / Z
        verdicts = significance_verdicts(result[value].to_numpy(), errors.to_numpy(), 0)
        notable |= pl.Series([verdict == "strong" for verdict in verdicts], dtype=pl.Boolean)
    return result.with_columns(pl.col("^(wins|points).*$").round(12), notable=notable)


def _commonest_cards(choices: pl.DataFrame) -> pl.DataFrame:
    """Return the two cards that were most often chosen and preferred, in a kind of mistake."""
    return (
        choices.group_by(*KIND, usual_card="card", usual_instead_card="instead_card")
        .len()
        .filter(pl.col("len") >= LEAST_USUAL_SHARE * pl.sum("len").over(KIND))
        .sort(-pl.col("len").cast(pl.Int64), "usual_card", "usual_instead_card")
        .unique(KIND, keep="first")
        .drop("len")
    )
