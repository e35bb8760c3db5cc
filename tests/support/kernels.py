"""Standing in for other systems, in every Python process that a test starts."""

import os
from textwrap import dedent

from .arena import save

# Landlock is asked for no more than this version has, and so enforces no more.
_CAPPED = """\
try:
    from landlockpy import _syscall
except ImportError:
    pass
else:
    _syscall.abi_version = lambda real=_syscall.abi_version: min(real(), {abi})
"""
# Ubuntu 24.04 lets a user namespace be made, and then refuses what is done in it.
_NO_NAMESPACES = """\
import pathlib
def write_text(path, text, real=pathlib.Path.write_text, **options):
    if path.name == "uid_map":
        raise PermissionError
    return real(path, text, **options)
pathlib.Path.write_text = write_text
"""


def at_every_start(monkeypatch, code):
    save("system/sitecustomize.py", dedent(code))
    monkeypatch.setenv("PYTHONPATH", os.path.abspath("system"))


def pretend_kernel(monkeypatch, abi, namespaces=True):
    at_every_start(monkeypatch, _CAPPED.format(abi=abi) + ("" if namespaces else _NO_NAMESPACES))
