"""Checking any file that `--rules`, `--cards` or `--add-cards` would take."""

from dataclasses import replace
from pathlib import Path

from simkit.engine.game import Game
from simkit.engine.party import Party
from simkit.engine.rule_set import CARDS, RuleSet
from simkit.errors import BadInput
from simkit.files.dotted_keys import dotted_fields
from simkit.files.mistakes import Place
from simkit.kit.game import openings_in_words
from simkit.names import normalize_name
from simkit.project.check.result import CheckResult, Kind, record_contents
from simkit.rules.edits import RuleSetEditor, check_deck_size, partial_deck_note
from simkit.rules.rule_file import RuleFile, read_rule_file
from simkit.rules.shipped import shipped_rule_set
from simkit.sheets.tab_matching import WORKBOOKS, is_sheet_file

MAYBE_AN_EXPANSION = " It may be fine as an expansion: check it with --expansion."


def check_rules(game: type[Game], path: Path, expansion: bool = False) -> CheckResult:
    """Find the mistakes in a workbook, sheet or rule file, and check that it can be played.

    Args:
        game: The game to check it for.
        path: The file.
        expansion: Whether to check its cards as an addition to the shipped deck.

    Returns:
        The mistakes, the file's sheets, and a summary of its other changes.
    """
    editor = RuleSetEditor(game, shipped_rule_set(game))
    result = CheckResult(_file_kind(path), game, editor.mistakes)
    file = read_rule_file(game, path, result.mistakes)
    result.recognised_names = _count_recognised_names(game, file)
    if not expansion:
        editor.apply_rule_file(file)
        rule_set = editor.rule_set
        record_contents(
            result, game, rule_set, {name: rule_set.sheets[name] for name in file.good_rows}
        )
    elif CARDS in file.sheets:
        editor.add_cards([file.sheets[CARDS]])
        record_contents(
            result, game, editor.rule_set, {CARDS: list(file.sheets[CARDS].rows.values())}
        )
    elif not result.mistakes:
        result.mistakes.add(Place(path), f"an expansion is a sheet of {CARDS}, and this has none.")

    if not (result.mistakes or result.sheets or result.summary):
        result.notes.append("It changes nothing in the shipped game.")

    found = len(result.mistakes)
    editor.check_references()
    if len(result.mistakes) == found:
        _check_playable(result, game, editor.rule_set, path, expansion)
    elif not expansion and _works_as_expansion(game, editor.rule_set):
        result.notes.append(MAYBE_AN_EXPANSION.strip())
    return result


def _check_playable(
    result: CheckResult, game: type[Game], rule_set: RuleSet, path: Path, expansion: bool
) -> None:
    """Add a mistake if the usual party cannot play `rule_set`, and a note for any other party."""
    # The automata's level makes no difference to setting up, so one level is enough to try.
    parties = {(party.players, not party.level): party for party in game.parties(rule_set)}
    usual_party, *other_parties = parties.values()
    if reason := why_unplayable(game, rule_set, usual_party):
        if result.mistakes:
            reason = "counting only what has no mistakes, " + reason
        if not expansion and _works_as_expansion(game, rule_set):
            reason += MAYBE_AN_EXPANSION
        for line in reason.splitlines():
            result.mistakes.add(Place(path), line)
        return
    result.summary += openings_in_words(game(rule_set, usual_party))
    for party in other_parties:
        if reason := why_unplayable(game, rule_set, party):
            result.notes.append(f"It cannot be played by {party}: {reason}")
    if not (expansion or result.mistakes):
        shipped_cards = shipped_rule_set(game).sheets.get(CARDS, [])
        if note := partial_deck_note(shipped_cards, result.sheets.get(CARDS, [])):
            result.summary.append(f"Used {note}")


def why_unplayable(game: type[Game], rule_set: RuleSet, party: Party) -> str | None:
    """Return the reason why `party` cannot play `game` with `rule_set`, or None if it can."""
    try:
        check_deck_size(rule_set.sheets.get(CARDS, []))
        game(rule_set, party)
    except BadInput as error:
        return str(error)
    return None


def _works_as_expansion(game: type[Game], rule_set: RuleSet) -> bool:
    """Return whether the cards of `rule_set` could be played along with the shipped ones."""
    shipped_cards = shipped_rule_set(game).sheets.get(CARDS, [])
    file_cards = rule_set.sheets.get(CARDS, [])
    keys = {normalize_name(row.key) for row in file_cards}
    joined = [*file_cards, *(row for row in shipped_cards if normalize_name(row.key) not in keys)]
    larger = replace(rule_set, sheets={**rule_set.sheets, CARDS: joined})
    return not why_unplayable(game, larger, game.parties(rule_set)[0])


def _file_kind(path: Path) -> Kind:
    if path.suffix.lower() in WORKBOOKS:
        return "workbook"
    return "sheet" if is_sheet_file(path) else "rule file"


def _count_recognised_names(game: type[Game], file: RuleFile) -> int:
    known = {normalize_name(key) for key, _ in dotted_fields(game.values)}
    settings = sum(normalize_name(setting.key) in known for setting in file.settings)
    return settings + sum(sheet.header.known_count for sheet in file.sheets.values())
