"""Limits on a number that `msgspec.Meta` can't express."""

from typing import NamedTuple


class AtFirst(NamedTuple):
    """A range for files, which play may outgrow, so decoding a view must not check it."""

    ge: int
    le: int
