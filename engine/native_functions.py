"""Finishing the compiled functions that users are shown, so that they act as their source does.

Only the compiled build calls these. `compiling/completion.py` writes the calls. Compiled callers go
straight to a function, and don't pay for what is put round it here.
"""

from collections.abc import Callable
from functools import partial
from types import GetSetDescriptorType
from typing import Any

from .loading.plain import exact_number
from .native_source import SourceOfFunction

Annotations = tuple[tuple[str, str], ...]


def complete_function(
    namespace: dict[str, Any], name: str, docstring: str | None, annotations: Annotations
) -> None:
    namespace[name] = _taking_any_number(namespace[name])
    _describe(namespace[name], namespace["__name__"], name, docstring, annotations)


def complete_methods(kind: type, methods: tuple[tuple[str, str | None, Annotations], ...]) -> None:
    for name, docstring, annotations in methods:
        compiled = vars(kind)[name]
        is_property = isinstance(compiled, GetSetDescriptorType | property)
        function = partial(compiled.__get__) if is_property else _taking_any_number(compiled)
        _describe(function, kind.__module__, f"{kind.__name__}.{name}", docstring, annotations)
        if is_property:
            setattr(kind, name, property(function))
        elif isinstance(compiled, staticmethod):
            setattr(kind, name, staticmethod(function))
        else:
            setattr(kind, name, function)


def _describe(
    function: Any, module: str, qualified_name: str, docstring: str | None, annotations: Annotations
) -> None:
    function.__module__, function.__qualname__ = module, qualified_name
    function.__name__ = qualified_name.rpartition(".")[2]
    function.__doc__, function.__annotations__ = docstring, dict(annotations)
    function.__wrapped__ = SourceOfFunction(module, qualified_name)


def _taking_any_number(compiled: Callable[..., object]) -> Callable[..., object]:
    """Compiled code refuses some numbers that its source would take."""

    def call(*arguments: object, **keywords: object) -> object:
        try:
            return compiled(*arguments, **keywords)
        except TypeError:
            if all(exact_number(each) is each for each in (*arguments, *keywords.values())):
                raise
        keywords = {name: exact_number(value) for name, value in keywords.items()}
        return compiled(*map(exact_number, arguments), **keywords)

    return call
