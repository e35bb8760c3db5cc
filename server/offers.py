"""What the host's command offers. A page picks from these by name, and can name nothing else."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

import attrs

from sixgun.agents.built_ins import BUILT_INS, HUMAN
from sixgun.agents.catalogue import load_agent
from sixgun.engine import InputError
from sixgun.engine.loading.file_kinds import FileKind, kind_of
from sixgun.engine.loading.files import bundled, parse_toml, read_text
from sixgun.engine.terms import Terms
from sixgun.engine.words import shown, storable

_LOG_SUFFIX = ".jsonl"
_MOST_FILES = 200  # Of one folder.
_NOT_OURS = ("pyproject.toml", "cargo.toml", "ruff.toml", "uv.toml")
Offered = TypeVar("Offered")


@attrs.frozen
class Files:
    """The data files as they are now, each by the name that a page knows it by."""

    scenarios: dict[str, Path]
    trails: dict[str, str]
    tactics: dict[str, str]
    problems: list[str]  # Of those that can't be read.


@attrs.frozen
class Offers:
    paths: Sequence[Path]  # Files and folders, besides the working folder.
    bots: Mapping[str, str]  # The reference of each, by its name in logs.
    seed: int | None
    terms: Terms

    @classmethod
    def of(
        cls, paths: Sequence[Path], bots: Sequence[str], seed: int | None, terms: Terms
    ) -> "Offers":
        """Raises `InputError` at once for a bot or a file that can't be used."""
        for path in paths:
            is_data = path.is_file() and path.suffix.lower() == ".toml" and _kind_of(path)
            if not (is_data or path.is_dir() or path.suffix == _LOG_SUFFIX):
                raise InputError(
                    f"{path}: this is no scenario, trail, tactics file or log; "
                    "a bot is offered with --bot"
                )
        names = {}
        for reference in bots:
            with closing(load_agent(reference)) as agent:
                if not agent.is_person:
                    names[agent.name] = reference
        return cls(paths, names, seed, terms)

    def files(self) -> Files:
        """They are looked for afresh, so a file that has just been written is there."""
        files = Files({}, {}, {}, [])
        for path in self._own_files():
            name = storable(str(path))
            try:
                match _kind_of(path):
                    case "scenario":
                        files.scenarios[name] = path
                    case "trail":
                        files.trails[name] = str(path)
                    case "tactics":
                        files.tactics[name] = str(path)
            except InputError as error:
                files.problems.append(storable(str(error)))
        files.scenarios.update(bundled())
        files.trails.update({name: name for name in bundled("trails")})
        files.tactics.update({name: name for name in bundled("tactics")})
        return files

    def agents(self, files: Files) -> dict[str, str]:
        built_in = {name: name for name in BUILT_INS if name != HUMAN}
        return {**built_in, **files.tactics, **self.bots}

    @property
    def logs(self) -> list[Path]:
        return [path for path in self.paths if path.suffix == _LOG_SUFFIX]

    def _own_files(self) -> Iterator[Path]:
        found: dict[Path, Path] = {}
        for path in (*self.paths, Path()):
            for each in _toml_files_in(path) if path.is_dir() else [path]:
                found.setdefault(each.resolve(), each)
        return (path for path in found.values() if path.suffix != _LOG_SUFFIX)


def pick(what: str, name: str, offered: Mapping[str, Offered]) -> Offered:
    if name not in offered:
        raise InputError(f"This server offers no {what} called {shown(name)}.")
    return offered[name]


def _toml_files_in(folder: Path) -> list[Path]:
    paths = []
    with suppress(OSError):
        paths = [path for path in folder.iterdir() if path.suffix.lower() == ".toml"]
    ours = [it for it in paths if it.name.lower() not in _NOT_OURS and not it.name.startswith(".")]
    return sorted(ours)[:_MOST_FILES]


def _kind_of(path: Path) -> FileKind | None:
    return kind_of(parse_toml(read_text(path), str(path)))
