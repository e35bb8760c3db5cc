"""Only the compiled build uses this: it tells msgspec which of a record's fields to encode."""

import dataclasses
from collections.abc import Callable
from typing import Any, final

Fields = dict[str, Any]
ALL_BITS = -1


@final
class FieldsToEncode:
    """A record's fields. Its class has none, or msgspec would decode into a half-built object."""

    def __init__(
        self, names: tuple[str, ...], omit_defaults: bool, start_holding: Callable[[Any], object]
    ) -> None:
        self._names, self._omit_defaults, self._start_holding = names, omit_defaults, start_holding
        self._subsets: dict[int, Fields] = {}

    def __get__(self, record: Any, kind: object = None) -> Fields:
        if record is None:
            raise AttributeError("__dataclass_fields__")
        self._start_holding(record)
        bits: int = record._fields_in_use() if self._omit_defaults else ALL_BITS
        if bits not in self._subsets:
            names = [name for bit, name in enumerate(self._names) if bits >> bit & 1]
            twin: Any = dataclasses.make_dataclass("Twin", names, init=False, repr=False, eq=False)
            self._subsets[bits] = twin.__dataclass_fields__
        return self._subsets[bits]
