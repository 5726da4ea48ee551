"""The figures of the decks that `discover` has built."""

from math import hypot

import polars as pl

from simkit.discovery.candidates import Candidate
from simkit.discovery.decks import deck_in, in_words
from simkit.discovery.finding import Findings
from simkit.discovery.wording import as_file_name, free_name
from simkit.figures.pairwise import EVEN
from simkit.plan.model import Plan
from simkit.runner.trials import UNIT, Tally
from simkit.stats.best_mix import best_mix
from simkit.stats.intervals import wilson_interval
from simkit.studies.discover.files import Files

CARDS_IN_A_NAME = 2


def deck_frames(plan: Plan, findings: Findings, files: Files) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return the decks among the `findings` in the game of `plan`, and their match-ups.

    The found ones are added to the `files`.
    """
    if not findings.deck_results:
        return pl.DataFrame(), pl.DataFrame()
    built = [deck for deck in findings.decks if _is_an_improvement(deck, findings)]
    decks = [*built, *findings.shipped_decks]
    results = {pair: it for pair, it in findings.deck_results.items() if {*pair} <= {*decks}}
    names = {deck: deck.base for deck in findings.shipped_decks}
    for deck in built:
        names[deck] = free_name(_name_of(deck, decks), set(names.values()))
    has_two_sides = plan.outcome(*plan.parties[0]).sides == 2
    matchups = pl.DataFrame(
        {"deck": names[one], "against": names[other]}
        | _share(results[one, other], results[other, one], has_two_sides)
        for one, other in results
    )
    low, high = wilson_interval(pl.col("win_share"), pl.col("games"))
    shares = dict(zip(results, matchups["win_share"], strict=True))
    leads = [[round(UNIT * (shares.get((a, b), EVEN) - EVEN)) for b in decks] for a in decks]
    mix = best_mix(leads)
    rows = [
        {
            "name": names[deck],
            "side": deck.base,
            "cards": in_words(deck_in(deck)) or "random",
            "file": files.for_deck(names[deck], deck.base, deck.key) if is_found else None,
            "share": share,
            "against_mix": EVEN + sum(a * b for a, b in zip(mix, own, strict=True)) / UNIT,
        }
        for deck, share, own in zip(decks, mix, leads, strict=True)
        for is_found in [deck in findings.decks]
    ]
    ranked = pl.DataFrame(rows, infer_schema_length=None).sort(
        "share", "against_mix", descending=True
    )
    return ranked, matchups.with_columns(low=low, high=high)


def _is_an_improvement(deck: Candidate, findings: Findings) -> bool:
    """Sides may be unequal, so it must do surely better than its side's own against the others."""
    results, shipped = findings.deck_results, findings.shipped_decks
    own = next(each for each in shipped if each.base == deck.base)
    new, old = Tally(), Tally()
    for rival in (each for each in shipped if each != own):
        new, old = new.plus(results[deck, rival]), old.plus(results[own, rival])
    return new.mean - old.mean > 2 * hypot(new.error, old.error)


def _share(own: Tally, theirs: Tally, has_two_sides: bool) -> dict[str, float]:
    """Return one deck's share of the payoffs of it and another, each among copies of the other."""
    if has_two_sides and own.payoff + theirs.payoff <= UNIT * (own.games + theirs.games):
        return {"win_share": EVEN + (own.mean - theirs.mean) / 2, "games": own.games + theirs.games}
    whole = abs(own.mean) + abs(theirs.mean)
    share = EVEN + (own.mean - theirs.mean) / whole / 2 if whole else EVEN
    return {"win_share": share, "games": max(round(min(whole, 1) * own.games), 1)}


def _name_of(deck: Candidate, decks: list[Candidate]) -> str:
    """Name `deck` by the cards of which it has the most copies more than the other `decks`."""
    copies = deck_in(deck)

    def excess(card: str) -> int:
        return sum(copies[card] - deck_in(other)[card] for other in decks)

    cards = sorted(copies, key=lambda card: (-excess(card), card))[:CARDS_IN_A_NAME]
    return as_file_name(f"{' and '.join(cards)} deck")
