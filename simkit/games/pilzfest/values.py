"""The rule values that a designer can edit."""

from pydantic import Field

from simkit.engine.rule_set import Model, Points


class Bonus(Model):
    """What one seat gets at the start, to make up for its place in the turn order."""

    cards: int = Field(default=0, ge=0, le=50)
    """Extra cards dealt to this seat, in a game without the automata."""
    insects: int = Field(default=0, ge=0, le=50)
    """Extra insects for this seat, in a game without the automata."""
    points: Points = 0
    """Extra points for this seat, in a game without the automata."""


class TwoSeats(Model):
    """The bonus of each seat in a game of two players."""

    seat1: Bonus = Bonus()
    seat2: Bonus = Bonus()


class ThreeSeats(TwoSeats):
    """The bonus of each seat in a game of three players."""

    seat3: Bonus = Bonus()


class FourSeats(ThreeSeats):
    """The bonus of each seat in a game of four players."""

    seat4: Bonus = Bonus()


class Bonuses(Model):
    """The seats' bonuses for each number of players."""

    p2: TwoSeats = TwoSeats()
    p3: ThreeSeats = ThreeSeats()
    p4: FourSeats = FourSeats()

    def of(self, players: int, seat: int) -> Bonus:
        """Return the bonus of `seat`, counted from 0, in a game of that many `players`."""
        bonus: Bonus = getattr(getattr(self, f"p{players}"), f"seat{seat + 1}")
        return bonus


class Values(Model):
    """Every quantity and option in the rules of Pilzfest."""

    boards: int = Field(ge=1, le=15)
    """Boards that each player must fill. The short games use 3 or 4."""
    spores: int = Field(ge=1, le=500)
    """Spores in each player's supply."""
    insects: int = Field(ge=0, le=1000)
    """Insect tokens in the game."""
    starting_insects: int = Field(ge=0, le=50)
    """Insects that each player starts with."""
    dealt_cards: int = Field(ge=0, le=50)
    """Cards dealt to each player."""
    market_size: int = Field(ge=1, le=20)
    """Cards in the market."""
    star_points: int = Field(ge=0, le=6)
    """Tiles laid on the outer edges of the six central ones."""
    actions_per_turn: int = Field(ge=1, le=6)
    """Actions in a player's turn."""
    mother_moves: int = Field(ge=1, le=8)
    """Tiles that a mother moves at most."""
    mother_spreads: int = Field(ge=1, le=30)
    """Spores that a mother spreads."""
    sporulations: int = Field(ge=0, le=10)
    """Times that a mushroom sporulates before it can decompose."""
    swap_market_cost: int = Field(ge=1, le=1000)
    """Insects paid to swap the market."""
    push_mother_cost: int = Field(ge=1, le=1000)
    """Insects paid to push a rival's mother."""
    trade_cards_cost: int = Field(ge=1, le=1000)
    """Cards discarded in a trade."""
    trade_cards_yield: int = Field(ge=1, le=50)
    """Insects gained in a trade."""
    insects_per_point: int = Field(ge=1, le=1000)
    """Insects that score one point."""
    token_points_per_board: Points
    """What the end token is worth for each board."""
    max_rounds: int = Field(ge=1, le=1000)
    """Rounds after which a game is scored as it stands and recorded as capped."""
    automata_patience: int = Field(ge=1, le=1000)
    """Turns running that the automata begins blocked before it moves the blocker."""
    network_needs_piece: bool
    """Whether a network must hold a tile that the player controls in order to pay."""
    finish_round: bool
    """Whether the last round is played out, so that all have had as many turns."""
    # Runs stored without a value are played with its default, so these defaults must not change.
    rival_spores_cut_network: bool = False
    """Whether an uncontrolled tile with a rival's spore on it is cut off from its neighbours."""
    must_use_instant_effect: bool = False
    """Whether a player must carry out an instant effect, and cannot decline it."""
    bonus: Bonuses = Bonuses()
