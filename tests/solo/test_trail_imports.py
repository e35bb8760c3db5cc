"""import-linter leaves out what is imported under TYPE_CHECKING, so circles are looked for here."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_trails_modules_import_each_other_in_no_circle():
    paths = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
        for path in (ROOT / "solo/trail").rglob("*.py")
    }

    def imported_by(path):
        package = ".".join(path.parent.relative_to(ROOT).parts)
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from (it.name.removeprefix("sixgun.") for it in node.names)
            elif isinstance(node, ast.ImportFrom):
                home = resolve_name("." * node.level + (node.module or ""), package)
                home = home.removeprefix("sixgun.")
                for it in node.names:
                    yield f"{home}.{it.name}" if f"{home}.{it.name}" in paths else home

    graph = {module: set(imported_by(path)) for module, path in paths.items()}
    assert "solo.trail.bounty.manhunt" in graph["solo.trail.journey"]
    TopologicalSorter(graph).prepare()  # It raises CycleError, which names the circle.
