"""`tunable`, as the bot's own process sees it."""

import json
import os
from collections.abc import Mapping
from typing import TypeVar

Number = TypeVar("Number", int, float)

_VARIABLE = "SIXGUN_NUMBERS"  # In the environment, so that the bot's process pools have them too.


def tunable(name: str, value: Number, low: Number, high: Number) -> Number:
    """Declare a number of a bot's: `value`, unless `--set`, `sweep` or `tune` has chosen another.

    Write the name and all three numbers out, in the bot's own file, since they are read without
    running it. The number is whole if all three are.
    """
    chosen: Number = json.loads(os.environ.get(_VARIABLE, "{}")).get(name, value)
    return chosen


def set_numbers(numbers: Mapping[str, float]) -> None:
    os.environ[_VARIABLE] = json.dumps(numbers)
