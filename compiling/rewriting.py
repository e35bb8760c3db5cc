"""Rewriting a copy of the source into what mypyc makes quickest.

msgspec's Structs are the quickest records in Python, and mypyc can't see into them; classes with a
written `__init__` are the quickest compiled, and slow and writable in Python. So the source has
Structs, and this writes the classes. It also spells out what the source leaves to convention.
"""

import ast
from pathlib import Path

from .caches import expand_cached_property
from .classes import HAS_VARS, Classes
from .completion import complete_class, complete_methods, complete_module
from .modules import INTERNAL, SHOWN_FUNCTIONS
from .source import INDENT, SourceFile, decorators_of, first_line, last_line
from .structs import STRUCT, StructDefinition

PRELUDE = "import typing as _typing"
# It starts with blank lines, so that the last class has them after it like the others.
POSTLUDE = """

if _typing.TYPE_CHECKING:
    from mypy_extensions import mypyc_attr as _mypyc_attr"""


def rewrite_for_mypyc(package: Path, modules: list[Path]) -> None:
    files = [SourceFile(path) for path in modules]
    classes = Classes(files)
    shown = _exported_names(package) | SHOWN_FUNCTIONS
    for file in files:
        file.append(POSTLUDE)
        file.fill_blank(_prelude_line(file), f"{PRELUDE}; {complete_module(file, shown)}")
        _guard_generators(file)
        for node in file.tree.body:
            if isinstance(node, ast.ClassDef):
                _rewrite_class(file, node, classes)
            elif _assigned_name(node).isupper():
                _qualify(file, node, "Final")  # Or it would be looked up in the module's dict.
        file.save()


def _prelude_line(file: SourceFile) -> int:
    return last_line(file.tree.body[0]) + 1


def _add_to_prelude(file: SourceFile, statement: str) -> None:
    number = _prelude_line(file)
    file.set_line(number, f"{file.line(number)}; {statement}")


def _guard_generators(file: SourceFile) -> None:
    """Each signature moves up a line, and a `with` takes its place."""
    functions = [node for node in ast.walk(file.tree) if isinstance(node, ast.FunctionDef)]
    generators = list(filter(_is_generator, functions))
    if generators:
        _add_to_prelude(file, "from sixgun.engine.native_generators import GUARD")
    for node in generators:
        assert node.returns
        indent, line = " " * node.col_offset, node.lineno
        signature = f"def {node.name}({ast.unparse(node.args)}) -> {ast.unparse(node.returns)}:"
        file.fill_blank(line - 1, indent + signature)
        file.erase(line, last_line(node.returns))
        file.set_line(line, f"{indent} with GUARD:")


def _is_generator(function: ast.FunctionDef) -> bool:
    return any(isinstance(node, ast.Yield | ast.YieldFrom) for node in ast.walk(function))


def _exported_names(package: Path) -> set[str]:
    names: set[str] = set()
    for path in package.rglob("__init__.py"):
        for node in SourceFile(path).tree.body:
            if isinstance(node, ast.Assign) and _assigned_name(node) == "__all__":
                names.update(ast.literal_eval(node.value))
    return names


def _assigned_name(node: ast.stmt) -> str:
    match node:
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            return name
    return ""


def _qualify(file: SourceFile, node: ast.stmt, qualifier: str) -> None:
    declared = f"{' ' * node.col_offset}{_assigned_name(node)}: _typing.{qualifier}"
    if isinstance(node, ast.AnnAssign):
        declared += f"[{ast.unparse(node.annotation)}]"
    _, equals, value = file.line(node.lineno).partition(" = ")
    has_value = isinstance(node, ast.Assign | ast.AnnAssign) and node.value
    file.set_line(node.lineno, declared + equals + value if has_value else declared)


def _rewrite_class(file: SourceFile, node: ast.ClassDef, classes: Classes) -> None:
    _decorate(file, node, classes.mypyc_flags(node.name))
    file.append(complete_class(node))
    if not file.module_name.startswith(INTERNAL):
        file.append(complete_methods(node))
    if classes.needs_vars(node.name):
        _add_to_prelude(file, f"from sixgun.engine.native_vars import {HAS_VARS}")
        file.set_line(node.lineno, f"class {node.name}({HAS_VARS}):")
    if classes.is_ordinary(node.name):
        file.append(f"_classes.complete_ordinary_class({node.name}, {classes.is_open(node.name)})")
    if classes.is_open(node.name):
        # Users subclass it, and compiled code must see the attributes that they override.
        for statement in filter(_assigned_name, node.body):
            _qualify(file, statement, "ClassVar")
    methods = [each for each in node.body if isinstance(each, ast.FunctionDef)]
    cached = [each for each in methods if "cached_property" in decorators_of(each)]
    attributes = [expand_cached_property(file, each) for each in cached]
    members = []
    if struct := classes.struct(node.name):
        _strip_struct(file, node, struct)
        members, attributes = struct.methods(), attributes + struct.attributes()
    if attributes:
        members.append("; ".join(attributes))
    blank_lines = _blank_lines_in(file, node)
    if len(blank_lines) < len(members):
        raise ValueError(f"{file.path}: {node.name} has too few lines to hold its methods")
    for number, member in zip(blank_lines, members, strict=False):
        file.fill_blank(number, INDENT + member)


def _decorate(file: SourceFile, node: ast.ClassDef, flags: list[str]) -> None:
    decorator = f"@_mypyc_attr({', '.join(f'{flag}=True' for flag in flags)})"
    if flags and decorators_of(node) == ["final"]:
        file.set_line(first_line(node), decorator)  # mypyc can see that it has no subclass.
    elif flags:
        file.fill_blank(first_line(node) - 1, decorator)


def _strip_struct(file: SourceFile, node: ast.ClassDef, struct: StructDefinition) -> None:
    bases = [base for base in map(ast.unparse, node.bases) if base != STRUCT]
    file.erase(node.lineno, node.body[0].lineno - 1)
    file.set_line(node.lineno, f"class {node.name}({', '.join(bases)}):")
    for field in node.body:
        if isinstance(field, ast.AnnAssign):
            file.erase(field.lineno, last_line(field))
    file.append(struct.completion())


def _blank_lines_in(file: SourceFile, node: ast.ClassDef) -> list[int]:
    """Those between its members, and the two after it."""
    kept = [each for each in node.body if not isinstance(each, ast.AnnAssign)]
    taken = {number for each in kept for number in range(first_line(each), last_line(each) + 1)}
    numbers = range(node.body[0].lineno, last_line(node) + 3)
    return [number for number in numbers if number not in taken and not file.line(number)]
