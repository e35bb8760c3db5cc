"""The choices that one sentence of a reply speaks for, by number or in words."""

import re
from collections.abc import Iterator, Sequence

import attrs

from sixgun.engine import Option, Request
from sixgun.engine.model.weapons import WEAPONS
from sixgun.engine.words import fold_term

from ..presentation.choices import label_of
from .mistakes import action_verbs, mistake_in
from .option_words import FILLERS, number_in, verbs_for, words_in
from .typed import meant_by

_LONGEST_PHRASE = 12  # Words.
_MOST_DIGITS = 20
_CLAUSE_END = re.compile(
    r"[;\u2013\u2014]| - |,(?! ?(?:\d+ (?:shots|sticks|tags?|fate)|twice|with)\b)|\b(?:but|so|or)\b"
)
_REASON = re.compile(r"\b(?:because|since|instead of|rather than|before|while|which|over|as)\b")
_AGAINST = re.compile(
    r"n't\b|\b(?:not|never|cannot|avoid|if|unless|too|risky|bad|worse|worst|no (?:point|need))\b"
)
_MENU_LINE = re.compile(r" ?(?:(?P<number>\d+)[.)] )?(?P<label>[^:]*)")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_NAMES_A_NUMBER = _words("option choice number #")
_BEFORE_A_NUMBER = _words("choose pick select take play do say with for is be it's thats that's go")
_AFTER_A_NUMBER = _words("is it seems looks sounds please then and for here now should would gives")
_BEFORE_A_VERB = _words(
    "i i'll i'd i'm we we'll let's me to will would should must shall gonna just now then and "
    "is be choose pick better please"
)
_SOMEBODY_ELSE = _words("he she they him them enemy enemies foe")
_NO_NAME = _words("him her them now again back first please")
_COUNTED = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_PLACED = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


@attrs.frozen
class Mention:
    """What some words stand for, or else what is wrong with them."""

    options: tuple[Option, ...] = ()  # The plainest of those that they fit.
    fits: tuple[Option, ...] = ()
    problem: str = ""
    by_number: bool = False


def mentions_in(request: Request, sentence: str) -> list[Mention]:
    """What is said against a choice, of a reason, or of a later step, is left out."""
    mentions: list[Mention] = []
    for step in re.split(r"\bthen\b", _without_terms(request, sentence.lower())):
        for clause in _CLAUSE_END.split(step):
            clause = _REASON.split(clause)[0] if not _is_a_label(request, clause) else clause
            if _is_a_label(request, clause) or not _AGAINST.search(clause):
                mentions += _in_clause(request, clause)
        if mentions:
            break
    return mentions


def _without_terms(request: Request, sentence: str) -> str:
    """A line that is copied from the prompt has the choice's chances after a colon."""
    line = _MENU_LINE.match(sentence)
    if line and _is_a_label(request, line["label"]):
        return f"{line['number'] or ''};{line['label']}"
    return sentence


def _is_a_label(request: Request, text: str) -> bool:
    return bool(_labelled(request, words_in(text)))


def _labelled(request: Request, words: Sequence[str]) -> tuple[Option, ...]:
    return tuple(it for it in request.options if words_in(label_of(request, it)) == words)


def _in_clause(request: Request, clause: str) -> Iterator[Mention]:
    if labelled := _labelled(request, words_in(clause)):
        yield Mention(labelled, labelled)
        return
    # A sign, a fraction or a percentage makes a number no choice's.
    words = words_in(re.sub(r"(?<!\w)-\d+|\d+[./]\d+|\d+ ?%", " some ", clause.replace("#", " # ")))
    at = 0
    while at < len(words):
        if (number := _number_at(request, words, at)) is not None:
            yield _numbered(request, number)
        elif _begins_a_phrase(request, words, at):
            mention, length = _phrase(request, words[at : at + _LONGEST_PHRASE])
            if mention:
                yield mention
                at += length - 1
        at += 1


def _number_at(request: Request, words: Sequence[str], at: int) -> int | None:
    word, before, after = words[at], words[max(at - 1, 0) : at], words[at + 1 : at + 2]
    if word in _PLACED and after and after[0] in ("option", "choice"):
        return _PLACED.index(word) + 1
    if word not in _COUNTED and not (word.isdecimal() and len(word) <= _MOST_DIGITS):
        return None
    number = int(word) if word.isdecimal() else _COUNTED.index(word) + 1
    if len(words) == 1 or (before and before[0] in _NAMES_A_NUMBER):
        return number
    is_led = not before or before[0] in _BEFORE_A_NUMBER
    is_followed = not after or after[0] in _AFTER_A_NUMBER or _verb(request, after[0])
    is_of_another = _is_about_another(request, words[:at])
    return number if word.isdecimal() and is_led and is_followed and not is_of_another else None


def _numbered(request: Request, number: int) -> Mention:
    if not 1 <= number <= len(request.options):
        return Mention(problem=f"There is no choice {number}.", by_number=True)
    options = (request.options[number - 1],)
    return Mention(options, options, by_number=True)


def _verb(request: Request, word: str) -> str:
    """The verb that this word is a form of, as "moving" is of "move", if it is one."""
    view = request.view
    verbs = {
        it for each in request.options for it in verbs_for(each, view.weapons.get(each.weapon))
    }
    verbs.update(action_verbs(view) if request.kind == "turn" else ["yes"])
    stem = word.removesuffix("ing")
    forms = [word, stem, f"{stem}e", stem[:-1]] if stem != word else [word]
    return next((form for form in map(fold_term, forms) if form in verbs), "")


def _begins_a_phrase(request: Request, words: Sequence[str], at: int) -> bool:
    """Whether the writer says that he does it, and not that somebody else may."""
    if at == 0 or words[at - 1].isdecimal():
        return not _is_about_another(request, words[:at])
    is_led = words[at - 1] in _BEFORE_A_VERB
    return is_led and bool(_verb(request, words[at])) and not _is_about_another(request, words[:at])


def _is_about_another(request: Request, lead: Sequence[str]) -> bool:
    view = request.view
    others = {it for each in (*view.allies, *view.enemies) for it in words_in(each.name)}
    others = {it for it in others if not it.isdecimal()} - FILLERS - set(words_in(view.me.name))
    for word in reversed(lead):
        if word.partition("'")[0] in ("i", "we"):
            return False
        if word.partition("'")[0] in _SOMEBODY_ELSE | others:
            return True
    return False


def _phrase(request: Request, words: Sequence[str]) -> tuple[Mention | None, int]:
    """The longest run of these words that fits a choice, and its length."""
    verb = _verb(request, words[0])
    words = [verb or words[0], *words[1:]]
    for length in range(len(words), 0, -1):
        run = [word for word in words[:length] if word not in ("my", "toward", "towards")]
        rest = [word for word in words[length:] if word not in FILLERS]
        is_whole = verb or (not rest and len(run[0]) > 2)  # Such as "knocked out", or "mild".
        if is_whole and (meant := meant_by(request, " ".join(run))):
            if rest and _goes_on(request, meant[0], run, words[length - 1 :]):
                break
            return Mention(tuple(meant), _alike(request, meant)), length
    if verb and _is_plainly_meant(request, words):
        return Mention(
            problem=mistake_in(request, " ".join(words), {}) or "That is no choice."
        ), len(words)
    return None, 1


def _goes_on(request: Request, option: Option, run: Sequence[str], words: Sequence[str]) -> bool:
    """Whether the words after a phrase change it, as "Dob" does "shoot" if only Cal is in range."""
    if {"and", "to", "for", "from"} & set(words[:2]) and _names_its_subject(option, run):
        return False
    following = next(word for word in words[1:] if word not in FILLERS)
    if following in _names(request) or number_in(following) is not None:
        return True
    if run[0] in ("yes", "no"):  # As in "no idea".
        return following not in _NO_NAME
    return not (_names_its_subject(option, run) or following in _NO_NAME)


def _names_its_subject(option: Option, run: Sequence[str]) -> bool:
    return not option.subject or bool(set(words_in(option.subject)) & set(run[1:]) - FILLERS)


def _names(request: Request) -> set[str]:
    view = request.view
    names = [*view.field.zones, *view.weapons, *WEAPONS]
    names += [each.name for each in view.everybody] + [prop.name for prop in view.props]
    return {word for name in names for word in words_in(name)} - FILLERS


def _is_plainly_meant(request: Request, words: Sequence[str]) -> bool:
    """Whether a verb that fits no choice was meant as one, and is not just a turn of speech."""
    rest = [word for word in words[1:] if word not in FILLERS]
    return request.kind == "turn" and (not rest or rest[0] in _names(request))


def _alike(request: Request, meant: Sequence[Option]) -> tuple[Option, ...]:
    """Those that differ from what is meant only in what was left unsaid, such as the weapon."""
    aims = {(each.kind, each.subject) for each in meant}
    return tuple(each for each in request.options if (each.kind, each.subject) in aims)
