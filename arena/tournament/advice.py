"""What an author is told beside his entrant's faults."""

from collections.abc import Iterable
from pathlib import Path

from sixgun.agents.bot_files.snapshot import GIVE_IT_A_FOLDER, Snapshot
from sixgun.agents.bot_files.source import is_command

from .discovery import MANIFEST, reads_standard_input
from .standings import Standing


def advice_for(entrant: Standing, snapshot: Snapshot | None, errors: Iterable[str]) -> str:
    """`errors` are the details of its faults."""
    if snapshot and snapshot.needs_a_folder(errors):
        return GIVE_IT_A_FOLDER
    # Nothing tells a bot from a program in Python but how it was handed in.
    is_python_bot = entrant.reference.lower().endswith(".py") and not is_command(entrant.reference)
    if not (entrant.faults and is_python_bot and reads_standard_input(Path(entrant.reference))):
        return ""
    return (
        "It was run as a Python bot; if it is a program that reads JSON from standard input, hand "
        f'it in as a folder, with an {MANIFEST} such as command = "python3 program.py".'
    )
