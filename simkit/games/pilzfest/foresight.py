"""The features that come of trying a change out on a copy of the field."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.engine.features import Readings
from simkit.engine.ints import Ints
from simkit.games.pilzfest import features as f
from simkit.games.pilzfest.cost import BLACK, purse_of
from simkit.games.pilzfest.field import Field, empty_field
from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.networks import Networks, new_networks
from simkit.games.pilzfest.outlook import Contest, Hand, Mean
from simkit.games.pilzfest.places import EDGES
from simkit.games.pilzfest.rules import Card, Rules
from simkit.games.pilzfest.table import Table
from simkit.games.pilzfest.wind import blow

WINDS: Final = 3.0


@final
class Foresight:
    table: Table

    def __init__(self, rules: Rules) -> None:
        self.seat: i64 = 0
        self.field = empty_field(rules.seats, 0)  # a copy, to change and then change back
        self.networks: Final = new_networks(rules)
        self._trial_networks: Final = new_networks(rules)
        self.hand: Final = Hand()
        self.contest: Final = Contest()
        self._trial_hand: Final = Hand()
        self._trial_contest: Final = Contest()
        self._mean: Final = Mean()
        self._tiles: Final = Ints()
        self._lacking: i64 = NONE
        self._weighs_rivals = False
        self._finds_threats = False
        self._contest_known = False

    def look(self, table: Table, seat: i64, out: Readings) -> None:
        self.table = table
        self.seat = seat
        if self.field.layout is table.field.layout:
            self.field.start_as(table.field)
        else:
            self.field = table.field.copy()
        self._weighs_rivals = out.wants_any(f.ROBS, f.SETS_BACK)
        self._finds_threats = out.wants_any(f.EXPOSED_SPORES_GAIN, f.INSECTS_NEAR_GAIN)
        self._lacking = NONE
        self._contest_known = False
        self.networks.survey(table.field, seat)
        self._measure_hand(self.networks, self.hand)
        self.contest.count_blocks(table, table.field, seat)

    def compare_hand(self, tile: i64, other: i64, out: Readings) -> None:
        """The copy, changed on two tiles at most. NONE stands for no tile."""
        changed = self._tiles
        changed.clear()
        if tile != NONE:
            changed.add(tile)
        if other != NONE:
            changed.add(other)
        self._mean.clear()
        self._try_hand(changed)
        self.put_mean(out)

    def compare_all(self, tile: i64, other: i64, out: Readings) -> None:
        self.compare_hand(tile, other, out)
        before = self.contest
        after = self._trial_contest
        if not self._contest_known:
            self._measure_contest(self.table.field, before)
            self._contest_known = True
        self._measure_contest(self.field, after)
        out.count(f.UNBLOCKS, before.own_blocked - after.own_blocked)
        out.count(f.BLOCKS, after.blocked - before.blocked)
        out.count(f.BLOCKS_FINISH, after.finish_blocked - before.finish_blocked)
        if self._weighs_rivals:
            out.count(f.ROBS, before.rival_spendable - after.rival_spendable)
            out.count(f.CUTS, before.rival_network - after.rival_network)
            out.put(f.SETS_BACK, before.rival_value - after.rival_value)
        if self._finds_threats:
            out.count(f.EXPOSED_SPORES_GAIN, after.exposed_spores - before.exposed_spores)
            out.count(f.EXPOSED_MUSHROOMS_GAIN, after.exposed_mushrooms - before.exposed_mushrooms)
            out.count(f.LOOT_GAIN, after.loot - before.loot)
            out.count(f.INSECTS_NEAR_GAIN, after.insects_near - before.insects_near)

    def try_one_of(self, cards: vec[Card]) -> float:
        """Try the hand with one more card, each as likely, and return their mean prospect."""
        prospects = 0.0
        self._mean.clear()
        for card in cards:
            self._trial_hand.start_as(self.hand)
            prospects += self._trial_hand.add(card, self.networks)
            self._mean.add(self._trial_hand, self.hand)
        return prospects / float(len(cards))

    def compare_winds(self, source: i64, spores: i64, out: Readings) -> None:
        field = self.field
        seat = self.seat
        tiles = self._tiles
        gifted: i64 = 0
        self._mean.clear()
        for edge in range(EDGES):
            blow(field.layout, source, edge, spores, tiles)
            tiles.size = min(tiles.size, field.supply[seat])
            for index in range(tiles.size):
                field.add_spore(tiles.at(index), seat)
                if not field.may_spend(tiles.at(index), seat, seat):
                    gifted += 1
            self._try_hand(tiles)
            for index in range(tiles.size):
                field.remove_spores(tiles.at(index), seat, 1)
        self.put_mean(out)
        out.share(f.SPORES_GIFTED, gifted, WINDS)
        if self._weighs_rivals and self.table.rules.rival_spores_cut_network:
            self._put_cuts_by_winds(source, spores, out)

    def _put_cuts_by_winds(self, source: i64, spores: i64, out: Readings) -> None:
        """What rivals can expect to lose from a wind, when spores cut their networks."""
        table = self.table
        field = self.field
        tiles = self._tiles
        before = self.contest
        after = self._trial_contest
        before.weigh_rivals(table, table.field, self.seat, self._trial_networks)
        cut: i64 = 0
        set_back = 0.0
        for edge in range(EDGES):
            blow(field.layout, source, edge, spores, tiles)
            tiles.size = min(tiles.size, field.supply[self.seat])
            for index in range(tiles.size):
                field.add_spore(tiles.at(index), self.seat)
            after.weigh_rivals(table, field, self.seat, self._trial_networks)
            cut += before.rival_network - after.rival_network
            set_back += before.rival_value - after.rival_value
            for index in range(tiles.size):
                field.remove_spores(tiles.at(index), self.seat, 1)
        out.share(f.CUTS, cut, WINDS)
        out.put(f.SETS_BACK, set_back / WINDS)

    def put_yield(self, source: i64, spores: i64, out: Readings) -> None:
        if not out.wants_any(f.WIND_YIELD, f.WANTED_YIELD):
            return
        field = self.field
        tiles = self._tiles
        lacking = self.lacking() if out.wants(f.WANTED_YIELD) else i64(0)
        # Every wind leaves its first spore under the piece.
        kept = EDGES * min(spores, 1)
        wanted = kept * (lacking >> field.layout.colours[source] & 1)
        for edge in range(EDGES):
            blow(field.layout, source, edge, spores, tiles)
            for index in range(1, tiles.size):
                tile = tiles.at(index)
                if field.may_spend(tile, self.seat, self.seat):
                    kept += 1
                    wanted += lacking >> field.layout.colours[tile] & 1
        out.share(f.WIND_YIELD, kept, WINDS)
        out.share(f.WANTED_YIELD, wanted, WINDS)

    def lacking(self) -> i64:
        """A bit for each colour that the richest network lacks for the best card it cannot pay."""
        if self._lacking != NONE:
            return self._lacking
        purse = self.networks.richest_purse()
        self._lacking = 1 << BLACK
        best = 0.0
        for copy in self.table.players[self.seat].hand:
            card = self.table.rules.copies[copy]
            payable = card.cost.payable(purse)
            value = float(card.points) / float(card.cost.size - payable + 1)
            if payable < card.cost.size and value > best:
                best = value
                self._lacking = 0
                for colour in range(i64(BLACK + 1)):
                    if card.cost.payable(purse + purse_of(colour, 1)) > payable:
                        self._lacking |= 1 << colour
        return self._lacking

    def best_for_a_rival(self, card: Card) -> float:
        best = 0.0
        for rival in range(self.table.rules.seats):
            if rival != self.seat:
                self._trial_networks.survey(self.table.field, rival)
                self._trial_hand.start(self._trial_networks)
                self._trial_hand.add(card, self._trial_networks)
                best = max(best, self._trial_hand.best)
        return best

    def _measure_hand(self, networks: Networks, hand: Hand) -> None:
        hand.start(networks)
        for copy in self.table.players[self.seat].hand:
            hand.add(self.table.rules.copies[copy], networks)

    def _measure_contest(self, field: Field, contest: Contest) -> None:
        contest.count_blocks(self.table, field, self.seat)
        if self._weighs_rivals:
            contest.weigh_rivals(self.table, field, self.seat, self._trial_networks)
        if self._finds_threats:
            contest.find_threats(self.table, field, self.seat)

    def _try_hand(self, changed: Ints) -> None:
        self._trial_networks.amend(self.networks, self.table.field, self.field, changed)
        if self._trial_networks.pays_as(self.networks):
            self._mean.add(self.hand, self.hand)
        else:
            self._measure_hand(self._trial_networks, self._trial_hand)
            self._mean.add(self._trial_hand, self.hand)

    def put_mean(self, out: Readings) -> None:
        """Give the features of the hands last tried."""
        mean = self._mean
        outcomes = float(mean.outcomes)
        out.share(f.SPORES_SHORT, mean.short, outcomes)
        out.put(f.READINESS_GAIN, mean.readiness / outcomes)
        out.put(f.HAND_VALUE_GAIN, mean.value / outcomes)
        out.share(f.PAYABLE_GAIN, mean.payable, outcomes)
        out.share(f.SPENDABLE_GAIN, mean.spendable, outcomes)
        out.share(f.NETWORK_GAIN, mean.network, outcomes)
