"""A game of Pilzfest: what each action does, and how a turn and the game end."""

from typing import Any, Final, final

from librt.vecs import append, pop
from mypy_extensions import i64

from simkit.engine.chance import Chance
from simkit.engine.ints import Ints
from simkit.engine.log import HELD
from simkit.engine.state import State
from simkit.games.pilzfest import automata, last_turn, mushrooms, observation, resolving, scoring
from simkit.games.pilzfest.actions import (
    CHOOSE_BOARD,
    CHOOSE_OPTION,
    CHOOSE_TILE,
    DECLINE_EFFECT,
    DECOMPOSE,
    DISCOVER,
    END_TURN,
    EXPLORE,
    FRUIT,
    GIVE_UP_CARD,
    LAY_TILE,
    MOVE,
    PAY_SPORE,
    PUT_MOTHER,
    PUT_MUSHROOM,
    SPORULATE,
    SWAP_MARKET,
    TRADE_CARDS,
    TURN_UP,
    USE_EFFECT,
    amount_of,
    card_of,
    detail_of,
    edge_of,
    kind_of,
    target_of,
    tile_of,
)
from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.legal_actions import list_actions, list_next_steps
from simkit.games.pilzfest.table import Table
from simkit.games.pilzfest.turn import Turn

TIEBREAK_PER_MUSHROOM: Final = 10_000  # more than all the insects of any game


@final
class PilzfestState(State):
    """A game of Pilzfest in progress on `table`, starting with the placing of the mothers."""

    def __init__(self, table: Table) -> None:
        super().__init__(table.rules.seats)
        self.table: Final = table
        self.seat = self.seats - 1  # mothers are placed in reverse turn order

    def list_actions(self, out: Ints) -> None:
        """Fill the empty `out` with the legal actions. The automata has only its chosen one."""
        if self.seat == self.table.rules.automata:
            action = automata.decide(self.table, out)
            out.clear()
            out.add(action)
            return
        list_next_steps(self.table, self.seat, out)
        if out.size == 0:
            list_actions(self.table, self.seat, out)

    def apply(self, action: i64) -> None:
        """Carry out the legal `action`, and whatever follows from it without a choice."""
        table = self.table
        seat = self.seat
        kind = kind_of(action)
        if seat == table.rules.automata:
            table.streams.ties.word()  # so that its next decision breaks ties afresh
        if kind <= DISCOVER:
            self._take_action(action)
        elif kind <= TRADE_CARDS:
            self._make_free_play(action)
        elif kind == END_TURN:
            self._end_turn()
        else:
            self._take_step(action)
        if table.turn.effect_copy != NONE:
            resolving.continue_effect(table, seat)
        elif table.finisher != NONE and not table.rules.finish_round:
            self._end_game()

    def _take_action(self, action: i64) -> None:
        table = self.table
        turn = table.turn
        seat = self.seat
        kind = kind_of(action)
        if kind == EXPLORE and turn.free_explores > 0:
            turn.free_explores -= 1
        else:
            turn.actions_left -= 1
            turn.taken |= 1 << kind
        if kind in (FRUIT, DECOMPOSE) or (kind == SPORULATE and detail_of(action) != NONE):
            turn.is_idle = False
            table.players[seat].idle_turns = 0
        if kind == MOVE:
            self._move(detail_of(action))
        elif kind == EXPLORE:
            table.turn_up_tile()
        elif kind == SPORULATE:
            mushrooms.sporulate(table, seat, tile_of(action), detail_of(action))
        elif kind == FRUIT:
            mushrooms.begin_fruiting(table, seat, card_of(action))
        elif kind == DECOMPOSE:
            mushrooms.decompose(table, seat, tile_of(action), detail_of(action))
        elif card_of(action) == NONE:
            table.draw_blind(seat)
        else:
            player = table.players[seat]
            copy = mushrooms.take_from_market(table, seat, card_of(action))
            player.hand = append(player.hand, copy)

    def _move(self, route: i64) -> None:
        field = self.table.field
        step: i64 = 0
        while edge_of(route, step) != NONE:
            tile = field.layout.neighbour(field.mother_tile[self.seat], edge_of(route, step))
            self.table.move_mother_onto(self.seat, tile)
            step += 1

    def _make_free_play(self, action: i64) -> None:
        table = self.table
        rules = table.rules
        kind = kind_of(action)
        if kind == SWAP_MARKET:
            table.pay_insects(self.seat, rules.swap_market_cost)
            table.cards.replace_market()
        elif kind == TRADE_CARDS:
            table.turn.cards_to_give_up = rules.trade_cards_cost
        else:
            if self.seat == rules.automata:
                table.turn.must_unblock = False
                table.turn.actions_left = 0
            else:
                table.pay_insects(self.seat, rules.push_mother_cost)
            table.field.lift_mother(tile_of(action))

    def _take_step(self, action: i64) -> None:
        """Carry out a later step of a choice, a step of set-up, or the automata's card draw."""
        table = self.table
        seat = self.seat
        kind = kind_of(action)
        tile = tile_of(action)
        if kind == PAY_SPORE:
            mushrooms.pay_spore(table, seat, tile, detail_of(action))
        elif kind == CHOOSE_BOARD:
            table.turn.board = detail_of(action)
        elif kind == CHOOSE_TILE:
            mushrooms.choose_tile(table, seat, tile)
        elif kind == LAY_TILE:
            table.lay_tile(detail_of(action))
        elif kind in (PUT_MOTHER, PUT_MUSHROOM):
            table.field.put_down(tile)
        elif kind == GIVE_UP_CARD:
            table.cards.discard(table.take_from_hand(seat, card_of(action)), seat)
            table.turn.cards_to_give_up -= 1
            if table.turn.cards_to_give_up == 0 and table.turn.effect_copy == NONE:
                table.gain_insects(seat, table.rules.trade_cards_yield)
        elif kind == USE_EFFECT:
            resolving.use_step(table, seat, target_of(action))
        elif kind == DECLINE_EFFECT:
            resolving.finish_step(table)
        elif kind == CHOOSE_OPTION:
            table.effects.choose(amount_of(action))
        elif kind == TURN_UP:
            self._turn_up_automata_card()
        else:
            self._place_mother(tile)

    def _place_mother(self, tile: i64) -> None:
        self.table.move_mother_onto(self.seat, tile)
        if self.seat > 0:
            self.seat -= 1
        else:
            self.table.cards.refill_market()
            self.table.turn = Turn(self.table.rules.actions_per_turn)

    def _turn_up_automata_card(self) -> None:
        table = self.table
        turn = table.turn
        table.automata_deck, card = pop(table.automata_deck)
        if len(table.automata_deck) == 0:
            table.automata_deck = table.streams.automata.order(table.rules.automata_identities)
        turn.automata_card = card
        turn.actions_left = table.automata_card().actions
        turn.free_explores = table.automata_card().explore
        if automata.has_blocked_mushroom(table.field, self.seat):
            table.automata_blocked_turns += 1
        else:
            table.automata_blocked_turns = 0
        turn.must_unblock = table.automata_blocked_turns >= table.rules.automata_patience

    def _end_turn(self) -> None:
        table = self.table
        rules = table.rules
        if table.turn.is_idle:
            table.players[self.seat].idle_turns += 1
        last_of_round = self.seat == self.seats - 1
        if last_of_round and (table.finisher != NONE or self.turn == rules.max_rounds * self.seats):
            self.capped = table.finisher == NONE
            self._end_game()
            return
        if self.seat == rules.automata and not table.turn.has_taken(FRUIT):
            table.cards.replace_market()
        else:
            table.cards.refill_market()
        self.seat = i64(0) if last_of_round else self.seat + 1
        self.turn += 1
        table.turn = Turn(rules.actions_per_turn)

    def _end_game(self) -> None:
        self.over = True
        for seat in range(self.seats):
            for copy in self.table.players[seat].hand:
                self.table.log.event(HELD, seat, self.table.rules.copies[copy].index)

    def log_offers(self, actions: Ints) -> None:
        """Log the market cards that the seat to act could take with the legal `actions`.

        A player can take any card of the market, and the automata those that it can pay for.
        """
        table = self.table
        seat = self.seat
        by_paying = seat == table.rules.automata
        for index in range(actions.size):
            if kind_of(actions.at(index)) == (FRUIT if by_paying else DISCOVER):
                for copy in table.cards.market:
                    card = table.rules.copies[copy]
                    if not by_paying or table.networks(seat).can_pay(
                        card.cost, table.spores_owed(seat, card)
                    ):
                        table.log.offer(seat, card.index, copy)
                return

    def uses(self, action: i64, card: i64) -> bool:
        """Return whether `action` fruits or discovers the card with index `card`."""
        return card_of(action) == card and kind_of(action) in (FRUIT, DISCOVER)

    def takes_card(self, action: i64, card: i64) -> bool:
        """Return whether `action`, which uses `card`, discovers it in the market."""
        return kind_of(action) == DISCOVER

    def may_win_this_turn(self) -> bool:
        """Return False if the seat to act cannot both end the game and catch up in this turn."""
        spare = last_turn.spare_actions(self.table, self.seat, self.turn)
        return spare >= 0 and last_turn.may_win(self.table, self.seat, spare)

    def list_tries_for_win(self, out: Ints) -> None:
        """Fill the empty `out` with the legal actions that could matter to a win in this turn."""
        self.list_actions(out)
        spare = last_turn.spare_actions(self.table, self.seat, self.turn)
        last_turn.keep_tries(self.table, self.seat, spare, out)

    def rules_out_win(self, action: i64) -> bool:
        """Return True if `action` uses up an action that the win cannot do without."""
        return last_turn.is_too_costly(self.table, self.seat, self.turn, action)

    def luck_bears_on_win(self, action: i64) -> bool:
        """Return whether a wind, a tile or a card that `action` brings could decide the win."""
        spare = last_turn.spare_actions(self.table, self.seat, self.turn)
        return last_turn.luck_matters(self.table, self.seat, spare, action)

    def copy(self) -> "PilzfestState":
        """Return an independent copy that logs nothing."""
        clone = PilzfestState(self.table.copy())
        clone.keep_pace(self)
        return clone

    def score(self, seat: i64) -> i64:
        """Return the points that `seat` would have if the game ended now."""
        return scoring.score(self.table, seat)

    def tiebreak(self, seat: i64) -> i64:
        """Return a number that ranks `seat` by mushrooms fruited, and then by insects."""
        player = self.table.players[seat]
        return player.fruited * TIEBREAK_PER_MUSHROOM + player.insects

    def observe(self, seat: i64) -> dict[str, Any]:
        """Return all that `seat` knows, as plain data. NOBODY sees every hand."""
        return {"turn": self.turn, "seat": self.seat, **observation.observe(self.table, seat)}

    def redeal(self, seat: i64, chance: Chance) -> None:
        """Use `chance` to draw anew the cards, tiles and rolls that are hidden from `seat`."""
        observation.redeal(self.table, seat, chance)

    def census(self) -> dict[str, int]:
        """Return the number of tiles, insects, spores, pieces and cards, by name."""
        return observation.census(self.table)
