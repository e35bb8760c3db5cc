"""A seat in words: a request as a prompt, and an option from a reply or from a typed line."""

from typing import TYPE_CHECKING

from sixgun.engine import lazy_exports

if TYPE_CHECKING:
    from .prompts import prompt_for
    from .replies import parse_answer
else:
    __getattr__ = lazy_exports(__name__, parse_answer=".replies", prompt_for=".prompts")

__all__ = ["parse_answer", "prompt_for"]
