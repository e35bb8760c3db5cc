"""Prints what comes of copying, pickling and inspecting all that users can reach.

The output maps "subject: probe" to the outcome, or to null if the probe raised. The
arguments name the modules whose classes are looked at, besides every name that the manual shows.
"""

import copy
import dataclasses
import inspect
import json
import pickle
import pprint
import pydoc
import re
import sys
import typing
import weakref
from contextlib import suppress
from functools import cached_property, partial
from importlib import import_module
from pathlib import Path
from random import Random
from types import GetSetDescriptorType
from unittest import mock

import attrs
import cloudpickle
import msgspec
from rich.pretty import pretty_repr

from sixgun.agents import line_up, load_agent
from sixgun.agents.judge import opinion_of
from sixgun.agents.tactician import advise
from sixgun.agents.testing import position
from sixgun.arena import open_scenario, run_fight, simulate
from sixgun.engine import Game, replace
from sixgun.engine.rules import asking, initiative
from sixgun.engine.rules.actions import ACTIONS
from sixgun.engine.rules.actions.attack import AttackAction
from sixgun.engine.rules.harm import wounds
from sixgun.engine.rules.mechanics import FLOWS, HARMS, INITIATIVES
from sixgun.engine.rules.objectives import WAYS_TO_WIN

API_PAGE = Path(__file__).parents[2] / "docs/api.md"
RULES = "sixgun.engine.rules."  # Users subclass its classes, or are handed them.
INCIDENTAL = r" at 0x\w+|built-in (?=function stream)|PosixPath\(.*?\)"
SCENARIOS = ("contest-strongbox", "high-noon", "the-bank", "stage-robbery", "barrow-gate")


class Eavesdropper(AttackAction):
    """A user's action, with state of its own, which keeps what the rules hand to it."""

    def __init__(self):
        self.handed = []

    def offers_against(self, enemy, arms):
        self.handed += [enemy, arms]
        return super().offers_against(enemy, arms)

    def offers_in(self, circumstances):
        self.handed.append(circumstances)
        return super().offers_in(circumstances)

    def resolve(self, fight, fighter, option, plan):
        self.handed += [fight, fighter, plan]
        return super().resolve(fight, fighter, option, plan)


def handed_to_users():
    yield from (ACTIONS, WAYS_TO_WIN, FLOWS, HARMS, INITIATIVES, Eavesdropper())
    yield opinion_of(Game.start(open_scenario("arena-1v1"), seed=1).pending[0])
    for name in SCENARIOS:
        game = Game.start(open_scenario(name), seed=1)
        yield game
        while game.pending and game.decisions < 60:
            for request in game.pending:
                view, option = request.view, request.options[0]
                yield from (request, view.odds(option), view.life(view.me), view.effects(option))
            game.answer([advise(request)[0] for request in game.pending])
    yield from (position("main-street", "Sheriff", seed=1), load_agent("tactician"))
    yield from (line_up(open_scenario("arena-1v1"), {}), simulate("arena-1v1", fights=2, seed=1))
    with mock.patch.dict(ACTIONS, attack=Eavesdropper()):
        yield run_fight("arena-1v1", seed=1)
        yield ACTIONS["attack"].handed


def public(names):
    return sorted(name for name in names if not name.startswith("_"))


def is_ours(thing):
    return type(thing).__module__.startswith("sixgun.") or isinstance(thing, Eavesdropper)


def one_of_each_class(roots):
    """What can be reached from these through containers and public attributes."""
    found, seen, waiting = {}, {}, list(roots)
    for thing in waiting:
        if id(thing) in seen:
            continue
        seen[id(thing)] = thing
        if isinstance(thing, dict | list | tuple):
            waiting += thing.values() if isinstance(thing, dict) else thing
        if is_ours(thing):
            found.setdefault(type(thing).__name__, thing)
            for name in public(dir(thing)):
                with suppress(ValueError, AttributeError):
                    waiting.append(getattr(thing, name))
    return found


def contents(thing, depth=3):
    """What a copy must have in common with its original."""
    if isinstance(thing, Random):
        return hash(thing.getstate()[1])
    if isinstance(thing, set | frozenset):
        return sorted(thing)
    if not depth or callable(thing):
        return type(thing).__name__ if is_ours(thing) else ""
    if isinstance(thing, dict):
        return {str(key): contents(value, depth - 1) for key, value in thing.items()}
    if isinstance(thing, list | tuple):
        return [contents(each, depth - 1) for each in thing]
    if not is_ours(thing):
        return thing
    values = {}
    for name in public(dir(thing)):
        with suppress(ValueError, AttributeError):
            values[name] = contents(getattr(thing, name), depth - 1)
    return type(thing).__name__, values


def copied_by(make_copy, thing):
    twin = make_copy(thing)
    attributes = {name: getattr(thing, name, None) for name in getattr(thing, "__match_args__", ())}
    mutable = {name: it for name, it in attributes.items() if type(it) in (list, dict, Random)}
    shared = [name for name, value in mutable.items() if getattr(twin, name) is value]
    return contents(twin), twin is thing, twin == thing, shared


def repickled(thing, protocol):
    return pickle.loads(pickle.dumps(thing, protocol))


def through_msgpack(thing, order):
    """It has two ways to write a map's length, and either will do."""
    return msgspec.msgpack.decode(msgspec.msgpack.encode(thing, order=order))


def names_in_class(kind):
    """A compiled class also lists what `__init__` sets, as one with `__slots__` does."""
    fields = getattr(kind, "__struct_fields__", ())
    names = [name for name in public(dir(kind)) if name not in fields]
    return [name for name in names if not isinstance(getattr(kind, name), GetSetDescriptorType)]


def autospecced(kind):
    double = mock.create_autospec(kind, instance=True)
    _, functions, _ = kinds_of_member(kind)
    return [str(inspect.signature(getattr(double, name))) for name in functions]


def kinds_of_member(kind):
    """Fields are left out, and a cached property counts as a property."""
    names = public(set(dir(kind)) - set(getattr(kind, "__struct_fields__", ())))
    members = {name: inspect.getattr_static(kind, name) for name in names}
    properties = [
        name for name, it in members.items() if isinstance(it, property | cached_property)
    ]
    functions = public(dict(inspect.getmembers(kind, inspect.isfunction)))
    return properties, functions, public(dict(inspect.getmembers(kind, inspect.ismethod)))


def lines_of_help(thing):
    """Those that tell of its public functions, and its own signature and docstring."""
    text = pydoc.plain(pydoc.render_doc(thing))
    if not inspect.isclass(thing):
        return text
    calls = re.findall(r"^ \|  ([a-z]\w*\(.*(?:\n \|      .*)*)", text, re.MULTILINE)
    return sorted(calls), [line in text for line in (thing.__doc__ or "").split()]


COPIERS = {
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "cloudpickle": lambda thing: pickle.loads(cloudpickle.dumps(thing)),
    **{
        f"pickle {protocol}": partial(repickled, protocol=protocol)
        for protocol in range(pickle.HIGHEST_PROTOCOL + 1)
    },
}
ENCODERS = {
    f"{name}, {order}": partial(encode, order=order)
    for name, encode in [
        ("json", msgspec.json.encode),
        ("msgpack", through_msgpack),
        ("to_builtins", msgspec.to_builtins),
    ]
    for order in (None, "deterministic", "sorted")
}
OF_OBJECTS = {
    **{name: partial(copied_by, make_copy) for name, make_copy in COPIERS.items()},
    **ENCODERS,
    "replace": partial(copied_by, lambda it: replace(it) if it.__struct_fields__ else None),
    "__replace__": partial(copied_by, lambda it: it.__replace__()),
    "weakref": lambda it: weakref.ref(it)() is it,
    "dir": lambda it: public(dir(it)),
    "vars": lambda it: contents({name: vars(it)[name] for name in public(vars(it))}),
    "getmembers": lambda it: public(dict(inspect.getmembers(it))),
    "repr": repr,
    "pprint": pprint.pformat,
    "rich": pretty_repr,
    "hash": lambda it: hash(it) == hash(copy.copy(it)),
    "equality": lambda it: (it == mock.ANY, it != mock.ANY, it == object()),
    "is_dataclass": dataclasses.is_dataclass,
    "dataclasses.asdict": lambda it: contents(dataclasses.asdict(it)),
    "attrs.asdict": lambda it: contents(attrs.asdict(it)),
    "attrs.evolve": partial(copied_by, attrs.evolve),
}
OF_DEFINITIONS = {
    **{name: lambda it, how=how: how(it) == it for name, how in COPIERS.items()},
    "names": lambda it: (it.__name__, it.__qualname__, it.__module__),
    "weakref": lambda it: weakref.ref(it)() is it,
    "getdoc": inspect.getdoc,
    "help": lines_of_help,
    "signature": lambda it: str(inspect.signature(it)),
    "get_type_hints": typing.get_type_hints,
}
OF_FUNCTIONS = OF_DEFINITIONS | {
    "repr": repr,
    "isfunction": lambda it: (inspect.isfunction(it), inspect.ismethod(it), inspect.isroutine(it)),
    "getsourcelines": inspect.getsourcelines,
}
OF_METHODS = {
    "signature": OF_DEFINITIONS["signature"],
    "getdoc": inspect.getdoc,
    "ismethod": inspect.ismethod,
    "pickle": lambda it: repickled(it, None).__qualname__,
    "WeakMethod": lambda it: weakref.WeakMethod(it)() == it,
}
OF_CLASSES = OF_DEFINITIONS | {
    "getdoc": lambda it: inspect.cleandoc(it.__doc__ or ""),
    "dir": names_in_class,
    "members": kinds_of_member,
    "annotations": lambda it: list(inspect.get_annotations(it)),
    "match": lambda it: it.__match_args__,
    "fields": lambda it: (it.__struct_fields__, it.__struct_defaults__),
    "is_dataclass": dataclasses.is_dataclass,
    "attrs.fields": lambda it: [field.name for field in attrs.fields(it)],
    "autospec": autospecced,
}
OF_PROPERTIES = {
    "getdoc": lambda it: it.__doc__,
    "get_type_hints": lambda it: typing.get_type_hints(getattr(it, "fget", None) or it.func),
}


def definitions(module_names):
    for package in re.findall(r"^#+ `([\w.]+)`$", API_PAGE.read_text("utf-8"), re.MULTILINE):
        yield from (
            getattr(import_module(package), name) for name in import_module(package).__all__
        )
    yield from (asking.ask, asking.ask_together, initiative.one_at_a_time, wounds.report)
    for module in map(import_module, module_names):
        for _, member in inspect.getmembers(module, inspect.isclass):
            if member.__module__ == module.__name__ and module.__name__.startswith(RULES):
                yield member


def subjects(module_names):
    objects = one_of_each_class(handed_to_users())
    for name, thing in objects.items():
        yield f"a {name}", thing, OF_OBJECTS
        for member in public(dir(type(thing))):
            if inspect.isroutine(inspect.getattr_static(thing, member)):
                yield f"a {name}'s {member}", getattr(thing, member, None), OF_METHODS
    for name in module_names:
        yield name, import_module(name), {"getdoc": inspect.getdoc}
    found = [*definitions(module_names), *map(type, objects.values())]
    for thing in {id(it): it for it in found if hasattr(it, "__qualname__")}.values():
        name = f"{thing.__module__}.{thing.__qualname__}"
        if not inspect.isclass(thing):
            yield name, thing, OF_FUNCTIONS
            continue
        yield name, thing, OF_CLASSES
        for member in public(vars(thing)):
            value = getattr(thing, member)
            if isinstance(value, property | cached_property):
                yield f"{name}.{member}", value, OF_PROPERTIES
            elif inspect.isroutine(value):
                yield f"{name}.{member}", value, OF_FUNCTIONS


def outcome(probe, thing):
    try:
        return re.sub(INCIDENTAL, "", repr(probe(thing)))
    except Exception:
        return None


def outcomes(module_names):
    return {
        f"{subject}: {name}": outcome(probe, thing)
        for subject, thing, probes in subjects(module_names)
        for name, probe in probes.items()
    }


if __name__ == "__main__":
    json.dump(outcomes(sys.argv[1:]), sys.stdout)
