"""The tables that end the reference: the games' sheets and words, the views, and the limits."""

import duckdb
from boroughs.game import Boroughs
from manual import ROOT
from standard_games import duel_with

from simkit.bots import net
from simkit.engine.rule_set import MOST_COPIES, MOST_ROWS
from simkit.files import reading, toml_format
from simkit.games import shipped_game, shipped_names
from simkit.kit import parts, table_class
from simkit.kit.effects import effect, language
from simkit.kit.standard.forms import FORMS
from simkit.kit.standard.lexicon import USUAL_COLUMNS, USUAL_COUNTERS, USUAL_ZONES
from simkit.kit.standard.verbs import SPELLINGS
from simkit.learning import experience
from simkit.plan import game_folder, game_lookup, line_ups, script_files
from simkit.plan.experiment import MOST_GAMES
from simkit.runner import schedule
from simkit.sheets import tab
from simkit.sheets.xlsx import reading as xlsx_reading
from simkit.studies.sweep import MOST_CELLS

LIMITS = {
    "Bytes in any file that you give": reading.MOST_BYTES,
    "Bytes in a workbook when it is unpacked": xlsx_reading.MOST_UNPACKED_BYTES,
    "Tabs in a workbook": xlsx_reading.MOST_TABS,
    "Columns in a tab": xlsx_reading.LAST_COLUMN_READ,
    "Rows in a tab, a CSV file or a log of real games": tab.LAST_ROW_READ,
    "Rows of title above a header": tab.MOST_TITLE_ROWS,
    "Rows in a game's sheet, such as different cards": MOST_ROWS,
    "Cards in a deck, counting every copy": MOST_COPIES,
    "Characters in an effect": effect.MOST_CHARACTERS,
    "Steps in an effect": language.MOST_STEPS,
    "Conditions, prices and choices within each other": language.MOST_DEPTH,
    "Levels of keys, lists and tables in a TOML file": toml_format.MOST_LEVELS,
    "Digits of a whole number in a TOML file": toml_format.MOST_DIGITS,
    "Scripts in a chain of `extends`": script_files.MOST_EXTENDS_DEPTH,
    "Games in a run": MOST_GAMES,
    "Line-ups for each player count": line_ups.MOST_LINE_UPS,
    "Seatings in a run": schedule.MOST_SEATINGS,
    "Combinations of values in a sweep": MOST_CELLS,
    "Decisions in one game, whatever its `max_steps`": game_lookup.MOST_STEPS,
    "Modules of your own game": game_folder.MOST_MODULES,
    "Bytes in its modules and sheets together": game_lookup.MOST_GAME_BYTES,
    "Kinds of move in a game made with the kit": table_class.MOST_MOVES,
    "Arguments of a move": table_class.MOST_ARGUMENTS,
    "Dice in a set": parts.MOST_DICE,
    "Sides of a die": parts.MOST_SIDES,
    "Bytes in a learned bot when it is unpacked": net.MOST_UNPACKED_BYTES,
    "Inputs that it sees of a position, or of an action": experience.MOST_INPUTS,
}
ABOUT_GAMES = """## The shipped games

These are the columns of each [sheet](sheets.md), and the words of each game's
[effects](effects.md). The last column of a sheet's table marks its levers, which are the columns
that `judge`, `balance` and `calibrate` may change, and gives the range that they keep to."""


def blocks():
    """Yield the headings, paragraphs and tables."""
    yield ABOUT_GAMES
    for game in map(shipped_game, shipped_names()):
        for sheet, row in game.sheets.items():
            yield f"### {game.title}'s {sheet}"
            yield f"In a German workbook, the tab is `{row.german_tabs[0]}`."
            header = ["Column", "German headings", "Meaning", "Allowed", "Lever"]
            yield _table(header, _columns(row, game.levers.get(sheet, ())))
        yield f"### {game.title}'s words"
        words = [word for word in game.effects if word not in language.FORMS]
        yield _table(["Word", "Meaning"], [(f"`{word}`", game.effects[word]) for word in words])
    yield from _standard_words()
    yield "## The views"
    yield "[Querying the log](views.md) says what the rows and columns mean."
    yield _table(["View", "Columns"], _views())
    yield "## Limits"
    yield _table(["What", "At most"], [(what, f"{most:,}") for what, most in LIMITS.items()])


def _standard_words():
    yield "## The standard words"
    yield "These are for [a game of your own](effects.md#effects-in-a-game-of-your-own)."
    meanings = duel_with().effects | Boroughs.effects
    yield _table(["Example", "How it is read"], [(f"`{text}`", meanings[text]) for text in FORMS])
    usual = {"zone": USUAL_ZONES, "counter": USUAL_COUNTERS, "column": USUAL_COLUMNS}
    rows = [
        (f"The {kind} `{role}`", ", ".join(f"`{name}`" for name in names[1:]))
        for kind, roles in usual.items()
        for role, names in roles.items()
        if names[1:]
    ]
    yield _table(["What the words need", "Other names that are taken for it"], rows)
    verbs = {
        verb: [word for word in SPELLINGS if SPELLINGS[word] == verb] for verb in SPELLINGS.values()
    }
    groups = [" = ".join(f"`{word}`" for word in words) for words in verbs.values()]
    yield f"The verbs, with their other spellings, are: {', '.join(groups)}."


def _columns(row, levers):
    ranges = {lever.column: f"{lever.least:,} to {lever.most:,}" for lever in levers}
    for column, schema in row.model_json_schema()["properties"].items():
        german = [heading for heading, each in row.german_headings.items() if each == column]
        about = schema.get("description", "")
        yield f"`{column}`", ", ".join(german), about, _allowed(schema), ranges.get(column, "")


def _allowed(schema):
    if "enum" in schema:
        return ", ".join(f"`{choice}`" for choice in schema["enum"])
    if "maximum" in schema:
        return f"{schema['minimum']:,} to {schema['maximum']:,}"
    return f"{schema['maxLength']:,} characters" if "maxLength" in schema else ""


def _views():
    with duckdb.connect() as database:
        database.execute((ROOT / "simkit/store/schema.sql").read_text("utf-8"))
        views = database.sql("SELECT view_name FROM duckdb_views ORDER BY view_oid").fetchall()
        return [(f"`{view}`", f"`{', '.join(database.view(view).columns)}`") for (view,) in views]


def _table(header, rows):
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [header, ["---"] * len(header), *rows])
