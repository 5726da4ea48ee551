"""The features of Pilzfest: the named numbers by which a scripted bot judges an action.

appraiser.py computes them. Some are slow to compute, and it skips a group of those (the groups are
set apart by blank lines) when a script uses none of the group.

A card's prospect is its points, discounted for each spore that the best network lacks to pay for
it. `evaluation.discounted_points` computes it. A card's points include those that its effect is
likely to score.
"""

from typing import Final

from mypy_extensions import i64

from simkit.engine.features import Features
from simkit.games.pilzfest.words import PLAIN_STEPS

FEATURES: Final = Features()
_situation: Final = FEATURES.of_situation
_action: Final = FEATURES.of_action

AUTOMATA: Final = _situation("automata", "1 if the automata plays.")
MORE_RIVALS: Final = _situation("more_rivals", "Rivals beyond the first, the automata included.")
ROUND: Final = _situation("round", "The number of this round.")
GAME_LEFT: Final = _situation("game_left", "Share of its work left to the seat nearest the end.")
MORE_ACTIONS: Final = _situation("more_actions", "1 if the turn has an action after this one.")
MAY_FRUIT_NEXT: Final = _situation("may_fruit_next", "1 if that next action could be a `fruit`.")
BOARDS_LEFT: Final = _situation("boards_left", "Own boards with no card under them.")
HAND_SIZE: Final = _situation("hand_size", "Cards in the hand.")
CARDS_NEEDED: Final = _situation("cards_needed", "Cards short of one for each board yet to fruit.")
INSECTS: Final = _situation("insects", "Own insects.")
SPENDABLE: Final = _situation("spendable", "Spores that the player may spend, in all networks.")
BLOCKED: Final = _situation("blocked", "Own mushrooms under a rival's mother.")
MARKET_VALUE: Final = _situation("market_value", "The best prospect in the market.")
TILES: Final = _situation("tiles", "Tiles on the field.")
LEAD: Final = _situation("lead", "Own score less the best rival's.")
WORK_LEAD: Final = _situation("work_lead", "Actions nearer the end than the nearest rival is.")
BEHIND: Final = _situation("behind", "1 if the end token would not put the player ahead.")
LAST_CHANCE: Final = _situation("last_chance", "1 if a rival could end the game on its next turn.")
IDLE: Final = _situation(
    "idle", "Own turns running, beyond two, in which no mushroom fruited, sporulated or decomposed."
)

MOVES: Final = _action("moves", "1 if it moves the mother.")
EXPLORES: Final = _action("explores", "1 if it explores.")
SPORULATES_MOTHER: Final = _action("sporulates_mother", "1 if the mother sporulates.")
SPORULATES_MUSHROOM: Final = _action("sporulates_mushroom", "1 if a mushroom sporulates.")
FRUITS: Final = _action("fruits", "1 if it fruits.")
DECOMPOSES: Final = _action("decomposes", "1 if it decomposes.")
DISCOVERS: Final = _action("discovers", "1 if it takes a card.")
DRAWS_BLIND: Final = _action("draws_blind", "1 if that card is the top of the deck.")
SWAPS_MARKET: Final = _action("swaps_market", "1 if it swaps the market.")
PUSHES_MOTHER: Final = _action("pushes_mother", "1 if it pays to push a rival's mother.")
TRADES_CARDS: Final = _action("trades_cards", "1 if it trades cards for an insect.")
USES_EFFECT: Final = _action("uses_effect", "1 if it uses an instant effect.")

POINTS: Final = _action("points", "Points of the card that it fruits.")
SPORES_SPENT: Final = _action("spores_spent", "Spores that the card it fruits costs.")
INSECTS_GAIN: Final = _action("insects_gain", "Change in own insects.")
INSECT_POINTS_GAIN: Final = _action("insect_points_gain", "Change in the points for insects.")
PROGRESS: Final = _action(
    "progress", "1 if it is a step toward a card under a board that has none."
)
RIPENS: Final = _action("ripens", "1 if it brings a mushroom's counter to the full.")
IMPROVES: Final = _action("improves", "Lasting improvements that it gains by decomposing.")
BOARD_SPREAD: Final = _action("board_spread", "Extra spores of the board that it chooses.")
ENDS_WINNING: Final = _action("ends_winning", "1 if it fills the last board, and that wins.")
ENDS_LOSING: Final = _action("ends_losing", "1 if it fills the last board, and that loses.")

CARD_POINTS: Final = _action("card_points", "Points of the card that it takes; blind, the mean.")
CARD_COST: Final = _action("card_cost", "Symbols of the card that it takes; blind, the mean.")
CARD_PROSPECT: Final = _action(
    "card_prospect", "Prospect of the card taken, or less that given up."
)
CARD_SPREAD: Final = _action("card_spread", "Spores that the card it takes or fruits will spread.")
FIRST_EFFECT: Final[i64] = len(FEATURES.declared)
NAMED_EFFECTS: Final[i64] = len(PLAIN_STEPS)
for _step in PLAIN_STEPS:
    _action(f"effect_{_step.name}", "1 if the card it takes or fruits has this effect, to use.")

SPORES_SHORT: Final = _action("spores_short", "Spores then lacking for the nearest card in hand.")
READINESS_GAIN: Final = _action("readiness_gain", "Change in that card's prospect, per point.")
HAND_VALUE_GAIN: Final = _action(
    "hand_value_gain",
    "Change in the hand's best prospect + half the next + a quarter of the third.",
)
OPTIONS_GAIN: Final = _action(
    "options_gain", "Change in the cards it can pay for, each quartered for every spore lacking."
)
PAYABLE_GAIN: Final = _action("payable_gain", "Change in the most points that can be fruited now.")
SPENDABLE_GAIN: Final = _action("spendable_gain", "Change in the spores that it may spend.")
NETWORK_GAIN: Final = _action("network_gain", "Change in the spores of its richest network.")
SPORES_GIFTED: Final = _action("spores_gifted", "Spores expected to land on tiles of rivals.")
PAYS_RIVAL_SPORE: Final = _action("pays_rival_spore", "1 if the spore that it pays is a rival's.")
PAYS_BLACK: Final = _action("pays_black", "1 if it pays from a black tile.")
PAYS_GUARDED: Final = _action("pays_guarded", "1 if it pays from a tile with an own piece.")
UNBLOCKS: Final = _action("unblocks", "Own mushrooms that it frees.")
BLOCKS: Final = _action("blocks", "Change in rivals' mushrooms that are blocked.")
BLOCKS_FINISH: Final = _action("blocks_finish", "The same, for those on a rival's last board.")

WIND_YIELD: Final = _action(
    "wind_yield", "Spores that the piece it moves or fruits can expect to keep from one wind."
)
WANTED_YIELD: Final = _action("wanted_yield", "Those of them on colours that the hand lacks.")

ROBS: Final = _action("robs", "Spores that rivals can no longer spend.")
CUTS: Final = _action("cuts", "Spores lost from rivals' richest networks.")
SETS_BACK: Final = _action("sets_back", "Hand value that rivals lose, by the cards known of them.")
DENIES_RIVAL: Final = _action("denies_rival", "The best prospect for a rival of the card it takes.")

EXPOSED_SPORES_GAIN: Final = _action(
    "exposed_spores_gain", "Change in the largest own heap that a rival's mother could step onto."
)
EXPOSED_MUSHROOMS_GAIN: Final = _action(
    "exposed_mushrooms_gain", "Change in own mushrooms that a rival's mother could step onto."
)
LOOT_GAIN: Final = _action(
    "loot_gain", "Change in the largest heap of rivals' spores that the mother could step onto."
)
INSECTS_NEAR_GAIN: Final = _action(
    "insects_near_gain", "Change in the insects left that the mother could step onto."
)

NEAR_OWN: Final = _action("near_own", "Closeness to own pieces of the tile laid or piece put down.")
NEAR_RIVALS: Final = _action("near_rivals", "Closeness to rivals' pieces of the tile laid.")
LAYS_WANTED: Final = _action("lays_wanted", "`near_own` less `near_rivals`, for a colour lacked.")
LAYS_INSECT: Final = _action(
    "lays_insect", "For an insect: 1 if the mother could step onto it, less 1 if a rival's could."
)
BANISHES: Final = _action("banishes", "Edges from the rival's piece put down to the own mother.")
STRANDS: Final = _action("strands", "Edges of that piece's tile that lead nowhere.")

NEAR_MOTHER: Final = _action("near_mother", "Closeness to the own mother of the tile laid.")
WIND_READINESS_GAIN: Final = _action(
    "wind_readiness_gain",
    "For a move: change in the readiness to expect once the mother has sporulated.",
)
WIND_OPTIONS_GAIN: Final = _action("wind_options_gain", "The same, for `options_gain`.")
SAVES_FOR_PUSH: Final = _action(
    "saves_for_push", "While blocked: insects gained that a push lacks, with cards at their rate."
)
TRADES_FOR_PUSH: Final = _action(
    "trades_for_push", "1 if it trades while blocked, and trading makes a push affordable."
)
UNBLOCKS_TO_USE: Final = _action(
    "unblocks_to_use", "1 if it pushes a mother off an own mushroom that can act in this turn."
)
SWAP_VALUE_GAIN: Final = _action(
    "swap_value_gain",
    "For a swap before taking a card: the change to expect in the market's best `hand_value_gain`.",
)
SWAP_OPTIONS_GAIN: Final = _action("swap_options_gain", "The same, for `options_gain`.")
SWAP_DENIES: Final = _action("swap_denies", "The best prospect for a rival of the cards swapped.")

EFFECT_GAIN: Final = _action(
    "effect_gain", "Points that an option or a step of an effect is worth, found by trying it out."
)
