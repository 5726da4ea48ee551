"""The write-up of how the cards are used."""

from collections.abc import Sequence

from simkit.answers.result import Row, Table
from simkit.cards.measures.use_in_play import unlogged_events
from simkit.figures import columns
from simkit.figures.words import describe_players
from simkit.names import counted, join_names, some_of
from simkit.store.reader import StoredRun

MOST_NAMED = 3
MOST_EFFECTS_NAMED = 8
USE_COLUMNS = (
    columns.text("Card", "card"),
    columns.number("Offers a seat", "offered", ".2f"),
    columns.give_or_take("Taken if offered, %", "taken_share", ".0f", 100),
    columns.give_or_take("Played, %", "played_share", ".0f", 100),
    columns.give_or_take("Left in hand, %", "held_share", ".0f", 100),
    columns.give_or_take("When, % of game", "played_at", ".0f", 100),
    columns.give_or_take("Wins if played, % (a correlation)", "wins_when_played", ".0f", 100),
)
SELDOM = 0.25  # of the times that a card is played


def use_table(rows: Sequence[Row], run: StoredRun) -> Table:
    """Return the table of how the cards in `rows`, which are of one party of `run`, are used."""
    has_wins = run.plan.outcome(rows[0]["players"], rows[0]["level"]).can_be_lost
    caption = f"Use of the cards with {describe_players(rows[0])}"
    return Table(USE_COLUMNS if has_wins else USE_COLUMNS[:-1], rows, caption)


def describe_use(row: Row) -> str:
    """Say what becomes of the card of `row` in play, or return '' if that is not known."""
    sentences = []
    if row["taken_share"] is not None:
        sentences.append(f"It is taken {row['taken_share']:.0%} of the times that it is offered.")
    fates = {"played_share": "played", "held_share": "left in hand"}
    if known := [
        f"{row[key]:.0%} are {fate}" for key, fate in fates.items() if row[key] is not None
    ]:
        sentences.append(f"Of the copies that come into a hand, {join_names(known)}.")
    if row["played_at"] is not None:
        sentences.append(f"On average it is played {row['played_at']:.0%} of the way into a game.")
    return " ".join(sentences)


def describe_counting(run: StoredRun) -> tuple[str, str]:
    """Say how the use of the cards in `run` was counted, and in which games, if it was."""
    if not run.sampled_games:
        return "", ""
    method = (
        "Offers are counted in the games in which the card came up, and only where a player had a "
        "choice. Played and left in hand are shares of the copies that came into a hand. Wins if "
        "played is only a correlation: a card can look good just because leaders get to play it."
    )
    return method, f"Use is counted in the first {counted(run.sampled_games, 'game')}."


def describe_unused_effects(rows: Sequence[Row]) -> list[str]:
    """Name the cards in `rows`, which are of one party, whose effects the bots seldom use."""
    known = [row for row in rows if row["verdict"] and row["effect_used_share"] is not None]
    named = [
        f"{row['card']} ({row['effect_used_share']:.0%})"
        for row in sorted(known, key=lambda row: (row["effect_used_share"], row["card"]))
        if row["effect_used_share"] < SELDOM
    ]
    if not named:
        return []
    cards = some_of(named, MOST_EFFECTS_NAMED)
    return [
        f"With {describe_players(rows[0])}, the bots seldom use the effect of {cards}, "
        "going by the times that they play the card. People who build their play round such an "
        "effect may find the card stronger than its verdict says."
    ]


def explain_unknown_use(uses: Sequence[Sequence[Row]], run: StoredRun) -> list[str]:
    """Say which figures are missing from `uses`, which has the rows of each party of `run`."""
    if run.plan.log != "actions":
        return ["How the cards were used cannot be told: the run was made with --log games."]
    sentences = []
    unlogged = unlogged_events(run.card_histories, run.cards)
    # Many games draw no cards, and no figure is about that alone.
    if named := [f"'{event}'" for event in unlogged if event != "drawn"]:
        sentences.append(
            f"No card was logged as {join_names(named, 'or')}. Either that never "
            "happened or the game does not log it, so the figures that need it are left out."
        )
    for rows in uses:
        unplayed = [row["card"] for row in rows if row["played_share"] == 0]
        if len(unplayed) == len(rows) > 1:
            sentences.append(f"No card was logged as played with {describe_players(rows[0])}.")
        elif unplayed:
            sentences.append(
                f"Never played with {describe_players(rows[0])}, so nothing can be told "
                f"of when or how well: {some_of(unplayed, MOST_NAMED)}."
            )
    return sentences
