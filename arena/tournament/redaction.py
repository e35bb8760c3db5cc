"""A fight's log as one entrant may be handed it: with no rival's tactics, notes or tracebacks."""

import zlib

import msgspec

from sixgun.agents.built_ins import BUILT_INS
from sixgun.engine.words import printable


def for_entrant(packed: bytes, own: str, rival_name: str, rival: str) -> bytes:
    """`own` and `rival` are the two agents' references. A command line may hold a secret too."""
    header, *events = map(msgspec.json.decode, zlib.decompress(packed).splitlines())
    agents = header["agents"]
    others = {seat for seat, agent in agents.items() if printable(agent) != own}
    header["tactics"] = {name: text for name, text in header["tactics"].items() if name == own}
    for seat in others:
        if agents[seat].partition(":")[0] not in BUILT_INS:
            agents[seat] = rival_name if printable(agents[seat]) == rival else "another agent"
    for event in events:
        if event.get("actor") in others and event["event"] == "decided":
            event.pop("notes", None)
        elif event.get("actor") in others and event["event"] == "fault":
            event["detail"] = "kept for its author"
    return b"".join(msgspec.json.encode(line) + b"\n" for line in (header, *events))
