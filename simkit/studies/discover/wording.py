"""The answer of `discover`, in words, tables and a picture."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from simkit.answers.result import Column, Result, Row, Section, Table, Written
from simkit.answers.templating import render
from simkit.bots.script import TIMES
from simkit.bots.specs import RandomSpec
from simkit.discovery.strategies import Strategy
from simkit.discovery.wording import as_file_name
from simkit.figures import columns
from simkit.figures.overview import caveats
from simkit.figures.pairwise import EVEN, Pairwise
from simkit.figures.units import describe_points
from simkit.names import counted, join_names
from simkit.store.db_path import db_flag
from simkit.studies.discover import Discovery, as_pairwise

VIABLE = 0.45  # the wins against the best mix from which a strategy is worth playing
DOMINANT = 0.55  # and those against each other from which one is the only one that is
SHORT_SEARCH = 100_000  # games
MOST_CARDS_ACROSS = 6
NO_BASE = dict.fromkeys(("win_share", "low", "high"))
METHOD = (
    "A strategy is a script that lies over a base bot, which makes all its other decisions. The "
    "best mix says how often to play each so that none of them beats you. A strategy is viable if "
    f"it wins at least {100 * VIABLE:.0f} games in 100 against that mix. Finishing ahead counts "
    "as a win and finishing level as a half. All figures are from deals that the search never saw."
)


def result(found: Discovery, db: Path) -> Result:
    """Return what `discover` has `found`, whose games are in `db`."""
    rows = found.strategies.to_dicts()
    table = as_pairwise("strategy", [row["name"] for row in rows], found.matchups)
    sections = [
        *_decks_section(found),
        _first_section(found, rows, table),
        *(_strategy_section(found, row, db) for row in rows if row["name"] in found.scripts),
        *_set_ups_section(found),
    ]

    def write_files() -> Written:
        from simkit.answers.drawing import draw_png  # matplotlib is slow to import

        files = found._files
        if not files.contents:
            return Written(figures={"page": None})
        charts = [chart for section in sections for chart in section.charts]
        pictures = {
            it.title: files.add(as_file_name(it.title), ".png", draw_png(it)).name for it in charts
        }
        title = f"The strategies of {found.plan.declared.title}"
        text = render(
            "simkit.answers", "sections.md", title=title, sections=sections, pictures=pictures
        )
        page = files.add("strategies", ".md", text)
        files.write()
        line = f"Wrote the scripts to {files.folder}, and this answer to {page}."
        return Written([line], {"page": page})

    frames = ("strategies", "matchups", "set_ups", "decks", "deck_matchups")
    figures = {"run_id": found.run_id, "games": found.games}
    figures |= {key: getattr(found, key) for key in frames}
    figures |= {"circles": table.circles, "dominant": _dominant(found, rows, table)}  # type: ignore[dict-item]
    return Result(figures, sections, write_files=write_files)


def _clear_lead(rows: Sequence[Row], table: Pairwise) -> str | None:
    """Say how the first of `rows` beats all the others, if it clearly does."""
    best = rows[0]["name"]
    shares = {other: share for (one, other), share in table.shares.items() if one == best}
    if not shares or not all(it.value >= DOMINANT and it.low > EVEN for it in shares.values()):
        return None
    nearest = min(shares, key=shares.__getitem__)
    wins, low, high = (100 * each for each in shares[nearest])
    whom = f"every other, and its nearest rival, {nearest}," if len(shares) > 1 else nearest
    return f"{best} beats {whom} in {wins:.0f} games of 100 ({low:.0f} to {high:.0f})"


def _why_not_dominant(found: Discovery, rows: Sequence[Row]) -> str:
    """Say why a clear lead of the first of `rows` may be no fault of the game, if that is so."""
    best = found._found.get(rows[0]["name"])
    if best and not best.new_cards:
        return "It goes for no card of its own, so it may be no more than better play."
    if best and not best.own_cards:
        return f"The games do not show whether it needs {join_names(best.new_cards, 'or')}."
    if all(found.plan.bots.get(row["name"]) == RandomSpec() for row in rows[1:]):
        return "Random play is too weak a rival to show whether it dominates."
    return ""


def _dominant(found: Discovery, rows: Sequence[Row], table: Pairwise) -> str | None:
    is_clear = _has_rivals(found) and _clear_lead(rows, table)
    return rows[0]["name"] if is_clear and not _why_not_dominant(found, rows) else None


def _first_section(found: Discovery, rows: Sequence[Row], table: Pairwise) -> Section:
    title, games = "What are the strategies?", counted(found.games, "game")
    bases = join_names(list(found.plan.bots))
    ending = caveats(found.plan, cut_short=False)
    if found.games < SHORT_SEARCH:
        ending.insert(
            0, f"A search of under {SHORT_SEARCH:,} games often misses the best strategy."
        )
    opening = (
        f"In {games}, the search found {_strategies(len(found.scripts))}, starting from {bases}."
        if found.scripts
        else f"In {games}, the search found nothing that is surely better than {bases}. A script "
        "can use only the game's cards, moves and features."
    )
    strongest = sorted(found._found.values(), key=lambda each: -each.against_base.mean)
    pairs = [_together(found, each) for each in strongest if each.together]
    if len(rows) == 1:
        return Section(title, [opening, *ending])
    if not _has_rivals(found):
        return _section_without_rivals(found, title, [opening, *dict.fromkeys(pairs), *ending])
    given = [row for row in rows if len(found.plan.bots) > 1 and row["name"] in found.plan.bots]
    findings = [
        opening,
        _verdict(rows, table, "plan", _why_not_dominant(found, rows)),
        *table.describe_circles(),
        *pairs[:1],
        *map(_on_given_bot, given),
    ]
    overview = Table(
        [
            columns.text("Strategy", "name"),
            columns.share("In the best mix", "share", 0),
            columns.share("Wins against the mix", "against_mix", 0),
            columns.share("Against its base"),
            columns.interval("low", "high", scale=100),
        ],
        [row if row["name"] in found.scripts else {**row, **NO_BASE} for row in rows],
    )
    caption = "How often the strategy of each row finishes ahead of that of each column, in 100"
    chart = table.heat_map("Which strategy beats which?")
    return Section(title, [*findings, *ending], METHOD, [overview, table.table(caption)], [chart])


def _section_without_rivals(found: Discovery, title: str, findings: list[str]) -> Section:
    rows = found.strategies.sort("payoff", descending=True, maintain_order=True).to_dicts()
    scale = 1 if _is_for_score(found) else 100
    shown = [
        columns.text("Strategy", "name"),
        columns.number(_payoff_heading(found), "payoff", "z.1f", scale),
        columns.interval("payoff_low", "payoff_high", "z.1f", scale),
    ]
    best = f"{rows[0]['name']} does best, and {_payoff_in_full(found, rows[0]['payoff'])}."
    method = "Each plays the same deals by itself. The search never saw those deals."
    return Section(title, [findings[0], best, *findings[1:]], method, [Table(shown, rows)])


def _payoff_heading(found: Discovery) -> str:
    return "Score" if _is_for_score(found) else "Wins in 100"


def _on_given_bot(row: Row) -> str:
    verdict = "is viable" if row["against_mix"] >= VIABLE else "is not viable"
    wins = 100 * row["against_mix"]
    return f"{row['name']} {verdict}: it wins {wins:.0f} games in 100 against the best mix."


def _strategies(number: int) -> str:
    return "one strategy" if number == 1 else f"{number} strategies"


def _verdict(rows: Sequence[Row], table: Pairwise, noun: str, doubt: str = "") -> str:
    if lead := _clear_lead(rows, table):
        return f"{lead}. {doubt}" if doubt else f"One {noun} dominates: {lead}."
    viable = [row["name"] for row in rows if row["against_mix"] >= VIABLE]
    mix = [f"{row['name']} in {100 * row['share']:.0f}" for row in rows if row["share"]]
    if len(viable) == 1:
        return f"Only {viable[0]} is viable, but its lead over the next best is not sure."
    text = f"No {noun} that was found dominates. {len(viable)} are viable: {join_names(viable)}."
    if len(mix) == 1:
        return f"{text} Of those, {rows[0]['name']} does best."
    return f"{text} The best mix is to play {join_names(mix)} games of 100."


def _is_for_score(found: Discovery) -> bool:
    return found.plan.outcome(*found.plan.parties[0]).for_score


def _payoff(found: Discovery, payoff: float) -> str:
    return f"{payoff:z.1f}" if _is_for_score(found) else f"{100 * payoff:.0f}"


def _payoff_in_full(found: Discovery, payoff: float) -> str:
    number = _payoff(found, payoff)
    sides = found.plan.outcome(*found.plan.parties[0]).sides
    fair = f" (fair is {100 / sides:.0f})" if sides > 2 else ""
    return f"scores {number}" if _is_for_score(found) else f"wins {number} games in 100{fair}"


def _has_rivals(found: Discovery) -> bool:
    return found.plan.outcome(*found.plan.parties[0]).sides > 1


def _together(found: Discovery, strategy: Strategy) -> str:
    assert strategy.together
    first, second = strategy.together.cards
    with_first, with_second = (_payoff(found, each) for each in strategy.together.alone)
    against = f" against {strategy.base}" if _has_rivals(found) else ""
    return (
        f"{first} and {second} pay only together. The strategy that goes for both "
        f"{_payoff_in_full(found, strategy.against_base.mean)}{against}. With only {first} that is "
        f"{with_first}, and with only {second} it is {with_second}."
    )


def _strategy_section(found: Discovery, row: Row, db: Path) -> Section:
    strategy = found._found[row["name"]]
    [match] = found.matchups.filter(strategy=row["name"], against=row["base"]).to_dicts()
    if match.get("score_lead") is None:
        wins, low, high = (100 * match[key] for key in ("win_share", "low", "high"))
        record = f"finishes ahead in {wins:.0f} games of 100 ({low:.0f} to {high:.0f})"
    else:
        record = f"leads by {describe_points(match, 'score_lead')}"
    record = f"Against {row['base']} it {record}."
    findings = [
        row["summary"],
        record if _has_rivals(found) else f"It {_payoff_in_full(found, row['payoff'])}.",
    ]
    if strategy.rests_on:
        (first, payoff), *others = strategy.rests_on.items()
        against = " against a player who does" if _has_rivals(found) else ""
        more = [f"{_payoff(found, it)} without {card}" for card, it in others]
        findings[-1] += (
            f" It rests on {join_names(list(strategy.rests_on))}. If it does not go for {first}, "
            f"it {_payoff_in_full(found, payoff)}{against}."
        )
        findings[-1] += f" That figure is {join_names(more)}." if more else ""
    replay = f"simkit replay {found.run_id} {row['game_no']}{db_flag(db)}"
    findings.append(f"Its script is {row['file']}. For a typical game: {replay}")
    return Section(row["name"], findings, tables=_weights_table(found, strategy))


def _weights_table(found: Discovery, strategy: Strategy) -> list[Table]:
    about = {each.name: each.about for each in found.plan.game_class.features.declared}
    rows = [
        {
            "term": term,
            "old": strategy.plain.weights.get(term, 0),
            "new": strategy.script.weights[term],
            "about": " Times: ".join(about[feature] for feature in term.split(TIMES)),
        }
        for term in strategy.terms
    ]
    shown = [
        columns.text("Feature", "term"),
        columns.number("In its base", "old", "g"),
        columns.number("Now", "new", "g"),
        columns.text("What it measures", "about"),
    ]
    return [Table(shown, rows, "Its changed weights, with the most needed first")] if rows else []


def _set_ups_section(found: Discovery) -> list[Section]:
    rows = found.set_ups.to_dicts()
    if not rows:
        return []
    present = Counter(card for row in rows for card in row["cards"])
    needed = Counter(card for row in rows for card in row["rests_on"] if card in row["cards"])
    ranked = sorted(needed, key=lambda card: (-needed[card] / (present[card] + 1), card))
    findings = [
        "The strategies above are for any set-up. "
        f"The search also took {counted(len(rows), 'random set-up')} one at a time."
    ]
    if ranked:
        counts = [f"{it} in {needed[it]} of {present[it]}" for it in ranked[:MOST_CARDS_ACROSS]]
        findings.append(
            f"Of the set-ups that had the card, the best strategy rests on {join_names(counts)}."
        )
    wanted = {card for row in rows for card in (*row["goes_for"], *row["rests_on"])}
    if unused := sorted(card for card in present if present[card] > 2 and card not in wanted):
        findings.append(f"It never goes for {join_names(unused, 'or')}, in three set-ups or more.")
    findings += [
        f"Set-up {row['set_up']}: {row['summary']} Its script is {row['file']}."
        for row in rows
        if row["name"]
    ]

    def against_base(row: Row) -> str:
        if row["name"] is None:
            return "-"
        return f"{_payoff(found, row['payoff'])} ±{_payoff(found, 2 * row['error'])}"

    table = Table(
        [
            columns.number("Set-up", "set_up"),
            columns.text("Best strategy", "name"),
            Column(f"{_payoff_heading(found)} against its base", against_base),
            Column("Cards", lambda row: ", ".join(row["cards"]), is_text=True),
        ],
        rows,
    )
    method = f"To play a set-up, give its file as in --rules {rows[0]['rules']}."
    return [Section("What holds across set-ups?", findings, method, [table])]


def _decks_section(found: Discovery) -> list[Section]:
    rows = found.decks.to_dicts()
    if not rows:
        return []
    table = as_pairwise("deck", [row["name"] for row in rows], found.deck_matchups)
    findings = [_verdict(rows, table, "deck"), *table.describe_circles()]
    shipped = {row["name"] for row in rows if row["file"] is None}
    built = [row for row in rows if row["file"]]
    for row in built:
        beaten = {loser for winner, loser in table.sure_wins if winner == row["name"]}
        beaten_by = [winner for winner, loser in table.sure_wins if loser == row["name"]]
        text = f"{row['name']} is {row['cards']}, for {row['side']}."
        text += " It beats each side's own deck." if shipped <= beaten else ""
        text += (
            f" It loses to {join_names(beaten_by)}." if beaten_by else " No deck surely beats it."
        )
        findings.append(f"{text} To play it, give --rules {row['file']}.")
    if not built:
        findings.append("The search built no deck that is surely better than its side's own.")
    method = f"Every deck is played by {next(iter(found.plan.bots))}."
    caption = "How often the deck of each row beats that of each column, in 100"
    chart = table.heat_map("Which deck beats which?")
    return [Section("Which decks are best?", findings, method, [table.table(caption)], [chart])]
