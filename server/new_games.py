"""Beginning the fight or the ride that the host has asked for. Either is on disk at once."""

import secrets
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import msgspec

from sixgun.arena import Match, open_scenario
from sixgun.arena.arguments import FightFlags, seed_or_fresh
from sixgun.arena.logfile import DEFAULT_FOLDER
from sixgun.engine import InputError
from sixgun.engine.file_errors import file_errors
from sixgun.engine.game import MAX_SEED
from sixgun.engine.log.names import reserve_log
from sixgun.engine.model.ruleset import PRESETS
from sixgun.solo.trail import starting

from .limits import LONGEST_COUNTDOWN, MOST_GUESTS, SHORTEST_COUNTDOWN
from .offers import Offers, pick
from .store import Arrangement, Guest, Store

_THE_HOST = 0
Countdown = Annotated[float, msgspec.Meta(ge=SHORTEST_COUNTDOWN, le=LONGEST_COUNTDOWN)]


class Seating(msgspec.Struct, forbid_unknown_fields=True):
    """Who takes one seat: a person, or else an agent. Person 0 is the host."""

    name: str
    person: Annotated[int, msgspec.Meta(ge=_THE_HOST, le=MOST_GUESTS)] | None = None
    agent: str = ""


class NewFight(msgspec.Struct, tag="fight", forbid_unknown_fields=True):
    """With no `seats`, the host has the scenario's player. The last three are for friends."""

    scenario: str
    preset: str = ""
    seats: list[Seating] | None = None
    countdown: Countdown | None = None
    allows_hints: bool = False
    allows_undo: bool = False


class NewRide(msgspec.Struct, tag="ride", forbid_unknown_fields=True):
    trail: str
    character: str | None = None
    difficulty: str | None = None
    is_daily: bool = False


def begin_fight(form: NewFight, offers: Offers, store: Store) -> Path:
    files = offers.files()
    settings = {"rules.preset": pick("preset", form.preset, PRESETS).preset} if form.preset else {}
    scenario = open_scenario(pick("scenario", form.scenario, files.scenarios), settings)
    seats = form.seats
    if seats is None:
        seats = [Seating(sheet.name, _THE_HOST) for sheet in scenario.players]
    cast = {sheet.name: sheet for sheet in scenario.combatants}
    if len({pick("seat", seat.name, cast).name for seat in seats}) < len(seats):
        raise InputError("A seat is given twice.")
    people = [seat.name for seat in seats if seat.person is not None]
    agents = {
        seat.name: pick("agent", seat.agent, offers.agents(files))
        for seat in seats
        if seat.person is None and seat.agent
    }
    guests = sorted({seat.person for seat in seats if seat.person})
    seed = seed_or_fresh(offers.seed)
    if guests and offers.seed is None:
        seed = secrets.randbelow(MAX_SEED)  # A short one could be worked out from the dice.
    with file_errors(f"{DEFAULT_FOLDER}: can't keep the fight's log"):
        log = reserve_log(DEFAULT_FOLDER, scenario.name, seed)
    Match.start(scenario, seats=people, agents=agents, seed=seed, log=log, play_on=False).close()
    store.arrange(log, _arrangement(form, guests, log, store) if guests or not people else None)
    return log


def _arrangement(form: NewFight, guests: list[int], log: Path, store: Store) -> Arrangement:
    def seats_of(person: int) -> tuple[str, ...]:
        return tuple(seat.name for seat in form.seats or () if seat.person == person)

    return Arrangement(
        log=str(log),
        guests=tuple(Guest(store.secret_for(log), seats_of(person)) for person in guests),
        spectators_secret=store.secret_for(log),
        countdown=form.countdown,
        allows_hints=form.allows_hints,
        allows_undo=form.allows_undo,
    )


def begin_ride(form: NewRide, offers: Offers) -> Path:
    """The day's ride is carried on, if it has been begun."""
    reference = pick("trail", form.trail, offers.files().trails)
    flags = FightFlags(None if form.is_daily else offers.seed, {}, {}, offers.terms)
    request = starting.RideRequest(
        reference, form.character, form.difficulty, None, not form.is_daily, flags
    )
    if form.is_daily:
        request = starting.daily_request(request, datetime.now(UTC).date())
    under_way = starting.ride_under_way(request, _unsaid)
    _, save = under_way or starting.NewRide(request).begin(_unsaid)
    return save.folder


def _unsaid(notice: str) -> None:
    """These notices are about a command's flags, and the home page lists every ride anyway."""
