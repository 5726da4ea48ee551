"""How a learned bot sees one seat of Pilzfest: its boards, its networks and its known cards."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.engine.encoder import Encoder
from simkit.engine.inputs import Input
from simkit.games.pilzfest.cards import SEEN
from simkit.games.pilzfest.cost import COLOURS
from simkit.games.pilzfest.evaluation import HandMeasures, actions_to_finish, in_rivals_reach
from simkit.games.pilzfest.field import board_of, owner_of
from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.networks import Networks
from simkit.games.pilzfest.scoring import score
from simkit.games.pilzfest.spore_counts import DIGIT, DIGIT_BITS
from simkit.games.pilzfest.table import Table

MOST_COUNTED: Final = 6  # insects or cards, beyond which more make little difference
NEAR_THE_END: Final = 5  # actions from finishing, below which each one matters


@final
class SeatInputs:
    """The inputs of the seat that is called `name` in the position of `encoder`."""

    def __init__(self, name: str, encoder: Encoder) -> None:
        position = encoder.position
        self._measures: Final = HandMeasures()
        self._is_player: Final = position.named(f"{name} is a player")
        self._is_automata: Final = position.named(f"{name} is the automata")
        self._lead: Final = position.named(f"{name} lead")
        self._insects: Final = position.named(f"{name} insects")
        self._supply: Final = position.named(f"{name} spores in supply")
        self._boards_left: Final = position.named(f"{name} boards left")
        self._work_left: Final = position.named(f"{name} actions to finish")
        self._mother_moves: Final = position.named(f"{name} mother moves")
        self._mother_spreads: Final = position.named(f"{name} mother spreads")
        self._repeats: Final = position.named(f"{name} repeats actions")
        self._discount: Final = position.named(f"{name} discount")
        self._standing: Final = encoder.zone(f"{name} mushrooms", by_name=False, counted=False)
        self._counters: Final = position.named(f"{name} mushroom with sporulations left")
        self._blocked: Final = position.named(f"{name} mushroom blocked")
        self._exposed: Final = position.named(f"{name} mushroom in a rival's reach")
        self._on_filled_board: Final = position.named(f"{name} mushroom on a filled board")
        self._spendable: Final = position.named(f"{name} spendable spores")
        self._largest: Final = position.named(f"{name} largest network")
        self._colours: Final = vec[Input](
            [position.named(f"{name} {colour} spores") for colour in COLOURS]
        )
        self._hand_size: Final = position.named(f"{name} cards")
        self._best: Final = position.named(f"{name} best prospect")
        self._second: Final = position.named(f"{name} second prospect")
        self._payable: Final = position.named(f"{name} payable points")
        self._spores_short: Final = position.named(f"{name} spores short")

    def put(self, table: Table, owner: i64, seat: i64, networks: Networks) -> None:
        """Put the seat `owner` of `table` as `seat` sees it, and compute its `networks`."""
        player = table.players[owner]
        is_automata = owner == table.rules.automata
        self._is_player.flag(not is_automata)
        self._is_automata.flag(is_automata)
        self._lead.put(float(score(table, owner) - score(table, seat)))
        self._insects.count(min(player.insects, MOST_COUNTED))
        self._supply.put(float(table.field.supply[owner]))
        self._boards_left.mark(player.boards_left)
        work_left = actions_to_finish(table, owner)
        self._work_left.put(float(work_left))
        if work_left <= NEAR_THE_END:
            self._work_left.mark(work_left)
        self._mother_moves.put(float(player.mother_moves))
        self._mother_spreads.put(float(player.mother_spreads))
        self._repeats.flag(player.repeats_actions)
        self._discount.put(float(player.discount))
        self._put_mushrooms(table, owner)
        networks.compute(table.field, owner)
        self._spendable.put(float(networks.spores))
        self._largest.put(float(networks.largest))
        counts = networks.counts_of_largest()
        for colour in range(len(self._colours)):
            self._colours[colour].put(float(counts >> DIGIT_BITS * colour & DIGIT))
        self._put_hand(table, owner, owner == seat, networks)

    def _put_mushrooms(self, table: Table, owner: i64) -> None:
        field = table.field
        player = table.players[owner]
        for tile in range(field.size()):
            if owner_of(field.mushroom[tile]) == owner:
                board = board_of(field.mushroom[tile])
                self._standing.add(table.mushroom_card(tile).index)
                self._counters.mark(table.rules.sporulations - player.counter[board])
                self._on_filled_board.flag(player.cards_under[board] > 0)
                if field.is_blocked(tile):
                    self._blocked.flag()
                elif field.mother[tile] == NONE:
                    place = field.layout.places[tile]
                    self._exposed.flag(in_rivals_reach(table, field, owner, place))

    def _put_hand(self, table: Table, owner: i64, is_own: bool, networks: Networks) -> None:
        """Measure the cards that are known. The automata's are those of the market."""
        hand = table.players[owner].hand
        measures = self._measures
        measures.reset(networks, table.players[owner].discount)
        for copy in table.cards.market if owner == table.rules.automata else hand:
            if is_own or table.cards.unseen_since[copy] == SEEN:
                measures.add(table.rules.copies[copy], networks)
        self._hand_size.count(min(len(hand), MOST_COUNTED))
        self._best.put(measures.best)
        self._second.put(measures.second)
        self._payable.put(float(measures.payable))
        self._spores_short.mark(measures.spores_short)
