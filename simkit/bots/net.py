"""A trained net as data, and its file: a `.npz` of whole numbers and text that runs no code."""

import io
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal, Self
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from simkit.engine.rule_set import Model
from simkit.errors import BadInput

NET_SUFFIX = ".npz"
UNFINISHED = ".unfinished-"  # in the name of the checkpoint of a training
NET_FORMAT = 2
MOST_UNPACKED_BYTES = 20_000_000
MOST_UNITS = 512  # in one hidden layer, as kernel.c has room for
OUTPUTS = 2
WEIGHT_BITS = 12  # a weight of 4096 stands for 1
LAYERS = ("position", "summary", "value", "action")
HEAVY_WINS, HEAVY_MARGINS = 0.1, 0.06  # what a nemesis gains, in wins or in the usual margins
DAMAGED = "it is damaged, or is not a bot that `simkit train` wrote."

Scale = Annotated[float, Field(gt=0, allow_inf_nan=False)]
Weights = NDArray[np.int16]
Points = Literal["lead", "score", "table"]


class Exploit(Model):
    """How much better than a net itself a short nemesis did against it.

    Attributes:
        gain: The difference, as a share of the win or in points.
        low: The low end of its 95% interval.
        high: The high end.
        in_points: Whether the game is played for score.
    """

    gain: float
    low: float
    high: float
    in_points: bool


class Header(Model):
    """All of a net but its weights.

    Attributes:
        format: The version of the file's layout.
        game: The name of the game that it was trained for.
        games: The number of games that it has learned from, with those of any earlier net.
        parties: The number of players and the automata's level of each party that it trained with.
        points: What its margin measures: the lead over the best rival, the seat's own score, or
            the mean score of the table.
        margin: The points for which the net's margin is 1.
        position_inputs: The name and scale of each input of a position, in the order of its rows.
        action_inputs: The same for the inputs of an action.
        mixes: Whether it draws each action by its probability, and does not just take the best.
        nemesis: How far a short nemesis got against it, if one was trained.
        unfinished: In the checkpoint of a training, how far that has got.
    """

    format: int = NET_FORMAT
    game: str = Field(max_length=1000)
    games: int = Field(default=0, ge=0, le=10**15)
    parties: list[tuple[int, str | None]] = []
    points: Points = "lead"
    margin: Scale = 1.0
    position_inputs: dict[str, Scale] = {}
    action_inputs: dict[str, Scale] = {}
    mixes: bool = False
    nemesis: Exploit | None = None
    unfinished: dict[str, Any] = {}

    @property
    def is_easily_exploited(self) -> bool:
        """Whether a short nemesis has surely beaten it heavily."""
        return self.nemesis is not None and self.nemesis.low > self.heavy_gain(self.nemesis)

    def heavy_gain(self, exploit: Exploit) -> float:
        """Return what counts as beating it heavily, in the unit of an `exploit`."""
        return HEAVY_MARGINS * self.margin if exploit.in_points else HEAVY_WINS


@dataclass(frozen=True, eq=False)
class Net:
    """A net that rates the actions of a decision and judges its position. See kernel.py.

    Attributes:
        header: The names of its inputs, and what it is for.
        layers: The weights of each of `LAYERS`.
    """

    header: Header
    layers: dict[str, Weights]

    @cached_property
    def widths(self) -> tuple[int, int, int]:
        """The number of hidden units of the position, of an action and of the value."""
        position, _, value, action = (self.layers[name] for name in LAYERS)
        return position.shape[1], action.shape[1], len(value) - 1

    @cached_property
    def packed(self) -> tuple[bytes, bytes, bytes, bytes]:
        """The layers as the kernel takes them."""
        position, summary, value, action = (self.layers[name].tobytes() for name in LAYERS)
        return position, summary, value, action

    def but(self, **changes: Any) -> "Net":
        """Return a copy in today's format, whose header has these `changes`."""
        return Net(self.header.but(format=NET_FORMAT, **changes), self.layers)

    def to_bytes(self) -> bytes:
        """Return the content of the net's file."""
        file = io.BytesIO()
        header = np.frombuffer(self.header.model_dump_json().encode(), np.uint8)
        np.savez_compressed(file, allow_pickle=False, header=header, **self.layers)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        """Read a net from the `content` of its file.

        Raises:
            BadInput: It is not the file of a net, or is damaged, too large or too new.
        """
        try:
            _check_size(ZipFile(io.BytesIO(content)))
            with np.load(io.BytesIO(content), allow_pickle=False) as arrays:
                header = _read_header(arrays["header"].tobytes())
                net = cls(header, {name: arrays[name] for name in LAYERS})
            is_whole = net._has_right_shapes()
        except BadInput:
            raise
        except Exception as error:  # zipfile and numpy raise a dozen kinds for damaged data
            raise BadInput(DAMAGED) from error
        if not is_whole:
            raise BadInput(DAMAGED)
        return net

    def _has_right_shapes(self) -> bool:
        if any(layer.ndim != 2 for layer in self.layers.values()):
            return False
        position_width, action_width, value_width = self.widths
        shapes = {
            "position": (1 + len(self.header.position_inputs), position_width),
            "summary": (1 + position_width, 2 * action_width + value_width),
            "value": (1 + value_width, OUTPUTS),
            "action": (len(self.header.action_inputs), action_width),
        }
        return all(1 <= width <= MOST_UNITS for width in self.widths) and all(
            layer.shape == shapes[name] and layer.dtype == np.int16
            for name, layer in self.layers.items()
        )


def _check_size(archive: ZipFile) -> None:
    # Python unpacks the other kinds of compression whole, whatever size an entry claims.
    if any(entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in archive.infolist()):
        raise BadInput(DAMAGED)
    if sum(entry.file_size for entry in archive.infolist()) > MOST_UNPACKED_BYTES:
        raise BadInput(f"it unpacks to more than the limit of {MOST_UNPACKED_BYTES:,} bytes.")


class _Version(Model, extra="ignore"):
    format: int


def _read_header(text: bytes) -> Header:
    if _Version.model_validate_json(text).format > NET_FORMAT:
        raise BadInput("it was trained by a newer simkit. Upgrade simkit to play it.")
    return Header.model_validate_json(text)
