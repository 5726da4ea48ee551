"""Other engines under random play, on one core. Each gives decisions and games a second."""

import time

SECONDS = 3


def _rates(play):
    began = time.perf_counter()
    decisions = games = 0
    while (seconds := time.perf_counter() - began) < SECONDS:
        decisions += play(games)
        games += 1
    return decisions / seconds, games / seconds


def open_spiel():
    """Counting a game's decisions takes Python longer than C++ takes to play it, so the count
    comes from a first pass that is not timed."""
    import pyspiel

    game = pyspiel.load_game("crazy_eights")
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]

    def play(number):
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, number)
        return state

    sample = [play(number).full_history() for number in range(3000)]
    a_game = sum(step.player >= 0 for history in sample for step in history) / len(sample)
    _, games = _rates(lambda number: play(number) is None)
    return a_game * games, games


def catanatron():
    from catanatron import Color, Game, RandomPlayer

    def play(number):
        game = Game([RandomPlayer(Color.RED), RandomPlayer(Color.BLUE)], seed=number + 1)
        game.play()
        return len(game.state.actions)

    return _rates(play)


def rlcard():
    from rlcard.games.uno.game import UnoGame

    game = UnoGame()

    def play(number):
        game.np_random.seed(number)
        game.init_game()
        decisions = 0
        while not game.is_over():
            legal = game.get_legal_actions()
            game.step(legal[game.np_random.randint(len(legal))])
            decisions += 1
        return decisions

    return _rates(play)
