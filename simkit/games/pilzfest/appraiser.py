"""Computes the features of Pilzfest, for each kind of action."""

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.engine.features import Appraiser, Readings
from simkit.engine.state import State
from simkit.games.pilzfest import actions as a, features as f
from simkit.games.pilzfest.actions import card_of, detail_of, edge_of, kind_of, tile_of
from simkit.games.pilzfest.choices import may_take
from simkit.games.pilzfest.cost import BLACK
from simkit.games.pilzfest.effects import EFFECTS, Improvement, Instant
from simkit.games.pilzfest.field import piece_of
from simkit.games.pilzfest.foresight import Foresight
from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.outlook import in_reach, in_rivals_reach, prospect, work_left
from simkit.games.pilzfest.places import EDGES, distance
from simkit.games.pilzfest.player import Player
from simkit.games.pilzfest.rules import Card, Rules
from simkit.games.pilzfest.state import PilzfestState
from simkit.games.pilzfest.table import Table

TYPICAL_CARDS: Final = 6


@final
class PilzfestAppraiser(Appraiser):
    _state: PilzfestState
    _table: Table
    _player: Player

    def __init__(self, rules: Rules) -> None:
        self._rules: Final = rules
        self._sight: Final = Foresight(rules)
        self._seat: i64 = 0
        # A blind draw is judged by a few cards spread evenly through the deck by cost.
        deck = sorted(rules.copies, key=lambda card: (card.cost.size, card.points))
        self._typical: Final = vec[Card](
            [
                deck[(2 * number + 1) * len(deck) // (2 * TYPICAL_CARDS)]
                for number in range(TYPICAL_CARDS)
            ]
        )
        self._alone: Final = vec[vec[Card]]([vec[Card]([card]) for card in rules.cards])

    def look(self, state: State, out: Readings) -> None:
        self._state = cast(PilzfestState, state)
        table = self._table = self._state.table
        seat = self._seat = state.seat
        player = self._player = table.players[seat]
        rules = self._rules
        self._sight.look(table, seat, out)

        own_work = work_left(table, seat)
        rival_work = all_work = rules.boards * (rules.sporulations + 2)
        for rival in range(rules.seats):
            if rival != seat:
                rival_work = min(rival_work, work_left(table, rival))
        more = table.turn.actions_left > 1
        out.flag(f.AUTOMATA, rules.automata != NONE)
        out.count(f.MORE_RIVALS, rules.seats - 2)
        out.count(f.ROUND, (state.turn - 1) // rules.seats + 1)
        out.put(f.GAME_LEFT, float(min(own_work, rival_work)) / float(all_work))
        out.flag(f.MORE_ACTIONS, more)
        out.flag(
            f.MAY_FRUIT_NEXT, more and may_take(table, seat, a.FRUIT) and player.has_free_board()
        )
        out.count(f.BOARDS_LEFT, player.boards_left)
        out.count(f.HAND_SIZE, len(player.hand))
        out.count(f.CARDS_NEEDED, max(self._boards_to_fruit() - len(player.hand), 0))
        out.count(f.INSECTS, player.insects)
        out.count(f.SPENDABLE, self._sight.hand.spendable)
        out.count(f.BLOCKED, self._sight.contest.own_blocked)
        out.count(f.TILES, table.field.size())
        lead = state.lead(seat)
        out.count(f.LEAD, lead)
        out.count(f.WORK_LEAD, rival_work - own_work)
        out.flag(f.BEHIND, lead + rules.token <= 0)
        out.flag(f.LAST_CHANCE, rival_work <= rules.actions_per_turn)
        if out.wants(f.MARKET_VALUE):
            best = 0.0
            for copy in table.cards.market:
                best = max(best, self._prospect(rules.copies[copy]))
            out.put(f.MARKET_VALUE, best)

    def appraise(self, action: i64, out: Readings) -> None:
        kind = kind_of(action)
        tile = tile_of(action)
        detail = detail_of(action)
        if kind in (a.MOVE, a.PLACE_MOTHER):
            self._move(tile, detail, out)
        elif kind == a.SPORULATE:
            self._sporulate(tile, detail, out)
        elif kind == a.DISCOVER:
            self._discover(card_of(action), out)
        elif kind == a.PAY_SPORE:
            self._pay_spore(tile, detail, out)
        elif kind == a.CHOOSE_TILE:
            self._choose_tile(tile, self._rules.cards[card_of(action)], out)
        elif kind in (a.PUSH_MOTHER, a.USE_EFFECT, a.PUT_MOTHER, a.PUT_MUSHROOM):
            self._interfere(kind, tile, detail, out)
        else:
            out.count(f.SPORES_SHORT, self._sight.hand.short)
            self._leave_networks_alone(action, out)

    def _leave_networks_alone(self, action: i64, out: Readings) -> None:
        kind = kind_of(action)
        rules = self._rules
        if kind == a.EXPLORE:
            out.flag(f.EXPLORES)
        elif kind == a.LAY_TILE:
            self._lay_tile(detail_of(action), out)
        elif kind == a.FRUIT:
            card = rules.cards[card_of(action)]
            out.flag(f.FRUITS)
            out.count(f.POINTS, card.points)
            out.count(f.SPORES_SPENT, card.cost.size)
            out.flag(f.PROGRESS, self._boards_to_fruit() > 0)
            out.count(f.CARD_SPREAD, card.spores)
            self._put_effects(card, out)
        elif kind == a.CHOOSE_BOARD:
            out.flag(f.PROGRESS, self._player.under[detail_of(action)] == 0)
            out.count(f.BOARD_SPREAD, self._player.extra_spores[detail_of(action)])
        elif kind == a.DECOMPOSE:
            self._decompose(rules.cards[card_of(action)], detail_of(action), out)
        elif kind == a.SWAP_MARKET:
            out.flag(f.SWAPS_MARKET)
            self._put_insects(-rules.swap_market_cost, out)
        elif kind == a.TRADE_CARDS:
            hand = self._sight.hand
            kept = len(self._player.hand) - rules.trade_cards_cost
            out.flag(f.TRADES_CARDS)
            out.put(f.HAND_VALUE_GAIN, hand.value(kept) - hand.value())
            self._put_insects(min(rules.trade_cards_yield, self._table.insects), out)
        elif kind == a.GIVE_UP_CARD:
            out.put(f.CARD_PROSPECT, -self._prospect(rules.cards[card_of(action)]))

    def _move(self, end: i64, route: i64, out: Readings) -> None:
        """Also for placing the mother, which has no route."""
        field = self._sight.field
        start = field.mother_tile[self._seat]
        insects = i64(route == NONE and field.insect[end])
        tile = start
        step: i64 = 0
        while route != NONE and edge_of(route, step) != NONE:
            tile = field.layout.neighbour(tile, edge_of(route, step))
            if field.insect[tile]:
                insects += 1
            step += 1
        out.flag(f.MOVES, route != NONE)
        self._put_insects(insects, out)
        field.put_mother(self._seat, end)
        self._sight.compare_all(end, start, out)
        self._sight.put_yield(end, self._player.mother_spreads, out)
        if route == NONE:
            field.restore(self._table.field, end)
        else:
            field.put_mother(self._seat, start)

    def _sporulate(self, source: i64, board: i64, out: Readings) -> None:
        if board == NONE:
            out.flag(f.SPORULATES_MOTHER)
        else:
            out.flag(f.SPORULATES_MUSHROOM)
            out.flag(f.PROGRESS, self._player.under[board] == 0)
            out.flag(f.RIPENS, self._player.counter[board] + 1 == self._rules.sporulations)
        self._sight.compare_winds(source, self._table.spread(self._seat, board), out)

    def _discover(self, card: i64, out: Readings) -> None:
        cards = self._typical if card == NONE else self._alone[card]
        points: i64 = 0
        symbols: i64 = 0
        spread: i64 = 0
        for each in cards:
            points += each.points
            symbols += each.cost.size
            spread += each.spores
        number = float(len(cards))
        out.flag(f.DISCOVERS)
        out.flag(f.DRAWS_BLIND, card == NONE)
        out.share(f.CARD_POINTS, points, number)
        out.share(f.CARD_COST, symbols, number)
        out.share(f.CARD_SPREAD, spread, number)
        out.put(f.CARD_PROSPECT, self._sight.try_one_of(cards))
        self._sight.put_mean(out)
        if card != NONE:
            self._put_effects(cards[0], out)
            if out.wants(f.DENIES_RIVAL):
                out.put(f.DENIES_RIVAL, self._sight.best_for_a_rival(cards[0]))

    def _decompose(self, card: Card, board: i64, out: Readings) -> None:
        player = self._player
        out.flag(f.DECOMPOSES)
        out.flag(f.PROGRESS, player.under[board] == 0)
        improves: i64 = 0
        for number in range(len(card.effects)):
            effect = EFFECTS[card.effects[number]]
            if isinstance(effect, Improvement) and effect.helps(
                player, board, card.amounts[number]
            ):
                improves += 1
        out.count(f.IMPROVES, improves)
        if player.boards_left == 1 and player.under[board] == 0 and self._table.finisher == NONE:
            ended = self._state.copy()
            ended.table.finisher = self._seat
            share = ended.win_share(self._seat)
            out.flag(f.ENDS_WINNING, share == 1.0)
            out.flag(f.ENDS_LOSING, share == 0.0)

    def _choose_tile(self, tile: i64, card: Card, out: Readings) -> None:
        field = self._sight.field
        board = self._table.turn.board
        out.flag(f.PAYS_BLACK, field.layout.colours[tile] == BLACK)
        field.mushroom[tile] = piece_of(self._seat, board)
        self._sight.compare_all(tile, NONE, out)
        self._sight.put_yield(tile, card.spores + self._player.extra_spores[board], out)
        field.mushroom[tile] = NONE

    def _pay_spore(self, tile: i64, owner: i64, out: Readings) -> None:
        field = self._sight.field
        out.flag(f.PAYS_RIVAL_SPORE, owner != self._seat)
        out.flag(f.PAYS_BLACK, field.layout.colours[tile] == BLACK)
        out.flag(f.PAYS_GUARDED, field.controller(tile) != NONE or tile == self._table.turn.site)
        field.remove_spores(tile, owner, 1)
        self._sight.compare_hand(tile, NONE, out)
        field.add_spore(tile, owner)

    def _interfere(self, kind: i64, tile: i64, detail: i64, out: Readings) -> None:
        field = self._sight.field
        if kind == a.PUSH_MOTHER:
            out.flag(f.PUSHES_MOTHER)
            self._put_insects(-self._rules.push_mother_cost, out)
            field.lift_mother(tile)
        elif kind == a.USE_EFFECT:
            out.flag(f.USES_EFFECT)
            cast(Instant, EFFECTS[detail]).change_field(field, self._seat, tile)
        else:
            place = field.layout.places[tile]
            out.put(f.NEAR_OWN, self._closeness(place, True))
            out.count(
                f.BANISHES, distance(place, field.layout.places[field.mother_tile[self._seat]])
            )
            dead_ends: i64 = 0
            for edge in range(EDGES):
                if field.layout.neighbour(tile, edge) == NONE:
                    dead_ends += 1
            out.count(f.STRANDS, dead_ends)
            field.put_down(tile)
        self._sight.compare_all(tile, NONE, out)
        field.restore(self._table.field, tile)

    def _lay_tile(self, place: i64, out: Readings) -> None:
        table = self._table
        tile = table.turn.tile_turned_up
        own = self._closeness(place, True)
        out.put(f.NEAR_OWN, own)
        if not out.wants_any(f.NEAR_RIVALS, f.LAYS_INSECT):
            return
        rivals = self._closeness(place, False)
        out.put(f.NEAR_RIVALS, rivals)
        if self._sight.lacking() >> self._rules.tile_colours[tile] & 1:
            out.put(f.LAYS_WANTED, own - rivals)
        if self._rules.tile_insects[tile] and table.insects > 0:
            mine: i64 = 1 if in_reach(table, table.field, self._seat, place) else 0
            theirs: i64 = 1 if in_rivals_reach(table, table.field, self._seat, place) else 0
            out.count(f.LAYS_INSECT, mine - theirs)

    def _closeness(self, place: i64, own: bool) -> float:
        """1 for each adjacent tile that the player (or a rival) controls, 1/4 two edges off."""
        field = self._table.field
        closeness = 0.0
        for tile in range(field.size()):
            controller = field.controller(tile)
            if controller != NONE and (controller == self._seat) == own:
                edges = distance(place, field.layout.places[tile])
                closeness += 1.0 / float(edges * edges)
        return closeness

    def _put_insects(self, gain: i64, out: Readings) -> None:
        if gain != 0:
            insects = self._player.insects
            per_point = self._rules.insects_per_point
            out.count(f.INSECTS_GAIN, gain)
            out.count(f.INSECT_POINTS_GAIN, (insects + gain) // per_point - insects // per_point)

    def _put_effects(self, card: Card, out: Readings) -> None:
        for number in range(len(card.effects)):
            feature = f.FIRST_EFFECT + card.effects[number]
            if out.wants(feature) and out.get(feature) == 0.0:
                effect = EFFECTS[card.effects[number]]
                out.flag(
                    feature,
                    not isinstance(effect, Improvement)
                    or effect.helps(self._player, NONE, card.amounts[number]),
                )

    def _prospect(self, card: Card) -> float:
        return prospect(card, self._sight.networks.short(card.cost, card.cost.size))

    def _boards_to_fruit(self) -> i64:
        boards: i64 = 0
        for board in range(self._rules.boards):
            if self._player.under[board] == 0 and self._player.standing[board] == NONE:
                boards += 1
        return boards
