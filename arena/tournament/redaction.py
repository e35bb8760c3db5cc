"""What may be shown of a fight: to one of its entrants, or to anybody."""

import os
import re
import sys
import zlib
from pathlib import Path

import msgspec

from sixgun.agents.built_ins import BUILT_INS

from .evidence import Fight, packed_log
from .pairing import TournamentRun

_PACKAGES = Path(__file__).parents[3]
_SCRATCH_FOLDER = re.compile(r"""/[^\s"']*?/sixgun-\w{8}/\w+(?=/)""")


class Redactor:
    def __init__(self, run: TournamentRun) -> None:
        self._run = run
        stored = [path for (path,) in run.database.execute("SELECT path FROM organisers_folders")]
        installed = [sys.prefix, sys.base_prefix, _PACKAGES, Path(__file__).resolve().parents[2]]
        folders = {str(each) for each in (*stored, *installed, Path.home())} - {os.sep}
        longest_first = "|".join(map(re.escape, sorted(folders, key=len, reverse=True)))
        self._folders = re.compile(rf"(?<![\w.-])(?:{longest_first})(?:(/)|(?![\w.-]))")

    def text(self, text: str) -> str:
        """Without the organiser's folders. What is left of a path still finds the file."""
        text = _SCRATCH_FOLDER.sub("", text)
        return self._folders.sub(lambda found: "" if found[1] else ".", text)

    def log(self, fight: Fight, reader: str | None, own_name: str | None = None) -> bytes:
        """With no tactics, notes, tracebacks or command line but those of the entrant `reader`.

        Its agent is called `own_name`, if that is given.
        """
        packed = packed_log(self._run.database, fight)
        header, *events = map(msgspec.json.decode, zlib.decompress(packed).splitlines())
        players, agents, tactics = self._players(fight), header["agents"], {}
        own = {seat for seat, name in players.items() if name == reader}
        for seat, agent in list(agents.items()):
            is_built_in = agent.partition(":")[0] in BUILT_INS
            if seat in own:
                agents[seat] = own_name or self.text(agent)
                if agent in header["tactics"]:
                    tactics[agents[seat]] = header["tactics"][agent]
            elif seat not in players:
                agents[seat] = agent if is_built_in else "another agent"
            elif reader is None or not is_built_in:
                agents[seat] = self.text(players[seat])
        header["tactics"] = tactics
        for event in events:
            is_own = event.get("actor") in own
            if event["event"] == "decided" and "notes" in event:
                notes = event.pop("notes")
                if is_own:
                    event["notes"] = list(map(self.text, notes))
            elif event["event"] == "fault":
                event["detail"] = self.text(event["detail"]) if is_own else "kept for its author"
        return b"".join(msgspec.json.encode(line) + b"\n" for line in (header, *events))

    def _players(self, fight: Fight) -> dict[str, str]:
        """The entrant in each seat that has one. Two entrants' references may be the same."""
        scenario, others = self._run.scenarios[fight.scenario], self._run.others[fight.scenario]
        by_side = dict(zip(scenario.sides, fight.by_side, strict=True))
        return {it.name: by_side[it.side] for it in scenario.combatants if it.name not in others}
