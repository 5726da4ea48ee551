"""The looks that `legal_moves` takes for some kinds of card, and pretending their results."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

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

    def cards_found(self, look: Look, found: vec[i64]) -> vec[i64]:
        """Return what `look` is pretended to find, having really `found` this."""
        result = self._result if look == self._look else self._others
        if result == NONE:
            return vec[i64]()
        if result == AS_IT_IS or len(found) > 0:
            return found
        kinds = look[1] & -look[1] if result == FIRST_KIND else look[1]
        return vec[i64]([kinds.bit_length() - 1])
