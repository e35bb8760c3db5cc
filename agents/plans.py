"""What those who play a fight ahead have in common."""

from collections.abc import Callable, Mapping

from sixgun.engine import Option
from sixgun.engine.player import Policy

Plan = tuple[Option, ...]  # A turn's extras and its action, or just the first few of them.
Habits = Mapping[str, Callable[[], Policy]]  # Of those whose play is known. Each lasts one run.
NO_HABITS: Habits = {}
