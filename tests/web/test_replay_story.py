"""What the page of a replay says, without a browser."""

import re

import fungi_positions as fungi
import outcome_games
import pilzfest_positions as pilzfest
import pytest
from playing import set_up

import simkit
from simkit.engine.narration import Narrator
from simkit.engine.picture import SEAT_COLOURS, Area, Picture
from simkit.plan.outcome import Outcome
from simkit.runner.replay import Replay
from simkit.web.replay.as_page import replay_data
from simkit.web.replay.summary import who_won

pytestmark = pytest.mark.usefixtures("cli")


def data_of(run, game_no=1):
    return replay_data(Replay(run.stored, game_no))


def steps_of(data):
    return [step for turn in data["turns"] for step in turn["steps"]]


@pytest.mark.parametrize(
    ("game", "options", "words"),
    [
        ("fungi", {}, "The decay pile is full and is cleared away: "),
        ("pilzfest", {"automata": "green", "set": {"boards": 2}}, "The market is swept away: "),
    ],
)
def test_cards_that_the_rules_clear_away_are_not_put_down_to_a_player(game, options, words):
    run = simkit.run(game, games=1, jobs=1, **options)
    cleared = run.stored.query(
        "SELECT step, list(card) FROM card_events WHERE event = 'discarded' AND seat IS NULL "
        "GROUP BY step"
    ).rows()
    steps = steps_of(data_of(run))
    told = {n: each for n, step in enumerate(steps, 1) for each in step["then"] if words in each}
    assert told.keys() == {step for step, _ in cleared} != set()
    assert all(card in told[step] for step, cards in cleared for card in cards)
    assert run.replay(1).count(words) == len(cleared)


@pytest.mark.parametrize(("game", "rules"), [("fungi", {}), ("pilzfest", {"boards": 2})])
@pytest.mark.parametrize("bot", ["expert", "novice"])
def test_reasons_name_no_feature(game, rules, bot):
    data = data_of(simkit.run(game, bot, games=1, set=rules, jobs=1))
    reasons = " ".join(why for step in steps_of(data) for why in step["why"])
    assert "What counts most is" in reasons
    assert not re.search(r"_|\d\.\d", reasons)


@pytest.mark.parametrize("name", ["fungi", "pilzfest"])
def test_a_topic_names_only_features_that_the_game_has(name):
    game = set_up(name)
    named = [feature for group in game.narrator(None).topics.values() for feature in group]
    assert len(named) == len(set(named))
    assert set(named) <= set(game.features.names())


@pytest.mark.many_games
def test_the_chances_add_up_and_foretell_the_winner():
    run = simkit.run("fungi", "master", games=20, jobs=1)
    late_chances = []
    for game_no, seat in run.results().filter(win_share=1)["game_no", "seat"].rows():
        rows = data_of(run, game_no)["charts"][0]["rows"]
        assert all(sum(row) == pytest.approx(100, abs=0.1) for row in rows)
        assert rows[-1][seat - 1] == 100
        late_chances.append(rows[-6][seat - 1])
    assert sum(late_chances) / len(late_chances) > 75


def test_a_tie_in_fungi_is_explained():
    play = fungi.position()
    for seat, cooked in enumerate([3, 5]):
        player = play.state.table.player(seat)
        player.score, player.mushrooms_cooked = 9, cooked
    assert who_won(play.state, Outcome(players=2), play.game.narrator(None))[:2] == [
        "Seat 2 wins on the tie-break, at 9 points each.",
        "A tie goes to the player who cooked more mushrooms: 5 to 3.",
    ]


def test_a_tie_in_pilzfest_is_explained():
    play = pilzfest.deal()
    for seat, insects in enumerate([3, 2]):  # two insects make a point
        play.state.table.players[seat].insects = insects
    assert who_won(play.state, Outcome(players=2), play.game.narrator(0)) == [
        "You win on the tie-break, at 1 point each.",
        "A tie goes to the seat that fruited more mushrooms. Each fruited 0, so the insects "
        "decide: 3 to 2.",
    ]


@pytest.mark.parametrize(
    ("game", "headline"),
    [
        (outcome_games.Flood, r"The game is (won|lost), with"),
        (outcome_games.Pairs, r"Seat \d and seat \d win by|share the win"),
        (outcome_games.Traitor, r"[Ss]eat \d wins?\.$"),
        (outcome_games.Dig, r"The game ends with"),
    ],
)
def test_the_result_fits_the_kind_of_outcome(game, headline):
    assert re.search(headline, data_of(simkit.run(game, games=1, jobs=1))["result"][0])


@pytest.mark.parametrize("colour", SEAT_COLOURS)
def test_a_spore_count_in_white_has_the_contrast_that_wcag_asks_for(colour):
    red, green, blue = (
        share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4
        for share in (byte / 255 for byte in bytes.fromhex(colour[1:]))
    )
    assert 1.05 / (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05) >= 4.5


def test_hidden_cards_that_become_known_are_not_said_to_arrive():
    class Drawn:
        party, rule_set = simkit.Party(2), simkit.RuleSet(simkit.Model())

        def picture(self, seen):
            return Picture(areas=[Area("Hand", kind="hand", seat=1, **seen)])

    before, after = {"cards": [], "face_down": 2}, {"cards": ["Ace", "Two", "Six"]}
    [told] = Narrator(Drawn(), 0).consequences(None, before, after)
    assert told == "Seat 2's hand is now known to hold Ace, Two and Six."


def test_a_turning_point_names_every_deed_of_its_turn():
    data = data_of(simkit.run("pilzfest", games=1, jobs=1))
    deeds = [
        (point["cause"], [step["sentence"] for step in steps if not step["minor"]])
        for point in data["turningPoints"]
        for steps in [data["turns"][point["turn"]]["steps"]]
    ]
    assert max(len(sentences) for _, sentences in deeds) > 3
    assert all(each[7:-1] in cause for cause, sentences in deeds for each in sentences)
