"""The little English that it takes to tell a choice from the talk around it. All is lower case."""

import re
from collections.abc import Iterator


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


CARDINALS = _words(
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
ORDINALS = _words("first second third fourth fifth sixth seventh eighth ninth tenth")
NAMES_A_NUMBER = _words("option choice number")
BEFORE_A_NUMBER = ("", *_words("choose pick select take play do say with for is be it's that's go"))
AFTER_A_NUMBER = ("", *_words("is it seems looks sounds please pls and for here now should gives"))
AFTER_A_PHRASE = _words(
    "now again first please pls thanks instead this here challenge duel staredown twitch clock"
)
SOMEBODY_ELSE = _words("he she they enemy enemies foe")
IDLE = _words("my myself him her them toward towards")
JOINS = frozenset(_words("and to for"))
_BEFORE_A_VERB = _words(
    "i i'll i'd i'm we we'll let's lets me to will would should must shall gonna just now and "
    "is be choose pick better please"
)

_IDIOMS = {
    r"\btake (?:the|a|my) shot\b": "shoot",
    r"\bhead (?:to|for)\b": "move to",
    r"\ball in\b": "all",
    r"\b(?:yeah|yep|yup|hell yes)\b|^y$": "yes",
    r"\b(?:nah|nope|hell no)\b|^n$": "no",
    r"\b(\d+) or (\d+)\b(?! (?:shots|sticks|tags?|fate))": r"number \1 or number \2",
    # An extra is bought before the action that it goes with.
    r"\b(?:with|using) (?:an? |the )?(?=extra shot|steady)": "after ",
    r"\bwait(?:,|\.\.\.)": ",",  # It is a pause for thought, even in a standoff.
    r"#": " number ",
    r"@\w+|\+\d+": " ",
    # A sign, a fraction or a percentage makes a number no choice's.
    r"(?<!\w)[-<>~]\d+|\d+[./]\d+|\d+ ?%": " some ",
    r"\b(?:anything|everything|all) but\b": "not",
}
_CLAUSE_END = re.compile(
    r"[;\u2013\u2014]| - |,(?! ?(?:\d+ (?:shots|sticks|tags?|fate)|twice|with)\b)|\b(?:but|so|or)\b"
)
_REASON = re.compile(r"\b(?:because|since|instead of|rather than|before|while|which|than|as)\b")
_AGAINST = re.compile(
    r"n't\b|\b(?:not|never|cannot|avoid|except|if|unless|too|risky|bad|worse|worst|hardly"
    r"|poor|weak|unwise|foolish|pointless|useless|dangerous|mistake|waste|wrong|tempting"
    r"|no (?:point|need|way|chance|reason|use)|(?:refuse|decline|hate|afraid) to)\b"
)


_CONDITION = re.compile(r"(?:^\W*|\. )(?:but |and |or )?(?:if|unless|otherwise|alternatively)\b.*")


def without_conditions(sentence: str) -> str:
    """Leave out what is about some other case, as "If he survives, choose 2" is."""
    return _CONDITION.sub("", sentence)


def leads_to_a_verb(word: str) -> bool:
    """Whether a verb after this word may be the writer's own deed. A choice's number is one."""
    return word in _BEFORE_A_VERB or word.isdecimal()


def steps_in(sentence: str, has_bonuses: bool) -> list[str]:
    """The parts of a sentence, in the order in which they would be done."""
    if has_bonuses:
        sentence = re.sub(r"\+\d+", "bonus", sentence)
    for idiom, plain in _IDIOMS.items():
        sentence = re.sub(idiom, plain, sentence)
    steps = re.split(r"\bthen\b", sentence)
    return [part for step in steps for part in reversed(re.split(r"\bafter\b", step))]


def clauses_in_favour(step: str) -> Iterator[str]:
    """The clauses that say nothing against their subject, without the reasons that they give."""
    for clause in _CLAUSE_END.split(step):
        if not _AGAINST.search(main := _REASON.split(clause)[0]):
            yield main
