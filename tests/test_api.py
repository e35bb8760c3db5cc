"""docs/api.md lists every exported name, and the import paths that users were shown still work."""

import re
import subprocess
import sys
from importlib import import_module
from inspect import isclass, isfunction
from pathlib import Path
from pkgutil import resolve_name

import pytest

ROOT = Path(__file__).parents[1]

# Users' code has these in it. Add to them, but never take one away.
SHOWN_IN_THE_MANUAL = {
    "agents.child": "command_agent hosted_agent",
    "agents.child.host": "",  # Run with `python -m`.
    "agents.lineup": "line_up",
    "agents.search": "Search",
    "agents.tactician": "advise tactician",
    "agents.testing": "Decision NotReached Position Reply decisions_in every_kind_of_request "
    "position position_from_log second_opinions",
    "arena": "Bulk Comparison InputError Odds StrictFault Sweep Terms Tournament compare "
    "open_scenario read_tournament run_fight run_fight_async run_tournament simulate sweep",
    "arena.reports": "sweep_page tournament_page",
    "arena.rl": "env",
    "engine": "Game InputError Option Portrait Request View",
    "engine.encounter": "Terms",
    "engine.loading.scenario": "load_scenario",
    "engine.log.reader": "read_log",
    "engine.rules.initiative": "one_at_a_time",
    "engine.rules.mechanics": "FLOWS HARMS INITIATIVES",
    "engine.rules.openings": "OPENINGS",
}


def listed():
    page = (ROOT / "docs/api.md").read_text("utf-8")
    _, *sections = re.split(r"^#+ `([\w.]+)`$", page, flags=re.MULTILINE)
    return {
        f"{package}:{name}"
        for package, text in zip(sections[::2], sections[1::2], strict=True)
        for name in re.findall(r"\[`(\w+)`\]\(", text)
    }


def exported():
    packages = [
        ".".join(("sixgun", *path.parent.relative_to(ROOT).parts))
        for top in ROOT.glob("*/__init__.py")
        if top.parent.name not in ("compiling", "training")
        for path in top.parent.rglob("__init__.py")
    ]
    return {
        f"{package}:{name}"
        for package in packages
        for name in getattr(import_module(package), "__all__", ())
    }


def test_the_page_lists_every_exported_name():
    assert "sixgun.arena:run_fight" in exported()
    assert exported() - listed() == set()


def test_every_name_on_the_page_exists():
    paths = [path.split(":") for path in listed()]
    assert [(home, name) for home, name in paths if not hasattr(import_module(home), name)] == []


def test_every_public_class_and_function_has_a_docstring():
    things = {path: resolve_name(path) for path in sorted(listed() | exported())}
    defined = {path: each for path, each in things.items() if isclass(each) or isfunction(each)}
    assert [path for path, each in defined.items() if not each.__doc__] == []


@pytest.mark.parametrize(("module", "names"), SHOWN_IN_THE_MANUAL.items())
def test_what_the_manual_has_shown_stays_where_it_was(module, names):
    imported = import_module(f"sixgun.{module}")
    assert [name for name in names.split() if not hasattr(imported, name)] == []


def test_a_lazy_export_is_imported_only_when_it_is_used():
    script = """
import sys, sixgun.agents, sixgun.engine.log as log
assert not {"sixgun.agents.lineup", "sixgun.engine.log.rerun"} & set(sys.modules)
assert log.verify is sys.modules["sixgun.engine.log.rerun"].verify
assert not hasattr(log, "verfy")
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
