"""`cached_property`, written out so that compiled callers needn't leave C."""

import ast

from .source import INDENT, SourceFile, first_line


def expand_cached_property(file: SourceFile, method: ast.FunctionDef) -> str:
    """Gives the declaration of the attribute that holds the value, since there is no `__dict__`."""
    assert method.returns
    name, kind, decorator = method.name, ast.unparse(method.returns), first_line(method)
    kept = f"self._cached_{name}"
    body = f"value = self._work_out_{name}() if {kept} is None else {kept}"
    body += f"; {kept} = value; return value"
    file.fill_blank(decorator - 1, f"{INDENT}@property")
    file.set_line(decorator, f"{INDENT}def {name}(self) -> {kind}: {body}")
    file.set_line(method.lineno, file.line(method.lineno).replace("def ", "def _work_out_", 1))
    return f"_cached_{name}: {kind} | None = None"
