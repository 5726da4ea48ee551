"""Building a translation into a library, in a process of its own.

A library is kept in the user's cache, in a folder that is named for all that went into it. It gets
there only when it is whole, so a build can be stopped at any time.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import time
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from simkit.compiling.kit_calls import stand_in

# What setup.py keeps of simkit's own build: the C declarations of all that its library exports.
KIT_HEADER = Path(__file__).parent.parent / "__native_compiled.h"
KIT_LIBRARY = "simkit.compiled"
SOURCE, FAILURE, TESTED, BUILT = "rules.py", "failure.txt", "tested", "built"
# A build may have failed for a reason that passes, as a full disk does.
RETRY_SECONDS = 24 * 60 * 60
MOST_KEPT = 100
SETUP = """
from mypyc.build import mypycify
from setuptools import setup
import shutil

name, header = {name!r}, {header!r}
groups = [(["simkit/kit/native.py"], {kit!r}), ([name + ".py"], name)]
flags = ["--config-file=", "--no-site-packages", "--disable-error-code=func-returns-value"]
files = groups[0][0] + groups[1][0]
found = mypycify(flags + files, separate=groups, opt_level="2", debug_level="0")
shutil.copy(header, "build/simkit")  # the kit's real library takes the place of its stand-in
own = [each for each in found if each.name.startswith(name)]
setup(ext_modules=own, packages=[], py_modules=[])
"""


def cache_folder() -> Path:
    """Return the folder in which simkit keeps what it has compiled."""
    return user_cache_path("simkit")


def can_build() -> bool:
    """Return whether simkit is compiled itself, and this machine has a C compiler."""
    compiler = os.environ.get("CC") or sysconfig.get_config_var("CC") or "cl"
    return KIT_HEADER.exists() and shutil.which(compiler.split()[0]) is not None


@cache
def _tools() -> bytes:
    return f"{sys.version}{EXTENSION_SUFFIXES}{SETUP}".encode() + KIT_HEADER.read_bytes()


class Library:
    """The library for the translation `text`, which may not have been built yet."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.folder = cache_folder() / sha256(_tools() + text.encode()).hexdigest()[:24]

    @property
    def is_built(self) -> bool:
        """Whether it is there to be loaded."""
        return (self.folder / BUILT).is_dir()

    @property
    def has_failed(self) -> bool:
        """Whether it has lately failed to build, or to play as the author's code does."""
        with suppress(FileNotFoundError):
            return time.time() - (self.folder / FAILURE).stat().st_mtime < RETRY_SECONDS
        return False

    def note_failure(self, cause: str) -> None:
        """Keep it from being used, for the `cause` given."""
        (self.folder / FAILURE).write_text(cause, encoding="utf-8")

    def start_build(self) -> "subprocess.Popen[bytes]":
        """Have it built, unless another process is at that already."""
        self.folder.mkdir(parents=True, exist_ok=True)
        quiet = subprocess.DEVNULL
        command = [sys.executable, "-P", "-m", __name__]
        builder = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet)
        assert builder.stdin
        with builder.stdin:
            builder.stdin.write(self._text.encode())
        return builder

    def build(self) -> None:
        """Build it here and now, unless another process is doing so or has done."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with suppress(Timeout), FileLock(self.folder / "lock", timeout=0):
            if not self.is_built:
                self._build(self.folder / "work")
        folders = sorted(cache_folder().iterdir(), key=os.path.getmtime, reverse=True)
        for old in folders[MOST_KEPT:]:
            shutil.rmtree(old, ignore_errors=True)

    def _build(self, work: Path) -> None:
        shutil.rmtree(work, ignore_errors=True)
        setup = SETUP.format(name=self._name, header=str(KIT_HEADER), kit=KIT_LIBRARY)
        files = {"setup.py": setup, f"{self._name}.py": self._text, f"../{SOURCE}": self._text}
        files |= {"simkit/__init__.py": "", "simkit/kit/__init__.py": ""}
        (work / "simkit" / "kit").mkdir(parents=True)
        for name, text in (files | {"simkit/kit/native.py": stand_in()}).items():
            (work / name).write_text(text, encoding="utf-8")
        command = [sys.executable, "-P", "setup.py", "build_ext", "--build-lib", BUILT]
        done = subprocess.run(command, cwd=work, capture_output=True, text=True, check=False)
        if done.returncode == 0:
            (work / BUILT).rename(self.folder / BUILT)
        elif done.returncode > 0:  # and not if it was stopped
            self.note_failure(done.stdout + done.stderr)
        shutil.rmtree(work, ignore_errors=True)

    @property
    def _name(self) -> str:
        return f"rules_{self.folder.name}"

    def load(self) -> Any:
        """Return the translation's class `Rules`."""
        for name in (f"{self._name}__mypyc", self._name):
            if name not in sys.modules:
                file = self.folder / BUILT / (name + EXTENSION_SUFFIXES[0])
                spec: Any = spec_from_file_location(name, file)
                module = sys.modules[name] = module_from_spec(spec)
                spec.loader.exec_module(module)
        return sys.modules[self._name].Rules


if __name__ == "__main__":
    Library(sys.stdin.read()).build()
