"""What a compiled class or function would have been in pure Python, for those who inspect it.

Each is made from the installed source when it is first asked for. Calls never go to it.
"""

import inspect
import sys
from functools import cache, cached_property
from pathlib import Path
from typing import Any


@cache
def source_class(kind: type) -> Any:
    bases = {base.__name__: source_class(base) for base in kind.__bases__ if _is_compiled(base)}
    return _define(kind.__module__, kind.__name__, bases)


class SourceOfFunction:
    """A link in the chain of `__wrapped__`, which `inspect` and `typing` follow to its end."""

    def __init__(self, module: str, qualified_name: str) -> None:
        self._module, self._qualified_name = module, qualified_name

    @cached_property
    def __wrapped__(self) -> object:
        owner, _, name = self._qualified_name.rpartition(".")
        if not owner:
            return _define(self._module, name, {})
        member = getattr(source_class(getattr(sys.modules[self._module], owner)), name)
        if isinstance(member, property):
            return member.fget
        if isinstance(member, cached_property):
            return member.func
        return member.__func__ if inspect.ismethod(member) else member


def _is_compiled(kind: type) -> bool:
    return hasattr(sys.modules[kind.__module__], "_source_lines")


def _define(module_name: str, name: str, scope: dict[str, Any]) -> Any:
    """Run one definition, among the compiled module's own names."""
    module = sys.modules[module_name]
    extension = Path(inspect.getfile(module))
    path = extension.with_name(extension.name.partition(".")[0] + ".py")
    first, last = module._source_lines[name]
    lines = path.read_bytes().splitlines(keepends=True)[first - 1 : last]
    exec(compile(b"\n" * (first - 1) + b"".join(lines), path, "exec"), vars(module), scope)
    return scope[name]
