"""The option that a chatty reply chooses. One that could mean two is refused, never guessed."""

import re
import unicodedata
from collections.abc import Iterator

from sixgun.engine import InputError, Option, Request
from sixgun.engine.rules.actions import EXTRAS
from sixgun.engine.words import listed, shown

from ..presentation.choices import label_of
from .mentions import Mention, MentionFinder

MAX_REPLY_LENGTH = 100_000
_MOST_READ = 3000  # Characters, from each end of a reply. An answer is not in the middle of one.
_MOST_NAMED = 4

_MARKUP = re.compile(
    r"""[*`"\u201c\u201d{}\[\]$|]|</?\w+>|<(?=\d+>)|(?<=\d)>|\\text\b|^[ \t]*[-\u2022#>]+[ \t]""",
    re.MULTILINE,
)
_MARKER = re.compile(
    r"(?:\b(?:answer|choice|decision|verdict|option|action|move|pick)(?: number)?(?: ?[:=]| is\b:?)"
    r"|\\boxed|\b(?:actually,? no|no,? wait|I mean|make that)\b[,:]?)\s*",
    re.IGNORECASE,
)
_SUPPOSING = re.compile(
    r"\b(?:if|unless|another|other|second|alternative|worst|wrong|his|her|their)\b", re.IGNORECASE
)
_COMMITMENT = re.compile(
    r"\b(?:(?:I|we)(?:'ll|'d|'m| will| would| shall| am)?|let's)(?: going to)? "
    r"(?:choose|choosing|pick|picking|select|recommend|opt for|go(?:ing)? (?:with|for))\b:?\s*",
    re.IGNORECASE,
)
_QUESTION = re.compile(
    r"\?$|\b(?:should|shall|can|could|may|do|would|must) (?:I|we)\b|\b(?:what|how) about\b",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"\s*\(?#?\d+[.):]?(?:\s|$)")
_SENTENCE = re.compile(r"(?:[^.!?\n]|\.(?=\d)|(?<=^\d)\.|(?<=^\d\d)\.)+[.!?]*", re.MULTILINE)


def parse_answer(request: Request, reply: str) -> Option:
    """The option that a reply chooses, by its number in `prompt_for` or in words.

    Raises `InputError` if it chooses none, or more than one. The message can be sent back.
    """
    count = len(request.options)
    advice = f"Reply with the number of one choice, from 1 to {count}."
    text, finder = _plain(reply, advice), MentionFinder(request)
    for passage in _passages(text):
        if mentions := _mentions(finder, passage):
            return _the_one(request, mentions, advice)
    raise InputError(f"That names none of the choices. {advice}")


def _plain(reply: object, advice: str) -> str:
    """The reply without its markup, or the reasoning that some models put first."""
    if not isinstance(reply, str):
        raise InputError(f"The reply is {shown(reply)}, not text. {advice}")
    if len(reply) > MAX_REPLY_LENGTH:
        raise InputError(f"The reply is over {MAX_REPLY_LENGTH:,} characters long. {advice}")
    text = reply.rpartition("</think>")[2].partition("<think>")[0]
    if len(text) > 2 * _MOST_READ:
        first, last = text[:_MOST_READ].rpartition("\n")[0], text[-_MOST_READ:].partition("\n")[2]
        text = f"{first}\n{last or text[-_MOST_READ:].partition('. ')[2]}"
    text = (
        unicodedata.normalize("NFKC", text.replace("<answer>", "Answer: "))
        .replace("\u2019", "'")
        .replace("\r", "")
    )
    return re.sub(r"[ \t]+", " ", _MARKUP.sub(" ", text)).strip()


def _passages(text: str) -> Iterator[str]:
    """The parts of a reply in which to look for its answer, the surest first.

    Of several that say "this is my answer", the last counts, since a writer may change his mind.
    """
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    bare_numbers = [line for line in lines if _NUMBERED.fullmatch(line)]
    if len(bare_numbers) == 1 and bare_numbers == lines[-1:]:
        yield lines[-1]
    marked = [*_MARKER.finditer(text), *_COMMITMENT.finditer(text)]
    for match in sorted(marked, key=lambda each: -each.end()):
        lead = text[: match.start()].rpartition("\n")[2].rpartition(". ")[2]
        if not _SUPPOSING.search(lead) and (sentence := _SENTENCE.match(text[match.end() :])):
            yield sentence[0]
    yield "\n".join(bare_numbers)
    if sum(bool(_NUMBERED.match(line)) for line in lines) == 1 and (first := _SENTENCE.match(text)):
        yield first[0] if _NUMBERED.match(text) else ""
    yield "\n".join(lines)


def _mentions(finder: MentionFinder, passage: str) -> list[Mention]:
    """A question chooses nothing, unless it is just a number."""
    mentions = []
    for sentence in _SENTENCE.findall(passage):
        if _QUESTION.search(sentence) and not _NUMBERED.fullmatch(passage.rstrip("?")):
            continue
        found = finder.mentions_in(sentence)
        mentions += found[:1] if _is_a_sequence(sentence, found) else found
    return mentions


def _is_a_sequence(sentence: str, found: list[Mention]) -> bool:
    """Whether it is one thing after another, as "steady and shoot Cal" is. The first is for now."""
    if not found or " or " in sentence or any(each.by_number for each in found):
        return False
    return " and " in sentence or any(option.kind in EXTRAS for option in found[0].options)


def _the_one(request: Request, mentions: list[Mention], advice: str) -> Option:
    """All that is said must agree, as "3" and "shoot" do if choice 3 is a shot."""
    if problem := next((each.problem for each in mentions if each.problem), ""):
        raise InputError(f"{problem} {advice}")
    agreed = [it for it in request.options if all(it in each.fits for each in mentions)]
    plainest = [it for it in agreed if any(it in each.options for each in mentions)]
    if len(meant := agreed if len(agreed) == 1 else plainest) == 1:
        return meant[0]
    meant = meant or [it for it in request.options if any(it in each.options for each in mentions)]
    some = [f"{request.options.index(it) + 1} ({label_of(request, it)})" for it in meant]
    more = ", and more" if len(some) > _MOST_NAMED else ""
    raise InputError(f"That could mean {listed(tuple(some[:_MOST_NAMED]))}{more}. {advice}")
