"""Networks that are updated after a few tiles change equal those computed anew."""

import random

import pytest

from simkit.engine.ints import Ints
from simkit.games.pilzfest.cost import Cost
from simkit.games.pilzfest.field import empty_field, piece_of
from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.networks import Networks
from simkit.games.pilzfest.places import CENTRE

TILES = 14
COSTS = [Cost(symbols) for symbols in ([1], [2, 4], [3, 3, 8], [1, 2, 4, 8, 12])]


def change(field, tile, chance):
    for owner in range(2):
        field.remove_spores(tile, owner, field.spores(tile, owner))
        for _ in range(chance.choice([0, 0, 1, 2])):
            field.add_spore(tile, owner)
    field.mushroom[tile] = chance.choice([NONE, NONE, NONE, piece_of(0, 0), piece_of(1, 0)])


def findings(networks):
    return (
        networks.spores,
        networks.largest,
        [networks.spores_short(cost, cost.size) for cost in COSTS],
    )


@pytest.mark.parametrize("rival_spores_cut", [False, True])
@pytest.mark.parametrize("needs_piece", [False, True])
def test_updating_agrees_with_computing_anew(needs_piece, rival_spores_cut):
    chance = random.Random(1)
    known, updated, recomputed = (Networks(TILES, needs_piece, rival_spores_cut) for _ in range(3))
    for _ in range(300):
        before = empty_field(2, 100)
        before.lay(CENTRE[0], 0, False)
        while before.size() < TILES:
            before.lay(chance.choice(list(before.layout.empty_places)), chance.randrange(5), False)
        for tile in range(TILES):
            change(before, tile, chance)
        after = before.copy()
        changed = Ints()
        for tile in chance.sample(range(TILES), chance.randint(0, 4)):
            change(after, tile, chance)
            changed.add(tile)
        known.compute(before, 0)
        updated.compute_from(known, before, after, changed)
        recomputed.compute(after, 0)
        assert findings(updated) == findings(recomputed)
        if updated.pays_same_as(known):
            assert findings(updated) == findings(known)
