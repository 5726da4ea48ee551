"""Ranking a sweep's cells, from games whose winners are written down here."""

from types import SimpleNamespace

import polars as pl
import pytest

from simkit.studies.sweep import aims

DEALS = 1000


def ranking_of(**first_seat_wins):
    """In each variant, the first seat wins so many of the first deals and the second the rest."""
    rows = [
        (variant, number * DEALS + deal, deal, seat, float(won), 2 - won)
        for number, (variant, wins) in enumerate(first_seat_wins.items())
        for deal in range(DEALS)
        for seat, won in ((1, deal < wins), (2, deal >= wins))
    ]
    names = ["variant", "game_no", "deal", "seat", "win_share", "rank"]
    results = pl.DataFrame(rows, names, orient="row").with_columns(
        players=2, level=pl.lit(None, pl.String), ended=pl.lit("normal")
    )
    return aims.rank_variants(SimpleNamespace(results=results, plan=None), aims.Aim("seats"))


def test_only_cells_that_miss_by_clearly_more_than_the_winner_are_surely_further():
    ranking = ranking_of(base=650, best=510, close=512, mirrored=488, far=300)
    assert dict(ranking.select("variant", "surely_further").rows()) == {
        "best": False,
        "close": False,
        "mirrored": False,
        "base": True,
        "far": True,
    }


@pytest.mark.parametrize(
    ("fresh_wins", "verdict"), [(500, "better"), (599, "unsure"), (700, "worse")]
)
def test_the_winner_is_judged_against_the_present_rules_on_fresh_deals(fresh_wins, verdict):
    grid, fresh = ranking_of(base=600, new=500), ranking_of(base=600, new=fresh_wins)
    found = aims.judge_winners(grid, fresh).select("variant", "verdict", "improved")
    assert found.rows() == [("new", verdict, verdict == "better")]
