"""A decision as arrays of a fixed shape, the same in an environment and in a Python bot."""

from functools import lru_cache
from numbers import Integral
from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, ValidationError

from simkit.engine.game import Game
from simkit.engine.general_encoder import GeneralEncoder
from simkit.engine.inputs import LARGEST, ONE, VALUE_BITS, Inputs
from simkit.engine.rule_set import Model
from simkit.engine.view import View
from simkit.errors import BadInput, errors_prefixed
from simkit.files.reading import expand_home, read_bytes
from simkit.files.writing import explain_os_errors, replace_all

BOUND = (LARGEST + 1) / ONE  # no input is further from 0
MOST_SPARE_SLOTS = 100_000

Observation = dict[str, NDArray[Any]]
ScaledInputs = tuple[tuple[str, Annotated[float, Field(allow_inf_nan=False)]], ...]


class Encoding(Model):
    """What each number in an environment's observations and actions stands for.

    An environment has one as its `encoding`. Save it beside a policy's weights, and a Python bot
    can then give the policy exactly what it saw in training. This does not need PettingZoo.

    >>> encoding = simkit.pettingzoo_env("fungi", survey_games=4).encoding
    >>> class FirstSlot:
    ...     def choose(self, view):
    ...         observation = encoding.observe(view)
    ...         return encoding.action(view, observation["action_mask"].argmax())
    >>> len(simkit.run("fungi", bots=FirstSlot, games=2, jobs=1).results())
    4

    Attributes:
        game: The name of the game that it is for.
        position_inputs: The name and the scale of each number in `"observation"`.
        action_inputs: The name and the scale of each column of `"actions"`.
        named_slots: The actions, in words, that always have the same slot. They come first.
        spare_slots: The number of slots after those, which the other legal actions fill in order.
    """

    game: str
    position_inputs: ScaledInputs
    action_inputs: ScaledInputs
    named_slots: tuple[str, ...]
    spare_slots: int = Field(ge=0, le=MOST_SPARE_SLOTS)

    @property
    def slots(self) -> int:
        """The size of the action space."""
        return len(self.named_slots) + self.spare_slots

    def observe(self, view: View) -> Observation:
        """Return the decision in `view` as the environment shows it to an agent.

        Returns:
            A dict of three arrays. `"observation"` is the position, `"actions"` has a row that
            describes the action in each slot, and `"action_mask"` is 1 where a slot holds one.

        Raises:
            BadInput: The encoding is for another game, or has too few slots for the legal actions.
        """
        reader = _reader_for(self, view.game)
        slots = reader.slots_of(view)
        view.encode(reader.encoder)
        observation = self.blank()
        observation["observation"] = _dense_rows(
            reader.encoder.position, len(self.position_inputs)
        )[0]
        observation["actions"][slots] = _dense_rows(reader.encoder.action, len(self.action_inputs))
        observation["action_mask"][slots] = 1
        return observation

    def action(self, view: View, slot: int) -> int:
        """Return the one of `view.actions` that is in `slot`, for a bot's `choose` to return.

        Raises:
            BadInput: The action mask is 0 for that slot.
        """
        slots = _reader_for(self, view.game).slots_of(view)
        number = np.asarray(slot).tolist()  # libraries hand over arrays and tensors of one number
        if not isinstance(number, Integral) or number not in slots:
            raise BadInput(
                f"slot {slot!r:.60} holds no legal action. The action mask allows {sorted(slots)}."
            )
        return view.actions[slots.index(int(number))]

    def blank(self) -> Observation:
        """For the engine: return an observation that is all zeros."""
        return {
            "observation": np.zeros(len(self.position_inputs), np.float32),
            "actions": np.zeros((self.slots, len(self.action_inputs)), np.float32),
            "action_mask": np.zeros(self.slots, np.int8),
        }

    def check_game(self, game: Game) -> None:
        """For the engine: raise `BadInput` if the encoding is not for `game`."""
        if game.name != self.game:
            raise BadInput(f"the encoding is for the game {self.game!r}, not {game.name!r}.")

    def save(self, path: str | Path) -> None:
        """Write the encoding to `path` as JSON, in place of any file that is there."""
        with explain_os_errors(f"write {path}"):
            replace_all({expand_home(path): self.model_dump_json().encode()})

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Return the encoding that was saved at `path`.

        Raises:
            BadInput: The file cannot be read, or does not hold an encoding.
        """
        with errors_prefixed(path):
            try:
                return cls.model_validate_json(read_bytes(expand_home(path)))
            except ValidationError:
                raise BadInput("it is not a file from Encoding.save, or it is damaged.") from None


class Reader:
    """An encoder for `game` that has the columns of `encoding`, and the slots of its actions."""

    def __init__(self, encoding: Encoding, game: Game) -> None:
        encoding.check_game(game)
        self.encoder = game.make_encoder() or GeneralEncoder(game)
        self.encoder.position.use_columns(dict(encoding.position_inputs))
        self.encoder.action.use_columns(dict(encoding.action_inputs))
        self._encoding = encoding
        # Slots go by words, as an edit to the rules may change the codes of the actions.
        self._slot_of = {words: slot for slot, words in enumerate(encoding.named_slots)}

    def slots_of(self, view: View) -> list[int]:
        """Return the slot of each legal action in `view`, or raise `BadInput` if one has none."""
        slots: list[int] = []
        next_spare = len(self._encoding.named_slots)
        for action in view.actions:
            slot = self._slot_of.get(str(view.describe(action))) if self._slot_of else None
            if slot is None or slot in slots:
                slot, next_spare = next_spare, next_spare + 1
            slots.append(slot)
        if next_spare > self._encoding.slots:
            needed = next_spare - len(self._encoding.named_slots)
            raise BadInput(
                f"a decision needs {needed} spare slots for its legal actions, but the encoding "
                f"has {self._encoding.spare_slots}. Use one with more, such as "
                f"encoding.but(spare_slots={2 * needed})."
            )
        return slots


# A bot is made anew for each game, and an encoder is too slow to make that often.
_reader_for = lru_cache(maxsize=64)(Reader)


def _dense_rows(inputs: Inputs, width: int) -> NDArray[np.float32]:
    """Unpack the rows of `inputs`, which have so many columns."""
    entries = np.asarray(inputs.entries.buffer, np.int64)[: inputs.entries.size]
    ends = np.asarray(inputs.ends.buffer, np.int64)[: inputs.ends.size]
    row_of = np.searchsorted(ends, np.arange(len(entries)), side="right")
    rows = np.zeros((len(ends), width), np.float32)
    # An input may be put more than once. Its signed value is in the lowest 16 bits of an entry.
    np.add.at(rows, (row_of, entries >> VALUE_BITS), entries.astype(np.int16) / np.float32(ONE))
    return rows.clip(-BOUND, BOUND)
