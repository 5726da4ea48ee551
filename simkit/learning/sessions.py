"""Deciding what the games of each round of training are like."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import median

import numpy as np

from simkit.bots.net import Net
from simkit.engine.party import Party
from simkit.engine.rule_set import CARDS
from simkit.learning.batches import Floats
from simkit.learning.edited_cards import columns_to_edit
from simkit.learning.experience import Experience
from simkit.learning.partners import Partners, Standings
from simkit.learning.self_play import Lesson, Session
from simkit.plan.model import Plan

SESSIONS = 32  # in a round, however many workers there are
EDITED_SHARE = 0.25  # of the sessions
# Some of those have made-up effects, once a net has learned from so many games. A younger one does
# better to go by the feature that tries effects out.
NEW_EFFECTS_SHARE, FEWEST_GAMES_FOR_EFFECTS = 0.4, 500_000
# Setting up a game is slow, so edits are kept for this share of the games so far, or so many.
SHARE_WITH_ONE_EDIT, MOST_GAMES_WITH_ONE_EDIT = 0.01, 500
LESSON_SHARES: dict[Lesson, float] = {"follow": 0.3, "try": 0.25, "free": 0.45}
BAN_SHARE = 0.1  # of the games in self-play
# A few games that never end would take up most of the time, so they are capped at so many times
# the usual length, or at so many steps if that is more.
LONGEST_GAME, FEWEST_STEPS = 5, 500


class Sessions:
    """Draws sessions of the game of `plan` with some `partners`, by the `generator`.

    Attributes:
        standings: How the net is doing against its rivals.
        game_length: The decisions that were recorded in a game of the last round, on average.
    """

    def __init__(self, plan: Plan, partners: Partners, generator: np.random.Generator) -> None:
        self._plan, self._partners, self._generator = plan, partners, generator
        self._may_edit = bool(columns_to_edit(plan.game_class, plan.base.sheets.get(CARDS, ())))
        self._edits = 0
        self._steps: dict[Party, list[int]] = defaultdict(list)
        self._most_steps: dict[Party, int] = {}
        self._decisions = 0
        self.standings = Standings(partners)
        self.game_length = 0.0

    def draw(self, net: Net, deals: range, imitates: bool) -> list[Session]:
        """Return sessions for `net` that share out the `deals`. It `imitates` in all or none."""
        parties, sessions = self._plan.parties, []
        shares = _shares_of(parties)
        for numbers in np.array_split(deals, min(SESSIONS, len(deals))):
            party = parties[self._generator.choice(len(parties), p=shares)]
            own = range(int(numbers[0]), int(numbers[-1]) + 1)
            most_steps = self._most_steps.get(party)
            plain = Session(net, party, self._plan.seed, own, self.game_length, most_steps)
            sessions.append(self._varied(plain, imitates))
        return sessions

    def _varied(self, session: Session, imitates: bool) -> Session:
        partners, generator = self._partners, self._generator
        # The right odds are those against itself, and with the cards as they are.
        rivals_share = 0 if session.net.header.mixes else partners.rivals_share
        is_nemesis = rivals_share == 1
        is_plain = session.net.header.mixes or is_nemesis
        has_rivals = partners.rivals and self._plan.outcome(*session.party).sides > 1
        if has_rivals and generator.random() < rivals_share:
            session = session._replace(rival=self.standings.draw(partners.rivals, generator))
        shares = list(LESSON_SHARES.values())
        lesson = list(LESSON_SHARES)[generator.choice(len(shares), p=shares)]
        if imitates:
            session = session._replace(lesson="imitate", teacher=partners.teacher)
        elif is_nemesis and lesson == "try":
            session = session._replace(lesson=lesson)
        elif not (is_plain or session.rival):
            session = self._with_lesson(session, lesson)._replace(ban_share=BAN_SHARE)
        if self._may_edit and not is_plain and generator.random() < EDITED_SHARE:
            session = self._with_edits(session)
        return session

    def _with_edits(self, session: Session) -> Session:
        is_ready = session.net.header.games >= FEWEST_GAMES_FOR_EFFECTS
        # With some made-up effects, a script's search for a certain win takes seconds a game.
        has_script = session.rival or session.teacher
        may_add_effects = is_ready and not (has_script or self._plan.is_users_game)
        new_effects = may_add_effects and self._generator.random() < NEW_EFFECTS_SHARE
        return session._replace(edits=self._edits_for(session.deals.start), new_effects=new_effects)

    def _with_lesson(self, session: Session, lesson: Lesson) -> Session:
        if lesson != "follow":
            return session._replace(lesson=lesson)
        if not self._partners.plans:
            return session
        teacher = self.standings.draw(self._partners.plans, self._generator)
        return session._replace(lesson=lesson, teacher=teacher)

    def _edits_for(self, deal: int) -> int:
        if deal - self._edits >= min(SHARE_WITH_ONE_EDIT * deal, MOST_GAMES_WITH_ONE_EDIT):
            self._edits = deal
        return self._edits

    def note(self, session: Session, experience: Experience) -> None:
        """Take in the `experience` that a `session` has brought."""
        self.standings.note(session, experience)
        self._steps[session.party] += [ending.steps for ending in experience.endings]
        self._decisions += len(experience)

    def end_round(self) -> None:
        """Go by the lengths of the games that have been noted."""
        for party, steps in self._steps.items():
            self._most_steps[party] = max(round(LONGEST_GAME * median(steps)), FEWEST_STEPS)
        self.game_length = max(self._decisions, 1) / sum(map(len, self._steps.values()))
        self._steps.clear()
        self._decisions = 0


def _shares_of(parties: Sequence[Party]) -> Floats:
    """Return each party's share of the games. The first gets half, or all if it is the only one.

    The others share the rest by their numbers of players, as more can go wrong at a crowded table.
    All levels of the automata at one table count as one party.
    """
    tables = [(party.players, party.level is not None) for party in parties[1:]]
    alike = Counter(tables)
    others = [table[0] / alike[table] for table in tables]
    weights = np.array([max(sum(others), 1), *others])
    return np.asarray(weights / weights.sum())
