"""Standing orders for allies.

An order is a tactics file, and takes the seat as any agent would. So the log's first line holds
it, and a fight that is carried on gets it back.
"""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Literal, get_args

import attrs

from sixgun.engine import InputError, Prop, View
from sixgun.engine.agent import Agent
from sixgun.engine.loading.files import bundled, read_text
from sixgun.engine.words import find, shown, unknown

from ..catalogue import load_scenario_agent
from .names import last_name

ORDERED = "ordered to "  # The name of an order's agent begins with this.
Verb = Literal["hold", "follow", "cover", "attack", "get", "use"]


@attrs.frozen
class StandingOrder:
    """What an ally is to do until he is told otherwise.

    The `subject` is a zone to hold, an ally to follow or cover, an enemy to attack, or a prop to
    get or use. With none, he holds the zone that he is in.
    """

    verb: Verb
    subject: str = ""
    gist: str = attrs.field(default="", eq=False)


def orders_on_offer(view: View, boss: str) -> Iterator[StandingOrder]:
    """The orders that are worth listing now, for the allies of the combatant called `boss`."""
    yield StandingOrder("hold", gist="fight from there")
    yield StandingOrder("follow", boss, "keep to your zone")
    yield StandingOrder("cover", boss, "shoot your attackers")
    for prop in filter(can_be_sent_for, view.props):
        yield StandingOrder("get" if prop.portable else "use", prop.name)
    for zone in dict.fromkeys(each.zone for each in view.objectives if each.zone):
        yield StandingOrder("hold", zone, "go there first")
    for enemy in view.enemies:
        if enemy.standing and enemy.zone:
            yield StandingOrder("attack", enemy.name)


def subjects_of(verb: str, view: View) -> list[str]:
    """All that an order with this verb may be about."""
    match verb:
        case "hold":
            return list(view.field.zones)
        case "follow" | "cover":
            return [each.name for each in (view.me, *view.allies) if each.standing]
        case "attack":
            return [each.name for each in view.enemies if each.standing]
        case "get" | "use":
            return [prop.name for prop in view.props if can_be_sent_for(prop)]
    return []


def check_order(order: StandingOrder, view: View) -> StandingOrder:
    """Raises `InputError` unless its subject is one that this fight has for its verb."""
    if not isinstance(order, StandingOrder):
        raise InputError(f"an order is a StandingOrder or None, not {shown(order)}")
    if order.verb not in get_args(Verb):
        raise InputError(unknown("order", str(order.verb), get_args(Verb)))
    subjects = subjects_of(order.verb, view)
    if order != StandingOrder("hold") and order.subject not in subjects:
        there_is = f"; there is: {', '.join(subjects)}" if subjects else ""
        raise InputError(f"there is no {shown(order.subject)} to {order.verb}{there_is}")
    return order


def can_be_sent_for(prop: Prop) -> bool:
    return bool((prop.zone or prop.bearer) and (prop.portable or (prop.use and prop.uses)))


def agent_for(order: StandingOrder, view: View) -> Agent:
    verb, subject = order.verb, order.subject
    match verb:
        case "hold":
            names = {"zone post": f"zone {subject}" if subject else "here"}
        case "follow" | "cover":
            names, subject = {"named boss": f"named {subject}"}, last_name(view, subject)
        case "attack":
            names, subject = {"named mark": f"named {subject}"}, last_name(view, subject)
        case "get" | "use":
            names = {"named loot": f"named {subject}", "prop loot": f"prop {subject}"}
    return bundled_order(verb, f"{verb} {subject}".strip(), names)


def bundled_order(file: str, label: str, names: Mapping[str, str]) -> Agent:
    """`names` has this fight's words for those that the order's file stands in for."""
    text = read_text(bundled("orders")[file])
    for stand_in, words in names.items():
        text = text.replace(json.dumps(stand_in), json.dumps(words, ensure_ascii=False))
    return order_from_text(label, text)


def order_from_file(reference: str) -> Agent | None:
    """A personality or a tactics file, as an order. Raises `InputError` if the file is bad."""
    if not (find(reference, bundled("tactics")) or reference.lower().endswith(".toml")):
        return None
    text = load_scenario_agent(reference, Path()).tactics
    return order_from_text(f"play as {Path(reference).stem}", text) if text else None


def order_from_text(label: str, text: str) -> Agent:
    from ..tactics import tactics_from_text  # Most fights have none.

    return tactics_from_text(ORDERED + label, text)
