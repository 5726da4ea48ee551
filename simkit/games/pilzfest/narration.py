"""A game of Pilzfest in words."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from simkit.engine.game import Game
from simkit.engine.move import Move
from simkit.engine.narration import (
    Arrow,
    Face,
    Narrator,
    Seen,
    capitalised,
    cards_added,
    cell_lines,
    list_cards,
)
from simkit.engine.rule_set import AUTOMATA, CARDS
from simkit.games.pilzfest.notation import ANY, colours_of, read_cost
from simkit.games.pilzfest.picture import FILLS, LETTERS, beside, wind_arrow
from simkit.games.pilzfest.sheets import AutomataRow, CardRow
from simkit.games.pilzfest.values import Values
from simkit.kit.effects.effect import Effect
from simkit.kit.narration import choice_in_words
from simkit.names import counted, join_names

# The words for each kind of move that needs no more than its card and details.
PHRASES = {
    "explore": "explore",
    "fruit": "fruit {card}",
    "decompose": "decompose {card} on tile {tile}",
    "push_mother": "push {whose} mother off tile {tile}",
    "end_turn": "end the turn",
    "place_mother": "place the mother on tile {tile}",
    "choose_board": "put {card} on board {board}",
    "choose_tile": "grow {card} on tile {tile}",
    "pay_spore": "pay one of {whose} spores from tile {tile}",
    "put_mother": "put {whose} mother on tile {tile}",
    "put_mushroom": "put {whose} mushroom on tile {tile}",
    "give_up_card": "give up {card}",
    "turn_up": "turn up its card {automata_card}",
}
PRICED = ("swap_market", "push_mother")  # their phrases say what is paid
IMPROVEMENTS = {
    "mother_moves": "mother now moves up to {} tiles",
    "mother_spreads": "mother now spreads {} spores",
    "repeats_actions": "actions in a turn may now be the same",
    "discount": "cards now have a discount of {}",
}


class PilzfestNarrator(Narrator):
    """Puts a `game` of Pilzfest into words, for the person in seat `you` or for an onlooker."""

    moves_seen = "all"
    topics: ClassVar[Mapping[str, Sequence[str]]] = {
        "the points that it scores now": ["points", "fruits"],
        "the spores that it pays": ["spores_spent", "pays_black", "pays_guarded"],
        "filling its boards": ["progress", "ripens", "decomposes", "sporulates_mushroom"],
        "its insects": ["insects_gain", "insect_points_gain", "insects_near_gain", "lays_insect"],
        "a lasting improvement": ["improves", "board_spread"],
        "using the card's effect": ["uses_effect", "effect_gain"],
        "who wins if the game ends now": ["ends_winning", "ends_losing"],
        "the cards that it holds": [
            *("discovers", "draws_blind", "trades_cards", "card_points", "card_cost"),
            *("card_prospect", "card_spread", "hand_value_gain"),
        ],
        "being able to pay for its cards": [
            *("spores_short", "readiness_gain", "options_gain", "payable_gain", "wanted_yield"),
            *("lays_wanted", "wind_readiness_gain", "wind_options_gain"),
        ],
        "having spores to spend": [
            *("sporulates_mother", "spendable_gain", "network_gain", "wind_yield", "loot_gain"),
        ],
        "where its mother stands": ["moves"],
        "where the field grows": ["explores", "near_own", "near_rivals", "near_mother"],
        "what is in the market": ["swaps_market", "swap_value_gain", "swap_options_gain"],
        "freeing its own mushroom": [
            *("unblocks", "unblocks_to_use", "pushes_mother", "saves_for_push", "trades_for_push"),
        ],
        "blocking a rival's mushroom": ["blocks", "blocks_finish"],
        "setting a rival back": [
            *("robs", "cuts", "sets_back", "pays_rival_spore", "spores_gifted", "banishes"),
            *("strands", "denies_rival", "swap_denies"),
        ],
        "keeping safe from rival mothers": ["exposed_spores_gain", "exposed_mushrooms_gain"],
    }

    def __init__(self, game: Game, you: int | None) -> None:
        super().__init__(game, you)
        self._values = game.rule_set.values_as(Values)
        self._cards = {row.name: row for row in game.rule_set.rows(CARDS, CardRow)}
        levels = game.rule_set.rows(AUTOMATA, AutomataRow)
        self._automata = sorted(
            (row for row in levels if row.level == game.party.level), key=lambda row: row.card
        )

    def face(self, card: str) -> Face:
        """Return the face of `card`, with its cost, points, spores and effect as in its row."""
        row = self._cards[card]
        symbols = [
            ("any", ["#ffffff"])
            if colours == [ANY]
            else ("/".join(LETTERS[each] for each in colours), [FILLS[each] for each in colours])
            for colours in map(colours_of, read_cost(row.cost))
        ]
        lines = [f"spreads {row.spores}"]
        if row.effect:
            lines.append(row.effect.replace("_", " "))
        lines += cell_lines(row, but=("cost", "points", "spores", "effect"))
        rulings = dict.fromkeys(each.step.about for each in row.does.steps if each.step.about)
        about = " ".join([f"{capitalised(row.in_words()).removesuffix('.')}.", *rulings])
        return Face(lines, row.points, "#fbf6ea", symbols, about)

    def phrase(self, move: Move, seen: Seen) -> str:
        """Return `move` in words, with the tiles that it concerns in the position `seen`."""
        action, card, details = move
        values = self._values
        if action == "move":
            passed = _tiles_passed(seen, str(details["edges"]))
            way = f" by way of {_name_tiles(passed)}" if passed else ""
            return f"move the mother to tile {details['tile']}{way}"
        if action == "sporulate":
            return f"sporulate from {card or 'the mother'} on tile {details['tile']}"
        if action == "discover":
            return f"take {card} from the market" if card else "draw a card from the deck"
        if action == "swap_market":
            return f"pay {counted(values.swap_market_cost, 'insect')} for a new market"
        if action == "trade_cards":
            gain = counted(values.trade_cards_yield, "insect")
            return f"trade {counted(values.trade_cards_cost, 'card')} for {gain}"
        if action == "lay_tile":
            return f"lay the {seen['tile_turned_up']['colour']} tile {_place(seen, details)}"
        if action in ("use_effect", "decline_effect"):
            return f"{action.removesuffix('_effect')} {self._name_step(move)}"
        if action == "choose_option":
            return choice_in_words(self._effect_under_way(seen), str(details["option"]), str(card))
        if action in PHRASES:
            owner = int(details.get("owner", 0)) - 1
            whose = "its own" if seen["seat"] == owner != self.you else self.whose(owner)
            words = PHRASES[action].format(card=card, whose=whose, **details)
            if action == "push_mother" and not seen["players"][seen["seat"]]["is_automata"]:
                return f"pay {counted(values.push_mother_cost, 'insect')} to {words}"
            return words
        return super().phrase(move, seen)

    def _effect_under_way(self, seen: Seen) -> Effect:
        effect = seen.get("effect")
        card = (effect["copies"] or effect["card"]) if effect else seen["decomposing"]
        return self._cards[card].does

    def _name_step(self, move: Move) -> str:
        details = move.details
        effect = f"{details['effect']} {details.get('amount', '')}".replace("_", " ").strip()
        words = f'the effect "{effect}" of {move.card}'
        if "tile" in details:
            return f"{words} on tile {details['tile']}"
        if "owner" in details:
            return f"{words} on {self.whose(int(details['owner']) - 1)} hand"
        return f"{words} on {details['copies']}" if "copies" in details else words

    def prompt(self, seen: Seen) -> str:
        """Say which part of a turn the seat to act has reached in the position `seen`."""
        if fruiting := seen["fruiting"]:
            if fruiting["board"] is None:
                return f"Choose a board for {fruiting['card']}."
            if fruiting["tile"] is None:
                return f"Choose the tile on which {fruiting['card']} grows."
            return f"Pay {counted(fruiting['spores_owed'], 'more spore')} for {fruiting['card']}."
        if tile := seen["tile_turned_up"]:
            insect = " with an insect" if tile["insect"] else ""
            return f"You have turned up a {tile['colour']} tile{insect}. Choose where to lay it."
        if seen["lifted_mother"] is not None or seen["lifted_mushroom"]:
            return "Choose a tile for the piece that you have lifted."
        if seen["cards_to_give_up"]:
            return f"Give up {counted(seen['cards_to_give_up'], 'card')}."
        if effect := seen.get("effect"):
            what = "an effect to use" if effect["step"] else "a choice for you"
            copied = f", from {effect['copies']}" if effect["copies"] else ""
            return f"{effect['card']} has {what}{copied}. {self._effect_under_way(seen).sentences}"
        if card := seen["decomposing"]:
            return f"{card} has an effect to use. {self._effect_under_way(seen).sentences}"
        if all(tile["mother"] != seen["seat"] for tile in seen["tiles"]):
            return "Choose a tile for your mother."
        return f"You have {counted(seen['actions_left'], 'action')} left in this turn."

    def is_minor(self, move: Move, seen: Seen) -> bool:
        """Return whether `move`, in `seen`, only ends the turn or is a routine part of fruiting."""
        if move.action == "pay_spore":
            return bool(move.details["owner"] == seen["seat"] + 1)
        return move.action in ("end_turn", "choose_board", "choose_tile")

    def consequences(self, move: Move | None, before: Seen, after: Seen) -> list[str]:
        """Say what `move` did to the field, the seats and the market, from `before` to `after`."""
        assert move, "every move of Pilzfest is seen"
        told = []
        if move.action == "turn_up":
            told.append(_automata_orders(self._automata[int(move.details["automata_card"]) - 1]))
        if move.action == "sporulate":
            told += self._tell_wind(move, before, after)
        told += self._field_changes(move, before, after)
        for seat, (old, new) in enumerate(zip(before["players"], after["players"], strict=True)):
            told += self._seat_changes(seat, move, old, new)
        if after["finisher"] != before["finisher"]:
            token = counted(self._end_token, "point")
            phrase = f"have filled every board, which earns the end token, worth {token}"
            told.append(self.sentence(after["finisher"], phrase))
            told += ["This round is the last."] if self._values.finish_round else []
        swept = cards_added(after["market"], before["market"])
        if swept and move.action in ("swap_market", "end_turn"):
            told.append(f"The market is swept away: {list_cards(swept)}.")
        return told

    def arrows(self, move: Move | None, before: Seen, after: Seen) -> list[Arrow]:
        """Return an arrow for the wind of `move`, if `before` and `after` show its direction."""
        if not move or move.action != "sporulate":
            return []
        places = self._downwind(move, before, after)
        source = after["tiles"][int(move.details["tile"]) - 1]
        return [wind_arrow(source, *places)] if len(places) == 1 else []

    def _tell_wind(self, move: Move, before: Seen, after: Seen) -> list[str]:
        numbers = set(self._downwind(move, before, after).values())
        return [f"The wind blows {f'towards tile {n}' if n else 'off the field'}." for n in numbers]

    def _downwind(self, move: Move, before: Seen, after: Seen) -> dict[tuple[int, int], int | None]:
        """Return each place to which the wind of `move` may have blown, with its tile's number.

        An observation does not hold the roll, so it is read from the spores. If they would have
        gone no farther than their own tile in any wind, there is no such place.
        """
        seat, tiles = before["seat"], after["tiles"]
        source = tiles[int(move.details["tile"]) - 1]
        numbers = {(tile["row"], tile["column"]): n for n, tile in enumerate(tiles, 1)}
        around = {place: numbers.get(place) for place in beside(source)}
        for place, n in around.items():
            if n and tiles[n - 1]["spores"][seat] > before["tiles"][n - 1]["spores"][seat]:
                return {place: n}
        player = before["players"][seat]
        if move.card:
            board = player["boards"][source["mushroom"]["board"]]
            spores = self._cards[move.card].spores + board["extra_spores"]
        elif player["is_automata"]:
            spores = min(row.spores for row in self._automata)
        else:
            spores = player["mother_spreads"]
        could_reach = min(spores, player["spores"]) > 1
        return {place: None for place, n in around.items() if could_reach and not n}

    @property
    def _end_token(self) -> int:
        return self._values.token_points_per_board * self._values.boards

    def _field_changes(self, move: Move, before: Seen, after: Seen) -> Iterator[str]:
        pairs = list(enumerate(zip(before["tiles"], after["tiles"], strict=False), 1))
        for seat in range(len(after["players"])):
            change = {n: new["spores"][seat] - old["spores"][seat] for n, (old, new) in pairs}
            if gained := [number for number in change if change[number] > 0]:
                spores = counted(sum(change[number] for number in gained), "spore")
                yield self.sentence(seat, f"get {spores}, on {_name_tiles(gained)}")
            lost = [number for number in change if change[number] < 0]
            if lost and move.action != "pay_spore":
                spores = counted(-sum(change[number] for number in lost), "spore")
                yield self.sentence(seat, f"lose {spores} from {_name_tiles(lost)}")
        for number, (old, new) in pairs:
            if _blocked_seat(old) is None and (owner := _blocked_seat(new)) is not None:
                yield capitalised(f"{self.whose(owner)} mushroom on tile {number} is now blocked.")
        if len(after["tiles"]) > len(before["tiles"]):
            insect = ", and has an insect on it" if after["tiles"][-1]["insect"] else ""
            yield f"It is tile {len(after['tiles'])}{insect}."
        if (fruiting := before["fruiting"]) and not after["fruiting"]:
            yield f"{fruiting['card']} now stands on tile {fruiting['tile'] + 1}."

    def _seat_changes(self, seat: int, move: Move, old: Seen, new: Seen) -> Iterator[str]:
        drawn = cards_added(old["hand"], new["hand"])
        if drawn and move.details.get("source") != "market":
            yield self.sentence(seat, f"get {list_cards(drawn)}")
        elif (
            hidden := new["hidden_cards"] - old["hidden_cards"]
        ) > 0 and move.action != "discover":
            yield self.sentence(seat, f"draw {counted(hidden, 'card')}")
        if (insects := new["insects"] - old["insects"]) and move.action not in PRICED:
            verb = "get" if insects > 0 else "pay"
            yield self.sentence(seat, f"{verb} {counted(abs(insects), 'insect')}")
        for key, words in IMPROVEMENTS.items():
            if new.get(key) != old.get(key):
                yield capitalised(f"{self.whose(seat)} {words.format(new[key])}.")
        for was, board in zip(old["boards"], new["boards"], strict=True):
            if board["extra_spores"] != was["extra_spores"]:
                more = counted(board["extra_spores"], "more spore")
                yield f"Later mushrooms on that board spread {more}."
        if (filled := _boards_filled(new)) > _boards_filled(old):
            yield f"Boards filled: {filled} of {len(new['boards'])}."

    def ending(self, seen: Seen) -> list[str]:
        """Say who has ended the game in the position `seen`, and what the end token is."""
        if seen["finisher"] is None:
            return []
        return [
            capitalised(
                f"{self.name(seen['finisher'])} filled every board first. That ends the game, and "
                f"earns the end token, which is worth {counted(self._end_token, 'point')}."
            )
        ]

    def tiebreak(self, seen: Seen, winner: int, loser: int) -> str:
        """Say by which of mushrooms and insects seat `winner` beats seat `loser` in `seen`."""
        first, second = seen["players"][winner], seen["players"][loser]
        more, fewer = len(_fruited(first)), len(_fruited(second))
        rule = "A tie goes to the seat that fruited more mushrooms"
        if more != fewer:
            return f"{rule}: {more} to {fewer}."
        insects = f"{first['insects']} to {second['insects']}"
        return f"{rule}. Each fruited {more}, so the insects decide: {insects}."

    def score_parts(self, seen: Seen, seat: int) -> list[tuple[str, int]]:
        """Return the points of `seat` in `seen` for its mushrooms, insects, token and effects."""
        player = seen["players"][seat]
        parts = [(card, self._cards[card].points) for card in _fruited(player)]
        insects = player["insects"]
        parts.append((counted(insects, "insect"), insects // self._values.insects_per_point))
        if seen["finisher"] == seat:
            parts.append(("The end token", self._end_token))
        party = self.game.party
        bonus = 0 if party.level else self._values.bonus.of(party.players, seat).points
        if by_effects := player["score"] - bonus - sum(points for _, points in parts):
            parts.append(("Card effects", by_effects))
        return parts


def _fruited(player: Seen) -> list[str]:
    standing = [board["standing"] for board in player["boards"] if board["standing"]]
    return [*player["decomposed"], *standing]


def _boards_filled(player: Seen) -> int:
    return sum(board["cards_under"] > 0 for board in player["boards"])


def _blocked_seat(tile: Seen) -> int | None:
    """Return the owner of the mushroom on `tile`, if a rival's mother stands there."""
    if tile["mushroom"] and tile["mother"] not in (None, tile["mushroom"]["seat"]):
        return int(tile["mushroom"]["seat"])
    return None


def _name_tiles(numbers: list[int]) -> str:
    return f"tile{'s' if len(numbers) > 1 else ''} {join_names([str(n) for n in numbers])}"


def _tiles_passed(seen: Seen, edges: str) -> list[int]:
    """Return the numbers of the tiles that the mother crosses before the last of `edges`."""
    tiles = seen["tiles"]
    index = next(index for index, tile in enumerate(tiles) if tile["mother"] == seen["seat"])
    passed = []
    for edge in edges.split("-")[:-1]:
        index = tiles[index]["neighbours"][int(edge) - 1]
        passed.append(index + 1)
    return passed


def _place(seen: Seen, details: Mapping[str, Any]) -> str:
    """Say where an empty place is, by the first tile that it lies beside."""
    place = (details["row"], details["column"])
    number, tile = next(each for each in enumerate(seen["tiles"], 1) if place in beside(each[1]))
    sides = ("left of", "right of", "below" if tile["points_up"] else "above")
    return f"{sides[beside(tile).index(place)]} tile {number}"


def _automata_orders(row: AutomataRow) -> str:
    parts = [counted(row.actions, "action")]
    if row.explore:
        parts.append(counted(row.explore, "free exploration"))
    if row.discount:
        parts.append(f"a discount of {counted(row.discount, 'spore')}")
    return f"The card gives it {join_names(parts)}."
