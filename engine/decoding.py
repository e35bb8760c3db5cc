"""Decoding into records. Give `decode_record` to msgspec as its `dec_hook`.

In the compiled build a record is no Struct, and msgspec can't fill one in.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, get_type_hints

import msgspec

from .model.readonly import ReadOnly
from .records import field_names


def decode_record(kind: type, document: object) -> Any:
    try:
        return _decode(kind, msgspec.json.encode(document))
    except msgspec.ValidationError as error:
        raise TypeError(str(error)) from None  # msgspec adds the outer path only to this.


@lru_cache(maxsize=4096)  # The same few options fill most of a log.
def _decode(kind: Any, text: bytes) -> object:
    fields = msgspec.structs.asdict(_decoder_for(kind)(text))
    for name, value in fields.items():
        if type(value) is dict:
            fields[name] = ReadOnly(value)
    return kind(**fields)


@cache
def _decoder_for(kind: Any) -> Callable[[bytes], msgspec.Struct]:
    types, defaults = get_type_hints(kind, include_extras=True), kind.__field_defaults__
    fields = [
        (name, types[name], defaults.get(name, msgspec.NODEFAULT)) for name in field_names(kind)
    ]
    struct = msgspec.defstruct(kind.__name__, fields, kw_only=True)
    return msgspec.json.Decoder(struct, dec_hook=decode_record).decode
