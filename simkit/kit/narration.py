"""A game that is made with the kit, in words."""

from simkit.engine.narration import Narrator, Seen
from simkit.kit.picture import CHOICES, SECRET_CHOICE


class TableNarrator(Narrator):
    """The kit's only secrets are cards, dice and choices that are made together."""

    moves_seen = "face up"

    def is_secret(self, seen: Seen) -> bool:
        """Return whether the seats are choosing together in the position `seen`."""
        return CHOICES in seen

    def prompt(self, seen: Seen) -> str:
        """Say whether the choice in the position `seen` is a secret one."""
        if self.is_secret(seen):
            return "Choose in secret. The moves are made when all have chosen."
        return super().prompt(seen)

    def _is_news(self, label: str) -> bool:
        return label != SECRET_CHOICE and super()._is_news(label)
