"""The system's refusals, as bad input."""

from collections.abc import Iterator
from contextlib import contextmanager

from .errors import InputError


@contextmanager
def file_errors(subject: object, advice: str = "") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{subject}: {error.strerror}{advice and '; '}{advice}") from None
