"""Records whose fields are also keys."""

from typing import Any

import msgspec

from ..records import field_names


class Keyed(msgspec.Struct, frozen=True):
    """A record that also answers to its keys in a scenario file: `stats["speed"]`."""

    def keys(self) -> tuple[str, ...]:
        return field_names(self)

    def __contains__(self, key: str) -> bool:
        return key in field_names(self)

    def __getitem__(self, key: str) -> Any:
        if key not in self:
            raise KeyError(key)
        return getattr(self, key)

    def get(self, key: str, default: object = None) -> Any:
        return self[key] if key in self else default  # noqa: SIM401 (this is `get`)
