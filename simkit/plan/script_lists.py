"""Reading the parts of a script that are written like a player's notes: lists and conditions."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from simkit.bots.script import ANY, OTHERS, OWNED, SIGNS, Bounds, Conditions, ListEntry, Script
from simkit.bots.scripted import names_in
from simkit.engine.chance import Chance
from simkit.engine.game import Game
from simkit.engine.log import UNLOGGED
from simkit.engine.move import Move
from simkit.engine.rule_set import CARDS
from simkit.errors import BadInput, errors_prefixed, resolve_name
from simkit.files.validation import validate
from simkit.names import normalize_name

MOST_ENTRIES = 1000
DEALS_TO_FIND_NAMES = 20
ENTRY = re.compile(
    r"(?P<no>no )?(?P<name><[^>]+>|.+?)(,? up to (?P<most>\d{1,6}))?(,? if (?P<when>.+))?",
    re.IGNORECASE,
)
COMPARISON = re.compile(r"(?P<feature>[^<>=!]+)(?P<sign>[<>!=]?=|[<>]) ?(?P<number>-?\d+(\.\d+)?)")
BOUNDS = {sign: [bound] for bound, sign in SIGNS.items()} | {"=": ["at_least", "at_most"]}


def read_lists(game: type[Game], lists: Any) -> dict[str, list[ListEntry]]:
    """Read the table [lists] of a script for `game`. `check_names` checks the moves and the cards.

    Raises:
        BadInput: An entry is malformed, or a move has two lists.
    """
    if not isinstance(lists, dict):
        raise BadInput('write [lists], and under it a line such as: buy = ["Gold", "Silver"]')
    by_move: dict[str, list[ListEntry]] = {}
    for moves, written in lists.items():
        texts = _split(written, "then") if isinstance(written, str) else written
        if not (isinstance(texts, list) and all(isinstance(text, str | int) for text in texts)):
            raise BadInput(f'write the list for {moves} as in ["Gold up to 2", "Silver"].')
        if len(texts) > MOST_ENTRIES:
            raise BadInput(f"a list has at most {MOST_ENTRIES:,} entries, not {len(texts):,}.")
        with errors_prefixed(f"the list for {moves}"):
            entries = [read_entry(game, str(text)) for text in texts]
            if any(normalize_name(each.name) == OTHERS for each in entries[:-1]):
                raise BadInput(f"'{OTHERS}' must be its last entry.")
            if entries and all(each.avoids for each in entries):
                entries.append(ListEntry(name=OTHERS))
        for move in _split(moves, "or"):
            name = "_".join(move.lower().split())
            if by_move.setdefault(name, entries) is not entries:
                raise BadInput(f"there are two lists for {move}.")
    return by_move


def read_conditions(game: type[Game], text: str) -> list[Conditions]:
    """Return each alternative of a `text` for `game`, such as "a and not b or c >= 2".

    Raises:
        BadInput: A feature is unknown, or a condition is malformed.
    """
    alternatives = []
    for alternative in _split(text, "or"):
        conditions: Conditions = {}
        for condition in _split(alternative, "and"):
            feature, wanted = _read_condition(game, condition)
            earlier = conditions.setdefault(feature, wanted)
            if earlier != wanted:
                conditions[feature] = _both(feature, earlier, wanted)
        alternatives.append(conditions)
    return alternatives


def check_names(script: Script, games: Sequence[Game]) -> None:
    """Raise BadInput if a list of `script` names a move, card or word that none of `games` has."""
    features = [each.name for each in games[0].features.declared if each.of_action]
    moves = {normalize_name(name): name for name in features}
    known = [name.removeprefix("is_") for name in features if name.startswith("is_")]
    known += [card.name for game in games for card in game.cards()]
    names = {normalize_name(name): name for name in known}

    def unknown() -> Iterator[tuple[str, str, dict[str, str]]]:
        for move in script.lists:
            if normalize_name(move) not in moves:
                yield "move", move, moves
        for _, entry in script.entries():
            is_number = entry.name.lstrip("-").isdigit()
            if not is_number and normalize_name(entry.name) not in (ANY, OTHERS, *names):
                yield "card or word", entry.name, names

    if not any(unknown()):
        return
    # A game need not declare its moves, so only playing it shows them.
    for move in moves_met(games[0]):
        moves.setdefault(normalize_name(move.action), move.action)
        names |= {name: names.get(name, name) for name in names_in(move)}
    for kind, name, valid in unknown():
        resolve_name(kind, name, valid.values())


def _split(text: str, word: str) -> list[str]:
    return re.split(f",? {word} ", " ".join(text.split()), flags=re.IGNORECASE)


def read_entry(game: type[Game], text: str) -> ListEntry:
    """Read the `text` of one entry of a list for `game`, or raise BadInput."""
    found = ENTRY.fullmatch(" ".join(text.split()))
    if not found:
        raise BadInput("an entry is empty.")
    if found["most"] and OWNED not in game.features.names():
        raise BadInput(f"'up to' needs the feature {OWNED}, which this game lacks. Use 'if'.")
    when = read_conditions(game, found["when"]) if found["when"] else [{}]
    name, avoids = found["name"], bool(found["no"])
    cards = (normalize_name(card.key) for card in game.rows.get(CARDS, ()))
    if avoids and normalize_name(found["no"] + name) in cards:
        name, avoids = found["no"] + name, False
    if avoids and found["most"]:
        raise BadInput(f"'{text}' has both 'no' and 'up to'. Leave one of them out.")
    name = name[1:-1] if name[0] + name[-1] == "<>" else name
    name = OTHERS if name.lower() == OTHERS else name
    fields = {"name": name, "most": found["most"], "when": when, "avoids": avoids}
    return validate(ListEntry, fields)


def _read_condition(game: type[Game], text: str) -> tuple[str, bool | Bounds]:
    features = game.features.names()
    found = COMPARISON.fullmatch(text)
    if found and (bounds := BOUNDS.get(found["sign"].replace("==", "="))):
        wanted = validate(Bounds, dict.fromkeys(bounds, float(found["number"])))
        return resolve_name("feature", found["feature"].strip(), features), wanted
    if re.search("[<>=!()]", text):
        raise BadInput(
            f"'{text}' is no condition. Write a feature, 'not' and a feature, or a feature that is "
            "compared with a number by <, <=, =, >= or >. Join those with 'and' and 'or'."
        )
    is_negated = text.lower().startswith("not ")
    return resolve_name("feature", text[4:] if is_negated else text, features), not is_negated


def _both(feature: str, one: bool | Bounds, other: bool | Bounds) -> Bounds:
    if isinstance(one, Bounds) and isinstance(other, Bounds):
        first, second = (each.model_dump(exclude_none=True) for each in (one, other))
        if not first.keys() & second.keys():
            return validate(Bounds, first | second)
    raise BadInput(f"{feature} has two conditions. It can have a lower and an upper bound.")


def moves_met(game: Game) -> Iterator[Move]:
    """Yield the moves that are legal at some point of a few random deals of `game`."""
    met: set[int] = set()
    for deal in range(DEALS_TO_FIND_NAMES):
        chance = Chance(deal)
        state = game.deal(chance.split(), UNLOGGED)
        for _ in range(game.max_steps):
            if state.over:
                break
            actions = state.legal_actions()
            met.update(actions)
            state.apply(actions[chance.below(len(actions))])
    return map(game.describe, sorted(met))
