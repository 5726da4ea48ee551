"""The features of Fungi: the named numbers by which a script judges a situation or an action.

appraiser.py computes them. It skips a group of slow features if a script uses none of them, and it
knows a group by its first and last feature, so the order here matters.
"""

from typing import Final

from simkit.engine.features import Features

FEATURES: Final = Features()
_situation: Final = FEATURES.of_situation
_action: Final = FEATURES.of_action

DECK_LEFT: Final = _situation("deck_left", "Cards in the deck.")
GAME_LEFT: Final = _situation("game_left", "Share of the game still to play, from 1 down to 0.")
TURNS_LEFT: Final = _situation("turns_left", "Own turns after this one that are sure to come.")
ENDGAME: Final = _situation("endgame", "0 until five sure turns are left, then rising to 1.")
BASKETS: Final = _situation("baskets", "Own baskets.")
STICKS: Final = _situation("sticks", "Own sticks.")
ROOM: Final = _situation("room", "Free places in the hand.")
CROWDED: Final = _situation("crowded", "1 with a full hand, 1/2 with one free place, and so on.")
EMPTY_PANS: Final = _situation("empty_pans", "Own pans that are laid and empty.")
LEAD: Final = _situation("lead", "Own score less the rival's.")

TAKES: Final = _action("takes", "1 if it takes a forest card.")
TAKES_DECAY: Final = _action("takes_decay", "1 if it takes the decay pile.")
LAYS_PAN: Final = _action("lays_pan", "1 if it lays a pan.")
COOKS: Final = _action("cooks", "1 if it cooks.")
SELLS: Final = _action("sells", "1 if it sells.")

POINTS: Final = _action("points", "Points that it scores now.")
STICKS_SPENT: Final = _action("sticks_spent", "Sticks that it pays.")
STICKS_GAINED: Final = _action("sticks_gained", "Sticks that it earns.")
PURSE_GAIN: Final = _action("purse_gain", "Change in sticks / (sticks + 4): the first count most.")
CARDS_GAINED: Final = _action("cards_gained", "Change in the number of cards held.")
CROWDING_GAIN: Final = _action("crowding_gain", "Change in `crowded` by the next turn.")

TAKES_BASKET: Final = _action("takes_basket", "Baskets that it gains.")
TAKES_PAN: Final = _action("takes_pan", "Pans that it gains.")
TAKES_MOON: Final = _action("takes_moon", "Moons that it gains while night cards are left.")
TAKES_POISON: Final = _action("takes_poison", "1 if it poisons the player.")
DISCARDS_OWED: Final = _action("discards_owed", "Cards that poison then forces out of the hand.")
FACE_VALUE_GAIN: Final = _action("face_value_gain", "Change in the points of all mushrooms held.")
TOP_SPECIES_GAIN: Final = _action(
    "top_species_gain", "Change in mushrooms held of the species with most points, cooking aside."
)
NIGHT_CARDS_SOLD: Final = _action("night_cards_sold", "Night cards that it sells or discards.")
LEAVES_BEHIND: Final = _action(
    "leaves_behind", "Mushrooms of the species cooked or sold left held."
)

SET_VALUE_GAIN: Final = _action(
    "set_value_gain", "Change in the points held, each set scaled by how full it is. No counting."
)
READY_POINTS_GAIN: Final = _action(
    "ready_points_gain", "Change in the points of sets that are big enough to cook."
)
SEASONING_GAIN: Final = _action(
    "seasoning_gain", "Change in seasonings' points, scaled by how near a set is to carrying each."
)
SPECIES_GAIN: Final = _action("species_gain", "Change in the number of species held.")
SALE_VALUE_GAIN: Final = _action(
    "sale_value_gain", "Change in the sticks that sets too small to cook would sell for."
)
PANS_SHORT_GAIN: Final = _action(
    "pans_short_gain", "Change in the sets, ready or one short, that have no pan laid or held."
)
UNLAID_GAIN: Final = _action("unlaid_gain", "Change in the ready sets that have no pan laid.")
SPARE_PANS_GAIN: Final = _action(
    "spare_pans_gain", "Change in the pans beyond one for each such set and one more."
)

BANKABLE_GAIN: Final = _action(
    "bankable_gain", "Change in the points that the pans and sure turns left let it cook or score."
)
POINTS_STRANDED: Final = _action(
    "points_stranded", "Points that were sure to be cooked in time, and after it no longer are."
)

ENDS_WINNING: Final = _action("ends_winning", "1 if it is the last own turn, and surely wins.")
ENDS_LOSING: Final = _action("ends_losing", "1 if it is the last own turn, and surely loses.")

COUNTED_VALUE_GAIN: Final = _action(
    "counted_value_gain", "Change in the points held, by each set's chance given the unseen cards."
)
COUNTED_GROWTH_GAIN: Final = _action(
    "counted_growth_gain", "Change in the points that cards still to come should add to held sets."
)
COUNTED_SETS_GAIN: Final = _action(
    "counted_sets_gain", "Change in the number of held sets expected to become big enough to cook."
)
COUNTED_SEASONING_GAIN: Final = _action(
    "counted_seasoning_gain", "Change in seasonings' points, by the chance that a set carries each."
)
COUNTED_JUNK_GAIN: Final = _action(
    "counted_junk_gain", "Change in the cards held that are expected never to be cooked."
)
COUNTED_PANS_SHORT_GAIN: Final = _action(
    "counted_pans_short_gain", "Change in the expected sets that have no pan laid or held."
)
GOOD_CARDS_LOST: Final = _action("good_cards_lost", "`discards_owed` beyond the junk that is held.")
MOON_VALUE: Final = _action(
    "moon_value", "Points that its moons should add to the hand, given the unseen night cards."
)

DENIES_RIVAL: Final = _action(
    "denies_rival", "What the cards that it takes would add to the rival's known hand."
)
RIVAL_REACH: Final = _action(
    "rival_reach", "What the best forest card that the rival can then afford adds to that hand."
)
RIVAL_DECAY: Final = _action(
    "rival_decay", "What the decay pile then adds to the rival's known hand, if it fits."
)
NEXT_REACH: Final = _action(
    "next_reach", "What the best card that should slide into own reach adds to the own hand."
)
NEXT_DECAY: Final = _action(
    "next_decay", "What the decay pile should add to the own hand next turn, if it fits."
)

TOP_SPECIES_FACE_UP: Final = _situation(
    "top_species_face_up", "Cards of the species with most points in the forest or the decay pile."
)

EFFECT_GAIN: Final = _action(
    "effect_gain", "Points that the effects of its cards are worth, found by trying them out."
)
