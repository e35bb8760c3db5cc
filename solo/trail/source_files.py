"""The text of every file that a trail is made of. A save keeps these, so it needs no other file."""

from contextlib import closing
from pathlib import Path

import attrs

from sixgun.agents.built_ins import is_code
from sixgun.agents.catalogue import load_scenario_agent
from sixgun.engine import InputError
from sixgun.engine.agent import Agent
from sixgun.engine.loading.files import bundled, parse_toml, read_text
from sixgun.engine.loading.table import Problems, TomlTable
from sixgun.engine.words import find, shown

TRAIL_FILE = ""  # The trail's own name among its files.


@attrs.define
class SourceFiles:
    source: str  # What error messages call the trail.
    texts: dict[str, str]
    # Where each was read from. Files that came out of a save have none, and read nothing more.
    paths: dict[str, Path] = attrs.Factory(dict)
    # By reference and by where it is named: the text of its tactics file, if it has one.
    _checked: dict[tuple[str, str], str] = attrs.field(factory=dict, init=False, eq=False)

    @classmethod
    def of_file(cls, path: Path, source: str) -> "SourceFiles":
        return cls(source, {TRAIL_FILE: read_text(path)}, {TRAIL_FILE: path})

    def fight(self, reference: str) -> str:
        """The text of a scenario file or a bundled scenario."""
        if reference not in self.texts:
            path, known = self._beside(TRAIL_FILE, reference), bundled()
            name = find(reference, known)
            self._read(reference, known[name] if name and not path.is_file() else path)
        return self.texts[reference]

    def agent(self, reference: str, named_in: str = TRAIL_FILE) -> Agent:
        """A built-in agent or a tactics file, and never code."""
        if is_code(reference) or not reference.lower().endswith(".toml"):
            return load_scenario_agent(reference, Path())
        from sixgun.agents.tactics import tactics_from_text

        name = f"{named_in}: {reference}" if named_in else reference
        if name not in self.texts:
            self._read(name, self._beside(named_in, reference))
        return tactics_from_text(reference, self.texts[name])

    def check_agent(self, reference: str, named_in: str = TRAIL_FILE) -> str | None:
        """What is wrong with an agent, if anything."""
        try:
            if (reference, named_in) not in self._checked:
                with closing(self.agent(reference, named_in)) as agent:
                    self._checked[reference, named_in] = agent.tactics or ""
        except InputError as error:
            return str(error)
        return None

    def description_of(self, agent: str) -> str:
        """That of an agent which has been checked, if it is a tactics file."""
        tactics = parse_toml(self._checked.get((agent, TRAIL_FILE), ""), agent)
        return TomlTable(tactics, Problems(agent)).text("description")

    def _beside(self, name: str, reference: str) -> Path:
        if name not in self.paths:
            raise InputError(f"{shown(reference)} is missing")
        return self.paths[name].parent / reference

    def _read(self, name: str, path: Path) -> None:
        self.texts[name], self.paths[name] = read_text(path), path
