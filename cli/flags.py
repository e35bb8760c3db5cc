"""The flags that every command which runs fights takes."""

from collections.abc import Callable, Iterable
from functools import wraps
from math import isfinite
from typing import Any

import click

from sixgun.agents.lineup import seat_of
from sixgun.agents.numbers.references import is_number_key, set_number
from sixgun.arena.arguments import FightFlags
from sixgun.engine import InputError
from sixgun.engine.game import MAX_SEED
from sixgun.engine.loading.overrides import parse_value
from sixgun.engine.model.ruleset import PRESETS
from sixgun.engine.terms import Terms
from sixgun.engine.words import fold, fold_term, shown

MAX_DEADLINE = 86_400


def pairs(flag: str, shape: str, typed: Iterable[str]) -> list[tuple[str, str]]:
    """Split each `NAME=VALUE` that was given to a flag."""
    split = []
    for text in typed:
        name, equals, value = (part.strip() for part in text.partition("="))
        if not (name and equals and value):
            raise InputError(f"{flag} {shown(text)}: expected {shape}")
        split.append((name, value))
    return split


def casting_from(entries: Iterable[tuple[str, str]]) -> dict[str, str]:
    """The agent for each WHO, who may be named only once."""
    casting: dict[str, str] = {}
    for who, agent in entries:
        for earlier in casting:
            if fold(earlier) == fold(who):
                raise InputError(
                    f"{shown(who)} is given two agents, {shown(casting[earlier])} and "
                    f"{shown(agent)}; keep one"
                )
        casting[who] = agent
    return casting


def _settings_from(entries: Iterable[tuple[str, object]]) -> dict[str, object]:
    """The value for each key, which may be repeated only with the same value."""
    settings: dict[str, object] = {}
    values: dict[tuple[str, ...], object] = {}  # By key, however it is spelled.
    for key, value in entries:
        earlier = values.setdefault(tuple(map(fold_term, key.split("."))), value)
        if earlier is not value and earlier != value:
            raise InputError(
                f"{shown(key)} is set twice, to {shown(earlier)} and {shown(value)}; keep one"
            )
        settings[key] = value
    return settings


def _seconds(ctx: click.Context, param: click.Parameter, value: float | None) -> float | None:
    if value is not None and not (isfinite(value) and 0 <= value <= MAX_DEADLINE):
        raise click.BadParameter(f"expected seconds from 0 to {MAX_DEADLINE}")
    return value


deadline_flag = click.option(
    "--deadline",
    type=float,
    callback=_seconds,
    metavar="SECONDS",
    help="Time for each answer; 0 for none. By default 5 for bots and none for people.",
)
ask_all_flag = click.option("--ask-all", is_flag=True, help="Be asked even the small questions.")
no_pauses_flag = click.option(
    "--no-pauses", is_flag=True, help="Tell the story without its dramatic pauses."
)
json_flag = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")


def fight_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Add the flags to a command, which gets them as one argument, `flags`."""

    @click.option(
        "--seed",
        type=click.IntRange(-MAX_SEED, MAX_SEED),
        metavar="N",
        help="Fix the dice. Without it a fresh seed is drawn and reported.",
    )
    @click.option("--rules", "preset", metavar="PRESET", help=f"One of {', '.join(PRESETS)}.")
    @click.option(
        "--set",
        "changes",
        multiple=True,
        metavar="KEY=VALUE",
        help="Change the scenario, as in rules.step_cost=3 or sheriff.skills.guns=4; "
        "or a number of a bot's, as in law.agent.nerve=0.4.",
    )
    @click.option(
        "--agent",
        "agents",
        multiple=True,
        metavar="WHO=AGENT",
        help="Seat an agent for a side or a combatant.",
    )
    @deadline_flag
    @click.option(
        "--max-faults",
        type=click.IntRange(min=1),
        metavar="N",
        help="A seat surrenders at its Nth fault.",
    )
    @click.option("--strict", is_flag=True, help="Stop at the first fault, with its traceback.")
    @wraps(command)
    def with_flags(
        seed: int | None,
        preset: str | None,
        changes: tuple[str, ...],
        agents: tuple[str, ...],
        deadline: float | None,
        max_faults: int | None,
        strict: bool,
        **others: Any,
    ) -> None:
        changed: list[tuple[str, object]] = [("rules.preset", preset)] if preset else []
        seated = []
        for key, value in pairs("--set", "KEY=VALUE, as in rules.step_cost=3", changes):
            if who := seat_of(key):
                seated.append((who, value))
            else:
                changed.append((key, parse_value(value)))
        seated += pairs("--agent", "WHO=AGENT, as in law=tactician", agents)
        settings, casting = _settings_from(changed), casting_from(seated)
        for key in [key for key in settings if is_number_key(key)]:
            who, bot = set_number(casting, key, settings.pop(key))
            casting[who] = bot
        terms = Terms(deadline=deadline, max_faults=max_faults, strict=strict)
        command(flags=FightFlags(seed, settings, casting, terms), **others)

    return with_flags
