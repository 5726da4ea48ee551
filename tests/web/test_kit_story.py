"""What the page says and shows of a game that is made with the kit."""

import re
from collections import Counter
from pathlib import Path

import pytest
from manual import ROOT
from seated import Player

import simkit
from simkit.engine.narration import list_cards
from simkit.runner.replay import Replay
from simkit.web.replay.as_page import replay_data


@pytest.fixture
def starter(cli):
    def make(like):
        cli("init", "--new-game", "mine", "--like", like)
        return "mine"

    return make


def replayed(game, *bots, **options):
    run = simkit.run(game, *bots, games=1, jobs=1, **options).stored
    return run, replay_data(Replay(run, 1))


def areas_of(data, frame):
    return [data["parts"][number] for number in data["frames"][frame]["areas"]]


def sizes_of(data, frame, title):
    areas = [area for area in areas_of(data, frame) if area["title"] == title]
    return [sum(copies for _, copies, _ in area["stacks"]) for area in areas]


def test_every_card_that_is_drawn_is_named(starter):
    run, data = replayed(starter("deck-builder"), set={"cards.scribe.cost": 2, "rounds": 12})
    drawn = (
        "SELECT step, list(card ORDER BY card) FROM card_events WHERE event = 'drawn' GROUP BY 1"
    )
    steps = [step for turn in data["turns"] for step in turn["steps"]]
    draws = run.query(drawn).rows()
    assert len(draws) >= 24
    for number, cards in draws:
        assert f"draws {list_cards(cards)} from its deck." in " ".join(steps[number - 1]["then"])


def test_a_drafts_last_pick_its_scoring_and_its_sweep_are_shown_one_by_one(starter):
    _, data = replayed(starter("draft"), set={"rounds": 2, "hand_size": 3})
    picks, sweep = data["turns"][2:4]
    assert (picks["turn"], sweep["turn"], sweep["isAfter"]) == (3, 3, True)
    frames = (picks["end"] - 1, picks["end"], sweep["end"])
    assert [sizes_of(data, frame, "Bouquet") for frame in frames] == [[3] * 3, [3] * 3, [0] * 3]
    assert [sizes_of(data, frame, "Hand") for frame in frames] == [[0] * 3, [0] * 3, [3] * 3]
    laid, scored, swept = (data["frames"][frame]["scores"] for frame in frames)
    assert laid == [0, 0, 0] != scored == swept
    assert all("The scoring is +" in point["cause"] for point in data["turningPoints"])


def test_a_whole_trick_is_shown_before_it_is_swept_away(starter):
    _, data = replayed(starter("tricks"))
    sizes = [sizes_of(data, turn["end"], "Trick")[0] for turn in data["turns"]]
    assert sizes == [1, 2, 3, 4, 0] * 9
    *plays, sweep = data["turns"][:5]
    cards = sorted(turn["steps"][0]["sentence"].split(" plays ")[1][:-1] for turn in plays)
    assert plays[-1]["steps"][0]["then"] == []
    assert sweep["steps"][0]["then"] == [f"{list_cards(cards)} go from the trick to the discards."]


@pytest.mark.parametrize(
    ("like", "homes"),
    [
        ("deck-builder", {"Buy": ("Supply", None), "Play": ("Hand", 0)}),
        ("draft", {"Pick": ("Hand", 0)}),
    ],
)
def test_a_card_can_be_clicked_only_where_the_move_takes_it_from(starter, like, homes):
    player = Player(starter(like), seed=1, seat=1, players=2)
    for _ in range(12):
        areas = areas_of(player.shown, 1)
        for choice in player.shown["choices"]:
            clickable = [areas[int(target.split("/")[0])] for target in choice["targets"]]
            places = [(area["title"], area["seat"]) for area in clickable]
            assert places == ([homes[choice["kind"]]] if choice["kind"] in homes else [])
        player.follow_hint()


@pytest.mark.usefixtures("cli")
def test_effects_in_a_games_own_words_are_told_in_sentences():
    game = ROOT / "tests/support/own_words"
    effect = "(draw 1 or coins 2) + (pay actions 1: buys 1)"
    changes = {"cards.penny.effect": f"actions 1 + {effect}"}
    player = Player(game, seed=1, seat=1, set=changes)
    assert dict(player.shown["faces"])["Courier"]["lines"] == [
        "cost 3",
        "Draw 1 card, then gain 2 actions.",
    ]

    def choose(words):
        player.move([choice["words"] for choice in player.shown["choices"]].index(words))

    choose("Play Penny")
    assert "either draw 1 card, or gain 2 coins for this turn" in player.shown["prompt"]
    choose('Choose "gain 2 coins for this turn" for Penny')
    choose('Choose "give up 1 action, then gain 1 buy" for Penny')
    told = [step["sentence"] for step in player.shown["turns"][0]["steps"]]
    assert told[-1] == 'You use Penny: "gain 1 buy".'


def test_a_choice_in_the_standard_words_is_told_in_sentences(starter):
    changes = {"cards.penny.effect": "draw 1 or coins 2"}
    player = Player(starter("deck-builder"), seed=1, seat=1, set=changes)
    player.move([choice["words"] for choice in player.shown["choices"]].index("Play Penny"))
    assert "either draw 1 card, or gain 2 coins" in player.shown["prompt"]
    choices = [choice["words"] for choice in player.shown["choices"]]
    assert choices == ['Choose "draw 1 card"', 'Choose "gain 2 coins"']


def test_a_lost_game_says_why_or_else_what_happened_last(starter):
    game, options = starter("co-op"), {"set": {"hull": 1}}
    assert replayed(game, **options)[1]["result"][1:] == [
        "The ship has filled with water and sunk."
    ]
    [file] = Path().rglob("game.py")
    file.write_text(re.sub(r'end_game\(".*"\)', "end_game()", file.read_text()))
    told = " ".join(replayed(game, **options)[1]["result"])
    assert re.search(r"It ended in turn 1, .* Water: up from 0 to [1-6]\.", told)


def test_a_player_is_told_of_no_card_that_a_rival_draws(starter):
    player = Player(starter("deck-builder"), seed=1, seat=1)
    for _ in range(12):
        player.follow_hint()
    told = " ".join(
        each for turn in player.shown["turns"] for step in turn["steps"] for each in step["then"]
    )
    draws = Counter(re.findall(r"Seat 2 draws (.*?) from", told))
    assert draws["5 cards"] > 4
    assert all(re.fullmatch(r"\d cards?", each) for each in draws)
