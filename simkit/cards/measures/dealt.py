"""What being dealt a card does to a seat's result. Chance alone deals, so this is causal."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from numpy.typing import NDArray

from simkit.cards.measures.effects import (
    CELLS_AT_ONCE,
    FEWEST_DEALS,
    OUTCOMES,
    CardEffects,
    against_average,
    of_one_side,
    with_rest,
)
from simkit.stats.intervals import Floats
from simkit.store.parts import Parts, Rows
from simkit.store.reader import of_games

TOLERANCE = 1e-5


def dealt_effects(
    games: Rows, dealt: Rows, deck: pl.DataFrame, bot: str | None = None
) -> CardEffects:
    """Estimate the dealt effects by least squares, with errors clustered by deal.

    An effect is that of being dealt a copy of the card instead of an average card of its deck. A
    seat's outcome is regressed on the copies, the side and the bot that it has and that its rivals
    have, and on the seat. A side is a role, or the deck that a hand comes from.

    Args:
        games: A row for each player's seat in the games of one variant and party, with its
            `margin`.
        dealt: A row for each copy of a card that was dealt.
        deck: A row for each card of that variant.
        bot: The bot whose seats alone to measure. Left out, all seats count.

    Returns:
        The effects, with the cards in the order of `deck`.
    """
    seats = Parts.of(games)
    if bot:
        seats = seats.filter((pl.col("bot") == bot).any().over("line_up"))
    seats, scales = with_rest(seats)
    included = (pl.col("bot") == bot) if bot else pl.lit(True)
    design = _Design(seats.with_columns(included=included), dealt, deck)
    cards = len(deck)
    gram = np.zeros((design.width, design.width))
    moments = np.zeros((design.width, len(OUTCOMES)))
    for terms, outcomes, _ in design.blocks(design.deals_at_once):
        gram += terms.T @ terms
        moments += terms.T @ outcomes
    # Every seat is dealt a fixed number of cards, so only differences between cards are fixed.
    inverse = np.linalg.pinv(gram, rcond=1e-10, hermitian=True)
    fitted = inverse @ moments
    own = design.own_terms
    one_pool = exchangeable(gram[np.ix_(own, own)], cards)
    copies = deck["copies"].to_numpy() * (design.deals_of_card > 0)
    contrast = against_average(one_pool, copies) @ inverse[:cards]

    # A deal's seats mirror one another, so it is the deals that the cards' effects use up.
    contrast_of_errors = contrast * np.sqrt(design.deals / max(design.deals - cards, 1))

    def influences(deals_at_once: int) -> Iterator[Floats]:
        for terms, outcomes, deal_starts in design.blocks(deals_at_once):
            residuals = (outcomes - terms @ fitted).T
            scores = [
                np.add.reduceat(terms * residual[:, None], deal_starts) for residual in residuals
            ]
            yield np.stack(scores) @ contrast_of_errors.T

    covariances = np.zeros((len(OUTCOMES), cards, cards))
    for block in influences(design.deals_at_once):
        covariances += block.mT @ block
    known = (design.deals_of_card >= FEWEST_DEALS) & (design.deals > 2 * cards) & (cards > 1)
    effects = (contrast @ moments).T
    return CardEffects(
        effects,
        covariances,
        design.deals_of_card,
        known,
        one_pool & of_one_side(design.copies_by_side),
        one_pool.argmax(axis=1),
        influences,
        design.deals_at_once,
        scales,
    )


class _Design:
    """The regression's rows, built a block of whole deals at a time to keep memory flat."""

    def __init__(self, games: Parts, dealt: Rows, deck: pl.DataFrame) -> None:
        self._cards = len(deck)
        self._players = int(games.first_part()["players"][0])
        seen = games.tally(["bot", "role"])
        bots, roles = (seen[name].drop_nulls().unique().sort() for name in ("bot", "role"))
        decks = deck["deck_no"].fill_null(0).to_numpy()

        def numbered(part: pl.DataFrame) -> pl.DataFrame:
            rows = with_hands(part.sort("deal", "game_no", "seat"), dealt, deck)
            seats, columns = _copies_in(rows)
            deck_no = np.zeros(len(rows), np.int64)
            np.maximum.at(deck_no, seats, decks[columns])
            role_no = (_place_in(roles) + 1).fill_null(0)
            return rows.select(
                "deal",
                "included",
                "hand",
                pl.col(*OUTCOMES).cast(pl.Float64),
                pl.col("seat") - 1,
                _place_in(bots),
                side=role_no * (self._cards + 1) + pl.Series(deck_no),
            )

        self._rows = games.map(numbered).kept()
        self.deals = 0
        self.deals_of_card = np.zeros(self._cards, np.int64)
        for part in self._rows:
            held = _held(part).unique(["deal", "hand"])["hand"].to_numpy()
            self.deals_of_card += np.bincount(held, minlength=self._cards)
            self.deals += part["deal"].n_unique()
        rows = int(seen["times"].sum())
        self.deals_at_once = max(1, CELLS_AT_ONCE * self.deals // (2 * self._cards * rows))
        # Each seat may have a deck of its own too.
        copies = self._rows.map(_held).tally(["side", "seat", "hand"])
        places = copies.select(pl.struct("side", "seat").rank("dense") - 1).to_series().to_numpy()
        self.copies_by_side = np.zeros((places.max(initial=0) + 1, self._cards), np.int64)
        self.copies_by_side[places, copies["hand"].to_numpy()] = copies["times"].to_numpy()
        self._sides = self._rows.tally(["side"])["side"].sort().to_numpy()
        self._first_side = self._cards + len(bots)
        self._own_width = self._first_side + len(self._sides)
        self.width = 2 * self._own_width + self._players
        self.own_terms = np.r_[: self._own_width, 2 * self._own_width : self.width]

    def blocks(self, step: int) -> Iterator[tuple[Floats, Floats, NDArray[np.int64]]]:
        """Yield the terms and outcomes of `step` deals at most, and each deal's first row."""
        for part in self._rows:
            deal_starts = np.flatnonzero(np.diff(part["deal"].to_numpy(), prepend=-1))
            bounds = np.append(deal_starts, len(part))
            for first in range(0, len(deal_starts), step):
                start, stop = bounds[first], bounds[min(first + step, len(deal_starts))]
                rows = part[start:stop]
                terms, outcomes = self._terms(rows), rows.select(OUTCOMES).to_numpy(writable=True)
                left_out = ~rows["included"].to_numpy()
                terms[left_out], outcomes[left_out] = 0, 0
                yield terms, outcomes, deal_starts[first : first + step] - start

    def _terms(self, rows: pl.DataFrame) -> Floats:
        """Return the design matrix of some `rows`, which are those of whole games."""
        each = np.arange(len(rows))
        terms = copies_in_hands(rows, self.width)
        terms[each, self._cards + rows["bot"].to_numpy()] = 1
        terms[each, self._first_side + np.searchsorted(self._sides, rows["side"].to_numpy())] = 1
        terms[each, 2 * self._own_width + rows["seat"].to_numpy()] = 1
        by_game = terms.reshape(-1, self._players, self.width)
        own, rivals, _ = np.split(by_game, [self._own_width, 2 * self._own_width], axis=2)
        np.subtract(own.sum(axis=1, keepdims=True), own, out=rivals)
        return terms


def _place_in(names: pl.Series) -> pl.Expr:
    """Return an expression for the place among `names` of each text in their column, from 0."""
    texts = pl.col(names.name).cast(pl.String)
    return texts.cast(pl.Enum(names.to_list())).to_physical().cast(pl.Int64)


def _held(rows: pl.DataFrame) -> pl.DataFrame:
    """Return a row for each copy in the hands of those `rows` that are included."""
    hands = rows.filter("included", pl.col("hand").list.len() > 0)
    return hands.select("deal", "side", "seat", "hand").explode("hand")


def with_hands(seats: pl.DataFrame, dealt: Rows, deck: pl.DataFrame) -> pl.DataFrame:
    """Add to some seats the `hand` that each was dealt, as a list of places in the deck.

    Args:
        seats: The rows, each with its `game_no` and `seat`.
        dealt: A row for each copy of a card that was dealt, in these games or others.
        deck: A row for each card. Other cards are left out.
    """
    keys = seats.select("game_no", "seat").schema
    copies = of_games(dealt, seats)
    places = deck.select(pl.col("card").cast(copies["card"].dtype)).with_row_index("hand")
    hands = copies.cast(keys).join(places, "card").group_by(*keys).agg("hand")
    seats = seats.join(hands, list(keys), "left", maintain_order="left")
    return seats.with_columns(pl.col("hand").fill_null([]))


def copies_in_hands(seats: pl.DataFrame, width: int) -> Floats:
    """Return the copies in each `hand` of `seats` as a row, of `width` places in the deck."""
    rows, columns = _copies_in(seats)
    counts = np.bincount(rows * width + columns, np.ones(len(rows)), len(seats) * width)
    return counts.astype(float, copy=False).reshape(len(seats), width)


def _copies_in(seats: pl.DataFrame) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Return the row in `seats`, and the place in the deck, of each copy in their hands."""
    rows = np.repeat(np.arange(len(seats)), seats["hand"].list.len().to_numpy())
    return rows, seats["hand"].explode().drop_nulls().to_numpy().astype(np.int64)


def exchangeable(gram: Floats, cards: int) -> NDArray[np.bool_]:
    """Find the pairs of cards of which a hand has more of one at the cost of the other.

    That is not so if every hand has a fixed number from each of two piles, such as one hero and
    three items. The games then cannot tell what a hero is worth against an item.

    Args:
        gram: The sums of products of a regression's terms: the copies of each card in a seat's
            hand, and then all that is settled before the deal, such as its seat and side.
        cards: The number of cards.
    """
    sizes, directions = np.linalg.eigh(gram)
    fixed = directions[:cards, sizes <= 1e-10 * sizes.max()]
    products = fixed @ fixed.T
    distances = np.diag(products) + np.diag(products)[:, None] - 2 * products
    return np.asarray(distances < TOLERANCE)
