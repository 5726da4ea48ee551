"""What a designer can edit: the rule values, and the rows of the card sheet."""

from typing import Annotated, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from simkit.engine.game import Copies, Model, NamedRow, Points
from simkit.errors import BadInput, choose

Kind = Literal["mushroom", "seasoning", "pan", "basket", "moon", "poison"]


class Values(Model):
    forest_size: int = Field(ge=1, le=50)
    """Cards that lie face up in the forest."""
    free_positions: int = Field(ge=1, le=50)
    """Forest positions that cost no sticks."""
    sticks_per_position: int = Field(ge=0, le=50)
    """Sticks paid for each position beyond the free ones."""
    decay_size: int = Field(ge=1, le=50)
    """Cards that the decay pile holds before it is discarded."""
    dealt_cards: int = Field(ge=0, le=50)
    """Cards dealt to each player."""
    starting_pans: int = Field(ge=0, le=50)
    """Pans that each player starts with, laid."""
    sticks: int = Field(ge=0, le=1000)
    """Sticks in the game."""
    hand_limit: int = Field(ge=1, le=50)
    """Cards that a hand holds."""
    basket_room: int = Field(ge=0, le=50)
    """What each basket adds to the hand limit."""
    poison_penalty: int = Field(ge=0, le=50)
    """What poison takes from the hand limit."""
    poison_turns: int = Field(ge=0, le=50)
    """The player's further turns for which poison lasts."""
    cook_minimum: int = Field(ge=1, le=50)
    """Fewest mushrooms that can be cooked."""
    sell_minimum: int = Field(ge=1, le=50)
    """Fewest mushrooms that can be sold."""
    night_mushrooms: int = Field(ge=1, le=10)
    """Mushrooms that a night card counts as."""
    cook_with_pan_from_hand: bool
    """Whether a pan from the hand can be cooked in at once."""
    decay_must_fit_poisoned_limit: bool
    """Whether a hand must fit the reduced limit to take a decay pile with a fly agaric."""


class CardRow(NamedRow):
    kind: Annotated[Kind, BeforeValidator(lambda word: choose("kind", str(word), get_args(Kind)))]
    count: Copies
    points: Points = 0
    sticks: Points = 0
    night: Copies = 0
    needs: int = Field(default=0, ge=0, le=50)

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        used = {"mushroom": ("points", "sticks", "night"), "seasoning": ("points", "needs")}
        for column in ("points", "sticks", "night", "needs"):
            if getattr(self, column) and column not in used.get(self.kind, ()):
                raise BadInput(f"a {self.kind} has no '{column}'. Leave that cell empty.")
        return self
