"""Finding edits to the cards that are out of line, and offering only those that are confirmed.

Each edit is played against the printed card on fresh deals that favour that card. Then the whole
edited sheet is played, and whatever harms the game is held back.
"""

from collections.abc import Iterable, Sequence
from math import inf

import polars as pl

from simkit.cards.edits.check import Worsening, edit_effects, worsenings
from simkit.cards.edits.choice import CardSearch, Scope
from simkit.cards.edits.printable import PrintedDeck
from simkit.cards.settling.playing import Settling
from simkit.cards.verdicts.rows import worst_first
from simkit.engine.rule_set import CARDS, RuleSet
from simkit.plan.card_edits import FoundEdits, NoEdit, TriedEdit
from simkit.plan.model import Plan
from simkit.plan.planner import with_variants
from simkit.rules.cells import Change, apply_changes, with_changes
from simkit.runner.study import Search

EDITED = "edited"
TIMES_SEEN = 1500  # by each edited card at each party, in a round of games
FEWEST_ROUNDS = 3  # so that a small budget is not all spent on the first guess
# For the whole sheet: its share of the games, and the fewest and most for each party and version.
SHEET_SHARE, FEWEST_FOR_SHEET, MOST_FOR_SHEET = 0.2, 100, 4000
LUCK = 0.6  # about the standard error of an effect from one game


def changes_of(edits: Iterable[TriedEdit]) -> list[Change]:
    """Return the cells that some `edits` change."""
    return [Change(edit.card, **cell.model_dump()) for edit in edits for cell in edit.cells]


class EditSearch:
    """One search for edits, which `Study.search` plays.

    Args:
        settling: The run that has judged the cards. The search has the rest of its budget.
        scope: The cells that may change.

    Attributes:
        deck: The cards as they are printed.
    """

    def __init__(self, settling: Settling, scope: Scope) -> None:
        self._settling, self._scope, self._study = settling, scope, settling.study
        self._plan = settling.plan.but(rounds=[], judging=None, topics=["cards"])
        self._parties = len(self._plan.parties)
        off = worst_first(settling.verdicts)
        deck = settling.targeting.evidence(settling.run, settling.measure).deck
        self.deck = PrintedDeck(self._plan, deck, off["card"])
        off = off.filter(pl.col("card").is_in(settling.judging.cards))
        self._searches: list[CardSearch] = []
        self._unedited: dict[str, NoEdit] = {}
        for (card,), rows in off.group_by("card", maintain_order=True):
            if card in scope.cards and card in self.deck.rows:
                self._searches.append(CardSearch(rows.to_dicts(), self.deck, scope))
            else:
                self._unedited[card] = "no lever" if card in scope.cards else "locked"

    def rounds(self) -> Search[FoundEdits]:
        """Yield the plans to play, and return what they showed."""
        in_all, games_before = self._study.games_left(), self._study.games_done
        for_sheet = min(
            max(SHEET_SHARE * in_all / self._parties / 2, FEWEST_FOR_SHEET), MOST_FOR_SHEET
        )
        for_sheet = int(for_sheet) * self._parties
        yield from self._try_edits(spare=2 * for_sheet)
        tried = [edit for search in self._searches for edit in search.tried]
        chosen = _within_limit(tried, self._scope.most_changes)
        # What the cards have left goes to the sheet too. Some is kept for finding a culprit.
        spare = self._study.games_left() / (2 if len(chosen) == 1 else 4)
        for_sheet = int(min(max(for_sheet, spare), MOST_FOR_SHEET * self._parties))
        outcomes, sheet_games = yield from self._hold_back(chosen, for_sheet)
        tried = [outcomes[edit.card] if edit in chosen else edit for edit in tried]
        tried = self._with_true_beats(tried)
        has_sides = len(self._settling.run.result_parts.tally(["role"])) > 1
        games = self._study.games_done - games_before
        found = FoundEdits(tried=tried, sheet_games=sheet_games, has_sides=has_sides, games=games)
        for search in self._searches:
            if search.card in found.offered:
                self._unedited.pop(search.card, None)
            elif search.card in outcomes:
                self._unedited[search.card] = "tried"
            elif search.is_confirmed:
                self._unedited[search.card] = "limit"
            elif search.tried:
                self._unedited.setdefault(search.card, "tried")
        return found.but(unedited=self._unedited)

    def _try_edits(self, spare: int) -> Search[None]:
        """Play edits to a few cards at a time, the worst first, leaving `spare` games."""
        targeting, measure = self._settling.targeting, self._settling.measure
        most_in_a_round = (self._study.games_left() - spare) / FEWEST_ROUNDS
        at_once = targeting.cards_at_once(measure)

        def choose(search: CardSearch) -> None:
            cards = min(len(waiting) + len(active), at_once)
            games = (self._study.games_left() - spare) / 2 / self._parties
            times = games / targeting.games_for_one(measure, cards)
            search.choose(LUCK / max(times, 1) ** 0.5)

        waiting, active = list(self._searches), list[CardSearch]()
        while waiting or active:
            done = [each for each in self._searches if each.is_confirmed and each not in active]
            room = (self._scope.most_changes or inf) - len(done)
            if room <= 0 and not active:
                self._unedited |= dict.fromkeys((each.card for each in waiting), "limit")
                return
            while waiting and len(active) < min(at_once, room):
                choose(waiting[0])
                if (search := waiting.pop(0)).trying:
                    active.append(search)
                else:
                    self._unedited[search.card] = "no lever"
            if not active:
                return
            each = TIMES_SEEN * targeting.games_for_one(measure, len(active))
            fewest = 2 * self._parties * targeting.games_for_curve(measure, len(active))
            wanted = max(min(2 * self._parties * each, most_in_a_round), fewest)
            left = self._study.games_left() - spare
            games = left if left < wanted + fewest else wanted
            if games < fewest:
                break
            cards = [search.card for search in active]
            run = yield self._trial(active, int(games))
            evidence = targeting.evidence(run, measure)
            effects = list(edit_effects(evidence, cards, self._settling.threshold))
            for search in active:
                if search.look({party: it for card, party, it in effects if card == search.card}):
                    search.conclude()
                    choose(search)
            active = [search for search in active if search.trying]
        for search in (*active, *waiting):
            search.conclude()
            self._unedited[search.card] = "no games"

    def _with_true_beats(self, tried: Sequence[TriedEdit]) -> list[TriedEdit]:
        """Keep it that one card beats another only if that is so with all the offered edits."""
        changes = changes_of(edit for edit in tried if edit.result == "offered")
        beaten = self.deck.beaten(apply_changes([*self.deck.rows.values()], changes))
        return [edit if edit.beats in beaten else edit.but(beats=None) for edit in tried]

    def _trial(self, searches: Sequence[CardSearch], games: int) -> Plan:
        """Return about so many `games` with and without the edits, which favour their cards."""
        base = self._plan.base
        edited = {search.card: search.trying.row for search in searches if search.trying}
        rows = [edited.get(row.key, row) for row in base.sheets[CARDS]]
        rule_set = RuleSet(base.values, {**base.sheets, CARDS: rows}, base.added)
        both = with_variants(self._plan, {EDITED: rule_set})
        needs = dict.fromkeys(edited, 1.0)
        return both.with_rounds(
            self._settling.targeting.round(both, self._settling.measure, needs, games)
        )

    def _hold_back(
        self, edits: Sequence[TriedEdit], games: int
    ) -> Search[tuple[dict[str, TriedEdit], int]]:
        """Play the sheet with `edits` in so many `games`, and take out those that do harm.

        Returns:
            Each edit with its result, by its card, and the games in which those left did no harm.
        """
        outcomes = {edit.card: edit for edit in edits}
        left = list(edits)
        while left:
            worse = yield from self._worsenings({EDITED: left}, games)
            if not (worse and worse[0].is_sure):
                return outcomes | {edit.card: edit.but(result="offered") for edit in left}, games
            blamed = {edit.card: worse[0].harm for edit in left}
            # It takes a game for each edit alone to find the cause, and two to play the rest.
            games = int(min(games, self._study.games_left() / (len(left) + 3)))
            if len(left) > 1 and games >= FEWEST_FOR_SHEET * self._parties:
                alone = yield from self._worsenings({edit.card: [edit] for edit in left}, games)
                causes = [each for each in alone if each.is_sure] or alone[:1]
                blamed = {each.variant: worse[0].harm for each in causes} or blamed
            outcomes |= {
                card: outcomes[card].but(result="held back", harm=harm)
                for card, harm in blamed.items()
            }
            left = [edit for edit in left if edit.card not in blamed]
        return outcomes, 0

    def _worsenings(
        self, variants: dict[str, Sequence[TriedEdit]], games: int
    ) -> Search[list[Worsening]]:
        """Play so many ordinary `games` of the printed sheet and of each of `variants`."""
        base, names = self._plan.base, list(variants)
        rule_sets = {
            str(number): with_changes(base, CARDS, changes_of(edits))
            for number, edits in enumerate(variants.values())
        }
        plan = with_variants(self._plan, rule_sets).but(games=games * (len(variants) + 1))
        run = yield plan
        found = worsenings(run.results, self._settling.threshold)
        return [each._replace(variant=names[int(each.variant)]) for each in found]


def _within_limit(tried: Sequence[TriedEdit], most_cells: int | None) -> list[TriedEdit]:
    """Choose a confirmed edit for each card, giving the first cells to those that gain the most."""

    def left(edit: TriedEdit) -> float:
        return sum(each.after**2 for each in edit.excesses)

    def gain(edit: TriedEdit) -> float:
        return sum(each.before**2 for each in edit.excesses) - left(edit)

    chosen: dict[str, TriedEdit] = {}
    confirmed = [edit for edit in tried if edit.result == "confirmed"]
    for edit in sorted(confirmed, key=lambda edit: (len(edit.cells), -gain(edit))):
        if edit.card not in chosen or left(edit) < left(chosen[edit.card]):
            with_it = chosen | {edit.card: edit}
            if sum(len(each.cells) for each in with_it.values()) <= (most_cells or inf):
                chosen = with_it
    return list(chosen.values())
