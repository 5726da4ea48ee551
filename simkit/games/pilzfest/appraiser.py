"""Computes the features of Pilzfest, for each kind of action."""

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.engine.features import Appraiser, Readings
from simkit.engine.sample import Sample
from simkit.engine.state import State
from simkit.games.pilzfest import actions, features, mushrooms, unblocking
from simkit.games.pilzfest.actions import card_of, detail_of, kind_of, step_of, tile_of
from simkit.games.pilzfest.cost import BLACK
from simkit.games.pilzfest.effects import TileEffect, effect_at
from simkit.games.pilzfest.evaluation import (
    actions_to_finish,
    discounted_points,
    in_reach,
    in_rivals_reach,
    typical_cards,
)
from simkit.games.pilzfest.field import piece_of
from simkit.games.pilzfest.improvements import Improvement
from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.legal_actions import insects_on_route, may_take
from simkit.games.pilzfest.lookahead import Lookahead
from simkit.games.pilzfest.market_swap import MarketSwap
from simkit.games.pilzfest.places import EDGES, distance
from simkit.games.pilzfest.player import Player
from simkit.games.pilzfest.rules import Card, Rules
from simkit.games.pilzfest.state import PilzfestState
from simkit.games.pilzfest.table import Table
from simkit.games.pilzfest.trials import PilzfestTrials, is_tried_out

TYPICAL_CARDS: Final = 6
USUAL_IDLE_TURNS: Final = 2  # good play often takes so many to get ready for a mushroom


@final
class PilzfestAppraiser(Appraiser):
    """Computes the features in features.py for the seat to act, in games under `rules`."""

    _state: PilzfestState
    _table: Table
    _player: Player

    def __init__(self, rules: Rules) -> None:
        self._rules: Final = rules
        self._lookahead: Final = Lookahead(rules)
        self._seat: i64 = 0
        self._typical_cards: Final = typical_cards(rules, TYPICAL_CARDS)  # for a blind draw
        self._market_swap: Final = MarketSwap(rules)
        self._trials: Final = PilzfestTrials(rules)
        self._is_trying = False
        self._single_cards: Final = vec[vec[Card]]([vec[Card]([card]) for card in rules.cards])

    def look(self, state: State, out: Readings) -> None:
        """Take in the decision in `state`, and put the features of its situation into `out`."""
        if not isinstance(state, PilzfestState):
            state = cast(Sample, state).unchecked
        self._state = cast(PilzfestState, state)
        table = self._table = self._state.table
        seat = self._seat = state.seat
        player = self._player = table.players[seat]
        rules = self._rules
        self._lookahead.look(table, seat, out)
        self._is_trying = out.wants(features.EFFECT_GAIN) and is_tried_out(table, seat)
        if self._is_trying:
            self._trials.look(self._state)

        own_actions = actions_to_finish(table, seat)
        rival_actions = all_actions = rules.boards * (rules.sporulations + 2)
        for rival in range(rules.seats):
            if rival != seat:
                rival_actions = min(rival_actions, actions_to_finish(table, rival))
        has_more_actions = table.turn.actions_left > 1
        out.flag(features.AUTOMATA, rules.automata != NONE)
        out.count(features.MORE_RIVALS, rules.seats - 2)
        out.count(features.ROUND, (state.turn - 1) // rules.seats + 1)
        out.put(features.GAME_LEFT, float(min(own_actions, rival_actions)) / float(all_actions))
        out.flag(features.MORE_ACTIONS, has_more_actions)
        may_fruit_next = (
            has_more_actions and may_take(table, seat, actions.FRUIT) and player.has_free_board()
        )
        out.flag(features.MAY_FRUIT_NEXT, may_fruit_next)
        out.count(features.BOARDS_LEFT, player.boards_left)
        out.count(features.HAND_SIZE, len(player.hand))
        out.count(features.CARDS_NEEDED, max(self._player.boards_to_fruit() - len(player.hand), 0))
        out.count(features.INSECTS, player.insects)
        out.count(features.SPENDABLE, self._lookahead.hand.spendable)
        out.count(features.BLOCKED, self._lookahead.rival_measures.own_blocked)
        out.count(features.TILES, table.field.size())
        lead = state.lead(seat)
        out.count(features.LEAD, lead)
        out.count(features.WORK_LEAD, rival_actions - own_actions)
        out.flag(features.BEHIND, lead + rules.end_token_points <= 0)
        out.flag(features.LAST_CHANCE, rival_actions <= rules.actions_per_turn)
        out.count(features.IDLE, max(player.idle_turns - USUAL_IDLE_TURNS, 0))
        if out.wants(features.MARKET_VALUE):
            best = 0.0
            for copy in table.cards.market:
                best = max(best, self._discounted_points(rules.copies[copy]))
            out.put(features.MARKET_VALUE, best)

    def appraise(self, action: i64, out: Readings) -> None:
        """Put the features of `action`, a legal action of the current decision, into `out`."""
        kind = kind_of(action)
        tile = tile_of(action)
        detail = detail_of(action)
        if self._is_trying:
            out.put(features.EFFECT_GAIN, self._trials.gain(action))
        if kind in (actions.MOVE, actions.PLACE_MOTHER):
            self._appraise_move(tile, detail, out)
        elif kind == actions.SPORULATE:
            self._appraise_sporulate(tile, detail, out)
        elif kind == actions.DISCOVER:
            self._appraise_discover(card_of(action), out)
        elif kind == actions.PAY_SPORE:
            self._appraise_pay_spore(tile, detail, out)
        elif kind == actions.CHOOSE_TILE:
            self._appraise_choose_tile(tile, self._rules.cards[card_of(action)], out)
        elif kind in (
            actions.PUSH_MOTHER,
            actions.USE_EFFECT,
            actions.PUT_MOTHER,
            actions.PUT_MUSHROOM,
        ):
            self._appraise_interference(action, out)
        else:
            out.count(features.SPORES_SHORT, self._lookahead.hand.spores_short)
            self._appraise_other_action(action, out)

    def _appraise_other_action(self, action: i64, out: Readings) -> None:
        """Put the features of an action that changes no network."""
        kind = kind_of(action)
        rules = self._rules
        if kind == actions.EXPLORE:
            out.flag(features.EXPLORES)
        elif kind == actions.LAY_TILE:
            self._appraise_lay_tile(detail_of(action), out)
        elif kind == actions.FRUIT:
            card = rules.cards[card_of(action)]
            out.flag(features.FRUITS)
            out.count(features.POINTS, card.worth)
            out.count(features.SPORES_SPENT, card.cost.owed(self._player.discount))
            out.flag(features.PROGRESS, self._player.boards_to_fruit() > 0)
            out.count(features.CARD_SPREAD, card.spores)
            self._put_effects(card, out)
        elif kind == actions.CHOOSE_BOARD:
            out.flag(features.PROGRESS, self._player.cards_under[detail_of(action)] == 0)
            out.count(features.BOARD_SPREAD, self._player.extra_spores[detail_of(action)])
        elif kind == actions.DECOMPOSE:
            self._appraise_decompose(action, out)
        elif kind == actions.SWAP_MARKET:
            out.flag(features.SWAPS_MARKET)
            self._put_insects(-rules.swap_market_cost, out)
            self._market_swap.appraise(self._lookahead, out)
        elif kind == actions.TRADE_CARDS:
            hand = self._lookahead.hand
            kept = len(self._player.hand) - rules.trade_cards_cost
            out.flag(features.TRADES_CARDS)
            out.put(features.HAND_VALUE_GAIN, hand.value(kept) - hand.value())
            self._put_insects(min(rules.trade_cards_yield, self._table.insects), out)
            if self._is_blocked() and unblocking.trade_pays_for_push(self._table, self._seat):
                out.flag(features.TRADES_FOR_PUSH)
        elif kind == actions.GIVE_UP_CARD:
            out.put(features.CARD_PROSPECT, -self._discounted_points(rules.cards[card_of(action)]))

    def _appraise_move(self, end: i64, route: i64, out: Readings) -> None:
        """Put the features of moving the mother to `end`, or of placing her if `route` is NONE."""
        field = self._lookahead.field
        start = field.mother_tile[self._seat]
        insects = (
            i64(field.insect[end]) if route == NONE else insects_on_route(field, self._seat, route)
        )
        out.flag(features.MOVES, route != NONE)
        self._put_insects(insects, out)
        self._put_savings(float(insects), out)
        self._lookahead.compare_move(end, out)
        self._lookahead.put_yield(end, self._player.mother_spreads, out)
        if route == NONE:
            field.restore(self._table.field, end)
        else:
            if out.wants_any(features.WIND_READINESS_GAIN, features.WIND_OPTIONS_GAIN):
                self._lookahead.compare_mothers_winds(start, end, out)
            field.put_mother(self._seat, start)

    def _appraise_sporulate(self, source: i64, board: i64, out: Readings) -> None:
        if board == NONE:
            out.flag(features.SPORULATES_MOTHER)
        else:
            out.flag(features.SPORULATES_MUSHROOM)
            out.flag(features.PROGRESS, self._player.cards_under[board] == 0)
            out.flag(features.RIPENS, self._player.counter[board] + 1 == self._rules.sporulations)
        self._lookahead.compare_winds(source, self._table.spores_to_spread(self._seat, board), out)

    def _appraise_discover(self, card: i64, out: Readings) -> None:
        cards = self._typical_cards if card == NONE else self._single_cards[card]
        points: i64 = 0
        symbols: i64 = 0
        spread: i64 = 0
        for candidate in cards:
            points += candidate.worth
            symbols += candidate.cost.owed(self._player.discount)
            spread += candidate.spores
        number = float(len(cards))
        out.flag(features.DISCOVERS)
        out.flag(features.DRAWS_BLIND, card == NONE)
        out.share(features.CARD_POINTS, points, number)
        out.share(features.CARD_COST, symbols, number)
        out.share(features.CARD_SPREAD, spread, number)
        out.put(features.CARD_PROSPECT, self._lookahead.try_extra_card(cards))
        self._lookahead.put_hand_changes(out)
        rules = self._rules
        self._put_savings(float(rules.trade_cards_yield) / float(rules.trade_cards_cost), out)
        if card != NONE:
            self._put_effects(cards[0], out)
            if out.wants(features.DENIES_RIVAL):
                out.put(features.DENIES_RIVAL, self._lookahead.best_value_to_rivals(cards[0]))

    def _appraise_decompose(self, action: i64, out: Readings) -> None:
        player = self._player
        board = detail_of(action)
        does = self._rules.cards[card_of(action)].effect
        out.flag(features.DECOMPOSES)
        out.flag(features.PROGRESS, player.cards_under[board] == 0)
        improves: i64 = 0
        for number in range(len(does.steps)):
            effect = effect_at(self._rules, does.steps[number])
            amount = does.amounts[number]
            if isinstance(effect, Improvement) and effect.helps(player, board, amount):
                improves += 1
        out.count(features.IMPROVES, improves)
        if (
            player.boards_left == 1
            and player.cards_under[board] == 0
            and self._table.finisher == NONE
        ):
            ended = self._state.copy()
            mushrooms.decompose(ended.table, self._seat, tile_of(action), board)
            share = ended.win_share(self._seat)
            out.flag(features.ENDS_WINNING, share == 1.0)
            out.flag(features.ENDS_LOSING, share == 0.0)

    def _appraise_choose_tile(self, tile: i64, card: Card, out: Readings) -> None:
        field = self._lookahead.field
        board = self._table.turn.board
        out.flag(features.PAYS_BLACK, field.layout.colours[tile] == BLACK)
        field.mushroom[tile] = piece_of(self._seat, board)
        self._lookahead.compare_all(tile, NONE, out)
        self._lookahead.put_yield(tile, card.spores + self._player.extra_spores[board], out)
        field.mushroom[tile] = NONE

    def _appraise_pay_spore(self, tile: i64, owner: i64, out: Readings) -> None:
        field = self._lookahead.field
        out.flag(features.PAYS_RIVAL_SPORE, owner != self._seat)
        out.flag(features.PAYS_BLACK, field.layout.colours[tile] == BLACK)
        out.flag(
            features.PAYS_GUARDED,
            field.controller(tile) != NONE or tile == self._table.turn.fruit_tile,
        )
        field.remove_spores(tile, owner, 1)
        self._lookahead.compare_hand(tile, NONE, out)
        field.add_spore(tile, owner)

    def _appraise_interference(self, action: i64, out: Readings) -> None:
        """Put the features of pushing a mother, using an effect or putting down a rival's piece."""
        kind = kind_of(action)
        tile = tile_of(action)
        field = self._lookahead.field
        if kind == actions.PUSH_MOTHER:
            out.flag(features.PUSHES_MOTHER)
            self._put_insects(-self._rules.push_mother_cost, out)
            if out.wants(features.UNBLOCKS_TO_USE):
                could_use = unblocking.could_use_now(self._table, self._seat, tile)
                out.flag(features.UNBLOCKS_TO_USE, could_use)
            field.lift_mother(tile)
        elif kind == actions.USE_EFFECT:
            out.flag(features.USES_EFFECT)
            effect = effect_at(self._rules, step_of(action))
            if isinstance(effect, TileEffect):
                effect.change_field(field, self._seat, tile)
        else:
            place = field.layout.places[tile]
            out.put(features.NEAR_OWN, self._closeness(place, True))
            mother_place = field.layout.places[field.mother_tile[self._seat]]
            out.count(features.BANISHES, distance(place, mother_place))
            dead_ends: i64 = 0
            for edge in range(EDGES):
                if field.layout.neighbour(tile, edge) == NONE:
                    dead_ends += 1
            out.count(features.STRANDS, dead_ends)
            field.put_down(tile)
        self._lookahead.compare_all(tile, NONE, out)
        field.restore(self._table.field, tile)

    def _appraise_lay_tile(self, place: i64, out: Readings) -> None:
        table = self._table
        tile = table.turn.tile_turned_up
        near_own = self._closeness(place, True)
        out.put(features.NEAR_OWN, near_own)
        if out.wants(features.NEAR_MOTHER):
            edges = distance(place, table.field.layout.places[table.field.mother_tile[self._seat]])
            out.put(features.NEAR_MOTHER, 1.0 / float(edges * edges))
        if not out.wants_any(features.NEAR_RIVALS, features.LAYS_INSECT):
            return
        near_rivals = self._closeness(place, False)
        out.put(features.NEAR_RIVALS, near_rivals)
        if self._lookahead.lacking_colours() >> self._rules.tile_colours[tile] & 1:
            out.put(features.LAYS_WANTED, near_own - near_rivals)
        if self._rules.tile_insects[tile] and table.insects > 0:
            own_reach: i64 = 1 if in_reach(table, table.field, self._seat, place) else 0
            rival_reach: i64 = 1 if in_rivals_reach(table, table.field, self._seat, place) else 0
            out.count(features.LAYS_INSECT, own_reach - rival_reach)

    def _closeness(self, place: i64, to_own_pieces: bool) -> float:
        """Return how close `place` is to the player's own pieces, or else to the rivals'.

        Each tile that they control adds 1 divided by the square of its distance: 1 if it is
        adjacent, and 1/4 if it is two edges away.
        """
        field = self._table.field
        closeness = 0.0
        for tile in range(field.size()):
            controller = field.controller(tile)
            if controller != NONE and (controller == self._seat) == to_own_pieces:
                edges = distance(place, field.layout.places[tile])
                closeness += 1.0 / float(edges * edges)
        return closeness

    def _put_insects(self, gain: i64, out: Readings) -> None:
        if gain != 0:
            insects = self._player.insects
            per_point = self._rules.insects_per_point
            out.count(features.INSECTS_GAIN, gain)
            out.count(
                features.INSECT_POINTS_GAIN, (insects + gain) // per_point - insects // per_point
            )

    def _is_blocked(self) -> bool:
        return self._lookahead.rival_measures.own_blocked > 0

    def _put_savings(self, insects: float, out: Readings) -> None:
        """Put what a gain that is worth so many `insects` does toward a push that is needed."""
        if self._is_blocked() and out.wants(features.SAVES_FOR_PUSH):
            lacking = unblocking.insects_lacking(self._table, self._seat)
            out.put(features.SAVES_FOR_PUSH, min(insects, lacking))

    def _put_effects(self, card: Card, out: Readings) -> None:
        does = card.effect
        for number in range(len(does.steps)):
            step = does.steps[number]
            feature = features.FIRST_EFFECT + step
            if step < features.NAMED_EFFECTS and out.wants(feature) and out.get(feature) == 0.0:
                effect = effect_at(self._rules, step)
                out.flag(
                    feature,
                    not isinstance(effect, Improvement)
                    or effect.helps(self._player, NONE, does.amounts[number]),
                )

    def _discounted_points(self, card: Card) -> float:
        owed = card.cost.owed(self._player.discount)
        return discounted_points(card, self._lookahead.networks.spores_short(card.cost, owed))
