"""`python -m compiling.build FOLDER` adds extension modules to the `sixgun` package in a folder.

They are added only once they have all been built and have played a fight.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

from mypyc.build import mypycify
from setuptools import Distribution, Extension
from setuptools.command.build_ext import build_ext

from .modules import compiled_modules
from .rewriting import rewrite_for_mypyc

MYPY_FLAGS = [
    "--explicit-package-bases",
    "--ignore-missing-imports",
    "--follow-imports=silent",
    "--disable-error-code=used-before-def",
]
# Fusing a multiplication with an addition rounds differently from Python, and would change fights.
# Without the linker's table, each call into Python is one jump shorter, and with hidden symbols so
# is each call from one module to another. Looking for warnings takes a quarter of the time.
C_FLAGS = ["-ffp-contract=off", "-fno-plt", "-fvisibility=hidden", "-Wno-all", "-w"]
# A module's top level runs once, and is a quarter of all the C.
TOP_LEVEL = re.compile(r"^(?=char CPyDef_\w*__top_level__\(void\) \{)", re.MULTILINE)
UNOPTIMISED = '__attribute__((optimize("O0"))) '
MODULE_SOURCES = "__native_sixgun___"  # How mypyc's name for each module's C begins.
C_FILES = 16  # Each parses a megabyte of headers, so a file for each module would be too many.
TRIAL_FIGHT = """
from sixgun.agents.tactician import tactician
from sixgun.engine import Game
from sixgun.engine.loading.scenario import load_scenario

game = Game.start(load_scenario("high-noon"), seed=1)
while game.pending:
    game.answer([tactician(request) for request in game.pending])
"""


class ParallelBuild(build_ext):
    """setuptools would compile one extension's files in turn, and nearly all are in one."""

    def build_extensions(self) -> None:
        compile_files = self.compiler.compile
        with ThreadPoolExecutor(os.cpu_count()) as pool:

            def compile_apart(sources: list[str], **options: object) -> list[str]:
                largest_first = sorted(sources, key=os.path.getsize, reverse=True)
                objects = pool.map(lambda source: compile_files([source], **options), largest_first)
                return [each for (each,) in objects]

            self.compiler.compile = compile_apart
            self.parallel = True
            super().build_extensions()


def compile_package(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        copy = shutil.copytree(folder / "sixgun", Path("sixgun"))
        (copy / "__init__.py").touch()  # Or mypy would prefer a sixgun that is already installed.
        modules = compiled_modules(copy)
        rewrite_for_mypyc(copy, modules)
        for package in ("arena", "arena/rl"):  # Or mypy would check all that they export.
            (copy / package / "__init__.py").write_text("")
        _build(_translate_to_c(modules))
        subprocess.run([sys.executable, "-c", TRIAL_FIGHT], check=True)
        for built in Path().rglob(f"*{EXTENSION_SUFFIXES[0]}"):
            shutil.copy(built, folder / built)


def _translate_to_c(modules: list[Path]) -> list[Extension]:
    extensions: list[Any] = mypycify(
        [*MYPY_FLAGS, *map(str, modules)],
        opt_level="1",
        debug_level="0",
        multi_file=True,
        group_name="sixgun",
    )
    for extension in extensions:
        extension.extra_compile_args = [*extension.extra_compile_args, *C_FLAGS]
        of_modules = [it for it in extension.sources if Path(it).name.startswith(MODULE_SOURCES)]
        others = [it for it in extension.sources if it not in of_modules]
        extension.sources = others + _joined(of_modules)
    return extensions


def _joined(sources: list[str]) -> list[str]:
    """The same C in a few files of about one size."""
    by_size, joined = sorted(map(Path, sources), key=os.path.getsize), []
    for number, first in enumerate(by_size[:C_FILES]):
        text = "".join(source.read_text() for source in by_size[number::C_FILES])
        first.write_text(TOP_LEVEL.sub(UNOPTIMISED, text))
        joined.append(str(first))
    return joined


def _build(extensions: list[Extension]) -> None:
    command = ParallelBuild(Distribution({"ext_modules": extensions}))
    command.build_lib = "."
    command.ensure_finalized()
    command.run()


if __name__ == "__main__":
    compile_package(Path(sys.argv[1]).resolve())
