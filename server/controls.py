"""What each visitor is told that he can do. It is all that the server then lets him do."""

from collections.abc import Iterator

import segno

from sixgun.agents.presentation.other_rules import unlike_the_usual
from sixgun.agents.presentation.pages import how_to_win
from sixgun.agents.presentation.posse import orders_in
from sixgun.agents.presentation.standing_orders import orders_on_offer
from sixgun.arena.frames.glossary import glossary_of
from sixgun.arena.number_format import agent_label

from .addresses import Addresses
from .live_fight import LiveFight
from .ride_room import RideRoom
from .rooms import Room
from .store import HOST, Role
from .updates import Ally, Attendance, Controls, Introduction, Invitation


def introduction_for(
    role: Role, room: Room, fight: LiveFight, addresses: Addresses
) -> Introduction:
    viewpoint, match, arrangement = fight.viewpoint_of(role), fight.match, fight.arrangement
    agents = [(seat, agent_label(agent.name)) for seat, agent in match.lineup.items()]
    street = viewpoint.street()
    return Introduction(
        title=match.scenario.name,
        goal=how_to_win(street) if len(viewpoint.sides) == 1 else "",
        other_rules="" if isinstance(room, RideRoom) else unlike_the_usual(match.scenario.rules),
        glossary=glossary_of(match.scenario.rules),
        sides=viewpoint.sides,
        allows_hints=may_have_hints(role, fight),
        allows_undo=arrangement.allows_undo and bool(viewpoint.seats),
        is_the_hosts=role == HOST,
        is_in_a_ride=isinstance(room, RideRoom),
        agents=agents if viewpoint.knows_all else [],
        invitations=list(_invitations(fight, addresses)) if role == HOST else [],
        carry_on=room.carry_on if role == HOST and not arrangement.log else "",
    )


def controls_for(role: Role, room: Room, fight: LiveFight) -> Controls:
    allies, viewpoint = allies_of(role, fight), fight.viewpoint_of(role)
    return Controls(
        seats=fight.seats_of(role),
        is_over=fight.match.result is not None,
        can_undo=may_undo(role, fight) and fight.match.can_undo,
        undos=fight.undos,
        undos_left=fight.match.undo_ration.left,
        allies=allies,
        orders=list(orders_on_offer(viewpoint.street(), viewpoint.seats[0])) if allies else [],
        attendance=list(_attendance(room, fight)) if role == HOST else [],
    )


def may_have_hints(role: Role, fight: LiveFight) -> bool:
    return fight.arrangement.allows_hints and bool(fight.viewpoint_of(role).seats)


def may_undo(role: Role, fight: LiveFight) -> bool:
    return fight.arrangement.allows_undo and bool(fight.seats_of(role))


def allies_of(role: Role, fight: LiveFight) -> list[Ally]:
    """Only somebody who plays alone gives orders. Among friends, each has just his own seats."""
    viewpoint, match = fight.viewpoint_of(role), fight.match
    if role != HOST or fight.has_guests or len(viewpoint.sides) != 1 or match.result:
        return []
    orders, played = orders_in(match.lineup), match.seats
    standing = [ally.name for ally in viewpoint.street().allies if ally.standing]
    return [Ally(name, name in played, orders.get(name, "")) for name in standing]


def seats_that_may_change_hands(role: Role, fight: LiveFight) -> set[str]:
    guests = fight.arrangement.guests if role == HOST else ()
    allies = {ally.name for ally in allies_of(role, fight)}
    return allies | {seat for guest in guests for seat in guest.seats}


def _attendance(room: Room, fight: LiveFight) -> Iterator[Attendance]:
    here = {role.guest for role in +room.here if role.kind == "guest"}
    for place, guest in enumerate(fight.arrangement.guests):
        yield Attendance(place in here, set(guest.seats).isdisjoint(fight.match.seats))


def _invitations(fight: LiveFight, addresses: Addresses) -> Iterator[Invitation]:
    arrangement = fight.arrangement
    holders = [(guest.seats, guest.secret) for guest in arrangement.guests]
    if arrangement.spectators_secret:
        holders.append(((), arrangement.spectators_secret))
    for seats, secret in holders:
        link, qr_code = f"{addresses.for_guests}/{secret}/", ""
        if addresses.can_guests_come:
            qr_code = segno.make_qr(link).svg_data_uri(light="white", omitsize=True)
        yield Invitation(seats, link, qr_code)
