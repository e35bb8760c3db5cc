"""From plain words, such as `shoot rustler` or `mo alley`, to the options that they could mean."""

from collections.abc import Mapping, Sequence

from sixgun.engine import Option, Request, View
from sixgun.engine.phrases import describe
from sixgun.engine.rules.actions import ACTIONS, is_occasional
from sixgun.engine.words import fold

from ..presentation.choices import label_of
from .option_words import FILLERS, fit, stakes_in, verbs_for, words_in


def meant_by(request: Request, line: str, letters: Mapping[str, str] | None = None) -> list[Option]:
    """The options that fit best: one if the words are clear, and none if they make no sense.

    `letters` gives the name for each letter that the player can see on the street.
    """
    for option in request.options:
        if fold(line) in (fold(describe(option)), fold(label_of(request, option))):
            return [option]
    words = words_in(line)
    if request.kind == "shot":
        return _stakes(request, words)
    weapons, fits = request.view.weapons, {}
    for option in request.options:
        verbs = verbs_for(option, weapons.get(option.weapon))
        if option.kind == "shoot" and request.kind in ("react", "return_fire"):
            verbs.append("yes")
        if found := fit(option, _spelt_out(option, words, letters or {}), verbs, weapons):
            fits[option] = found
    fits = {it: found for it, found in fits.items() if found.names_begun or not _must_be_named(it)}
    best = max(fits.values(), default=None)
    meant = [option for option, found in fits.items() if found == best]
    # `w` is short for walk before watch, and `shoot k` for the Kid before the keg.
    usual = [option for option in meant if not option.prop and not is_occasional(option)]
    return _plainest(request, usual or meant)


def _must_be_named(option: Option) -> bool:
    return option.kind in ACTIONS and bool(ACTIONS[option.kind].must_be_named)


def _spelt_out(option: Option, words: list[str], letters: Mapping[str, str]) -> list[str]:
    """With the name in place of a letter. No words fit if it is somebody else's letter."""
    whom = option.target or option.ally
    place = 2 if words[1:2] == ["at"] else 1
    if not (whom or _must_be_named(option)) or len(words) <= place:
        return words
    letter, rest = words[place], words[place + 1 :]
    name = letters.get(letter.upper() if option.ally else letter)
    is_an_article = (
        letter == "a" and rest and any(rest[0] in words_in(each) for each in letters.values())
    )
    if name is None or is_an_article:
        return words
    return [words[0], *words_in(name), *rest] if name == whom else []


def example(request: Request) -> str:
    """Something short that could be typed now."""
    first = request.options[0]
    short = {"invoke": "bonus", "fire": "fire all"}
    return short.get(first.kind) or plain_words(request, first).lower()


def plain_words(request: Request, option: Option) -> str:
    """The option as it may be typed, without weapons and shots, which may be left unsaid."""
    if option.kind == "drain":
        return label_of(request, option)
    return describe(option).partition(" (")[0]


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
        subject = (option.subject, option.aspect, option.trick)
        choice = (option.how, option.pool, option.skill, option.on)
        alike.setdefault((option.kind, subject, choice), []).append(option)
    return [
        min(group, key=lambda each: (each.shots, -_worth(request.view, each)))
        for group in alike.values()
    ]


def _worth(view: View, option: Option) -> float:
    if action := ACTIONS.get(option.kind):
        return action.worth(view, option)
    return view.odds(option).mean_damage


def _stakes(request: Request, words: list[str]) -> list[Option]:
    """`fire`, `fire all`, `fire 2 1`, or `2 tags 1 fate` in either order."""
    if words and any(verb.startswith(words[0]) for verb in verbs_for(request.default)):
        words = words[1:]
    elif not words:
        return []
    if [word for word in words if word not in FILLERS] in (["all"], ["everything"]):
        return [request.options[-1]]
    if (stakes := stakes_in(words)) is None:
        return []
    tags, fate = request.default.tags if stakes[0] is None else stakes[0], stakes[1] or 0
    return [option for option in request.options if (option.tags, option.fate) == (tags, fate)]
