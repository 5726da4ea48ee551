"""Games as people first write them: simkit plays them, or says what is wrong."""

import pytest
from small_games import BIDS, LADDER, bot, save

TITLE = '    name = title = "ladder"\n'
WAITS = "return view.actions[-1]"


@pytest.mark.parametrize("log", ["actions", "games"])
def test_a_game_that_stalls_is_capped_with_advice_and_replays(cli, log):
    game = save("ladder.py", LADDER)
    outcome = cli("run", game, "-b", bot(WAITS), "--games", 2, "--jobs", 1, "--log", log)
    assert outcome.status == 0
    assert outcome.err.count("`max_steps = 500`") == 1
    stored = cli("sql", "SELECT ended, decisions FROM games", "--json").json
    assert stored == [{"ended": "capped", "decisions": 10_000}] * 2


def test_a_game_sets_its_own_cap_and_its_capped_games_replay(cli):
    game = save("ladder.py", LADDER, TITLE, TITLE + "    max_steps = 30\n")
    assert "after 30 steps" in cli("run", game, "-b", bot(WAITS), "--games", 2, "--jobs", 1).err
    assert cli("sql", "SELECT max(step) AS last FROM actions", "--json").json == [{"last": 30}]
    assert cli("replay", 1, 2).status == 0


def test_the_playouts_of_search_end_even_if_its_guide_stalls(cli):
    features = """FEATURES = simkit.Features()
WAITS = FEATURES.of_action("waits", "It waits.")
class Waiting(simkit.Appraiser):
    def appraise(self, action, out):
        out.flag(WAITS, action == WAIT)
class Ladder(simkit.Game):
    max_steps, features = 20, FEATURES
    def appraiser(self):
        return Waiting()
"""
    game = save("ladder.py", LADDER, "class Ladder(simkit.Game):\n", features)
    guide = save("idle.toml", "[weights]\nwaits = 1")
    played = cli("run", game, "-b", f"search:iterations=4,guide={guide}", "--games", 2, "--json")
    assert played.json["games"] == 2


LOOKS_AHEAD = (
    "game = view.sample(view.chance)",
    "while not game.over: game.apply(game.legal_actions()[-1])",
)


@pytest.mark.parametrize("player", ["random", "search", "bot.py"])
def test_a_dead_end_is_the_games_fault_whoever_comes_upon_it(cli, player):
    bot(*LOOKS_AHEAD)
    stuck = "        if self.turn == 3: return\n        out.add(CLIMB)"
    outcome = cli("run", save("ladder.py", LADDER, "        out.add(CLIMB)", stuck), "-b", player)
    assert outcome.status == 1
    assert "the game is not over, but lists no legal action" in outcome.err
    assert "bot 'Mine'" not in outcome.err


def test_a_dead_end_that_a_bot_makes_is_the_bots_fault(cli):
    stuck = "        if self.turn == 0: return\n        out.add(CLIMB)"
    game = save("ladder.py", LADDER, "        out.add(CLIMB)", stuck)
    meddler = bot(LOOKS_AHEAD[0], "game.turn = 0", LOOKS_AHEAD[1])
    assert "bot 'Mine' raised ValueError: the bot's changes" in cli("run", game, "-b", meddler).err


@pytest.mark.parametrize(
    ("forgotten", "part"),
    [
        ("self.bids = [chance.below(3) for _ in self.bids]", "bids[0]"),
        ("self.secrets[1 - seat] = chance.below(50)", "secrets[1]"),
    ],
)
def test_check_names_the_one_hidden_thing_that_redeal_leaves_alone(cli, forgotten, part):
    assert cli("check", save("sound.py", BIDS)).status == 0
    outcome = cli("check", save("leaky.py", BIDS, forgotten, "pass"))
    assert outcome.status == 2
    assert part in outcome.out


def test_check_only_remarks_on_a_hidden_thing_that_the_seat_can_work_out(cli):
    opposites = "self.secrets, self.bids = [(mine := chance.below(50)), 50 - mine], []"
    game = save(
        "known.py",
        BIDS,
        *("self.secrets, self.bids = [chance.below(50), chance.below(50)], []", opposites),
        *("self.secrets[1 - seat] = chance.below(50)", "pass"),
    )
    outcome = cli("check", game)
    assert outcome.status == 0
    assert "Unless the seat can work that out" in outcome.out


def test_check_calls_log_offers(cli):
    broken = "    def log_offers(self, actions):\n        self.market\n    def score"
    outcome = cli("check", save("ladder.py", LADDER, "    def score", broken))
    assert (outcome.status, "AttributeError" in outcome.out) == (2, True)


def test_a_game_whose_every_party_has_an_automata_is_checked_and_played(cli):
    parties = """    @classmethod
    def parties(cls, rule_set):
        return [simkit.Party(1, "easy")]
"""
    one_action = "        if self.seat == 0: out.add(WAIT)"
    game = save("ladder.py", LADDER, TITLE, TITLE + parties, "        out.add(WAIT)", one_action)
    checked = cli("check", game)
    assert (checked.status, "1 player with --automata easy" in checked.out) == (0, True)
    assert cli("run", game, "--games", 4, "--jobs", 1, "--json").json["games"] == 4
    assert "needs its automata" in cli("run", game, "--automata", "none").err


def test_a_card_may_be_a_number(cli):
    game = save("ladder.py", LADDER, '("climb", "wait")[action]', '"play", action')
    assert cli("check", game).status == 0
    assert cli("run", game, "--games", 4, "--jobs", 1).status == 0
    cards = cli("sql", "SELECT DISTINCT card FROM actions ORDER BY card", "--json").json
    assert cards == [{"card": "0"}, {"card": "1"}]


def test_check_sees_that_redeal_keeps_the_dice(cli):
    game = save("ladder.py", LADDER, "self.die = chance.split()", "pass")
    assert "still depends on the luck to come" in cli("check", game).out


def test_check_remarks_on_a_secret_that_even_the_whole_observation_leaves_out(cli):
    game = save(
        "unshown.py",
        BIDS,
        *(', "bids": shown(self.bids)', ""),
        *("self.bids = [chance.below(3) for _ in self.bids]", "pass"),
    )
    assert "If that choice is secret" in cli("check", game).out
    assert "If that choice is secret" not in cli("check", save("sound.py", BIDS)).out


def test_check_finds_a_game_that_depends_on_the_order_of_a_set(cli):
    by_set = "[int(word) % 3 for word in set(map(str, range(50)))][self.die.below(50)]"
    outcome = cli("check", save("ladder.py", LADDER, "self.die.below(3)", by_set))
    assert (outcome.status, "Sort a set" in outcome.out) == (2, True)


def test_check_outlives_a_game_that_ends_its_process(cli):
    game = save("ladder.py", LADDER, "self.turn += 1", "__import__('os')._exit(0)")
    assert cli("check", game).status == 2


def test_search_plays_to_the_end_of_a_game_that_is_well_within_its_cap(cli):
    """Only the first move counts, and it is scored 60 steps later."""
    late = """        self.rungs[self.seat] += action if self.turn <= 2 else 0
        self.over = self.turn == 60
"""
    rules = LADDER[
        LADDER.index("        if action == CLIMB") : LADDER.index("        self.seat = 1")
    ]
    game = save(
        "late.py",
        LADDER,
        *(rules, late, TITLE, TITLE + "    max_steps = 100\n"),
        *("return self.rungs[seat]", "return self.rungs[seat] if self.over else 0"),
    )
    [row] = cli("run", game, "-b", "search:iterations=2", "--games", 4, "--json").json["bots"]
    assert row["score"] == 1
