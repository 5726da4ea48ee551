"""The list of topics: the questions that `show` answers one at a time and `report` puts together.

Each is the module of its name in `simkit/topics`. The list is here because experiments name them.
"""

from typing import NamedTuple


class Topic(NamedTuple):
    """One question about a run.

    Attributes:
        name: What `show` and an experiment file call it.
        first_screen: Its place among the answers that every report opens with, from 1. With 0, it
            is there only in a report on one run, or in one that has no other answer.
        in_report: Whether it is a section of a report. It is not if another section covers it.
        only_if_named: Whether a report has it only if the run's experiment names it in `topics`.
        uses_rounds: Whether it can use games with stacked hands or forced choices.
        compares: The topics whose figures it compares, which come before it in the list. A report
            that has any of them has this too, though not on its first screen.
    """

    name: str
    first_screen: int = 0
    in_report: bool = True
    only_if_named: bool = False
    uses_rounds: bool = False
    compares: tuple[str, ...] = ()


# A report has its sections in this order.
TOPICS = (
    Topic("cards", first_screen=2, uses_rounds=True),
    Topic("traits", in_report=False, uses_rounds=True),
    Topic("seats", first_screen=1),
    Topic("matchups", first_screen=1),
    Topic("roles", first_screen=3),
    Topic("automata", first_screen=4),
    Topic("difficulty", first_screen=5),
    Topic("pace", first_screen=6),
    Topic("against"),
    Topic("changes"),
    Topic("bans"),
    Topic(
        "skill", compares=("changes", "difficulty", "automata", "roles", "seats", "cards", "pace")
    ),
    Topic("advice"),
    Topic("ratings"),
    Topic("head-to-head", in_report=False),
    Topic("style", only_if_named=True),
)
TOPICS_BY_NAME = {topic.name: topic for topic in TOPICS}
TOPIC_NAMES = tuple(TOPICS_BY_NAME)
REPORT_TOPICS = tuple(topic for topic in TOPICS if topic.in_report)
