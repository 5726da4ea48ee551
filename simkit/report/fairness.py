"""A report's first answer, "Is it fair?", which is about both the seats and the sides."""

from simkit.topics import seats
from simkit.topics.matchups import fairness as sides
from simkit.topics.reported import Answer, ReportedGame

QUESTION = "Is it fair?"
TOPICS = ("seats", "matchups")


def is_it_fair(game: ReportedGame, most: int) -> Answer:
    """Say whether `game` is fair, listing at `most` so many things. The graver finding is first."""
    found = {"matchups": sides.fairness(game, most), "seats": seats.fairness(game, most)}
    parts = {topic: part for topic, part in found.items() if part}
    if not parts:
        return Answer(QUESTION, TOPICS[0], "")
    topics = sorted(parts, key=lambda topic: parts[topic].gravity, reverse=True)
    sentences = [sentence for topic in topics for sentence in parts[topic].sentences]
    if (gravest := parts[topics[0]]).is_unfair:
        sentences.insert(0, "No." if gravest.is_far_off else "Not quite.")
    doubts = [doubt for topic in topics for doubt in parts[topic].doubts]
    return Answer(QUESTION, topics[0], " ".join(sentences), doubts=doubts)
