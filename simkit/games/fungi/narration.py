"""A game of Fungi in words."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from simkit.engine.game import Game
from simkit.engine.move import Move
from simkit.engine.narration import (
    Face,
    Narrator,
    Seen,
    capitalised,
    cards_added,
    cell_lines,
    list_cards,
)
from simkit.engine.rule_set import CARDS
from simkit.games.fungi.rules import night_name
from simkit.games.fungi.values import CardRow, Values
from simkit.kit.effects.words import fill_in
from simkit.kit.narration import choice_in_words
from simkit.names import counted, join_names

COLOURS = {
    "mushroom": "#f3e5c8",
    "seasoning": "#fbf0a0",
    "pan": "#dcdcdc",
    "basket": "#e8c59c",
    "moon": "#d3e5f5",
    "poison": "#f5bcb5",
    "special": "#cfe8c4",
}
NIGHT_COLOUR = "#bcc3ec"
OWN_COLUMNS = ("kind", "points", "sticks", "night", "needs")


class FungiNarrator(Narrator):
    """Puts a `game` of Fungi into words, for the person in seat `you` or for an onlooker."""

    moves_seen = "all"
    topics: ClassVar[Mapping[str, Sequence[str]]] = {
        "the points that it scores now": ["points", "cooks"],
        "its sticks": ["sticks_spent", "sticks_gained", "purse_gain", "sells", "sale_value_gain"],
        "the room in its hand": ["cards_gained", "crowding_gain", "counted_junk_gain"],
        "getting a basket": ["takes_basket"],
        "getting a night card": ["takes_moon", "moon_value"],
        "keeping its night cards": ["night_cards_sold"],
        "the poison": ["takes_poison", "discards_owed", "good_cards_lost"],
        "how it takes cards": ["takes", "takes_decay"],
        "the sets that it is collecting": [
            *("face_value_gain", "top_species_gain", "leaves_behind", "set_value_gain"),
            *("ready_points_gain", "species_gain", "counted_value_gain", "counted_growth_gain"),
            "counted_sets_gain",
        ],
        "its butter and cider": ["seasoning_gain", "counted_seasoning_gain"],
        "having pans to cook in": [
            *("lays_pan", "takes_pan", "pans_short_gain", "unlaid_gain", "spare_pans_gain"),
            "counted_pans_short_gain",
        ],
        "cooking its sets before the game ends": ["bankable_gain", "points_stranded"],
        "who wins if the game ends now": ["ends_winning", "ends_losing"],
        "what it leaves for the rival": ["denies_rival", "rival_reach", "rival_decay"],
        "what it can take next turn": ["next_reach", "next_decay"],
        "the effects of special cards": ["effect_gain"],
    }

    def __init__(self, game: Game, you: int | None) -> None:
        super().__init__(game, you)
        self._values = game.rule_set.values_as(Values)
        self._cards = {row.name: row for row in game.rule_set.rows(CARDS, CardRow)}
        self._nights = {
            night_name(name): row for name, row in self._cards.items() if row.kind == "mushroom"
        }

    def face(self, card: str) -> Face:
        """Return the face of `card`, from its row or, for a night card, from its species' row."""
        if card in self._nights:
            day = self.face(self._nights[card].name)
            lines = [f"counts as {self._values.night_mushrooms}", *day.lines[:1]]
            return day._replace(lines=lines, colour=NIGHT_COLOUR)
        row, values = self._cards[card], self._values
        lines = {
            "mushroom": [f"sells: {counted(row.sticks, 'stick')}", f"{row.count} in the game"],
            "seasoning": [f"needs {counted(row.needs, 'mushroom')}"],
            "pan": ["cooks one set"],
            "basket": [f"hand limit +{values.basket_room}"],
            "moon": ["draw a night card"],
            "poison": [f"hand limit \N{MINUS SIGN}{values.poison_penalty}"],
        }.get(row.kind, [])
        lines += cell_lines(row, but=OWN_COLUMNS)
        colour = COLOURS.get(row.kind, COLOURS["mushroom"])
        return Face(lines, row.points or None, colour, about=row.in_words())

    def phrase(self, move: Move, seen: Seen) -> str:
        """Return `move` in words, with the cards that it takes in the position `seen`."""
        details = move.details
        if move.action == "take":
            sticks = int(details["sticks"])
            price = f" for {counted(sticks, 'stick')}" if sticks else ""
            twins = seen["forest"].count(move.card) > 1
            place = f"place {details['position']} of the forest" if twins else "the forest"
            return f"take {move.card} from {place}{price}"
        if move.action == "take_decay":
            return f"take the decay pile: {list_cards(seen['decay'])}"
        if move.action in ("cook", "sell"):
            return f"{move.action} {self._dish(move)}"
        if move.action == "lay_pan":
            return f"lay down a {move.card}"
        if move.action == "use_effect":
            language = self._cards[str(move.card)].language
            step = language.steps[language.step(str(details["effect"]))]
            return f"use {move.card} to {fill_in(step.says, details.get('amount', 0))}"
        if move.action == "choose_option":
            card = str(move.card)
            return choice_in_words(self._cards[card].does, str(details["option"]), card)
        return super().phrase(move, seen)

    def _dish(self, move: Move) -> str:
        days, nights = int(move.details["day_cards"]), int(move.details["night_cards"])
        wilds = str(move.details["wild_cards"]).split(" + ") if "wild_cards" in move.details else []
        words = f"{days + nights * self._values.night_mushrooms + len(wilds)} {move.card}"
        if stand_ins := [counted(nights, "night card")] * (nights > 0) + wilds:
            words += f" (using {join_names(stand_ins)})"
        if seasonings := move.details.get("seasonings"):
            words += f" with {join_names(str(seasonings).split(' + '))}"
        return words

    def prompt(self, seen: Seen) -> str:
        """Say whether the seat to act in the position `seen` has a turn or must discard."""
        player = seen["players"][seen["seat"]]
        if seen.get("discards_due"):
            return f"Discard {counted(seen['discards_due'], 'card')} for the effect."
        if seen.get("effect"):
            card = seen["effect"]
            return f"Carry out the effect of {card}. {self._cards[card].does.sentences}"
        if len(player["hand"]) > player["hand_limit"]:
            return f"Discard down to your hand limit of {player['hand_limit']}."
        return "Take a card or the decay pile, cook, sell, or lay down a pan."

    def consequences(self, move: Move | None, before: Seen, after: Seen) -> list[str]:
        """Say what `move` did to the players and to the forest, from `before` to `after`."""
        assert move, "every move of Fungi is seen"
        told = [
            sentence
            for seat in range(len(after["players"]))
            for sentence in self._player_changes(seat, before, after)
        ]
        kept = [] if move.action == "take_decay" else before["decay"]
        if after["decay"] and after["decay"] != kept:
            if kept and after["decay"][:-1] != kept:
                told.append(f"The decay pile is full and is cleared away: {list_cards(kept)}.")
            told.append(f"{after['decay'][-1]} decays.")
        return told

    def _player_changes(self, seat: int, before: Seen, after: Seen) -> Iterator[str]:
        old, new = before["players"][seat], after["players"][seat]
        if new["sticks"] > old["sticks"]:
            yield self.sentence(seat, f"get {counted(new['sticks'] - old['sticks'], 'stick')}")
        if (nights := new["hidden_night_cards"] - old["hidden_night_cards"]) > 0:
            yield self.sentence(seat, f"draw {counted(nights, 'night card')}")
        gained = cards_added(old["hand"], new["hand"])
        if drawn := [card for card in gained if card in self._nights]:
            yield self.sentence(seat, f"draw {list_cards(drawn)}")
        if new["hand_limit"] != old["hand_limit"]:
            limit = f"{self.whose(seat)} hand limit is now {new['hand_limit']}."
            cause = {(False, True): "With the poison, ", (True, False): "The poison wears off, so "}
            yield capitalised(cause.get((old["poisoned"], new["poisoned"]), "") + limit)

    def ending(self, seen: Seen) -> list[str]:
        """Say that the forest has run out in the position `seen`."""
        return ["The game ended when the forest ran out. Cards left in a hand score nothing."]

    def tiebreak(self, seen: Seen, winner: int, loser: int) -> str:
        """Say how many mushrooms the seats `winner` and `loser` have cooked in `seen`."""
        more, fewer = (seen["players"][seat]["mushrooms_cooked"] for seat in (winner, loser))
        return f"A tie goes to the player who cooked more mushrooms: {more} to {fewer}."
