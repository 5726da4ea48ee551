"""What played a run's games besides its plan: simkit, classes in memory, and users' other files.

The digests are stored among the plan's `versions`, by a name that a message can show.
"""

import sys
from collections.abc import Iterable, Mapping
from functools import cache
from hashlib import sha256
from pathlib import Path

from simkit import __version__
from simkit.plan.model import Plan
from simkit.users_code import in_memory

SIMKIT = "simkit's code"
FILE = "the file "
# The games of such a run were played in the caller's process, where no files are noted.
FILES_UNKNOWN = "unknown files"
# An editable install has these elsewhere.
DATA_FOLDERS = {"configs", "strategies"}


@cache
def simkit_build() -> str:
    """Return simkit's version with a digest of its source, as in '0.2.0+3fa9c2d1e07b5a64'."""
    root = Path(__file__).parent.parent
    files = [
        file for file in root.rglob("*.py") if file.relative_to(root).parts[0] not in DATA_FOLDERS
    ]
    return f"{__version__}+{_source_digest(files)}"


def code_versions(plan: Plan) -> dict[str, str]:
    """Return the digests of the code that `plan` uses but does not hold, as far as it names it."""
    versions = {SIMKIT: simkit_build()}
    paths = {f"the bot {name}": spec.path for name, spec in plan.python_bots.items()}
    if plan.game_file:
        paths[f"the game {plan.game}"] = plan.game_file.path
    elif plan.is_users_game:
        versions[f"the game {plan.game}"] = _package_digest(plan.game_class.__module__)
    for name, path in paths.items():
        if in_memory.class_name_in(path):
            versions[name] = in_memory.digest_of(path)
    return versions


def file_versions(digests: Mapping[str, str] | None) -> dict[str, str]:
    """Return the entries for files with these `digests`, or for unknown files if that is None."""
    if digests is None:
        return {FILES_UNKNOWN: ""}
    return {FILE + path: digest for path, digest in digests.items()}


def files_in(versions: Mapping[str, str]) -> dict[str, str]:
    """Return the digest of each file among `versions`, by its path."""
    return {name.removeprefix(FILE): versions[name] for name in versions if name.startswith(FILE)}


def _package_digest(module: str) -> str:
    package = sys.modules[module.partition(".")[0]]
    folders = map(Path, getattr(package, "__path__", []))
    files = [file for folder in folders for file in folder.rglob("*.py")]
    return _source_digest(files or [Path(str(package.__file__))])


def _source_digest(files: Iterable[Path]) -> str:
    """Return a digest that is the same wherever the `files` lie, and whatever ends their lines."""
    digests = sorted(sha256(file.read_bytes().replace(b"\r\n", b"\n")).digest() for file in files)
    return sha256(b"".join(digests)).hexdigest()[:16]
