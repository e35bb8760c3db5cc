"""Read-only containers, so that what fights share can be handed to agents uncopied."""

from typing import Any, NoReturn, TypeVar

import msgspec

Value = TypeVar("Value")


class ReadOnly(dict[str, Value]):
    """A dict that refuses changes. Unlike a mapping proxy, it pickles and encodes as JSON."""

    __slots__ = ()

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("this mapping is read-only; copy it with dict()")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return ReadOnly, (dict(self),)


class Keyed(msgspec.Struct, frozen=True):
    """A record that also answers to its keys in a scenario file: `stats["speed"]`."""

    def keys(self) -> tuple[str, ...]:
        return self.__struct_fields__

    def __contains__(self, key: str) -> bool:
        return key in self.__struct_fields__

    def __getitem__(self, key: str) -> Any:
        if key not in self:
            raise KeyError(key)
        return getattr(self, key)

    def get(self, key: str, default: object = None) -> Any:
        return self[key] if key in self else default  # noqa: SIM401 (this is `get`)
