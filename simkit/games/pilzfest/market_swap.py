"""The features that say what swapping the market is good for."""

from typing import Final, final

from simkit.engine.features import Readings
from simkit.games.pilzfest import actions, features
from simkit.games.pilzfest.evaluation import typical_cards
from simkit.games.pilzfest.legal_actions import may_take
from simkit.games.pilzfest.lookahead import Lookahead
from simkit.games.pilzfest.rules import Rules

TYPICAL_MARKETS: Final = 6


@final
class MarketSwap:
    """Compares the market with a few that are typical of the deck of `rules`."""

    def __init__(self, rules: Rules) -> None:
        self._cards: Final = typical_cards(rules, TYPICAL_MARKETS * rules.market_size)

    def appraise(self, lookahead: Lookahead, out: Readings) -> None:
        """Put into `out` the features of a swap, in the decision that `lookahead` has looked at."""
        table = lookahead.table
        if out.wants(features.SWAP_DENIES):
            denied = 0.0
            for copy in table.cards.market:
                denied = max(denied, lookahead.best_value_to_rivals(table.rules.copies[copy]))
            out.put(features.SWAP_DENIES, denied)
        if out.wants_any(features.SWAP_VALUE_GAIN, features.SWAP_OPTIONS_GAIN) and may_take(
            table, lookahead.seat, actions.DISCOVER
        ):
            self._put_gains(lookahead, out)

    def _put_gains(self, lookahead: Lookahead, out: Readings) -> None:
        table = lookahead.table
        value_now = lookahead.hand.value()
        options_now = lookahead.hand.options
        for copy in table.cards.market:
            hand = lookahead.hand_with(table.rules.copies[copy])
            value_now = max(value_now, hand.value())
            options_now = max(options_now, hand.options)
        value_gain = options_gain = 0.0
        for market in range(TYPICAL_MARKETS):
            value = options = 0.0
            for index in range(market, len(self._cards), TYPICAL_MARKETS):
                hand = lookahead.hand_with(self._cards[index])
                value = max(value, hand.value())
                options = max(options, hand.options)
            value_gain += value - value_now
            options_gain += options - options_now
        out.put(features.SWAP_VALUE_GAIN, value_gain / float(TYPICAL_MARKETS))
        out.put(features.SWAP_OPTIONS_GAIN, options_gain / float(TYPICAL_MARKETS))
