"""What the page says and shows of Pilzfest."""

from math import dist
from statistics import fmean

import pytest
from pilzfest_positions import next_wind
from playing import set_up

import simkit
from simkit.engine.chance import Chance, deal_chance
from simkit.web.story import Story


def random_steps(game, steps=700):
    """Yields the story after each step of a random game, with its move and the wind before it."""
    chance = Chance(1)
    state = game.deal(deal_chance(1, 1), simkit.UNLOGGED)
    story = Story(game, state, None, tells_all=True)
    while not state.over and len(story.steps) < steps:
        actions = state.legal_actions()
        action = actions[chance.below(len(actions))]
        wind = next_wind(state)
        story.begin(action)
        state.apply(action)
        story.finish()
        yield story, game.describe(action), wind


def centre(tile):
    return [fmean(along) for along in zip(*tile.outline, strict=True)]


@pytest.mark.parametrize("level", ["none", "green"])
def test_the_wind_is_told_and_drawn_as_it_was_rolled(level):
    game, outcomes = set_up("pilzfest", level=level), set()
    for story, move, edge in random_steps(game, 300):
        if move.action != "sporulate":
            continue
        source = move.details["tile"] - 1
        downwind = story.seen["tiles"][source]["neighbours"][edge]
        told = [each for each in story.steps[-1].then if "wind" in each]
        if any("spores, on tiles" in each for each in story.steps[-1].then):
            assert told == [f"The wind blows towards tile {downwind + 1}."]
            tiles = game.picture(story.seen).tiles
            [ends] = story.shown[-1].arrows
            nearest = [min(tiles, key=lambda tile: dist(centre(tile), end)) for end in ends]
            assert nearest == [tiles[source], tiles[downwind]]
        elif told:
            assert (told, downwind) == (["The wind blows off the field."], None)
        outcomes |= {each.split()[3] for each in told}
    assert outcomes == {"towards", "off"}


def test_a_mushroom_and_its_card_name_each_other_and_the_supply_is_shown():
    game, boards = set_up("pilzfest"), set()
    for story, move, _ in random_steps(game):
        if move.action == "choose_board":
            board = move.details["board"]
        if move.action == "choose_tile":
            tile, seat = move.details["tile"], story.seen["seat"]
        if any(" now stands on " in each for each in story.steps[-1].then):
            picture = game.picture(story.seen)
            [area] = [a for a in picture.areas if (a.title, a.seat) == ("Boards", seat)]
            assert area.labels[board - 1].startswith(f"Board {board}: on tile {tile},")
            assert str(board) in [shape.text for shape in picture.tiles[tile - 1].shapes]
            laid = sum(each["spores"][seat] for each in story.seen["tiles"])
            supply = game.rule_set.values.spores - laid
            assert simkit.Fact("Spores in supply", supply, seat) in picture.facts
            boards.add(board)
    assert max(boards) > 2


def test_a_push_states_its_price_unless_the_automata_makes_it():
    game = set_up("pilzfest", players=1, level="green", set={"push_mother_cost": 7})
    seen = game.deal(deal_chance(1, 1), simkit.UNLOGGED).observe(0)
    pushes = [
        game.narrator(0).phrase(
            simkit.Move("push_mother", None, {"tile": 3, "owner": 2 - seat}), seen | {"seat": seat}
        )
        for seat in (0, 1)
    ]
    assert pushes == [
        "pay 7 insects to push the automata's mother off tile 3",
        "push your mother off tile 3",
    ]


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ("draw_cards 2", "When it decomposes, draw 2 cards from the deck."),
        ("points 1 or explore 2", "When it decomposes, either score 1 point, or explore 2 times."),
    ],
)
def test_the_prompt_for_an_effect_says_what_it_does(effect, words):
    names = [card.name for card in set_up("pilzfest").cards()]
    game = set_up("pilzfest", set={f"cards.{name}.effect": effect for name in names})
    story = next(story for story, move, _ in random_steps(game, 2000) if move.action == "decompose")
    assert story.narrator.prompt(story.seen).endswith(words)
