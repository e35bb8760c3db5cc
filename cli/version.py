"""What `sixgun --version` says."""

from importlib.machinery import EXTENSION_SUFFIXES
from importlib.metadata import version

from sixgun.engine import game


def is_compiled() -> bool:
    return game.__file__.endswith(tuple(EXTENSION_SUFFIXES))


def version_line() -> str:
    return f"sixgun {version('sixgun')} ({'compiled' if is_compiled() else 'pure Python'})"
