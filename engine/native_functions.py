"""Finishing compiled functions as they are imported, so that they act as their source does.

Only the compiled build calls these. `compiling/completion.py` writes the calls. Compiled callers go
straight to a function, and don't pay for what is put round it here.
"""

from collections.abc import Callable
from functools import partial
from types import ClassMethodDescriptorType
from typing import Any

from .loading.plain import exact_number
from .native_source import source_function, source_method


def complete_functions(
    namespace: dict[str, Any], names: tuple[str, ...], exported: tuple[str, ...]
) -> None:
    from .native_members import CompiledFunction  # Pure Python has no such module.

    for name in names:
        compiled = namespace[name]
        retry = partial(_retry_with_exact_numbers, compiled) if name in exported else None
        function = CompiledFunction(compiled, retry)
        function._find_source = partial(source_function, namespace["__name__"], name)
        namespace[name] = function


def complete_methods(
    kind: type, names: tuple[str, ...], exported: tuple[str, ...], properties: dict[str, str | None]
) -> None:
    """The properties are given with their docstrings."""
    from .native_members import CompiledFunction

    for name in names:
        compiled = vars(kind)[name]
        member: object = None
        if name in properties:
            function = CompiledFunction(getattr(compiled, "fget", compiled))
            member = property(function, doc=properties[name])
        else:
            retry = partial(_retry_with_exact_numbers, compiled) if name in exported else None
            function = CompiledFunction(compiled, retry)
            if isinstance(compiled, ClassMethodDescriptorType):
                member = classmethod(function)
            elif isinstance(compiled, staticmethod):
                member = staticmethod(function)
        # This comes last, or those decorators would have the source read at every start-up.
        function._find_source = partial(source_method, kind, name)
        setattr(kind, name, member or function)


def _retry_with_exact_numbers(
    function: Callable[..., object], /, *arguments: object, **keywords: object
) -> object:
    """Compiled code refuses some numbers that its source would take."""
    if all(exact_number(each) is each for each in (*arguments, *keywords.values())):
        return NotImplemented
    keywords = {name: exact_number(value) for name, value in keywords.items()}
    return function(*map(exact_number, arguments), **keywords)
