"""The calls that give a compiled module, as it is imported, what mypyc leaves out."""

import ast

from .caches import cache_size
from .source import SourceFile, decorators_of, last_line

PROPERTIES = {"property", "cached_property"}


def complete_module(file: SourceFile, exports: set[str]) -> str:
    """It goes on the module's first line, so that no table is left with a bare function in it."""
    names = tuple(
        node.name
        for node in _functions_in(file.tree)
        if not node.decorator_list or cache_size(node)
    )
    exported = tuple(name for name in names if name in exports)
    lines = {
        node.name: (node.lineno, last_line(node))
        for node in file.tree.body
        if isinstance(node, ast.ClassDef | ast.FunctionDef)
    }
    statements = [
        "import sixgun.engine.native_classes as _classes",
        "import sixgun.engine.native_functions as _functions",
        "from sixgun.engine.loading.plain import exact_number as _exact_number",
        f"globals()['__doc__'] = {ast.get_docstring(file.tree)!r}",
        f"globals()['_source_lines'] = {lines}",
        f"_functions.complete_functions(globals(), {names}, {exported})",
    ]
    return "; ".join(statements)


def complete_class(node: ast.ClassDef, is_exported: bool) -> str:
    annotations = {
        ast.unparse(each.target): ast.unparse(each.annotation)
        for each in node.body
        if isinstance(each, ast.AnnAssign)
    }
    methods = _functions_in(node)
    defined = [each.name for each in methods]
    names = tuple(name for name in defined if defined.count(name) == 1)  # A setter is left alone.
    properties = {
        each.name: ast.get_docstring(each)
        for each in methods
        if PROPERTIES.intersection(decorators_of(each))
    }
    exported = tuple(name for name in names if is_exported and not name.startswith("_"))
    return (
        f"_classes.complete_class({node.name}, {ast.get_docstring(node)!r}, {annotations})\n"
        f"_functions.complete_methods({node.name}, {names}, {exported}, {properties})"
    )


def _functions_in(parent: ast.Module | ast.ClassDef) -> list[ast.FunctionDef]:
    """Special methods, such as `__getitem__`, are left in C's slots, where they are quick."""
    functions = [node for node in parent.body if isinstance(node, ast.FunctionDef)]
    return [node for node in functions if node.name == "__init__" or not node.name.startswith("__")]
