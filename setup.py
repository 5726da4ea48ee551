"""Compile the engine, the kit, the games and the bots with mypyc: all of them, or none.

SIMKIT_COMPILE=no skips the compiler, and SIMKIT_COMPILE=yes makes its failure an error.
"""

import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from copy import copy
from hashlib import sha256
from importlib.metadata import version
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

from setuptools import Extension, find_packages, setup
from setuptools.command.build import build
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

COMPILE = os.environ.get("SIMKIT_COMPILE", "auto")
# Declarations, pydantic models, drawing and the care of users' code gain nothing from the compiler.
INTERPRETED = {"__init__", "game", "values", "sheets", "text", "picture", "notation"}
INTERPRETED |= {"script", "specs", "explain", "python", "time_limit", "bot_folders", "sample"}
INTERPRETED |= {"probabilities"}
INTERPRETED |= {"card", "decorators", "parts", "table_class", "feature_names", "conformance"}
INTERPRETED |= {"outcomes", "outcome_checks", "claim", "net", "narration", "trail"}
INTERPRETED |= {"rule_set", "party", "move"}
INTERPRETED |= {"copies", "knock_outs", "fact_words"}
INTERPRETED |= {"sides", "decks", "selections", "name_lists", "opening"}
INTERPRETED |= {"phrases", "lexicon", "cursor", "nouns", "verbs", "sentences", "saying", "forms"}
INTERPRETED |= {"usual", "binding", "standard_table"}
INTERPRETED |= {"kernel"}  # kernel.c takes its place
INTERPRETED |= {"hidden_information", "requirements", "type_checks", "turn_checks"}
INTERPRETED |= {"words", "tree", "wording", "tokens", "vocabulary", "grammar", "assembly"}
INTERPRETED |= {"effect", "language", "effect_row", "effect_table", "worth", "card_effects", "seat"}

HEADER = Path("simkit", "engine", "rare_calls.h")
# What the library exports. A user's game is compiled against this, so it is installed as well.
EXPORTS = Path("build", "simkit", "__native_compiled.h")
DEFINITION = r"^(?=(char |int |PyObject \*){}\([^\n;]*\)\s*{{)"
# mypyc makes a Python int on the way, and then tests for an error that cannot occur.
I64_TO_FLOAT = (
    r"cpy_\w+ = (\w+) <= 4611686018427387903LL;\n(?:.*\n){4}.* = CPyTagged_FromInt64\(\1\);\n"
    r"(?:.*\n){10} +(\w+) = CPyFloat_FromTagged\(\w+\);\n.*DECREF.*\n +(\w+) = \2 == -113.0;"
)
# Edits to mypyc's C that tell the compiler where to spend its effort. None changes what it does.
HINTS = {
    # Otherwise it lays out each use of a vec for a negative index.
    r"= (\(uint64_t\)\w+ < \(uint64_t\)\w+);": r"= likely(\1);",
    I64_TO_FLOAT: r"\2 = (double)\1; \3 = 0;",
    DEFINITION.format(r"CPyDef_\w+___top_level__"): "RUNS_ONCE ",
    DEFINITION.format(r"CPyExec_\w+"): "RUNS_ONCE ",
    DEFINITION.format(r"CPyInit\w+"): "RUNS_ONCE ",
    DEFINITION.format(r"CPyPy_\w+"): "UNPACKS_ARGUMENTS ",
}
C_FLAGS = [
    # Fused multiply-add rounds differently from Python, which would change bots' choices.
    "-ffp-contract=off",
    *("-include", str(HEADER)),
    # Checks for errors make the smallest method look too large to inline.
    "-finline-limit=1500",
    "--param=inline-unit-growth=400",
    "--param=large-function-growth=400",
    # On a file of this size, looking for these takes as long as compiling it.
    "-Wno-misleading-indentation",
]
# mypyc writes one large file. With this, GCC cuts it up after inlining, and uses every core.
GCC_FLAGS = ["-flto=auto"]
# The last library that was built for each module, so that an unchanged one is not built again.
LIBRARIES = Path("build", "libraries")


def extensions() -> list[Extension]:
    # An editable install would leave compiled modules beside their source, hiding every edit.
    if COMPILE == "no" or not {"bdist_wheel", "build", "build_ext"} & set(sys.argv):
        return []
    sources = [
        str(path)
        for package in ("engine", "kit", "games", "bots")
        for path in sorted(Path("simkit", package).rglob("*.py"))
        if path.stem not in INTERPRETED
    ]
    # Only the compiled modules' own types matter here; CI checks the rest.
    flags = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    flags += [f"--cache-dir={os.devnull}"]
    groups = [(sources, "simkit.compiled")]
    found = mypyc_for_one_program().mypycify([*flags, *sources], separate=groups, debug_level="0")
    if os.name != "nt":
        for extension in found:
            extension.extra_compile_args = [*extension.extra_compile_args, *C_FLAGS]
        add_hints([Path(source) for extension in found for source in extension.sources])
    vectorise = [] if os.name == "nt" else ["-O3"]
    kernel = Extension("simkit.bots.kernel", ["simkit/bots/kernel.c"], extra_compile_args=vectorise)
    return [*found, kernel]


def mypyc_for_one_program():
    """Return `mypyc.build`, changed to optimise a separate group as it would a whole program.

    Only a separate group exports its functions. But mypyc then expects other groups to subclass it,
    and checks every attribute that is read, which costs a sixth of the speed.
    """
    import mypyc
    from mypyc.options import CompilerOptions

    def as_one_program(**settings) -> CompilerOptions:
        options = CompilerOptions(**settings)
        options.global_opts = True
        return options

    # The installed module is itself compiled, and would take no notice of the change.
    spec = spec_from_file_location("mypyc_build", Path(mypyc.__path__[0], "build.py"))
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    module.CompilerOptions = as_one_program
    return module


def add_hints(sources: list[Path]) -> None:
    """Put the `HINTS` into the C that mypyc has written, and say if one fits nowhere."""
    unused = dict(HINTS)
    for source in sources:
        text = source.read_text(encoding="utf-8")
        for pattern, hinted in HINTS.items():
            text, matches = re.subn(pattern, hinted, text, flags=re.MULTILINE)
            if matches:
                unused.pop(pattern, None)
        source.write_text(text, encoding="utf-8")
    if unused:
        message = (
            f"The C from mypyc {version('mypy')} has nothing that matches {' or '.join(unused)}. "
            "Without these HINTS of setup.py, simkit builds or plays more slowly."
        )
        if COMPILE == "yes":
            sys.exit(message)
        print(message)


class FreshBuild(build):
    """Start from nothing, so that no module of an earlier build gets into this one."""

    def run(self) -> None:
        shutil.rmtree(self.build_lib, ignore_errors=True)
        super().run()


class BuildLibraries(build_ext):
    """Builds on every core, and only what has changed."""

    def build_extensions(self) -> None:
        self.parallel = os.cpu_count()
        self.force = True  # the digests decide what is built, and not the times of the files
        self.compiler_version = ""
        if os.name != "nt":
            asked = [*self.compiler.compiler_so, "--version"]
            self.compiler_version = subprocess.check_output(asked, text=True)
        super().build_extensions()

    def build_extension(self, extension: Extension) -> None:
        library = Path(self.get_ext_fullpath(extension.name))
        kept = LIBRARIES / extension.name / self.digest(extension)
        if kept.exists():
            library.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(kept, library)
            return
        self.compile_and_link(extension)
        shutil.rmtree(kept.parent, ignore_errors=True)
        kept.parent.mkdir(parents=True)
        Path(shutil.copy(library, kept.with_name("unfinished"))).rename(kept)

    def compile_and_link(self, extension: Extension) -> None:
        """Use every core for a large library, unless the compiler or its linker cannot."""
        is_large = any(Path(source).stat().st_size > 1e6 for source in extension.sources)
        if is_large and "Free Software Foundation" in self.compiler_version:
            divided = copy(extension)
            flags = [*extension.extra_compile_args, *GCC_FLAGS]
            divided.extra_compile_args = divided.extra_link_args = flags
            with suppress(CCompilerError):
                return super().build_extension(divided)
        return super().build_extension(extension)

    def digest(self, extension: Extension) -> str:
        """Return a digest of all that goes into the library."""
        tools = (sys.version, version("mypy"), version("librt"), self.compiler_version)
        commands = [getattr(self.compiler, name, None) for name in ("compiler_so", "linker_so")]
        digest = sha256(repr((tools, commands, extension.extra_compile_args)).encode())
        for path in (*extension.sources, *extension.depends, HEADER):
            digest.update(Path(path).read_bytes())
        return digest.hexdigest()

    def run(self) -> None:
        """Without its shared library a compiled module cannot be imported, so keep all or none."""
        try:
            super().run()
            shutil.copy(EXPORTS, Path(self.build_lib, "simkit"))
        except (BaseError, CCompilerError, OSError, subprocess.CalledProcessError) as error:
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
    cmdclass={"build": FreshBuild, "build_ext": BuildLibraries},
)
