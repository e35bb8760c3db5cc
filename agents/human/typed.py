"""From plain words, such as `shoot rustler` or `mo alley`, to the options that they could mean."""

import re
from collections.abc import Mapping, Sequence

from sixgun.engine import Option, Request
from sixgun.engine.phrases import describe
from sixgun.engine.words import fold, fold_term

from .option_labels import label_of

_VERBS = {
    "attack": "attack",
    "spray": "spray rake",
    "throw": "throw lob",
    "cover": "cover protect",
    "move": "move go run walk charge",
    "sneak": "sneak crawl hide",
    "defend": "defend defence full dodge duck wait",
    "intimidate": "intimidate threaten scare",
    "flee": "flee escape",
    "extra_shot": "extra add",
    "quick_reload": "quick",
    "invoke": "invoke use tag",
    "pass": "pass no skip hold",
    "absorb": "absorb take",
    "play": "play yes joker spend",
    "point": "point aim draw",
    "shoot": "shoot fire",
    "wait": "wait hold",
    "back_down": "back holster",
    "accept": "accept yes",
    "refuse": "refuse no",
    "call": "call yes",
    "fire": "fire shoot stake",
}
_FILLERS = frozenset(
    {"a", "an", "and", "at", "for", "from", "into", "it", "on", "the", "to", "with"}
)
_NUMBERS = {"once": "1", "one": "1", "twice": "2", "two": "2", "three": "3", "four": "4"}
_NICKNAMES = {
    "revolver": "pistol sixgun",
    "derringer": "pistol",
    "winchester": "rifle",
    "carbine": "rifle",
}


def meant_by(request: Request, line: str, letters: Mapping[str, str] | None = None) -> list[Option]:
    """The options that fit best: one if the words are clear, and none if they make no sense.

    `letters` gives the name for each letter that the player can see on the street.
    """
    for option in request.options:
        if fold(line) in (fold(describe(option)), fold(label_of(request, option))):
            return [option]
    words = _words(line)
    if request.kind == "shot":
        return _stakes(request, words)
    fits = {
        option: fit
        for option in request.options
        if (fit := _fit(request, option, _spelt_out(option, words, letters or {})))
    }
    best = max(fits.values(), default=None)
    return _plainest(request, [option for option, fit in fits.items() if fit == best])


def _spelt_out(option: Option, words: list[str], letters: Mapping[str, str]) -> list[str]:
    """With the name in place of a letter. No words fit if it is somebody else's letter."""
    whom = option.target or option.ally
    place = 2 if words[1:2] == ["at"] else 1
    if not whom or len(words) <= place:
        return words
    letter, rest = words[place], words[place + 1 :]
    name = letters.get(letter.upper() if option.ally else letter)
    is_an_article = (
        letter == "a" and rest and any(rest[0] in _words(each) for each in letters.values())
    )
    if name is None or is_an_article:
        return words
    return [words[0], *_words(name), *rest] if name == whom else []


def example(request: Request) -> str:
    """Something short that could be typed now."""
    first = request.options[0]
    return "bonus" if first.kind == "invoke" else describe(first).partition(" (")[0].lower()


def _words(text: str) -> list[str]:
    return [word for word in re.split(r"[\s_,.:;!\"()+]+", fold(text)) if word]


def _fit(request: Request, option: Option, words: list[str]) -> tuple[int, ...] | None:
    """How well the words fit this option, if every one of them does."""
    verbs = _verbs(request, option)
    if not words:
        return None
    verb = next((each for each in verbs if each == fold_term(words[0])), None)
    whole_verb = verb is not None
    verb = verb or next((each for each in verbs if each.startswith(words[0])), None)
    if verb is None and request.kind == "turn":  # A turn needs its verb: "dob" could mean anything.
        return None
    name = _words(option.target or option.zone or option.ally or option.aspect)
    others = _qualifiers(request, option)
    unused, named, whole = list(name), 0, 0
    for word in words[1:] if verb else words:
        filler = word in _FILLERS and word not in unused
        if not filler and (found := _take(word, unused)):
            named, whole = named + 1, whole + (found == word)
        elif filler:
            continue
        elif word.isdecimal() and named and any(each.isdecimal() for each in unused):
            return None  # "bandit 2" is a name, and never two shots at Bandit 1.
        elif not _take(_NUMBERS.get(word, fold_term(word)), others):
            return None
    if not verb and all(word in _FILLERS for word in words):
        return None
    return whole_verb, verb is not None, named, whole, bool(named) and not unused


def _take(word: str, among: list[str]) -> str | None:
    """Remove the word that this is, or is the start of. Numbers must be whole."""
    starts = [] if word.isdecimal() else [each for each in among if each.startswith(word)]
    found = word if word in among else next(iter(starts), None)
    if found:
        among.remove(found)
    return found


def _verbs(request: Request, option: Option) -> list[str]:
    verbs = _VERBS.get(option.kind, option.kind).split()
    if option.kind == "attack":
        weapon = request.view.weapons[option.weapon]
        verbs += ["hit", "strike", "punch" if weapon.skill == "fists" else "stab"] * weapon.is_melee
        verbs += ["shoot", "fire"] * weapon.is_gun
    if option.kind == "shoot" and request.kind in ("react", "return_fire"):
        verbs.append("yes")
    return verbs + [option.trick] * bool(option.trick)


def _qualifiers(request: Request, option: Option) -> list[str]:
    fields = (option.weapon, option.trick, option.effect, option.how, option.pool, option.step)
    words = _words(" ".join([*fields, option.skill, option.on, *(option.consequences or ())]))
    if option.weapon and request.view.weapons[option.weapon].is_gun:
        words += ["gun", *_NICKNAMES.get(option.weapon, "").split()]
    if option.shots:
        words += [str(option.shots), f"x{option.shots}", "shots", "sticks"]
    if option.kind == "invoke":
        words += ["free", "tag"] if option.free else ["fate", "point"]
        words += ["2"] if option.effect == "bonus" else []
    if option.consequences is not None:
        words += ["consequence"] if option.consequences else ["none", "no", "consequence"]
    more = {"self": "yourself me myself", "foe": "him her", "killed": "kill"}
    rest = {
        "defend": "defence",
        "extra_shot": "extra shot",
        "quick_reload": "reload",
        "back_down": "down",
        "steady": "hand",
        "bandage": "bleeding",
        "play": "joker",
        "bank": "joker",
    }
    return words + f"{more.get(option.on or option.how, '')} {rest.get(option.kind, '')}".split()


def _plainest(request: Request, options: Sequence[Option]) -> list[Option]:
    """Of options that differ only in what was left unsaid: the best weapon, one shot, no fate."""
    if options and options[0].kind == "absorb":
        # "take mild" is just that one, but a bare "take" says too little.
        fewest = min(len(option.consequences or ()) for option in options)
        return [each for each in options if not fewest or len(each.consequences or ()) == fewest]
    if any(option.free for option in options):
        options = [option for option in options if option.free]
    alike: dict[object, list[Option]] = {}
    for option in options:
        subject = (option.target, option.zone, option.ally, option.aspect, option.trick)
        choice = (option.how, option.pool, option.skill, option.on)
        alike.setdefault((option.kind, subject, choice), []).append(option)
    return [
        min(group, key=lambda each: (each.shots, -request.view.odds(each).mean_damage))
        for group in alike.values()
    ]


def _stakes(request: Request, words: list[str]) -> list[Option]:
    """`fire`, `fire all`, `fire 2 1`, or `2 tags 1 fate` in either order."""
    if words and any(verb.startswith(words[0]) for verb in _VERBS["fire"].split()):
        words = words[1:]
    elif not words:
        return []
    text = " ".join(word for word in words if word not in {*_FILLERS, "staking", "point", "points"})
    if text == "all":
        return [request.options[-1]]
    tags, fate = request.default.tags, 0
    if bare := re.fullmatch(r"(\d+)(?: (\d+))?", text):
        tags, fate = int(bare[1]), int(bare[2] or 0)
    elif re.fullmatch(r"(\d+ ?(tags?|fate) ?)*", text):
        for number, what in re.findall(r"(\d+) ?(tag|fate)", text):
            tags, fate = (int(number), fate) if what == "tag" else (tags, int(number))
    else:
        return []
    return [option for option in request.options if (option.tags, option.fate) == (tags, fate)]
