"""Random games, played move for move by simkit and by a second implementation of the rules."""

import random

from fungi_positions import deal, fungi
from plain_fungi import PlainFungi


def plain_copy(position):
    names, table = [card.name for card in position.game.cards()], position.state.table
    return PlainFungi(
        hands=[position.hand(seat) for seat in (0, 1)],
        baskets=[position.display(seat)["Basket"] for seat in (0, 1)],
        forest=list(position.seen("forest")),
        deck=[names[card] for card in table.deck][table.drawn :],
        night_deck=[names[card] for card in table.night_deck][::-1],
    )


def plain_move(move):
    if move.action == "take":
        return "take", move.details["position"]
    if move.action in ("cook", "sell"):
        cards = move.details["day_cards"], move.details["night_cards"]
        seasonings = map(move.details.get("seasonings", "").count, ("Butter", "Cider"))
        return move.action, move.card, *cards, *seasonings
    return ("discard", move.card) if move.action == "discard" else (move.action,)


def test_a_second_implementation_has_the_same_moves_scores_and_winners():
    game, luck, kinds = fungi(), random.Random(1), set()
    for number in range(300):
        position = deal(number, game=game, full_log=False)
        state, plain = position.state, plain_copy(position)
        while plain.forest:
            moves = [(plain_move(game.describe(code)), code) for code in state.legal_actions()]
            assert (state.over, state.seat) == (False, plain.seat), number
            assert sorted(move for move, _ in moves) == sorted(plain.moves()), number
            # Every other game is played without selling, so that hands fill and dishes grow.
            keeping = [each for each in moves if number % 2 and each[0][0] != "sell"]
            move, code = luck.choice(keeping or moves)
            state.apply(code)
            plain.play(move)
            kinds.add(move[0])
        assert state.over, number
        assert [state.score(seat) for seat in (0, 1)] == [each.score for each in plain.players]
        assert [seat for seat in (0, 1) if state.rank(seat) == 1] == plain.winners(), number
    assert kinds == {"take", "take_decay", "lay_pan", "cook", "sell", "discard", "pass"}
