"""`cached_property` and `lru_cache`, written out so that compiled callers needn't leave C."""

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
    _rename(file, method)
    return f"_cached_{name}: {kind} | None = None"


def cache_size(function: ast.FunctionDef) -> int | None:
    match function.decorator_list:
        case [ast.Call(func=ast.Name(id="lru_cache"), keywords=[ast.keyword(value=size)])]:
            return int(ast.literal_eval(size))
    return None


def expand_lru_cache(file: SourceFile, function: ast.FunctionDef, size: int) -> None:
    """A dict that is emptied when it is full, which spares it keeping an order of use."""
    assert function.returns
    name, kind, decorator = function.name, ast.unparse(function.returns), first_line(function)
    arguments = ", ".join(argument.arg for argument in function.args.args)
    known = f"_cache_of_{name}"
    file.fill_blank(decorator - 1, f"{known}: _typing.Final[dict[object, {kind}]] = {{}}")
    miss = f"{known}.setdefault(key, _work_out_{name}({arguments}))"
    statements = [
        f"key: object = ({arguments})",
        f"value = {known}.get(key)",
        f"{known}.clear() if value is None and len({known}) >= {size} else None",
        f"return {miss} if value is None else value",
    ]
    body = "; ".join(statements)
    file.set_line(decorator, f"def {name}({ast.unparse(function.args)}) -> {kind}: {body}")
    file.replace_text(f"{name}.cache_clear", f"{known}.clear")
    _rename(file, function)


def _rename(file: SourceFile, function: ast.FunctionDef) -> None:
    file.set_line(function.lineno, file.line(function.lineno).replace("def ", "def _work_out_", 1))
