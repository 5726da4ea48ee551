"""Why a card has no verdict, in words."""

import re
from collections.abc import Sequence

from simkit.answers.result import Row
from simkit.figures.words import join_names

MOST_NAMED = 8
BEYOND = "[is|are] beyond this measure"
BEYOND_THE_MEASURE = {
    "hardly taken",
    "taken late",
    "taken anyway",
    "no gain",
    "drawn anyway",
    "not taken",
}
# In square brackets are the words for one card and for several.
REASONS = {
    "marked basic": "{cards} [is|are] marked as basic, and so not judged.",
    "starting deck": "{cards} [counts|count] as basic, since players always start with [it|them], "
    "and so [is|are] not judged.",
    "no effect": "{cards} [counts|count] as basic, since [it has|they have] no effect in the "
    "sheet, and so [is|are] not judged. The sheet's column `peers` can say otherwise.",
    "unequal": "{cards} [is|are] in a group that is meant to be unequal, and so not judged.",
    "passed on": "{cards} cannot be judged by the deal, as the hands are passed on. By default, "
    "`simkit judge` measures what taking [it|them] does.",
    "not tried": "{cards} [is|are] got in play, so ordinary games cannot judge [it|them]. `simkit "
    "judge` measures what taking [it|them] does.",
    "old run": "{cards} cannot be judged, as this run is too old to say whether players keep the "
    "cards that they are dealt. `simkit rerun` plays it again.",
    "hardly taken": f"{{cards}} {BEYOND}: the bot hardly ever takes [it|them], and may lack the "
    "plan that [it needs|they need].",
    "taken late": f"{{cards}} {BEYOND}: the bot takes [it|them] late, and the measure forces "
    "[it|them] early.",
    "taken anyway": f"{{cards}} {BEYOND}: the bot often takes [it|them] anyway, so forcing "
    "that choice tells little.",
    "no gain": f"{{cards}} {BEYOND}: [it does|they do] less harm than [its|their] peers when "
    "forced on the bot, but no sure good.",
    "drawn anyway": f"{{cards}} {BEYOND}: being dealt [it|them] makes little difference, but "
    "players often draw [it|them] anyway, which could hide a card that is out of line.",
    "not taken": f"{{cards}} {BEYOND}, as players are not dealt [it|them] at the start, and cannot "
    "choose to get [it|them].",
    "never comes up": "{cards} [was|were] never {got} in these games, and so [is|are] not judged.",
    "no peers": "{cards} [has|have] no peers to be compared with.",
    "few peers": "{cards} [has|have] too few peers: a verdict needs three that can be measured, "
    "and that the same player could have had instead.",
    "far price": "{cards} [has|have] too few peers of a like price to be compared with.",
}


def describe_no_verdict(rows: Sequence[Row]) -> list[str]:
    """Return a sentence for each reason why some of the cards in `rows` have no verdict."""
    sentences = []
    for reason, text in REASONS.items():
        if names := sorted({row["card"] for row in rows if row["no_verdict"] == reason}):
            shown = names
            if len(names) > MOST_NAMED + 1:
                shown = [*names[:MOST_NAMED], f"{len(names) - MOST_NAMED} more"]
            text = re.sub(r"\[(.*?)\|(.*?)\]", r"\1" if len(names) == 1 else r"\2", text)
            sentences.append(text.format(cards=join_names(shown), got=rows[0]["measure"]))
    return sentences
