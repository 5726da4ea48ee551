"""Inspecting whatever --rules, --cards or --add-cards would take."""

from dataclasses import replace
from pathlib import Path

from simkit.engine.game import CARDS, Game, Party, RuleSet
from simkit.errors import BadInput
from simkit.files.dotted_keys import dotted_fields
from simkit.files.mistakes import Place
from simkit.names import normalize_name
from simkit.project.check.result import CheckResult, Kind
from simkit.rules.edits import RuleSetEditor, check_deck_size, partial_deck_note
from simkit.rules.rule_file import RuleFile, read_rule_file
from simkit.rules.shipped import shipped_rule_set
from simkit.sheets.tab_matching import WORKBOOKS, is_sheet_file

MAYBE_AN_EXPANSION = " It may be fine as an expansion: check it with --expansion."


def check_rules(game: type[Game], path: Path, expansion: bool = False) -> CheckResult:
    draft = RuleSetEditor(game, shipped_rule_set(game))
    found = CheckResult(_kind(path), game, draft.mistakes)
    file = read_rule_file(game, path, found.mistakes)
    found.recognised_names = _recognised(game, file)
    if not expansion:
        draft.apply_rule_file(file)
        whole = draft.rule_set
        found.record_contents(game, whole, {name: whole.sheets[name] for name in file.good_rows})
    elif CARDS in file.sheets:
        draft.add_cards([file.sheets[CARDS]])
        found.record_contents(game, draft.rule_set, {CARDS: list(file.sheets[CARDS].rows.values())})
    elif not found.mistakes:
        found.mistakes.add(Place(path), f"an expansion is a sheet of {CARDS}, and this has none.")

    if not (found.mistakes or found.sheets or found.summary):
        found.notes.append("It changes nothing in the shipped game.")

    # Parties that differ only in the automata's level are as easy to set up for.
    parties = {(each.players, not each.level): each for each in game.parties(draft.rule_set)}
    usual, *others = parties.values()
    if why := why_unplayable(game, draft.rule_set, usual):
        lead = "counting only what has no mistakes, " if found.mistakes else ""
        hint = MAYBE_AN_EXPANSION * (not expansion and _would_join(game, draft.rule_set, usual))
        found.mistakes.add(Place(path), lead + why + hint)
    else:
        whys = {party: why_unplayable(game, draft.rule_set, party) for party in others}
        found.notes += [f"It cannot be played by {who}: {why}" for who, why in whys.items() if why]
        shipped = shipped_rule_set(game).sheets.get(CARDS, [])
        own = found.sheets.get(CARDS, [])
        if not (expansion or found.mistakes) and (doubt := partial_deck_note(shipped, own)):
            found.summary.append(f"Used {doubt}")
    return found


def why_unplayable(game: type[Game], rule_set: RuleSet, party: Party) -> str | None:
    """Why this party could not sit down to play."""
    try:
        check_deck_size(rule_set.sheets.get(CARDS, []))
        game(rule_set, party)
    except BadInput as error:
        return str(error)
    return None


def _would_join(game: type[Game], rule_set: RuleSet, party: Party) -> bool:
    """Whether cards that cannot be played alone could be along with the shipped ones."""
    shipped = shipped_rule_set(game).sheets.get(CARDS, [])
    own = rule_set.sheets.get(CARDS, [])
    keys = {normalize_name(row.key) for row in own}
    joined = [*own, *(row for row in shipped if normalize_name(row.key) not in keys)]
    return not why_unplayable(
        game, replace(rule_set, sheets={**rule_set.sheets, CARDS: joined}), party
    )


def _kind(path: Path) -> Kind:
    if path.suffix.lower() in WORKBOOKS:
        return "workbook"
    return "sheet" if is_sheet_file(path) else "rule file"


def _recognised(game: type[Game], file: RuleFile) -> int:
    known = {normalize_name(key) for key, _ in dotted_fields(game.values)}
    settings = sum(normalize_name(setting.key) in known for setting in file.settings)
    return settings + sum(sheet.known_headings for sheet in file.sheets.values())
