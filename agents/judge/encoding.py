"""A view, with any options, as rows of bytes; and many of those, laid end to end."""

from typing import final

import msgspec

from sixgun.engine import Option, View

from .features.choices import Choices
from .features.fight import put_fight
from .features.people import put_person
from .features.reading import MOST_ALLIES, MOST_ENEMIES, Reading
from .features.row import Row

MOST_OPTIONS = 128
NOBODY = -1


class Encoding(msgspec.Struct, frozen=True, eq=False):
    fight: bytes
    people: bytes  # A row each for me, then `allies` allies, then `enemies` enemies.
    allies: int
    enemies: int
    choices: bytes  # A row for each of `options`,
    subjects: list[int]  # and the row of the person whom it is about, or NOBODY.
    options: tuple[Option, ...]


def options_encoded(reading: Reading, options: tuple[Option, ...]) -> tuple[Option, ...]:
    """In a crowd, those that are about somebody who has no row are left out."""
    names = ["", *[who.name for who in reading.allies + reading.enemies]]
    return tuple(it for it in options if (it.target or it.ally) in names)[:MOST_OPTIONS]


def encode(view: View, options: tuple[Option, ...] = ()) -> Encoding:
    reading, fight, people, choices = Reading(view), Row(), Row(), Row()
    put_fight(fight, reading)
    rows: dict[str, int] = {}
    for who in [reading.me, *reading.allies, *reading.enemies]:
        rows[who.name] = len(rows)
        put_person(people, reading, who)

    kept = options_encoded(reading, options)
    features, subjects = Choices(reading, kept), []
    for option in kept:
        features.put(choices, option)
        subjects.append(rows.get(option.target or option.ally or view.situation.opponent, NOBODY))
    return Encoding(
        bytes(fight.levels),
        bytes(people.levels),
        len(reading.allies),
        len(reading.enemies),
        bytes(choices.levels),
        subjects,
        kept,
    )


@final
class EncodingBatch:
    """Its lists give rows of `people`, counted from 1, with 0 for nobody."""

    def __init__(self, encodings: list[Encoding]) -> None:
        self.size = len(encodings)
        self.fights = b"".join([each.fight for each in encodings])
        self.people = b"".join([each.people for each in encodings])
        self.choices = b"".join([each.choices for each in encodings])
        self.selves: list[int] = []
        self.allies: list[int] = []  # MOST_ALLIES for each encoding,
        self.enemies: list[int] = []  # and MOST_ENEMIES.
        self.subjects: list[int] = []
        self.owners: list[int] = []  # The encoding that each choice belongs to.
        me = 1
        for index, each in enumerate(encodings):
            self.selves.append(me)
            for slot in range(MOST_ALLIES):
                self.allies.append(me + 1 + slot if slot < each.allies else 0)
            for slot in range(MOST_ENEMIES):
                self.enemies.append(me + 1 + each.allies + slot if slot < each.enemies else 0)
            for subject in each.subjects:
                self.subjects.append(0 if subject == NOBODY else me + subject)
                self.owners.append(index)
            me += 1 + each.allies + each.enemies
        self.headcount = me - 1
