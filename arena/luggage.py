"""Carrying a bot's files to another machine."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import attrs

from sixgun.engine import InputError

from .belongings import MAX_FOLDER_FILES, code_files, data_paths, files_in, is_installed

MAX_LUGGAGE_BYTES = 100_000_000


@attrs.frozen
class Parcel:
    path: Path  # As the bot's reference or its code spells it.
    content: bytes
    mode: int


@attrs.frozen
class Luggage:
    cwd: Path
    parcels: tuple[Parcel, ...]

    @classmethod
    def of(cls, reference: str) -> "Luggage":
        paths = {path for path in code_files(reference) if not is_installed(path)}
        for named in data_paths(reference):
            if (files := files_in(named)) is None:
                raise InputError(
                    f"{reference}: it names the folder {named}, which is over the limit of "
                    f"{MAX_FOLDER_FILES:,} files for a cluster"
                )
            paths.update(files)
        if sum(path.stat().st_size for path in paths) > MAX_LUGGAGE_BYTES:
            raise InputError(f"{reference}: its files are over the limit of 100 MB for a cluster")
        parcels = [Parcel(path, path.read_bytes(), path.stat().st_mode) for path in sorted(paths)]
        return cls(Path.cwd(), tuple(parcels))

    @contextmanager
    def unpacked(self, reference: str) -> Iterator[tuple[str, Path]]:
        """Lay the files out as they were at home. Yields the reference and cwd to use here."""
        with TemporaryDirectory(prefix="sixgun-") as root:

            def here(path: Path) -> Path:
                return Path(root, *Path(os.path.normpath(self.cwd / path)).parts[1:])

            here(self.cwd).mkdir(parents=True, exist_ok=True)
            for parcel in self.parcels:
                path = here(parcel.path)
                if not path.exists():
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(parcel.content)
                    path.chmod(parcel.mode)
                if parcel.path.is_absolute() and str(path) not in reference:
                    reference = reference.replace(str(parcel.path), str(path))
            yield reference, here(self.cwd)
