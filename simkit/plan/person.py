"""What a plan holds about the games that a person played with `play`."""

from simkit.engine.rule_set import Model


class PersonGame(Model):
    """One game that a person played to its end.

    Attributes:
        deal: The number of its deal.
        seating: The index of its seating in the schedule's.
        hints: For each hint that was asked for, the step at which play then stood.
        take_backs: For each move that was taken back, the step that was then decided anew.
    """

    deal: int
    seating: int
    hints: list[int] = []
    take_backs: list[int] = []


class Person(Model):
    """The person who sits in one seat of every game of a run.

    Attributes:
        name: What they are called in the line-up, and so in the column `bot`.
        key: A digest of the rules and the line-up, by which `play` finds the run again.
        games: The games of the run, in order. They take the place of a schedule's own.
    """

    name: str
    key: str
    games: list[PersonGame] = []
