"""The one way to a card's verdict, and to the edit that mends it.

Every command that speaks of a card goes by these steps, in this order:

1. `deck` reads what is printed on the cards, and which of them are peers.
2. `measures` finds what a card does for the seat that gets it. `evidence` chooses the measure that
   fits the game, which is `dealt` or `taken`, and `guards` keep out the cards that it cannot judge.
3. `verdicts` sets that effect against the `price_curve` of the card's peers, with the help of
   `like_cards`. The verdict is made in `judgement`.
4. `findings` gathers the verdicts of a run into frames. `show cards` and `diff` go by those.
5. `settling` plays more games, aimed at the cards in doubt, until their verdicts are settled.
6. `edits` plays changes to the cards that are out of line. Only those that pass `check` are advice.
7. `wording` says all this. A card's verdict is worded in `verdicts`, and its edit in `edits`.

`settle_and_edit` runs steps 5 and 6 for `judge`, `balance` and the demo.
"""
