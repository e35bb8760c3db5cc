"""Objectives, props, triggers and watches in plain words, for the table and the commands."""

from collections.abc import Iterator

from sixgun.engine import View
from sixgun.engine.model.set_piece import Effects, Objective, Trigger, When
from sixgun.engine.rules.effects import outcome_of, prop_line
from sixgun.engine.rules.objectives.kinds import aim_of
from sixgun.engine.words import names_of


def progress_of(objective: Objective) -> str:
    """How it stands, if there is anything to say."""
    if objective.status != "open":
        return objective.status
    return f"{objective.progress}/{objective.rounds}" if objective.rounds else ""


def terms_of(objective: Objective) -> str:
    """As in "law can win if they last for 5 rounds"."""
    verb = "must" if objective.loses_if_failed else "can win if they"
    return f"{objective.side} {verb} {aim_of(objective)}"


def objective_line(objective: Objective) -> str:
    progress = progress_of(objective)
    return terms_of(objective) + (f" ({progress})" if progress else "")


def gist_of(effects: Effects) -> str:
    """The chief thing that they do, in two or three words."""
    gists = {
        "decides it": effects.win or effects.lose,
        "a rout": effects.rout,
        f"brings {len(effects.bring)} on": effects.bring,
        "opens a way": effects.open,
        "shuts a way": effects.close,
        f"cover {max(effects.cover.values(), default=0)}": effects.cover,
    }
    return next((gist for gist, applies in gists.items() if applies), "")


def still_to_come(view: View) -> list[Trigger]:
    """The triggers that have yet to fire, and that do more than speak."""
    return [each for each in view.triggers if each.state != "fired" and outcome_of(each)]


def trigger_line(trigger: Trigger) -> str:
    return f"{_cause(trigger.when)}: {outcome_of(trigger)}"


def _cause(when: When) -> str:
    if when.round:
        return f"round {when.round}"
    if when.down:
        return f"with {names_of(when.down)} down"
    if when.gunfire:
        return (
            "at any gunfire" if when.gunfire is True else f"at gunfire from or into {when.gunfire}"
        )
    who = " or ".join(when.who or when.seen or when.flees) or "anybody"
    deeds = {
        f"enters {when.enters}": when.enters,
        f"takes {when.taken}": when.taken,
        f"has used {when.used}": when.used,
        "is seen": when.seen,
        "flees": when.flees,
    }
    return f"when {who} {next(deed for deed, applies in deeds.items() if applies)}"


def scene_lines(view: View) -> Iterator[str]:
    """All that the fight is about, as it stands."""
    yield from (f"Objective: {objective_line(each)}" for each in view.objectives)
    yield from (f"Prop: {prop_line(each)}" for each in view.props)
    yield from (f"To come: {trigger_line(each)}" for each in still_to_come(view))
    yield from (f"Watch: {it.actor} on {it.zone} ({it.weapon})" for it in view.watches)
