"""Putting a fight together from a ground, a job, a gang and the posse."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import attrs
import msgspec

from sixgun.engine.loading.perks import MAX_PERKS
from sixgun.engine.model.sheet import LADDER, Perk

from ..conditions import ALWAYS
from ..model import Beat, Document, Stop, Story
from ..source_files import TRAIL_FILE
from ..staging import venue_of
from ..trail import Trail
from .state import Fugitive, Muster, Waypoint
from .territory import GANG, POSSE, Gang, Outlaw, Prize, Territory

RIDER = "Rider"  # The stand-in whose place he takes.
FIGHTING_SKILLS = ("guns", "weapons", "fists", "intimidation")
_LISTS = ("zones", "props", "triggers", "objectives", "combatants")


def roll_call(gang: Gang) -> dict[str, Outlaw]:
    """Its members by name, in the order that they turn out."""
    totals, so_far = Counter(it.name for it in gang.members), Counter[str]()
    members = {}
    for outlaw in gang.members:
        so_far[outlaw.name] += 1
        number = f" {so_far[outlaw.name]}" if totals[outlaw.name] > 1 else ""
        members[outlaw.name + number] = outlaw
    return members


def with_edge(skills: Mapping[str, int], edge: int) -> dict[str, int]:
    best = max(LADDER.values())
    return {
        skill: min(rank + edge, best) if rank > 0 and skill in FIGHTING_SKILLS else rank
        for skill, rank in skills.items()
    }


@attrs.frozen
class Assembly:
    trail: Trail
    territory: Territory
    place: Waypoint
    muster: Muster
    posse: Sequence[Prize] = ()
    fugitives: Sequence[Fugitive] = ()
    outlaws_perks: Sequence[Perk] = ()  # Each has these, besides his own.

    def stop(self) -> Stop:
        """Raises `InputError` if the parts don't make a scenario."""
        trail, territory, place = self.trail, self.territory, self.place
        ground, job = territory.grounds[place.name], territory.jobs[place.job]
        gang = territory.gangs[place.gang]
        venue = venue_of(
            self._document(), territory.shared, TRAIL_FILE, trail.files, trail.rules_version
        )
        return Stop(
            name=gang.name,
            when=ALWAYS,
            days=1,
            story=self._told((*ground.story, *gang.story, *job.story)),
            venue=venue,
            won=self._told(job.won),
            peace=self._told(job.lost),
            lost=self._told(job.lost),
        )

    def outlaws(self) -> dict[str, Outlaw]:
        """Everybody of the gang who is in the fight, by name."""
        gangs, gang = self.territory.gangs, self.territory.gangs[self.place.gang]
        members = list(roll_call(gang).items())[: self.muster.members]
        guests = {it.name: gangs[it.gang].leader for it in self.fugitives}
        return {self.place.wanted: gang.leader, **guests, **dict(members)}

    def _document(self) -> Document:
        ground, job = self.territory.grounds[self.place.name], self.territory.jobs[self.place.job]
        parts = [self._filled(ground.parts), self._filled(job.parts)]
        document = {key: [it for part in parts for it in part.get(key, ())] for key in _LISTS}
        start = {"side": POSSE, "zone": self._zone_of("near")}
        posse = [{"name": RIDER, "player": True} | start]
        posse += [{**recruit.block, **start} for recruit in self.posse]
        gang = [self._block(place, *each) for place, each in enumerate(self.outlaws().items())]
        document["combatants"] = [*posse, *gang, *document["combatants"]]
        name = f"{self.place.wanted} at {ground.name}"
        return {**document, "name": name, "opening": parts[1].get("opening")}

    def _block(self, place: int, name: str, outlaw: Outlaw) -> dict[str, Any]:
        job, sheet = self.territory.jobs[self.place.job], outlaw.sheet
        return {
            **outlaw.block,
            "name": name,
            "side": GANG,
            "zone": self._zone_of(outlaw.post),
            "skills": with_edge(sheet.skills, self.muster.edge),
            "perks": msgspec.to_builtins([*sheet.perks, *self.outlaws_perks][:MAX_PERKS]),
            "unseen": sheet.unseen or job.unseen,
            "arrives": (1 if place % 2 else job.late) if place else job.leader_arrives,
        }

    def _zone_of(self, post: str) -> str:
        ground, job = self.territory.grounds[self.place.name], self.territory.jobs[self.place.job]
        return ground.posts[job.posts.get(post, post)]

    def _told(self, story: Story) -> tuple[Beat, ...]:
        return tuple(attrs.evolve(beat, text=self._filled(beat.text)) for beat in story)

    def _filled(self, value: Any) -> Any:
        """With the wanted man and the ground's posts where it has them in braces."""
        if isinstance(value, dict):
            return {self._filled(key): self._filled(each) for key, each in value.items()}
        if isinstance(value, list):
            return [self._filled(each) for each in value]
        if isinstance(value, str) and "{" in value:
            posts = self.territory.grounds[self.place.name].posts
            for word, name in {"wanted": self.place.wanted, "rider": RIDER, **posts}.items():
                value = value.replace(f"{{{word}}}", name)
        return value
