"""Compile the engine, the kit, the games and the bots with mypyc: all of them, or none.

SIMKIT_COMPILE=no skips the compiler, and SIMKIT_COMPILE=yes makes its failure an error.
"""

import os
import re
import shutil
import sys
from pathlib import Path

from setuptools import Extension, find_packages, setup
from setuptools.command.build import build
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

COMPILE = os.environ.get("SIMKIT_COMPILE", "auto")
# Declarations, pydantic models, drawing and the care of users' code gain nothing from the compiler.
INTERPRETED = {"__init__", "game", "values", "sheets", "text", "picture", "notation"}
INTERPRETED |= {"script", "specs", "explain", "python", "time_limit", "bot_folders", "sample"}
INTERPRETED |= {"card", "decorators", "parts", "table_class", "feature_names", "conformance"}
INTERPRETED |= {"outcomes", "outcome_checks", "advice", "net", "narration"}
INTERPRETED |= {"kernel"}  # kernel.c takes its place
INTERPRETED |= {"hidden_information", "requirements", "type_checks", "turn_checks"}
INTERPRETED |= {"words", "tree", "wording", "tokens", "vocabulary", "grammar", "assembly"}
INTERPRETED |= {"effect", "language", "effect_row", "effect_table", "worth", "card_effects", "seat"}

HINTS = Path("simkit", "engine", "rare_calls.h")
C_FLAGS = [
    # Fused multiply-add rounds differently from Python, which would change bots' choices.
    "-ffp-contract=off",
    *("-include", str(HINTS)),
    # Checks for errors make the smallest method look too large to inline.
    "-finline-limit=800",
    "--param=inline-unit-growth=200",
]


def extensions() -> list[Extension]:
    # An editable install would leave compiled modules beside their source, hiding every edit.
    if COMPILE == "no" or not {"bdist_wheel", "build", "build_ext"} & set(sys.argv):
        return []
    from mypyc.build import mypycify

    sources = [
        str(path)
        for package in ("engine", "kit", "games", "bots")
        for path in sorted(Path("simkit", package).rglob("*.py"))
        if path.stem not in INTERPRETED
    ]
    # Only the compiled modules' own types matter here; CI checks the rest.
    flags = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    found = mypycify([*flags, *sources], group_name="simkit.compiled", debug_level="0")
    if os.name != "nt":
        for extension in found:
            extension.extra_compile_args = [*extension.extra_compile_args, *C_FLAGS]
            for source in extension.sources:
                expect_indices_in_range(Path(source))
    vectorise = [] if os.name == "nt" else ["-O3"]
    kernel = Extension("simkit.bots.kernel", ["simkit/bots/kernel.c"], extra_compile_args=vectorise)
    return [*found, kernel]


def expect_indices_in_range(source: Path) -> None:
    """Only a hint. Without it the compiler lays out each use of a vec for a negative index."""
    text = source.read_text(encoding="utf-8")
    hinted = re.sub(r"= (\(uint64_t\)\w+ < \(uint64_t\)\w+);", r"= likely(\1);", text)
    if hinted != text:
        source.write_text(hinted, encoding="utf-8")


class FreshBuild(build):
    """Start from nothing, so that no module of an earlier build gets into this one."""

    def run(self) -> None:
        shutil.rmtree(self.build_lib, ignore_errors=True)
        super().run()


class AllOrNothing(build_ext):
    """Without its shared library a compiled module cannot be imported, so keep none."""

    def run(self) -> None:
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            if COMPILE == "yes":
                raise
            print(f"simkit will run interpreted, as it could not be compiled: {error}")
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)
            self.extensions.clear()


setup(
    packages=[*find_packages(include=["simkit*"]), "simkit.configs", "simkit.strategies"],
    package_dir={"simkit.configs": "configs", "simkit.strategies": "strategies"},
    ext_modules=extensions(),
    cmdclass={"build": FreshBuild, "build_ext": AllOrNothing},
)
