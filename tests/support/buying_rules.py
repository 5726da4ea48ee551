"""The same simple strategies for Boroughs and for pyminion, a second implementation of Dominion."""

# Each strategy buys the first of these that it can pay for: our name, theirs, and the most copies.
PALACE, DUCAT, FLORIN = ("Palace", "province", 99), ("Ducat", "gold", 99), ("Florin", "silver", 99)
STRATEGIES = {
    "money": [PALACE, DUCAT, FLORIN],
    "scribe": [PALACE, DUCAT, ("Scribe", "smithy", 1), FLORIN],
    "hags": [PALACE, ("Hag", "witch", 2), DUCAT, FLORIN],
}
KINGDOM = {"kingdom": "Scribe, Hag"}


def write_scripts(strategies, folder):
    for name in strategies:
        entries = [f"{card} up to {most}" for card, _, most in STRATEGIES[name]]
        (folder / f"{name}.toml").write_text(f"[lists]\nbuy = {entries}")
    return [str(folder / f"{name}.toml") for name in strategies]


def winners_in_pyminion(strategies, games):
    from pyminion.bots.bot import Bot, BotDecider
    from pyminion.expansions import base
    from pyminion.game import Game

    class Decider(BotDecider):
        def __init__(self, strategy):
            self.wanted = [(getattr(base, card), most) for _, card, most in STRATEGIES[strategy]]

        def action_priority(self, player, game):
            yield from (base.witch, base.smithy)

        def buy_priority(self, player, game):
            for card, most in self.wanted:
                if (
                    card.get_cost(player, game) <= player.state.money
                    and player.get_card_count(card) < most
                ):
                    yield card

    for _ in range(games):
        bots = [Bot(decider=Decider(name), player_id=name) for name in strategies]
        game = Game(bots, [base.base_set], [base.smithy, base.witch], log_stdout=False)
        yield [winner.player_id for winner in game.play().winners]
