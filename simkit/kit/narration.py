"""A game that is made with the kit, in words."""

import re
from collections.abc import Sequence

from simkit.engine.game import Game
from simkit.engine.move import Move
from simkit.engine.narration import Face, Narrator, Seen, cell_lines
from simkit.engine.rule_set import Row
from simkit.kit.action_codes import DONE, WHERE
from simkit.kit.effects.assembly import DECLINE
from simkit.kit.effects.effect import Effect
from simkit.kit.effects.effect_row import EFFECT, EffectRow
from simkit.kit.effects.tree import Choice, Do, Pay
from simkit.kit.effects.wording import as_sentence, say, write
from simkit.kit.effects.words import fill_in
from simkit.kit.observation import ENDING, QUESTION, UNKNOWN
from simkit.kit.picture import AS_KNOWN, CHOICES, SECRET_CHOICE
from simkit.names import counted

FACE_DOWN = "#aab4c4"
SEAT = re.compile(r"^seat (\d+)('s|$)")
PLACE = re.compile(r"the |seat \d+'s ")


class TableNarrator(Narrator):
    """The kit's only secrets are cards, dice and choices that are made together."""

    moves_seen = "face up"

    def __init__(self, game: Game, you: int | None, cards: Sequence[Row]) -> None:
        super().__init__(game, you)
        self._rows = {card.key: card for card in cards}  # among them those of the sides

    def face(self, card: str) -> Face:
        """Return the face of `card`, with any effect in sentences."""
        if card == UNKNOWN:
            return Face(colour=FACE_DOWN)
        face, row = super().face(card), self._rows.get(card)
        if not isinstance(row, EffectRow) or not (sentences := row.does.sentences):
            return face
        # A card has little room, and the usual moment goes without saying.
        short = sentences.removeprefix(as_sentence(row.does.usual.says)[:-1] + ", ")
        lines = cell_lines(row, but=[EFFECT, *(["points"] if face.points else [])])
        return face._replace(lines=[*lines, as_sentence(short[:-1])], about=sentences)

    def phrase(self, move: Move, seen: Seen) -> str:
        """Return `move` in words for the position `seen`, with the steps of effects spelt out."""
        row = self._card_in_effect(seen)
        if row and move.action == "choose_option":
            return choice_in_words(row.does, str(move.details["option"]), row.key)
        if row and move.action == "use_effect":
            step = row.language.steps[row.language.step(str(move.details[EFFECT]))]
            return f'use {row.key}: "{fill_in(step.says, move.details["amount"])}"'
        if move.action != DONE and (options := seen.get(QUESTION, {}).get("options")):
            option = move.details.get("option", 1)  # a number, if the text is on no card
            return f'choose "{option if isinstance(option, str) else options[option - 1]}"'
        if move.action == DONE and QUESTION in seen:
            more = " any more" if seen[QUESTION]["picked"] else ""
            return f"choose not to {seen[QUESTION]['move'].replace('_', ' ')}{more}"
        return super().phrase(self._with_places(move), seen)

    def _with_places(self, move: Move) -> Move:
        """Put the place of each copy beside its name, and call the reader's seat theirs."""
        card, details = move.card, {}
        for key, value in move.details.items():
            words = SEAT.sub(self._seat_in_words, value) if isinstance(value, str) else value
            if not (key.endswith(WHERE) and PLACE.match(str(value))):
                details[key] = words
            elif (named := key.removesuffix(WHERE)) in details:
                details[named] = f"{details[named]} in {words}"
            else:
                card = f"{card} in {words}"
        if card != move.card and "target" in details:  # the copy acts, and is not acted on
            card = f"{details.pop('target')} with {card}"
        return Move(move.action, card, details)

    def _seat_in_words(self, found: re.Match[str]) -> str:
        seat = int(found[1]) - 1
        return self.whose(seat) if found[2] else self.name(seat)

    def ending(self, seen: Seen) -> list[str]:
        """Return the reason that was given to `end_game` in the position `seen`, if one was."""
        return [seen[ENDING]] if ENDING in seen else []

    def is_secret(self, seen: Seen) -> bool:
        """Return whether the seats are choosing together in the position `seen`."""
        return CHOICES in seen

    def prompt(self, seen: Seen) -> str:
        """Say whether the choice in the position `seen` is a secret one, or part of an effect."""
        if self.is_secret(seen):
            return "Choose in secret. The moves are made when all have chosen."
        if QUESTION in seen:
            return self._question_in_words(seen[QUESTION])
        if row := self._card_in_effect(seen):
            return f"{row.key} has a choice for you. {row.does.sentences}"
        return super().prompt(seen)

    def _question_in_words(self, question: Seen) -> str:
        verb, most, picked = (
            question["move"].replace("_", " "),
            question["most"],
            question["picked"],
        )
        may = picked >= question["fewest"]
        words = f"You {'may' if may else 'must'} {verb}"
        noun = "card" if question["picks cards"] else "time"
        if most is None:
            words += f" any number of {noun}s"
        elif most - picked > 1 or question["picks cards"]:
            left = counted(most - picked, f"more {noun}" if picked else noun)
            words += f" up to {left}" if may and most - picked > 1 else f" {left}"
        row = self._rows.get(question["reason"])
        if isinstance(row, EffectRow):
            return f"{words}, for {row.key}. {row.does.sentences}"
        return f"{words}, for: {question['reason']}" if question["reason"] else f"{words}."

    def _card_in_effect(self, seen: Seen) -> EffectRow | None:
        row = self._rows.get(str(seen.get("effect_card")))
        return row if isinstance(row, EffectRow) else None

    def _is_news(self, label: str) -> bool:
        is_told = label in (SECRET_CHOICE, "Effect card") or label.endswith(AS_KNOWN)
        return not is_told and super()._is_news(label)


def choice_in_words(effect: Effect, option: str, card: str) -> str:
    """Return a phrase for choosing the `option` of `effect`, which `card` has set off."""
    if option == DECLINE:
        return f"leave the price of {card} unpaid"
    words = {}
    for node in effect.nodes:
        if isinstance(node, Pay):
            words[write((node,))] = say((Do(node.step, node.amount), *node.body))
        elif isinstance(node, Choice):
            words |= {write(each): say(each) for each in node.options}
    return f'choose "{words[option]}" for {card}'
