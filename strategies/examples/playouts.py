"""An example of a bot in Python, for any game.

Try: simkit compare fungi playouts.py:Playouts:tries=8 random
"""

from simkit.engine.view import View


class Playouts:
    """Plays the game out at random after each action, and takes the one that ends best."""

    def __init__(self, tries: int = 4) -> None:
        self.tries = tries

    def choose(self, view: View) -> int:
        leads = {
            action: sum(self.play_out(view, action) for _ in range(self.tries))
            for action in view.actions
        }
        best = [action for action, lead in leads.items() if lead == max(leads.values())]
        return best[view.chance.below(len(best))]

    def play_out(self, view: View, action: int) -> int:
        state = view.sample(view.chance)
        state.apply(action)
        while not state.over:
            actions = state.legal_actions()
            state.apply(actions[view.chance.below(len(actions))])
        return state.lead(view.seat)
