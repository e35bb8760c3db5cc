"""The host: a program that speaks the protocol on behalf of a Python bot.

python -m sixgun.agents.child.host bot.py
"""

import sys
from pathlib import Path

from sixgun.engine.agent import Agent

from ..bot_files.source import locate_python_bot
from ..built_ins import is_code
from ..catalogue import load_agent
from .hosting import host
from .importing import import_bot


def _load(reference: str) -> Agent:
    if not is_code(reference):
        return load_agent(reference)
    source = locate_python_bot(reference, Path.cwd())
    return import_bot(source, source.folder)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: python -m sixgun.agents.child.host BOT")
    host(lambda replies: _load(sys.argv[1]))
