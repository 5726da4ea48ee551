"""What a new version does to the wins, the length, the scores and the automata."""

import polars as pl

from simkit.figures.intervals import left_join
from simkit.figures.line_ups import line_up_name
from simkit.figures.outcomes import where
from simkit.plan.model import BASE
from simkit.studies.diff.matching import MatchedRuns
from simkit.topics.changes import SETTING, changes

AFTER = "after"


def figure_diff(runs: MatchedRuns) -> pl.DataFrame:
    """Return the rows of the topic `changes` for two runs, and one for each `role`'s wins."""
    old, new = runs.compared_results()
    if old.is_empty():
        return pl.DataFrame()
    # The newer run takes the place of a variant of the older.
    game_no = pl.col("game_no") + runs.before.run.games_done
    results = pl.concat([old, new.with_columns(game_no, variant=pl.lit(AFTER))])
    figures = changes(results, [], runs.compare)
    endings = figures.filter(figure="turns").select(*SETTING, "^inconclusive.*$")
    roles = left_join(SETTING, _role_wins(runs, results), endings)
    certain = runs.identical & (pl.col("change") == 0)
    return (
        pl.concat([roles, figures], how="diagonal")
        .select(*figures.columns, "role")
        .with_columns(
            *(pl.when(certain).then(0.0).otherwise(end).alias(end) for end in ("low", "high")),
            variant=pl.lit(BASE),
        )
        .sort(SETTING, maintain_order=True)
    )


def _role_wins(runs: MatchedRuns, results: pl.DataFrame) -> pl.DataFrame:
    contests = ~where(results, "cooperative") & ~where(results, "for_score")
    players = results.with_columns(bot=line_up_name()).filter(
        pl.col("role").is_not_null(), ~pl.col("is_automata"), contests
    )
    by = [*SETTING, "role"]
    old, new = (players.filter(variant=variant) for variant in (BASE, AFTER))
    return runs.compare(old, new, by, by, "win_share").with_columns(figure=pl.lit("role_wins"))
