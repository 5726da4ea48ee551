"""The looks that `legal_moves` takes for some kinds of card, and pretending their results."""

from typing import Any, Final, final

from simkit.kit.card_sheet import CardSheet

Look = tuple[int, int]
"""The position of a zone among those of its table, and the set of kinds that are looked for."""
NO_LOOKS: Final[list[Look]] = []  # shared, so never changed
# What a look is pretended to find. A card is made up only where it finds none.
AS_IT_IS: Final = 0
NONE: Final = 1
FIRST_KIND: Final = 2
LAST_KIND: Final = 3


@final
class Pretence:
    """Pretends that one `look` has some `result`, and that all `others` have another."""

    def __init__(self, look: Look, result: int, others: int) -> None:
        self._look: Final = look
        self._result: Final = result
        self._others: Final = others

    def cards_found(self, look: Look, found: list[Any], sheet: CardSheet) -> list[Any]:
        """Return what `look` is pretended to find of the `sheet`, having really `found` this."""
        result = self._result if look == self._look else self._others
        if result == NONE:
            return []
        if result == AS_IT_IS or found:
            return found
        return [sheet.rows_in(look[1])[0 if result == FIRST_KIND else -1]]
