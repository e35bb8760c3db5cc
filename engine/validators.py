"""attrs validators that raise `InputError`, naming the argument and what it must be."""

from collections.abc import Callable
from typing import Any

from attrs.validators import and_, ge, instance_of, le, not_

from .errors import InputError
from .words import shown

Validator = Callable[[Any, Any, Any], object]


def must_be(wanted: str, *validators: Validator) -> Validator:
    check = and_(*validators)

    def validate(instance: object, attribute: Any, value: object) -> None:
        try:
            check(instance, attribute, value)
        except (TypeError, ValueError):
            raise InputError(f"{attribute.name} must be {wanted}, not {shown(value)}") from None

    return validate


def integer(least: int, most: int) -> Validator:
    wanted = f"a whole number from {least:,} to {most:,}"
    return must_be(wanted, instance_of(int), not_(instance_of(bool)), ge(least), le(most))
