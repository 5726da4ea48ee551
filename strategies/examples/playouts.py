"""An example of a bot in Python, for any game.

Try: simkit compare fungi playouts.py:Playouts:tries=8 random
"""

import simkit


class Playouts:
    """A bot that tries each action in random games, and chooses the one that ends best.

    Args:
        tries: How many random games to play after each legal action.
    """

    def __init__(self, tries: int = 4) -> None:
        self.tries = tries

    def choose(self, view: simkit.View) -> int:
        """Return the action in `view` with the highest total lead, breaking ties at random."""
        leads = {}
        for action in view.actions:
            leads[action] = sum(self.play_out(view, action) for _ in range(self.tries))
        best_lead = max(leads.values())
        best_actions = [action for action, lead in leads.items() if lead == best_lead]
        return best_actions[view.chance.below(len(best_actions))]

    def play_out(self, view: simkit.View, action: int) -> int:
        """Guess the hidden cards, take `action`, and play the rest of the game at random.

        Args:
            view: The decision, as this bot's seat knows it.
            action: The legal action to try.

        Returns:
            How many points this bot ends ahead of its best rival, negative if it is behind.
        """
        state = view.sample(view.chance)
        state.apply(action)
        while not state.over:
            actions = state.legal_actions()
            state.apply(actions[view.chance.below(len(actions))])
        return state.lead(view.seat)
