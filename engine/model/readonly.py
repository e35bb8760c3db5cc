"""Read-only containers, so that what fights share can be handed to agents uncopied."""

from typing import Any, NoReturn, TypeVar

Value = TypeVar("Value")


class ReadOnly(dict[str, Value]):
    """A dict that refuses changes. Unlike a mapping proxy, it pickles and encodes as JSON."""

    __slots__ = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return ReadOnly, (dict(self),)


def _refuse(*args: object, **kwargs: object) -> NoReturn:
    raise TypeError("this mapping is read-only; copy it with dict()")


for _name in (
    "__setitem__",
    "__delitem__",
    "__ior__",
    "clear",
    "pop",
    "popitem",
    "setdefault",
    "update",
):
    setattr(ReadOnly, _name, _refuse)
