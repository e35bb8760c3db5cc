"""What an agent's files held at one moment, and whether any has been written to since."""

import hashlib
import os
from pathlib import Path

import attrs

from sixgun.engine import InputError

from ..belongings import Stamp, code_files, data_paths, files_in, stamp
from ..hands import Hand


@attrs.frozen
class Fingerprint:
    code: str  # A digest of its code or its tactics.
    data: dict[Path, str]  # One of each other file or folder that it names.
    too_big: list[Path]  # Folders that are not followed.
    _stamps: dict[Path, Stamp]

    @classmethod
    def of(cls, hand: Hand) -> "Fingerprint":
        code = code_files(hand.reference) if hand.is_code else []
        named = data_paths(hand.reference) if hand.is_code else []
        too_big = [path for path in named if files_in(path) is None]
        data = [path for path in named if path not in too_big]
        stamps = {path: stamp(path) for path in [*code, *data]}  # Before anything is read.
        whole = _joined([hand.tactics or "", *sorted(map(_digest, code))])
        return cls(whole, {path: _digest(path) for path in data}, too_big, stamps)

    def touched(self) -> list[Path]:
        return [path for path, before in self._stamps.items() if stamp(path) != before]


def _digest(path: Path) -> str:
    if os.path.isdir(path):
        files = files_in(path) or ()
        return _joined([f"{str(file.relative_to(path))!a} {_digest(file)}" for file in files])
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def _joined(parts: list[str]) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()
