"""The topics: the questions that `show` answers one at a time and `report` puts together.

Each is the module of its name in `simkit/topics`. The list is here as an experiment names them.
"""

from typing import NamedTuple


class Topic(NamedTuple):
    """One question about a run.

    Attributes:
        name: What `show` and an experiment file call it.
        in_report: Whether it is a section of a report. It is not if another section covers it.
        only_if_named: Whether a report has it only if the run's experiment names it in `topics`.
        uses_rounds: Whether it can use games with stacked hands or forced choices.
    """

    name: str
    in_report: bool = True
    only_if_named: bool = False
    uses_rounds: bool = False


# A report has its sections in this order.
TOPICS = (
    Topic("against"),
    Topic("changes"),
    Topic("bans"),
    Topic("difficulty"),
    Topic("cards", uses_rounds=True),
    Topic("traits", in_report=False, uses_rounds=True),
    Topic("roles"),
    Topic("seats"),
    Topic("automata"),
    Topic("pace"),
    Topic("skill"),
    Topic("advice"),
    Topic("ratings"),
    Topic("head-to-head", in_report=False),
    Topic("style", only_if_named=True),
)
TOPIC_NAMES = tuple(topic.name for topic in TOPICS)
REPORT_TOPICS = tuple(topic.name for topic in TOPICS if topic.in_report)
USUAL_TOPICS = tuple(topic.name for topic in TOPICS if topic.in_report and not topic.only_if_named)
ROUND_TOPICS = tuple(topic.name for topic in TOPICS if topic.uses_rounds)
