"""The requirements that every game must meet, and what to tell an author whose game fails one.

The checks themselves are in `conformance.py`. A new requirement needs a check there, and its
advice here.
"""

# The advice for each requirement, by the requirement's name.
HOW_TO_FIX = {
    "no errors": "No method may raise an error.",
    "types": "The engine is compiled, and takes nothing else.",
    "seats": (
        "Call super().__init__(seats) with the number of players, plus one for an automata. "
        "Keep `seat` from 0 to one less than that."
    ),
    "outcome": (
        "team_of() must give a whole number from 0 to 999, has_won() True or False, and role_of() "
        "a str or None."
    ),
    "teams": (
        "Partners win together. Have score() give each of them the team's points, or have "
        "has_won() give them the same answer."
    ),
    "ends": (
        "Set `over` in apply(). If play can stall, also set `capped` at a limit of turns. If the "
        "game really takes more steps, raise `max_steps` in the Game."
    ),
    "no dead ends": "list_actions() must add an action until `over` is set: add one for passing.",
    "automata": "A seat that the game itself plays must have exactly one legal action.",
    "distinct actions": (
        "Add each action once, as a whole number from 0 up, and have describe() give each its own "
        "Move."
    ),
    "census": (
        "census() must count each component wherever it lies, and apply() must only move "
        "components about."
    ),
    "copy": (
        "copy() must copy every list, dict and Chance that can change, and call keep_pace(). Left "
        "out, it is a deep copy."
    ),
    "reproducible": (
        "Draw all luck from the Chance that deal() is given, never from `random`, and keep "
        "nothing of one game in the Game or in a global. Sort a set before you go through it."
    ),
    "hidden information": (
        "observe(seat), the legal actions and the features may use only what that seat knows, and "
        "redeal() must leave all of that as it is."
    ),
    "redeal": (
        "redeal() must draw anew all that the seat cannot know, from the Chance that it is given, "
        "and replace every Chance that the state keeps. Otherwise `search` sees the future."
    ),
    "log": (
        "Log a card by its place in cards(), an event by its place in `events`, and log nothing "
        "from a copy: give it UNLOGGED."
    ),
}

# The same for a game that is made with the kit, whose author writes other methods.
HOW_TO_FIX_WITH_KIT = HOW_TO_FIX | {
    "ends": (
        "Have a move call self.end_game(). If the game really takes more steps, raise `max_steps` "
        "in the Game."
    ),
    "copy": (
        "Keep all that changes in attributes of the table, and none of it in a global, the class "
        "or a lambda. legal_moves and score must change nothing."
    ),
    "reproducible": (
        "Draw all luck from shuffle(), the dice or self.chance, never from `random`, and keep "
        "nothing of one game in the class or in a global. Sort a set before you go through it."
    ),
    "hidden information": (
        "legal_moves may use only what self.seat can see. Reveal a card before a move depends on "
        "it."
    ),
}


class UnmetRequirement(Exception):
    """A game failed one of the requirements.

    Attributes:
        requirement: The name of the requirement, a key of `HOW_TO_FIX`.
        problem: What the game did wrong, as a phrase.
    """

    def __init__(self, requirement: str, problem: str) -> None:
        self.requirement = requirement
        self.problem = problem


def require(holds: bool, requirement: str, problem: str) -> None:
    """Raise `UnmetRequirement` with `requirement` and `problem`, unless `holds` is true."""
    if not holds:
        raise UnmetRequirement(requirement, problem)
