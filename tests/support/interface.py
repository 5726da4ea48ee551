"""What the manual lets users' programs depend on: Python names, flags, JSON keys and columns.

To record a release, run this with it installed, and then raise the version at the next change:

    python tests/support/interface.py
"""

import ast
import contextlib
import dis
import inspect
import io
import json
import os
import pydoc
import re
import tempfile
import typing
from pathlib import Path

from manual import ROOT

import simkit
from simkit.cli.main import main
from simkit.store.migrations import FORMAT_VERSION

RECORDS = ROOT / "tests" / "released"
# The reference describes these, although users meet them only inside results.
UNEXPORTED = {"Change": "Balance.changes", "Gain": "Tuned.gains"}
# What the functions of a user's words are given.
GIVEN_TO_WORDS = ["fungi.seat.Seat", "pilzfest.seat.Seat", "pilzfest.seat.Tile"]

ONE_JOB = "--jobs 1"
SHORT_PILZFEST = "pilzfest --set boards=1"
STRONG_CARD = "fungi -b greedy --set cards.chanterelle.points=40"
OUTCOME_GAMES = ROOT / "tests" / "support" / "outcome_games.py"
TOPICS = ["cards", "traits", "seats", "automata", "pace", "advice", "ratings", "head-to-head"]
VIEWS = ["runs", "variants", "cards", "games", "seats", "actions", "card_events", "playtests"]
PLAYTESTS = "game,player,seat,score\n1,Ann,1,30\n1,Bo,2,25\n2,Ann,2,41\n2,Bo,1,33\n"
# Inside these, the keys are a game's own names, or those of `show`, or the manual gives none.
NO_KEYS_GIVEN = r"(cards\.rows|cards\.totals| ranges| opening|report\.json runs\.\w+)\."
# In this order, in one folder. Each is given --json.
JSON_COMMANDS = [
    f"run {SHORT_PILZFEST} -b greedy -b novice --players 2 --automata none --automata green "
    f"--games 2400 {ONE_JOB}",
    *(f"show {topic} 1" for topic in TOPICS),
    f"run fungi -b baskets -b plain --games 4 {ONE_JOB}",
    "show advice 2",
    f"whatif fungi --set cards.morel.points=9 --against novice --games 200 {ONE_JOB}",
    f"ban fungi morel --games 12 {ONE_JOB}",
    "show changes 3",
    "show against 3",
    "show bans 4",
    f"run fungi -b greedy -b novice --pairing self --games 200 --name selves {ONE_JOB}",
    "show skill selves",
    "playtests playtests.csv selves",
    f"run {STRONG_CARD} -b novice --pairing self --games 200 --name edited {ONE_JOB}",
    "diff selves edited",
    "diff selves 2",
    f"run fungi -b greedy -b random --games 100 --name unequal {ONE_JOB}",
    "show style unequal",
    f"run {ROOT}/configs/starters/co_op --games 4 --name together {ONE_JOB}",
    "show difficulty together",
    f"run {OUTCOME_GAMES}:Traitor -b random --games 20 --name roles {ONE_JOB}",
    "show roles roles",
    "show matchups roles",
    f"run {OUTCOME_GAMES}:Kuhn -b random -b search --games 8 --name chips {ONE_JOB}",
    *(f"show {topic} chips" for topic in ("seats", "ratings", "head-to-head")),
    f"train {OUTCOME_GAMES}:Kuhn --games 60 {ONE_JOB}",
    f"rerun 2 {ONE_JOB}",
    "resume 2",
    f"sweep fungi --vary sticks=10 --games 8 {ONE_JOB}",
    f"sweep fungi -b greedy --against novice --vary hand_limit=3,8 --games 400 {ONE_JOB}",
    f"compare fungi greedy random {ONE_JOB}",
    f"tune fungi novice --games 16 --check-games 8 {ONE_JOB}",
    f"challenge fungi novice --games 12 --tune-games 16 {ONE_JOB}",
    f"judge {STRONG_CARD} --games 6000 {ONE_JOB}",
    f"balance {STRONG_CARD} --games 6000 --check-games 100 {ONE_JOB}",
    f"calibrate {SHORT_PILZFEST} --target 20 --games 200 --check-games 20 {ONE_JOB}",
    "report selves unequal --out report",
    "export 2 --out tables",
    "runs",
    "delete 2",
    "init fungi --format csv",
    "init --new-game plums",
    "check rules.toml",
    "check missing.csv",
    *(f"list {topic} pilzfest" for topic in ("games", "bots", "features", "rules", "effects")),
]


def manual_text(root):
    """The pages for users, apart from the reference."""
    pages = [root / "README.md", *sorted((root / "docs").glob("*.md"))]
    left_out = ("architecture", "changelog", "reference")
    return "\n".join(page.read_text("utf-8") for page in pages if page.stem not in left_out)


def words_shown(root):
    """Every word that the manual sets as code. `margin±` stands for three keys."""
    code = " ".join(re.findall(r"```.*?```|`[^`]+`", manual_text(root), re.S))
    code = re.sub(r"(\w+)±", r"\1 \1_low \1_high", code)
    return set(re.findall(r"[\w-]+", code))


def shown(names, root):
    """Those of `names` whose last word, or each part of it if it is dotted, is in the manual."""
    words = words_shown(root)
    return {name for name in names if words.issuperset(name.split()[-1].split("."))}


def python_names_shown(root):
    """The names, attributes and arguments in the reference, and those that other pages use."""
    text = manual_text(root)
    names = set(re.findall(r"`(simkit(?:\.[a-z]+)+\.[A-Z]\w+)`", text))
    for module, imported in re.findall(r"^from (simkit\S*) import (.+)", text, re.M):
        names |= {f"{module}.{name}" for name in imported.split(", ")}
    names |= {f"simkit.kit.effects.{name}" for name in re.findall(r"\beffects\.([A-Z]\w+)", text)}
    for given in GIVEN_TO_WORDS:
        name = f"simkit.games.{given}"
        names |= {f"{name}.{member}" for member in shown(_members(pydoc.locate(name)), root)}
    reference = (root / "docs" / "reference.md").read_text("utf-8")
    for name, entry in re.findall(r"^### `(\S+)`\n(.*?)(?=^###? |\Z)", reference, re.M | re.S):
        names |= _names_in_entry(name, entry)
    return names


def _names_in_entry(name, entry):
    names = set() if name in UNEXPORTED else {name}
    head = entry.partition("\n#### ")[0]
    for heading, items in re.findall(r"^(Arguments|Attributes):\n\n((?:- .*\n)+)", head, re.M):
        for each in re.findall(r"^- `(\w+)`", items, re.M):
            names.add(f"{name}({each}=)" if heading == "Arguments" else f"{name}.{each}")
    calls = re.findall(rf"^```python\n{name}()\((.*?)\)\n```", head, re.M | re.S)
    calls += re.findall(r"^#### `\w+(\.\w+)(?:\((.*)\))?`", entry, re.M)
    for member, parameters in calls:
        arguments = ast.parse(f"def function({parameters}): pass").body[0].args
        called = name + member
        names |= {called, *(f"{called}({each.arg}=)" for each in arguments.kwonlyargs)}
        names |= {f"{called}({place}: {each.arg})" for place, each in enumerate(arguments.args)}
    for options in re.findall(r"^- `\*\*options`: .*?`(\w*Options)`", head, re.M):
        names |= {f"{name}({keyword}=)" for keyword in getattr(simkit, options).__annotations__}
    return names


def exists(name):
    """Whether a name of `python_names_shown` is there today."""
    path, is_argument, _ = name.partition("(")
    owner_path, _, member = path.rpartition(".")
    owner = _locate(owner_path)
    if is_argument:
        return name in _arguments(path, getattr(owner, member, None))
    return hasattr(owner, member) or (inspect.isclass(owner) and member in _members(owner))


def _locate(path):
    if path in UNEXPORTED:
        result, field = UNEXPORTED[path].split(".")
        return typing.get_args(typing.get_type_hints(getattr(simkit, result))[field])[0]
    return pydoc.locate(path)


def _members(cls):
    """Interpreted, a class does not have the attributes that its constructor sets."""
    members = set(dir(cls))
    for each in cls.__mro__:
        members |= set(inspect.get_annotations(each))
        if inspect.isfunction(each.__init__):
            steps = dis.get_instructions(each.__init__)
            members |= {step.argval for step in steps if step.opname == "STORE_ATTR"}
    return {member for member in members if not member.startswith("_")}


def _arguments(name, function):
    """An argument that can be given by its position must keep that position."""
    if function is None:
        return
    parameters = inspect.signature(function).parameters
    for place, each in enumerate(each for each in parameters.values() if each.name != "self"):
        if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD):
            yield f"{name}({place}: {each.name})"
        if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY):
            yield f"{name}({each.name}=)"
        if typing.get_origin(each.annotation) is typing.Unpack:
            [keywords] = typing.get_args(each.annotation)
            yield from (f"{name}({keyword}=)" for keyword in keywords.__annotations__)


def run_command(line):
    """Return what a command prints."""
    printed = io.StringIO()
    with contextlib.redirect_stdout(printed), contextlib.suppress(SystemExit):
        main(line.split())
    return printed.getvalue()


def flags():
    """Each command, and each flag that its help shows."""
    found = set()
    for command in re.findall(r"^  ([a-z]+) ", run_command("--help"), re.M):
        found.add(f"simkit {command}")
        page = run_command(f"{command} --help")
        rows = re.findall(r"^│ \*? *(--[\w,-]+ +(?:-\w )?)", page, re.M)
        found |= {f"simkit {command} {flag}" for flag in re.findall(r"[\w-]+", " ".join(rows))}
    return found


def json_keys():
    """The keys of each command's JSON, of report.json, and of each view. It plays some games."""
    Path("playtests.csv").write_text(PLAYTESTS)
    found = set()
    for line in JSON_COMMANDS:
        name = " ".join(line.split()[: 2 if line.startswith(("show", "list")) else 1])
        found |= _keys(f"{name} --json ", json.loads(run_command(f"{line} --json")))
    found |= _keys("report.json ", json.loads(Path("report/report.json").read_bytes()))
    for view in VIEWS:
        columns = simkit.Store().sql(f"FROM {view} LIMIT 0").columns
        found |= {f"view {view}.{column}" for column in columns}
    return {key for key in found if not re.search(NO_KEYS_GIVEN, key)}


def _keys(path, value):
    if isinstance(value, list):
        return set().union(*(_keys(path, item) for item in value))
    if isinstance(value, dict):
        inner = (_keys(f"{path}{key}.", item) for key, item in value.items())
        return {path + key for key in value}.union(*inner)
    return set()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ["COLUMNS"] = "200"
        record = {
            "database format": FORMAT_VERSION,
            "python": sorted(python_names_shown(ROOT)),
            "flags": sorted(shown(flags(), ROOT)),
            "json": sorted(shown(json_keys(), ROOT)),
        }
    (RECORDS / f"{simkit.__version__}.json").write_text(json.dumps(record, indent=0) + "\n")
