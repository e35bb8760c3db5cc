"""The choices that one sentence of a reply speaks for, by number or in words.

Playing the wrong choice is far worse than asking again, so words count only in a plain statement.
"""

import re
from collections.abc import Iterator, Sequence

import attrs

from sixgun.engine import Option, Request
from sixgun.engine.model.weapons import WEAPONS
from sixgun.engine.words import fold_term

from ..presentation.choices import label_of
from . import english
from .mistakes import action_verbs, mistake_in
from .option_words import FILLERS, number_in, verbs_for, words_in
from .typed import meant_by

_LONGEST_PHRASE = 12  # Words.
_MOST_DIGITS = 20
_MENU_LINE = re.compile(r" ?(?:(?P<number>\d+)[.)] )?(?P<label>[^:]*)")


@attrs.frozen
class Mention:
    """What some words stand for, or else what is wrong with them."""

    options: tuple[Option, ...] = ()  # The plainest of those that they fit.
    fits: tuple[Option, ...] = ()  # With those that differ only in what was left unsaid.
    problem: str = ""
    by_number: bool = False


class MentionFinder:
    def __init__(self, request: Request) -> None:
        view = request.view
        self._request = request
        self._labels = {tuple(words_in(label_of(request, it))): it for it in request.options}
        self._verbs = set(action_verbs(view) if request.kind == "turn" else ["yes"])
        for option in request.options:
            self._verbs.update(verbs_for(option, view.weapons.get(option.weapon)))
        others = _words_of([each.name for each in (*view.allies, *view.enemies)])
        self._others = others - set(words_in(view.me.name))
        things = [*view.field.zones, *view.weapons, *WEAPONS, *(it.name for it in view.props)]
        self._names = others | _words_of([view.me.name, *things])

    def mentions_in(self, sentence: str) -> list[Mention]:
        """What is said against a choice, of a reason, or of a later step, is left out."""
        sentence = english.without_conditions(sentence.lower())
        line = _MENU_LINE.match(sentence)
        if line and (option := self._labels.get(tuple(words_in(line["label"])))):
            numbered = (
                [self._numbered(int(line["number"][:_MOST_DIGITS]))] if line["number"] else []
            )
            return [*numbered, Mention((option,), (option,))]
        for step in english.steps_in(sentence, has_bonuses=self._request.kind == "invoke"):
            clauses = [words_in(clause) for clause in english.clauses_in_favour(step)]
            if any(words and self._others.issuperset(words) for words in clauses):
                return []  # It is said to somebody, as "Surrender, Rustler!" is.
            if mentions := [mention for words in clauses for mention in self._in_clause(words)]:
                return mentions
        return []

    def _in_clause(self, words: Sequence[str]) -> Iterator[Mention]:
        at = 0
        while at < len(words):
            length = 1
            if self._is_about_another(words[:at]):
                pass
            elif (number := self._number_at(words, at)) is not None:
                yield self._numbered(number)
            elif at == 0 or (english.leads_to_a_verb(words[at - 1]) and self._verb(words[at])):
                mention, length = self._phrase(words[at : at + _LONGEST_PHRASE])
                yield from filter(None, [mention])
            at += length

    def _number_at(self, words: Sequence[str], at: int) -> int | None:
        word = words[at]
        before, after = words[at - 1] if at else "", words[at + 1] if words[at + 1 :] else ""
        if word in english.ORDINALS and after in ("option", "choice"):
            return english.ORDINALS.index(word) + 1
        is_named = len(words) == 1 or before in english.NAMES_A_NUMBER
        if word in english.CARDINALS:
            return english.CARDINALS.index(word) + 1 if is_named else None
        if not (word.isdecimal() and len(word) <= _MOST_DIGITS):
            return None
        is_followed = after in english.AFTER_A_NUMBER or self._verb(after)
        return (
            int(word) if is_named or (before in english.BEFORE_A_NUMBER and is_followed) else None
        )

    def _numbered(self, number: int) -> Mention:
        if not 1 <= number <= len(self._request.options):
            return Mention(problem=f"There is no choice {number}.", by_number=True)
        options = (self._request.options[number - 1],)
        return Mention(options, options, by_number=True)

    def _verb(self, word: str) -> str:
        """The verb that this word is a form of, as "moving" is of "move", if it is one."""
        stem = word.removesuffix("ing")
        forms = [word, stem, f"{stem}e", stem[:-1]] if stem != word else [word]
        return next((form for form in map(fold_term, forms) if form in self._verbs), "")

    def _is_about_another(self, lead: Sequence[str]) -> bool:
        """Whether the last person whom these words name is not the writer."""
        for word in reversed(lead):
            person = word.partition("'")[0]
            if person in ("i", "we"):
                return False
            if person in english.SOMEBODY_ELSE or person in self._others:
                return True
        return False

    def _phrase(self, words: Sequence[str]) -> tuple[Mention | None, int]:
        """The longest run of these words that fits a choice, and its length."""
        request, verb = self._request, self._verb(words[0])
        if words[1:] and self._number_at(words, 1) is not None:  # As in "take 3".
            return None, 1
        words = [verb or words[0], *words[1:]]
        for length in range(len(words), 0, -1):
            run = [word for word in words[:length] if word not in english.IDLE]
            rest = words[length:]
            # With no verb it must be all that is said, as "knocked out" or "mild" is.
            is_whole = verb or (not rest and len(" ".join(run)) > 2)
            if is_whole and (meant := meant_by(request, " ".join(run))):
                if not self._ends_there(meant[0], run, words[length - 1 :]):
                    break
                aims = {(each.kind, each.subject) for each in meant}
                alike = [each for each in request.options if (each.kind, each.subject) in aims]
                return Mention(tuple(meant), tuple(alike)), length
        subject = [word for word in words[1:] if word not in FILLERS]
        if verb and request.kind == "turn" and (not subject or subject[0] in self._names):
            problem = mistake_in(request, " ".join(words), {}) or "That is no choice now."
            return Mention(problem=problem), len(words)
        return None, 1

    def _ends_there(self, option: Option, run: Sequence[str], onward: Sequence[str]) -> bool:
        """Whether the words after a phrase leave its sense alone. `onward` has its last one too."""
        following = next((word for word in onward[1:] if word not in FILLERS), "")
        if not following or following in english.AFTER_A_PHRASE:
            return True
        names_its_subject = bool(set(words_in(option.subject)) & set(run[1:]) - FILLERS)
        if english.JOINS.intersection(onward[:2]):
            return names_its_subject or not (option.subject or run[0] in ("yes", "no"))
        is_a_detail = following in self._names or number_in(following) is not None
        return names_its_subject and not is_a_detail


def _words_of(names: Sequence[str]) -> set[str]:
    return {word for name in names for word in words_in(name) if not word.isdecimal()} - FILLERS
