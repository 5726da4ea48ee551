"""The cards that training edits at random."""

import pytest
from hearts import Hearts

import simkit
from simkit.bots.net import Net
from simkit.engine.chance import Chance
from simkit.engine.rule_set import CARDS
from simkit.learning.edited_cards import columns_to_edit, with_random_edits
from simkit.plan.experiment import read_request
from simkit.plan.planner import make_plan


def edited_rows(game, new_effects, times):
    """Each row that was edited in so many set-ups, with the row that it was made from."""
    plan = make_plan(read_request(game, {"bots": ["random"]}))
    for seed in range(times):
        chance = Chance(seed)
        edited = with_random_edits(plan.game_class, plan.base, plan.parties[0], chance, new_effects)
        pairs = zip(edited.rule_set.sheets[CARDS], plan.base.sheets[CARDS], strict=True)
        yield from ((new, old) for new, old in pairs if new != old)


@pytest.mark.parametrize(("game", "times"), [("fungi", 60), ("pilzfest", 15)])
def test_made_up_effects_use_the_whole_language_and_change_nothing_else(game, times):
    rows = list(edited_rows(game, True, times))
    assert all(new.but(effect=old.effect) == old for new, old in rows)
    language, cells = rows[0][0].language, " ".join(new.effect for new, _ in rows)
    steps = [step.name for step in language.steps if not step.always]
    triggers = [trigger.name for trigger in language.triggers[1:] if trigger.asks]
    for word in (*steps, *triggers, " or ", "if ", "pay ", " per ", " + "):
        assert word in cells


def test_other_edits_move_one_number_by_at_most_two():
    rows = list(edited_rows("fungi", False, 20))
    assert rows
    for new, old in rows:
        [column] = [name for name, cell in new if cell != getattr(old, name)]
        assert abs(getattr(new, column) - getattr(old, column)) <= 2


def test_in_a_deck_of_suits_every_number_but_the_rank_is_edited():
    assert columns_to_edit(Hearts, Hearts.card_sheet) == ["penalty"]


@pytest.mark.many_games
@pytest.mark.parametrize(("fewest_games", "learns_them"), [(10**6, False), (0, True)])
def test_only_an_experienced_net_is_taught_effects(
    tmp_path, monkeypatch, fewest_games, learns_them
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SIMKIT_IN_PROCESS", "1")
    monkeypatch.setattr("simkit.learning.sessions.FEWEST_GAMES_FOR_EFFECTS", fewest_games)
    monkeypatch.setattr("simkit.learning.sessions.EDITED_SHARE", 1.0)
    trained = simkit.train("fungi", "new.npz", games=60, rivals="random", jobs=1)
    inputs = Net.from_bytes(trained.file.read_bytes()).header.action_inputs
    assert ("feature effect_gain" in inputs) == learns_them
