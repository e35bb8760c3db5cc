"""The calls that give a compiled module, as it is imported, what mypyc leaves out."""

import ast

from .source import SourceFile, last_line


def complete_module(file: SourceFile, shown: set[str]) -> str:
    """It goes on the module's first line, so that no table is left with a bare function in it."""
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
    ]
    for node in file.tree.body:
        if isinstance(node, ast.FunctionDef) and node.name in shown:
            statements.append(f"_functions.complete_function(globals(), *{_description(node)})")
    return "; ".join(statements)


def complete_class(node: ast.ClassDef) -> str:
    annotations = {
        ast.unparse(each.target): ast.unparse(each.annotation)
        for each in node.body
        if isinstance(each, ast.AnnAssign)
    }
    return f"_classes.complete_class({node.name}, {ast.get_docstring(node)!r}, {annotations})"


def complete_methods(node: ast.ClassDef) -> str:
    """Special methods, such as `__getitem__`, are left in C's slots, where they are quick."""
    methods = [each for each in node.body if isinstance(each, ast.FunctionDef)]
    names = [each.name for each in methods]
    public = [each for each in methods if each.name == "__init__" or each.name[0] != "_"]
    public = [each for each in public if names.count(each.name) == 1]  # A setter is left alone.
    return f"_functions.complete_methods({node.name}, {tuple(map(_description, public))})"


def _description(function: ast.FunctionDef) -> tuple[object, ...]:
    """It is all tuples, which mypyc keeps as constants and needn't write code for."""
    arguments = [each for each in ast.walk(function.args) if isinstance(each, ast.arg)]
    types = {each.arg: each.annotation for each in arguments} | {"return": function.returns}
    annotations = tuple((name, ast.unparse(kind)) for name, kind in types.items() if kind)
    return function.name, ast.get_docstring(function), annotations
