"""One zone on the map: its name and cover, who and what is in it, and what it is wanted for."""

from collections.abc import Iterable, Iterator, Sequence

import attrs
from rich.text import Text

from sixgun.agents.human.help_page import PROP, WATCHED
from sixgun.agents.presentation.board import distances_from_me, in_order
from sixgun.agents.presentation.names import last_name
from sixgun.engine import Portrait, View
from sixgun.engine.model.field import Zone, how_far
from sixgun.engine.model.set_piece import Objective, Prop, all_effects

from .map_layout import LOW
from .marks import COVER, OBJECTIVE, token

_BORDERS = 2
_MOST_COVER = 2
_NARROWEST, _LONGEST_NAME = 10, 22
_MARKED = "bold yellow"


@attrs.frozen
class ZoneBox:
    view: View
    zone: Zone

    @property
    def usual_width(self) -> int:
        """What it needs all through the fight, so that the map keeps its shape."""
        name = min(Text(self.zone.name).cell_len, _LONGEST_NAME)
        effects = all_effects(self.view.props, self.view.triggers)
        may_change = any(self.zone.name in each.cover for each in effects)
        cover = _MOST_COVER if may_change else self.zone.cover
        marks = cover + 1 if cover else 0
        if self.zone.exit:
            marks += len(" exit")
        if self.zone.blocks_sight:
            marks += len(" screens")
        if self._holds():
            marks += len(" ◆0/0")
        return max(name + marks + _BORDERS, _NARROWEST)

    def width_now(self, height: int) -> int:
        """What it takes to leave nothing out."""
        *_, contents, _ = self._contents()
        return max(self._heading(height).cell_len, contents.cell_len) + _BORDERS

    def rows(self, width: int, height: int) -> list[Text]:
        inside, style = (
            width - _BORDERS,
            "yellow" if self.zone.name == self.view.standpoint else "dim",
        )
        top = _edge("┌─┐", _first_within([self._heading(height)], inside), inside, style)
        contents = _first_within(self._contents(), inside)
        if height == LOW:
            return [top, _edge("└─┘", contents, inside, style)]
        facts = _first_within(self._facts(), inside)
        return [top, _edge("│ │", contents, inside, style), _edge("└─┘", facts, inside, style)]

    def left_out(self, width: int) -> list[Prop]:
        """The props that it has no room to name."""
        *_, contents, _ = self._contents()
        return self._props() if contents.cell_len > width - _BORDERS else []

    def _holds(self) -> list[Objective]:
        return [each for each in self.view.objectives if each.zone == self.zone.name]

    def _heading(self, height: int) -> Text:
        view, zone = self.view, self.zone
        marks = []
        if holds := [each for each in self._holds() if each.status == "open"]:
            nearest = min(holds, key=lambda each: each.rounds - each.progress)
            marks.append(Text(f"{OBJECTIVE}{nearest.progress}/{nearest.rounds}", _MARKED))
        if watchers := [token(view, view[it.actor]) for it in view.watches if it.zone == zone.name]:
            marks.append(Text.assemble((WATCHED, _MARKED), *watchers))
        name = Text.assemble((zone.name, "bold"))
        name.truncate(_LONGEST_NAME, overflow="ellipsis")
        *_, facts = self._facts()
        return _spaced([name, facts, *marks] if height == LOW else [name, *marks])

    def _facts(self) -> Iterator[Text]:
        """Its cover, its exit and how far off it is: in words, or for want of room in shorthand."""
        zone, distance = self.zone, distances_from_me(self.view).get(self.zone.name)
        away = [how_far(distance)] if distance else []
        way_out = ["exit"] if zone.exit else []
        way_out += ["screens"] if zone.blocks_sight else []
        in_words = [f"cover {zone.cover}"] if zone.cover else []
        in_marks = [COVER * zone.cover]
        yield Text.assemble((", ".join([*in_words, *way_out, *away]), "cyan"))
        for facts in ([*in_marks, *way_out, *away], [*in_marks, *way_out]):
            yield Text.assemble((" ".join(filter(None, facts)), "cyan"))

    def _contents(self) -> Iterator[Text]:
        """From the fullest wording to the barest, which alone doesn't name its props."""
        view, props = self.view, self._props()
        people = [it for it in in_order(view) if it.standing and it.zone == self.zone.name]
        whole = [self._prop(prop, prop.name) for prop in props]
        short = [self._prop(prop, prop.name.split()[-1]) for prop in props]
        letters = [self._person(each, "") for each in people]
        yield _spaced([*(self._person(each, each.name) for each in people), *whole], gap=2)
        yield _spaced([*(self._person(it, last_name(view, it.name)) for it in people), *whole], 2)
        yield _spaced([*letters, *whole])
        yield _spaced([*letters, *short])
        yield _spaced([Text().join(letters), *short])
        yield Text().join([*letters, Text(PROP, "bold cyan")] if props else letters)

    def _props(self) -> list[Prop]:
        def is_in_play_here(prop: Prop) -> bool:
            if prop.bearer:
                here = (
                    it for it in self.view.everybody if it.standing and it.zone == self.zone.name
                )
                return prop.bearer in (each.name for each in here)
            return prop.zone == self.zone.name and bool(prop.portable or prop.shot or prop.uses)

        return list(filter(is_in_play_here, self.view.props))

    def _person(self, who: Portrait, name: str) -> Text:
        letter = token(self.view, who)
        text = letter.copy().append(f" {name}" if name else "", letter.spans[0].style)
        return text + self._mark(any(who.name in it.who for it in self._open_objectives()))

    def _prop(self, prop: Prop, name: str) -> Text:
        text = token(self.view, self.view[prop.bearer]) if prop.bearer else Text()
        text.append(f"{PROP}{name}", "bold cyan")
        if prop.uses_needed > 1 and prop.uses:
            text.append(f" {prop.progress}/{prop.uses_needed}", _MARKED)
        return text + self._mark(any(prop.name == it.prop for it in self._open_objectives()))

    def _open_objectives(self) -> list[Objective]:
        return [each for each in self.view.objectives if each.status == "open"]

    def _mark(self, applies: bool) -> Text:
        return Text.assemble((OBJECTIVE * applies, _MARKED))


def _spaced(items: Sequence[Text], gap: int = 1) -> Text:
    return Text(" " * gap).join(filter(None, items))


def _first_within(wordings: Iterable[Text], room: int) -> Text:
    for wording in wordings:
        if wording.cell_len <= room:
            break
    wording.truncate(room, overflow="ellipsis")
    return wording


def _edge(lines: str, label: Text, inside: int, style: str) -> Text:
    left, fill, right = tuple(lines)
    if label and label.cell_len + 2 <= inside:
        label = Text(" ") + label + " "
    rest = fill * (inside - label.cell_len) + right
    return Text.assemble((left, style), label, (rest, style))
