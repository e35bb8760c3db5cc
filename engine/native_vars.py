"""Only the compiled build uses this: a base for each class whose source has a `__dict__`."""

from typing import Any

from .model.readonly import ReadOnly

CACHED = "_cached_"  # It begins the name of the attribute behind a cached property.


class HasVars:
    __slots__ = ()

    @property
    def __dict__(self: Any) -> dict[str, object]:  # type: ignore[override]
        """It is read-only, since a change to it would not reach the object."""
        fields = ("_kept", *getattr(self, "__struct_fields__", ()))
        names = [name for name in self.__mypyc_attrs__ if name not in fields]
        attributes = {name: getattr(self, name) for name in names if hasattr(self, name)}
        return ReadOnly(
            (name.removeprefix(CACHED), value)
            for name, value in attributes.items()
            if value is not None or not name.startswith(CACHED)
        )
