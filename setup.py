"""Compiles the hot path if it can. Everything else about the package is in pyproject.toml."""

import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py

from compiling.backend import why_not_compile


class BuildAndCompile(build_py):
    def run(self) -> None:
        if self.editable_mode:
            super().run()
            return
        folder = Path(self.build_lib).resolve()
        shutil.rmtree(folder, ignore_errors=True)  # An old extension would hide a new source.
        super().run()
        reason = why_not_compile()
        if not reason and subprocess.call([sys.executable, "-m", "compiling.build", folder]):
            reason = "compiling failed"
        if reason:
            self.warn(f"sixgun will be pure Python, since {reason}")


class MayBeCompiled(Distribution):
    def has_ext_modules(self) -> bool:
        return not why_not_compile()


setup(cmdclass={"build_py": BuildAndCompile}, distclass=MayBeCompiled)
