"""The features that are found by trying an action out on a copy of the field."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.engine.features import Readings
from simkit.engine.ints import Ints
from simkit.games.pilzfest import features
from simkit.games.pilzfest.cost import BLACK
from simkit.games.pilzfest.evaluation import HandChanges, HandMeasures, RivalMeasures
from simkit.games.pilzfest.field import Field, empty_field
from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.networks import Networks, new_networks
from simkit.games.pilzfest.places import EDGES
from simkit.games.pilzfest.rules import Card, Rules
from simkit.games.pilzfest.spore_counts import pack_count
from simkit.games.pilzfest.table import Table
from simkit.games.pilzfest.wind import list_wind_tiles

WIND_DIRECTIONS: Final = 3.0
NO_TILES: Final = Ints()


@final
class Lookahead:
    """Compares the position after a trial change with the real one, in games under `rules`.

    The appraiser calls `look` once for a decision. For each action it then changes `field`, calls a
    method that compares, and changes `field` back.

    Attributes:
        table: The real table, which is never changed.
        seat: The seat to act.
        field: The copy of the field on which changes are tried.
        networks: The seat's networks on the real field.
        hand: The measures of the seat's hand on the real field.
        rival_measures: How the seat stands toward its rivals on the real field.
    """

    table: Table

    def __init__(self, rules: Rules) -> None:
        self.seat: i64 = 0
        self.field = empty_field(rules.seats, 0)
        self.networks: Final = new_networks(rules)
        self._trial_networks: Final = new_networks(rules)
        self._motherless: Final = new_networks(rules)  # with the mother lifted off the field
        self._knows_motherless = False
        self._moved: Final = new_networks(rules)  # with the mother where `compare_move` left her
        self._rivals_networks: Final = vec[Networks](
            [new_networks(rules) for _ in range(rules.seats)]
        )
        self._knows_rivals_networks = False
        self.hand: Final = HandMeasures()
        self.rival_measures: Final = RivalMeasures()
        self._trial_hand: Final = HandMeasures()
        self._trial_rival_measures: Final = RivalMeasures()
        self._hand_changes: Final = HandChanges()
        self._tiles: Final = Ints()
        self._lacking_colours: i64 = NONE
        self._wants_rival_networks = False
        self._wants_threats = False
        self._rivals_measured = False
        self._wind_here: Final = HandChanges()  # what the mother's wind does from where she stands

    def look(self, table: Table, seat: i64, out: Readings) -> None:
        """Copy the field of `table`, and measure the position of `seat` on it.

        `out` is only asked which features are wanted, so that the others can be skipped.
        """
        self.table = table
        self.seat = seat
        if self.field.layout is table.field.layout:
            self.field.copy_from(table.field)
        else:
            self.field = table.field.copy()
        self._wants_rival_networks = out.wants_any(features.ROBS, features.SETS_BACK)
        self._wants_threats = out.wants_any(
            features.EXPOSED_SPORES_GAIN, features.INSECTS_NEAR_GAIN
        )
        self._lacking_colours = NONE
        self._rivals_measured = self._knows_motherless = self._knows_rivals_networks = False
        self._wind_here.clear()
        self.networks.compute(table.field, seat)
        self._measure_hand(self.networks, self.hand)
        self.rival_measures.count_blocks(table, table.field, seat)

    def compare_hand(self, tile: i64, other: i64, out: Readings) -> None:
        """Put into `out` how the trial change alters what the hand can pay for.

        `tile` and `other` are the only tiles on which the copy differs. Either may be NONE.
        """
        changed = self._tiles
        changed.clear()
        if tile != NONE:
            changed.add(tile)
        if other != NONE:
            changed.add(other)
        self._hand_changes.clear()
        self._trial_networks.compute_from(self.networks, self.table.field, self.field, changed)
        self._add_outcome(self._trial_networks, self._hand_changes)
        self.put_hand_changes(out)

    def compare_move(self, end: i64, out: Readings) -> None:
        """Move the mother to `end` in the copy, and do as `compare_all` does.

        Leaving her tile may split a network, so that is worked out once for all her moves.
        """
        field, real_field, seat = self.field, self.table.field, self.seat
        start = field.mother_tile[seat]
        if start == NONE:
            field.put_mother(seat, end)
            self.compare_all(end, start, out)
            return
        changed = self._tiles
        if not self._knows_motherless:
            field.mother[start] = NONE  # until `put_mother` below
            changed.clear()
            changed.add(start)
            self._motherless.compute_from(self.networks, real_field, field, changed)
            self._knows_motherless = True
        field.put_mother(seat, end)
        changed.clear()
        changed.add(end)
        # The real field will do for the motherless one, as they are alike on the changed tile.
        self._moved.compute_from(self._motherless, real_field, field, changed)
        self._hand_changes.clear()
        self._add_outcome(self._moved, self._hand_changes)
        self.put_hand_changes(out)
        changed.add(start)
        self._compare_rivals(changed, out)

    def compare_all(self, tile: i64, other: i64, out: Readings) -> None:
        """Do as `compare_hand` does, and also put the changes in blocks, rivals and threats."""
        self.compare_hand(tile, other, out)
        self._compare_rivals(self._tiles, out)

    def _compare_rivals(self, changed: Ints, out: Readings) -> None:
        before = self.rival_measures
        after = self._trial_rival_measures
        if not self._rivals_measured:
            self._measure_rivals(self.table.field, NO_TILES, before)
            self._rivals_measured = True
        self._measure_rivals(self.field, changed, after)
        out.count(features.UNBLOCKS, before.own_blocked - after.own_blocked)
        out.count(features.BLOCKS, after.blocked - before.blocked)
        out.count(features.BLOCKS_FINISH, after.finish_blocked - before.finish_blocked)
        if self._wants_rival_networks:
            out.count(features.ROBS, before.rival_spendable - after.rival_spendable)
            out.count(features.CUTS, before.rival_network - after.rival_network)
            out.put(features.SETS_BACK, before.rival_value - after.rival_value)
        if self._wants_threats:
            out.count(features.EXPOSED_SPORES_GAIN, after.exposed_spores - before.exposed_spores)
            out.count(
                features.EXPOSED_MUSHROOMS_GAIN, after.exposed_mushrooms - before.exposed_mushrooms
            )
            out.count(features.LOOT_GAIN, after.stealable_spores - before.stealable_spores)
            out.count(features.INSECTS_NEAR_GAIN, after.insects_near - before.insects_near)

    def try_extra_card(self, cards: vec[Card]) -> float:
        """Try the hand with each of `cards` added in turn, and return their mean discounted points.

        `put_hand_changes` then gives the mean change to the hand.
        """
        total_points = 0.0
        self._hand_changes.clear()
        for card in cards:
            self._trial_hand.copy_from(self.hand)
            total_points += self._trial_hand.add(card, self.networks)
            self._hand_changes.add(self._trial_hand, self.hand)
        return total_points / float(len(cards))

    def compare_winds(self, source: i64, spores: i64, out: Readings) -> None:
        """Put into `out` the mean result of spreading `spores` from `source`, over every wind."""
        field = self.field
        seat = self.seat
        tiles = self._tiles
        gifted: i64 = 0
        self._hand_changes.clear()
        for edge in range(EDGES):
            list_wind_tiles(field.layout, source, edge, spores, tiles)
            tiles.size = min(tiles.size, field.supply[seat])
            for index in range(tiles.size):
                field.add_spore(tiles.at(index), seat)
                if not field.may_spend(tiles.at(index), seat, seat):
                    gifted += 1
            self._trial_networks.compute_after_wind(self.networks, field, tiles)
            self._add_outcome(self._trial_networks, self._hand_changes)
            for index in range(tiles.size):
                field.remove_spores(tiles.at(index), seat, 1)
        self.put_hand_changes(out)
        out.share(features.SPORES_GIFTED, gifted, WIND_DIRECTIONS)
        if self._wants_rival_networks and self.table.rules.rival_spores_cut_network:
            self._put_cuts_by_winds(source, spores, out)

    def _put_cuts_by_winds(self, source: i64, spores: i64, out: Readings) -> None:
        """Put what rivals can expect to lose from a wind, when spores cut their networks."""
        table = self.table
        field = self.field
        tiles = self._tiles
        before = self.rival_measures
        after = self._trial_rival_measures
        before.measure_networks(table, table.field, self.seat, self._trial_networks)
        cut: i64 = 0
        set_back = 0.0
        for edge in range(EDGES):
            list_wind_tiles(field.layout, source, edge, spores, tiles)
            tiles.size = min(tiles.size, field.supply[self.seat])
            for index in range(tiles.size):
                field.add_spore(tiles.at(index), self.seat)
            after.measure_networks(table, field, self.seat, self._trial_networks)
            cut += before.rival_network - after.rival_network
            set_back += before.rival_value - after.rival_value
            for index in range(tiles.size):
                field.remove_spores(tiles.at(index), self.seat, 1)
        out.share(features.CUTS, cut, WIND_DIRECTIONS)
        out.put(features.SETS_BACK, set_back / WIND_DIRECTIONS)

    def put_yield(self, source: i64, spores: i64, out: Readings) -> None:
        """Put into `out` how many of its `spores` a piece on `source` can expect to keep."""
        if not out.wants_any(features.WIND_YIELD, features.WANTED_YIELD):
            return
        field = self.field
        tiles = self._tiles
        lacking = self.lacking_colours() if out.wants(features.WANTED_YIELD) else i64(0)
        # Every wind leaves its first spore under the piece.
        kept = EDGES * min(spores, 1)
        wanted = kept * (lacking >> field.layout.colours[source] & 1)
        for edge in range(EDGES):
            list_wind_tiles(field.layout, source, edge, spores, tiles)
            for index in range(1, tiles.size):
                tile = tiles.at(index)
                keeps = i64(field.may_spend(tile, self.seat, self.seat))
                kept += keeps
                wanted += lacking >> field.layout.colours[tile] & keeps
        out.share(features.WIND_YIELD, kept, WIND_DIRECTIONS)
        out.share(features.WANTED_YIELD, wanted, WIND_DIRECTIONS)

    def compare_mothers_winds(self, start: i64, end: i64, out: Readings) -> None:
        """Put into `out` how much better the mother's wind is for the hand at `end` than `start`.

        Call it after `compare_move` to `end`. It leaves her there in the copy.
        """
        here = self._wind_here
        if here.outcomes == 0:
            self._try_mothers_winds(start, self.networks, here)
        there = self._hand_changes
        self._try_mothers_winds(end, self._moved, there)
        out.put(features.WIND_READINESS_GAIN, (there.readiness - here.readiness) / WIND_DIRECTIONS)
        out.put(features.WIND_OPTIONS_GAIN, (there.options - here.options) / WIND_DIRECTIONS)

    def _try_mothers_winds(self, tile: i64, networks: Networks, changes: HandChanges) -> None:
        """Move the mother to `tile` in the copy, and sum in `changes` what each wind then does.

        The `networks` are those that the seat has with her there.
        """
        field = self.field
        seat = self.seat
        tiles = self._tiles
        field.put_mother(seat, tile)
        changes.clear()
        for edge in range(EDGES):
            list_wind_tiles(
                field.layout, tile, edge, self.table.players[seat].mother_spreads, tiles
            )
            tiles.size = min(tiles.size, field.supply[seat])
            for index in range(tiles.size):
                field.add_spore(tiles.at(index), seat)
            self._trial_networks.compute_after_wind(networks, field, tiles)
            self._add_outcome(self._trial_networks, changes)
            for index in range(tiles.size):
                field.remove_spores(tiles.at(index), seat, 1)

    def hand_with(self, card: Card) -> HandMeasures:
        """Return the measures of the hand with `card` added. The next trial overwrites them."""
        self._trial_hand.copy_from(self.hand)
        self._trial_hand.add(card, self.networks)
        return self._trial_hand

    def lacking_colours(self) -> i64:
        """Return the colours that the hand needs, as a bit for each.

        They are those that the largest network lacks for the best card that it cannot pay for.
        Black is always among them.
        """
        if self._lacking_colours != NONE:
            return self._lacking_colours
        counts = self.networks.counts_of_largest()
        self._lacking_colours = 1 << BLACK
        best = 0.0
        for copy in self.table.players[self.seat].hand:
            card = self.table.rules.copies[copy]
            payable = card.cost.payable(counts)
            owed = card.cost.owed(self.table.players[self.seat].discount)
            value = float(card.worth) / float(max(owed - payable, 0) + 1)
            if payable < owed and value > best:
                best = value
                self._lacking_colours = 0
                for colour in range(i64(BLACK + 1)):
                    if card.cost.payable(counts + pack_count(colour, 1)) > payable:
                        self._lacking_colours |= 1 << colour
        return self._lacking_colours

    def best_value_to_rivals(self, card: Card) -> float:
        """Return the most discounted points that `card` would be worth to any rival."""
        best = 0.0
        for rival in range(self.table.rules.seats):
            if rival != self.seat:
                networks = self._networks_of(rival)
                self._trial_hand.reset(networks, self.table.players[rival].discount)
                self._trial_hand.add(card, networks)
                best = max(best, self._trial_hand.best)
        return best

    def _measure_hand(self, networks: Networks, hand: HandMeasures) -> None:
        player = self.table.players[self.seat]
        hand.reset(networks, player.discount)
        for copy in player.hand:
            hand.add(self.table.rules.copies[copy], networks)

    def _networks_of(self, rival: i64) -> Networks:
        """Return the networks of `rival` on the real field."""
        if not self._knows_rivals_networks:
            self._knows_rivals_networks = True
            for other in range(self.table.rules.seats):
                if other != self.seat:
                    self._rivals_networks[other].compute(self.table.field, other)
        return self._rivals_networks[rival]

    def _measure_rivals(self, field: Field, changed: Ints, measures: RivalMeasures) -> None:
        """Measure the rivals on `field`, which differs from the real one on the `changed` tiles."""
        table = self.table
        measures.count_blocks(table, field, self.seat)
        if self._wants_rival_networks:
            measures.clear_networks()
            for rival in range(table.rules.seats):
                if rival != self.seat:
                    networks = self._trial_networks
                    networks.compute_from(self._networks_of(rival), table.field, field, changed)
                    measures.add_networks(table, rival, networks)
        if self._wants_threats:
            measures.measure_threats(table, field, self.seat)

    def _add_outcome(self, networks: Networks, changes: HandChanges) -> None:
        """Add to `changes` the measures of the hand with the trial's `networks`."""
        if networks.pays_same_as(self.networks):
            changes.add(self.hand, self.hand)
        else:
            self._measure_hand(networks, self._trial_hand)
            changes.add(self._trial_hand, self.hand)

    def put_hand_changes(self, out: Readings) -> None:
        """Put into `out` the changes to the hand, averaged over the outcomes last tried."""
        changes = self._hand_changes
        outcomes = float(changes.outcomes)
        out.share(features.SPORES_SHORT, changes.spores_short, outcomes)
        out.put(features.READINESS_GAIN, changes.readiness / outcomes)
        out.put(features.HAND_VALUE_GAIN, changes.value / outcomes)
        out.put(features.OPTIONS_GAIN, changes.options / outcomes)
        out.share(features.PAYABLE_GAIN, changes.payable, outcomes)
        out.share(features.SPENDABLE_GAIN, changes.spendable, outcomes)
        out.share(features.NETWORK_GAIN, changes.network, outcomes)
