"""What the sides add to a report's answer to "Is it fair?"."""

from collections.abc import Sequence

from simkit.figures.fair_shares import AHEAD, BEHIND
from simkit.figures.words import FEWEST_GAMES
from simkit.plan.model import BASE
from simkit.topics.matchups.field import Field, fields_of
from simkit.topics.reported import FAR_OFF, Fairness, ReportedGame, ReportedRun

TOPIC = "matchups"
MOST_SIDES_CHARTED = 8


def fairness(game: ReportedGame, most: int) -> Fairness | None:
    """Say how fair the sides of `game` are, at the player count at which they are least so.

    It goes by the strongest bot. With a `most` of 2 or less, only the first finding is given.

    Returns:
        None if the game has no sides that are meant to be even, and that differ from the seats.
    """
    by_players: dict[int, Fairness] = {}
    for run in game.runs_to_go_by(TOPIC):
        for players, fields in _fields_by_players(run).items():
            if players not in by_players:
                found = _judge(fields[0], most)._replace(doubts=run.unsure_of(TOPIC))
                if found.is_unfair and not _agree(fields):
                    found.sentences.append("Not every bot shows that.")
                by_players[players] = found
    if not by_players:
        return None
    players = max(sorted(by_players), key=lambda each: by_players[each].gravity)
    worst = by_players[players]
    if len(by_players) > 1 and worst.is_unfair:
        worst.sentences[0] = f"With {players} players: {worst.sentences[0]}"
    return worst


def _fields_by_players(run: ReportedRun) -> dict[int, list[Field]]:
    """Return the fields of the base game that bear on fairness, with the strongest bot first."""
    plan, bots = run.stored.plan, run.best_first(TOPIC)["bot"].to_list()
    by_players: dict[int, list[Field]] = {}
    for field in fields_of(run.results[TOPIC].figures, plan):
        setting = field.setting
        outcome = plan.outcome(setting["players"], setting["level"])
        # A traitor need not be meant to win as often as the loyal players.
        is_hidden_role = outcome.kind == "changing teams" and not plan.declared.has_sides
        is_said = field.follows_the_seats and "seats" in run.results
        if setting["variant"] == BASE and field.rival_pairs and not (is_hidden_role or is_said):
            by_players.setdefault(setting["players"], []).append(field)
    for fields in by_players.values():
        fields.sort(key=lambda it: (bool(it.setting["level"]), bots.index(it.setting["bot"])))
        fields.sort(key=lambda it: it.is_exploited)
    return by_players


def _judge(field: Field, most: int) -> Fairness:
    if field.why_unjudged:
        return Fairness([f"The sides cannot be judged, as {field.why_unjudged}."])
    if max(row["games"] for row in field.sides) < FEWEST_GAMES:
        return Fairness(["The games are too few to judge the sides."])
    off = [*field.that_are(AHEAD)[:1], *field.that_are(BEHIND)[-1:]]
    sentences = [] if field.for_score else _match_ups(field)
    is_far_off = not field.for_score and bool(field.lopsided)
    if off:
        clauses = [f"{row['side']} is {row['verdict']} ({field.amount(row)})" for row in off]
        standing = f"Of the sides, {' and '.join(clauses)}; {field.describe_fair()}."
        furthest = max(abs(row["win_share"] - row["fair"]) for row in off)
        is_far_off |= not field.for_score and furthest > FAR_OFF
        # A circle is what no other figure hints at, so it stays when there is little room.
        sentences.insert(1 if field.pairwise.circles else 0, standing)
    if sentences:
        chart = field.chart() if len(field.sides) <= MOST_SIDES_CHARTED else None
        return Fairness(sentences if most > 2 else sentences[:1], True, is_far_off, chart=chart)
    if field.skill_decides:
        return Fairness(["The sides cannot be judged, as skill decides most of these games."])
    return Fairness(["No side is clearly ahead, and no match-up is clearly lopsided."])


def _match_ups(field: Field) -> list[str]:
    """Return sentences on the first circle of `field`, and its most lopsided other match-up."""
    circles = field.pairwise.circles[:1]
    sentences = [
        f"The sides go round in a circle: {field.pairwise.describe_circle(circle)}."
        for circle in circles
    ]
    # Of two sides, the standing is the match-up.
    if len(field.sides) > 2 and (others := field.lopsided_outside(circles)):
        which = "Another lopsided match-up" if circles else "The most lopsided match-up"
        sentences.append(f"{which}: {field.describe_win(others[0])}.")
    return sentences


def _agree(fields: Sequence[Field]) -> bool:
    """Return whether the other bots that play themselves show what the first of `fields` does."""
    first, *others = fields
    verdicts = {(row["side"], row["verdict"]) for row in first.that_are(AHEAD)[:1]}
    return all(
        verdicts <= {(row["side"], row["verdict"]) for row in other.sides}
        and set(first.lopsided[:1]) <= set(other.pairwise.sure_wins)
        for other in others
        if not (other.why_unjudged or other.skill_decides)
    )
