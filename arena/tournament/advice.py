"""What an author is told beside his entrant's faults."""

import re
from collections.abc import Iterable
from pathlib import Path

from sixgun.agents.bot_files.snapshot import Snapshot
from sixgun.agents.bot_files.source import is_command

from .discovery import MANIFEST, reads_standard_input
from .standings import Standing

GIVE_IT_A_FOLDER = (
    "A loose file is given no other. If it needs more, give it a folder of its own, "
    "with those files in it."
)
# As Python, Node.js, Ruby, Perl, Java, Lua and the system itself put it.
_MISSING_FILE = re.compile(
    "no such file|permission denied|no module named|cannot find|cannot load such|can't locate"
    "|not ?found|does not exist|(?:cannot|can't|unable to) open",
    re.IGNORECASE,
)


def needs_a_folder(snapshot: Snapshot, errors: Iterable[str]) -> bool:
    return snapshot.confined and snapshot.own.is_loose and any(map(_MISSING_FILE.search, errors))


def advice_for(entrant: Standing, snapshot: Snapshot | None, errors: Iterable[str]) -> str:
    """`errors` are the details of its faults."""
    if snapshot and needs_a_folder(snapshot, errors):
        return GIVE_IT_A_FOLDER
    # Nothing tells a bot from a program in Python but how it was handed in.
    is_python_bot = entrant.reference.lower().endswith(".py") and not is_command(entrant.reference)
    if not (entrant.faults and is_python_bot and reads_standard_input(Path(entrant.reference))):
        return ""
    return (
        "It was run as a Python bot; if it is a program that reads JSON from standard input, hand "
        f'it in as a folder, with an {MANIFEST} such as command = "python3 program.py".'
    )
