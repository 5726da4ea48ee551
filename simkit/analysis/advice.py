"""Does following a piece of advice win games?"""

from collections.abc import Mapping

import polars as pl

from simkit.analysis.measurements import Measurements
from simkit.analysis.ratings import head_to_head, match_endings
from simkit.bots.specs import BotSpec, ScriptSpec
from simkit.store.reader import StoredRun


def measure(run: StoredRun, threshold: float) -> Measurements:
    """Measure the topic `advice` in `run`."""
    return Measurements(advice(run.results, run.plan.bots))


def advice(results: pl.DataFrame, bots: Mapping[str, BotSpec]) -> pl.DataFrame:
    """Each script that follows some advice, against the script that it otherwise is."""
    claims = pl.DataFrame(
        [
            (spec.script.advice, name, spec.script.extends)
            for name, spec in bots.items()
            if isinstance(spec, ScriptSpec) and spec.script.advice
        ],
        dict.fromkeys(["advice", "bot", "rival"], pl.String),
        orient="row",
    )
    verdict = (
        pl.when(pl.col("low") > 0.5)
        .then(pl.lit("supported"))
        .when(pl.col("high") < 0.5)
        .then(pl.lit("refuted"))
        .otherwise(pl.lit("unsure"))
    )
    met = results if len(claims) else results.clear()
    played = head_to_head(met)
    return (
        claims.join(played, ["bot", "rival"])
        .select("variant", "players", *claims.columns, "win_share", "low", "high", "games")
        .with_columns(verdict=verdict)
        .join(match_endings(met), ["variant", "players", "bot", "rival"])
        .sort("variant", "players", -pl.col("win_share"), "bot")
    )
