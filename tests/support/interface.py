"""What users' programs can depend on: Python names, flags, JSON keys and the views' columns.

To record a release, run this file with that release installed:

    python tests/support/interface.py > tests/released/COMMIT.json
"""

import contextlib
import dataclasses
import inspect
import io
import json
import os
import re
import tempfile
import typing
from pathlib import Path

import simkit
from simkit.cli.main import main

ONE_JOB = "--jobs 1"
SHORT_PILZFEST = "pilzfest --set boards=1"
TOPICS = ["cards", "traits", "seats", "automata", "pace", "advice", "ratings", "head-to-head"]
VIEWS = ["runs", "variants", "cards", "games", "seats", "actions", "card_events"]
# In this order, in one folder. Each is given --json.
JSON_COMMANDS = [
    f"run {SHORT_PILZFEST} -b greedy -b novice --players 2 --automata none --automata green "
    f"--games 2400 {ONE_JOB}",
    *(f"show {topic} 1" for topic in TOPICS),
    f"run fungi -b baskets -b plain --games 4 {ONE_JOB}",
    "show advice 2",
    f"whatif fungi --set cards.morel.points=9 --games 200 {ONE_JOB}",
    f"ban fungi morel --games 12 {ONE_JOB}",
    "show changes 3",
    "show bans 4",
    f"rerun 2 {ONE_JOB}",
    "resume 2",
    f"sweep fungi --vary sticks=10 --games 8 {ONE_JOB}",
    f"compare fungi greedy random {ONE_JOB}",
    f"tune fungi novice --games 16 --check-games 8 {ONE_JOB}",
    f"challenge fungi novice --games 12 --tune-games 16 {ONE_JOB}",
    f"balance fungi --set cards.chanterelle.points=40 --games 6000 --check-games 100 {ONE_JOB}",
    f"calibrate {SHORT_PILZFEST} --target 20 --games 200 --check-games 20 {ONE_JOB}",
    "report 3 --out report",
    "export 2 --out tables",
    "runs",
    "delete 2",
    "init fungi --format csv",
    "init --new-game plums",
    "check rules.toml",
    "check missing.csv",
    *(f"list {topic} pilzfest" for topic in ("games", "bots", "features", "rules", "effects")),
]


def run_command(line):
    """Return what a command prints."""
    printed = io.StringIO()
    with contextlib.redirect_stdout(printed), contextlib.suppress(SystemExit):
        main(line.split())
    return printed.getvalue()


def python_names():
    """Each exported name, its members and arguments, and those of what its functions return."""
    names = set()
    for name in simkit.__all__:
        thing = getattr(simkit, name)
        names |= {name, *_arguments(name, thing)}
        if inspect.isclass(thing):
            names |= _members(name, thing)
        elif inspect.isfunction(thing):
            result = typing.get_type_hints(thing)["return"]
            if dataclasses.is_dataclass(result):
                names |= _members(f"{name}()", result)
    return names


def _members(name, cls):
    inherited = {*dir(tuple), *dir(Exception), *dir(simkit.Model.__base__)} - {"count", "index"}
    members = {*dir(cls), *getattr(cls, "__annotations__", ())} - inherited
    found = set()
    for member in members:
        if not member.startswith("_"):
            found |= {f"{name}.{member}", *_arguments(f"{name}.{member}", getattr(cls, member, 0))}
    return found


def _arguments(name, thing):
    """An argument that can be given by its position must keep that position."""
    try:
        parameters = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return
    for place, each in enumerate(each for each in parameters if each.name != "self"):
        if each.kind is each.POSITIONAL_OR_KEYWORD:
            yield f"{name}({place}: {each.name})"
        elif each.kind is each.KEYWORD_ONLY:
            yield f"{name}({each.name}=)"
        elif each.kind is each.VAR_KEYWORD and typing.get_origin(each.annotation) is typing.Unpack:
            [keywords] = typing.get_args(each.annotation)
            yield from (f"{name}({keyword}=)" for keyword in keywords.__annotations__)


def flags():
    """Each command, and each flag that its help shows."""
    found = set()
    for command in re.findall(r"^  ([a-z]+) ", run_command("--help"), re.M):
        rows = re.findall(r"^│ \*? *(--[\w-]+) +(-\w )?", run_command(f"{command} --help"), re.M)
        found |= {f"{command} {flag}".strip() for row in rows for flag in row}
    return found


def json_keys():
    """The keys of each command's JSON, of report.json, and of each view. It plays some games."""
    found = set()
    for line in JSON_COMMANDS:
        name = " ".join(line.split()[: 2 if line.startswith(("show", "list")) else 1])
        found |= _keys(name + " ", json.loads(run_command(f"{line} --json")))
    found |= _keys("report.json ", json.loads(Path("report/report.json").read_bytes()))
    for view in VIEWS:
        columns = simkit.Store().sql(f"FROM {view} LIMIT 0").columns
        found |= {f"view {view}.{column}" for column in columns}
    return found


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
        parts = {"python": python_names(), "flags": flags(), "json": json_keys()}
    print(json.dumps({part: sorted(found) for part, found in parts.items()}, indent=0))
