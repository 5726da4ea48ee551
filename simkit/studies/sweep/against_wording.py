"""What a sweep found about a bot and its rival: who is ahead where, and where that turns."""

from collections.abc import Sequence

from simkit.answers.result import Row
from simkit.figures.words import MOSTLY_UNDECIDED, join_names
from simkit.names import counted
from simkit.plan.model import BASE
from simkit.studies.sweep.search import Sweep
from simkit.topics.against import party_of

MOST_NAMED = 6


def rival_findings(result: Sweep) -> list[str]:
    """Return a paragraph for each party of a sweep's `result`, or none if it had no rival."""
    if result.against.is_empty():
        return []
    findings = []
    crossings = result.crossings.to_dicts()
    for party in result.against.partition_by("players", "level"):
        rows = in_grid_order(party.to_dicts(), result)
        own = [row for row in crossings if party_of(row) == party_of(rows[0])]
        findings.append(" ".join([_who_is_ahead(rows, result), *_describe_crossings(own)]))
    return findings


def in_grid_order(rows: Sequence[Row], result: Sweep) -> list[Row]:
    """Sort `rows` as the grid of `result` lists their variants, after a base that is not in it."""
    order = {name: place for place, name in enumerate(result.cells)}
    return sorted(rows, key=lambda row: order.get(row["variant"], -1))


def _who_is_ahead(rows: Sequence[Row], result: Sweep) -> str:
    bot, rival = rows[0]["bot"], rows[0]["rival"]
    phrases = {
        "ahead": f"surely beats {rival}",
        "behind": f"surely loses to {rival}",
        "unsure": f"may be even with {rival}",
        "inconclusive": f"cannot be judged, as {MOSTLY_UNDECIDED},",
    }
    groups: dict[str, list[Row]] = {verdict: [] for verdict in phrases}
    in_grid = [row for row in rows if row["variant"] in result.cells]
    for row in in_grid:
        is_unjudged = row["verdict"] == "unsure" and row["inconclusive"]
        groups["inconclusive" if is_unjudged else row["verdict"]].append(row)
    clauses = [
        f"{phrases[verdict]} {_where(group, result)}" for verdict, group in groups.items() if group
    ]
    text = f"With {party_of(rows[0])}, {bot} {'. It '.join(clauses)}."
    if len(in_grid) > 1 and len(in_grid) in (len(groups["ahead"]), len(groups["behind"])):
        text += " Its share does not cross even in this grid."
    return text


def _where(rows: Sequence[Row], result: Sweep) -> str:
    if len(rows) > MOST_NAMED:
        return f"in {len(rows)} of the {counted(len(result.cells), 'cell')}"
    cells = [result.cells[row["variant"]] for row in rows]
    if len(cells[0]) > 1:
        names = (", ".join(f"{key}={value}" for key, value in cell.items()) for cell in cells)
        return f"at {'; and at '.join(names)}"
    [key] = cells[0]
    values = [
        f"{cell[key]} (as it is)" if row["variant"] == BASE else cell[key]
        for row, cell in zip(rows, cells, strict=True)
    ]
    return f"where {key} is {join_names(values, 'or')}"


def _describe_crossings(crossings: Sequence[Row]) -> list[str]:
    sentences = []
    for row in crossings[:MOST_NAMED]:
        low, high = sorted((row["ahead_at"], row["behind_at"]), key=float)
        start = f"With {row['other_values']}, its" if row["other_values"] else "Its"
        direction = "falls" if low == row["ahead_at"] else "rises"
        sentences.append(
            f"{start} share {direction} and crosses even between {row['key']}={low} and {high}."
        )
    if more := crossings[MOST_NAMED:]:
        sentences.append(f"--json lists {counted(len(more), 'more crossing')}.")
    return sentences
