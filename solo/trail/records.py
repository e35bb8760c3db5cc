"""The record book: the finished rides down one trail, best first."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from sixgun.engine import InputError
from sixgun.engine.words import counted

from .changes import changes_to
from .ride import Ride
from .saves import Save

HEADINGS = ["", "begun", "rider", "level", "done", "pay", "won", "undos", "seed"]


def merit(ride: Ride) -> tuple[bool, int, int, int]:
    earned = ride.hunt.earned if ride.hunt else 0
    return ride.completed, earned, len(ride.stops_where("won")), -ride.went_back


def best_first(finished: Iterable[tuple[Ride, Save]]) -> list[tuple[Ride, Save]]:
    book = []
    for ride, save in finished:
        if ride.changes is None:
            with suppress(InputError):  # It is reported if he opens it.
                ride = save.read().ride
        book.append((ride, save))
    return sorted(book, key=lambda entry: merit(entry[0]), reverse=True)


def row_of(place: int, ride: Ride) -> list[str]:
    return [
        f"*{place}" if changes_to(ride) else str(place),
        ride.begun,
        ride.character,
        "daily" if ride.daily else ride.difficulty,
        "yes" if ride.completed else "no",
        f"${ride.hunt.earned}" if ride.hunt else "",
        f"{len(ride.stops_where('won'))}/{len(ride.fights)}",
        str(ride.went_back),
        str(ride.seed),
    ]


def footnote_of(place: int, ride: Ride) -> str:
    changes = changes_to(ride)
    return f"*{place}: changed by {'; '.join(changes)}" if changes else ""


def standing_among(ride: Ride, rides: Sequence[Ride]) -> str:
    """`rides` are the others in the book."""
    if not rides:
        return ""
    better = sum(merit(other) > merit(ride) for other in rides)
    verdict = f"{counted(better, 'ride')} did better" if better else "None has done better"
    return f"{verdict}, of the {len(rides) + 1} in the record book (--records)."
