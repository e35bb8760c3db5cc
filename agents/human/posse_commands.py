"""`posse`, `order` and `play`: the menus of standing orders, and the same in words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import attrs

from sixgun.engine import InputError, Portrait, View
from sixgun.engine.words import fold, names_of, printable, shown

from ..presentation.posse import Posse
from ..presentation.standing_orders import (
    StandingOrder,
    agent_for,
    order_from_file,
    orders_on_offer,
    subjects_of,
)
from ..text.option_words import words_in
from .commands import ORDER, POSSE, Regroup
from .prompt import Entry

_EVERYBODY = ("all", "everybody", "everyone", "posse", "side")
_RELEASE = ("free", "own", "release", "none", "cancel", "dismiss")
_IDLE_WORDS = ("to", "the", "at")
_ORDERS = "hold [ZONE], follow, cover me, attack NAME, get PROP, free, or a tactics file"


@attrs.frozen
class Submenu:
    question: str
    entries: Sequence[Entry]


@attrs.frozen
class PosseCommands:
    """Each command gives a menu or a complaint, or else changes the posse and raises `Regroup`."""

    posse: Posse
    view: View
    letters: Mapping[str, str]

    def run(self, line: str) -> Submenu | str | None:
        """None if this is no such command."""
        verb, *words = line.split() or [""]
        verb = fold(verb)
        if verb == "play" and words:
            return self._play(" ".join(words))
        if verb not in (*POSSE, *ORDER):
            return None
        if not self._allies:
            return "You have no ally left standing."
        if not words:
            return self._posse_menu()
        for count in range(len(words), 0, -1):
            if whom := self._meant(" ".join(words[:count])):
                return self._order(whom, words[count:]) if words[count:] else self._menu_for(whom)
        known = names_of([each.name for each in self._allies])
        return f"Say whom the order is for: {known}, or all. {shown(words[0])} is none of them."

    @property
    def _allies(self) -> list[Portrait]:
        return [each for each in self.view.allies if each.standing]

    @property
    def _others(self) -> list[Portrait]:
        """The whole side, but for the one whom he has played the longest."""
        side = {each.name: each for each in (self.view.me, *self._allies)}
        boss = next(name for name in self.posse.people if name in side)
        return [each for name, each in side.items() if name != boss]

    def _meant(self, typed: str) -> list[Portrait]:
        if fold(typed).strip(",:") in _EVERYBODY:
            return self._others
        side = {each.name: each for each in (*self._allies, self.view.me)}
        if (name := self.letters.get(typed.upper())) in side:
            return [side[name]]
        return [side[name] for name in _fitting(typed, side)]

    def _play(self, typed: str) -> str | None:
        if fold(typed) in ("me", "myself", "alone"):
            played = [each for each in self._others if each.name in self.posse.people]
            return self._release(played) if played else "You play nobody else."
        if not (whom := self._meant(typed)):
            return "You have no ally left standing." if fold(typed) in _EVERYBODY else None
        for each in whom:
            self.posse.play(each.name)
        raise Regroup(f"You now play {_listed(whom)} as well. `play me` ends that.")

    def _order(self, whom: Sequence[Portrait], words: Sequence[str]) -> str:
        kept = [it for it in (self.view.me, *self._allies) if it not in whom]
        if not (kept := [each for each in kept if each.name in self.posse.people]):
            return "You must keep one of your side to play yourself."
        if set(words_in(" ".join(words))) & set(_RELEASE) and "toml" not in words[-1].lower():
            return self._release(whom)
        try:
            order = order_from_file(" ".join(words))
            order = order or agent_for(self._order_meant(words, kept[0]), self.view)
        except InputError as error:
            return " ".join(map(printable, str(error).splitlines()[:2]))
        for each in whom:
            self.posse.give(each.name, order)
        raise Regroup(f"{_listed(whom)}: {order.name}.")

    def _release(self, whom: Sequence[Portrait]) -> str:
        for each in whom:
            self.posse.release(each.name)
        raise Regroup(f"{_listed(whom)}: left to act without orders.")

    def _order_meant(self, typed: Sequence[str], boss: Portrait) -> StandingOrder:
        """Raises `InputError` if the words are no order."""
        words = words_in(" ".join(typed))
        verb, *rest = [word for word in words if word not in _IDLE_WORDS] or [""]
        view, subject = self.view, " ".join(rest)
        match verb:
            case "hold" | "stay" | "guard" | "go":
                if subject in ("", "still", "there", "position", "ground"):
                    return StandingOrder("hold")
                subject = view.standpoint if subject == "here" else subject
                return StandingOrder("hold", _the_one("zone", subject, subjects_of("hold", view)))
            case "follow" | "cover":
                subject = boss.name if subject in ("", "me") else subject
                friend = _the_one("ally", subject, subjects_of(verb, view))
                return StandingOrder("follow" if verb == "follow" else "cover", friend)
            case "attack" | "shoot":
                subject = self.letters.get(subject, subject)
                enemy = _the_one("enemy", subject, subjects_of("attack", view))
                return StandingOrder("attack", enemy)
            case "get" | "take" | "fetch" | "use":
                names = subjects_of("get", view)
                subject = names[0] if len(names) == 1 and not subject else subject
                name = _the_one("prop to take or use", subject, names)
                (prop,) = [each for each in view.props if each.name == name]
                is_to_carry = prop.portable and not (verb == "use" and prop.use)
                return StandingOrder("get" if is_to_carry else "use", name)
        raise InputError(f"{shown(' '.join(typed))} is no order. There is: {_ORDERS}.")

    def _posse_menu(self) -> Submenu:
        others = self._others
        entries = [Entry((), "play your whole side", "you choose for each", command="play all")]
        if any(each.name in self.posse.people for each in others):
            entries.append(Entry((), "play only your own", command="play me"))
        entries += [
            Entry((), f"order {it.name}...", self._state_of(it), command=f"order {it.name}")
            for it in others
        ]
        if len(others) > 1:
            entries.append(Entry((), "order them all...", command="order all"))
        return Submenu("Your posse. Orders cost nothing, and stand until you change them.", entries)

    def _state_of(self, who: Portrait) -> str:
        if who.name in self.posse.people:
            return "played by you"
        return self.posse.orders.get(who.name, "no orders")

    def _menu_for(self, whom: Sequence[Portrait]) -> Submenu:
        who = whom[0].name if len(whom) == 1 else "all"
        entries = [
            Entry((), order, gist, command=f"order {who} {order}")
            for order, gist in self._choices()
        ]
        entries.append(Entry((), "play by hand", "you choose", command=f"play {who}"))
        return Submenu(f"What is the order for {_listed(whom)}?", entries)

    def _choices(self) -> Iterator[tuple[str, str]]:
        """The words for each order on offer, with its gist."""
        me = self.view.me.name
        for order in orders_on_offer(self.view, me):
            words = f"{order.verb} {'me' if order.subject == me else order.subject}"
            yield words.strip().replace("follow me", "follow"), order.gist
        yield "free", "no orders"

    def phrases(self) -> Iterator[str]:
        """The commands that can be completed at the prompt."""
        if not self._allies:
            return
        yield from ("posse", "play all", "play me")
        orders = [order for order, _ in self._choices()]
        for who in (*(each.name for each in self._allies), "all"):
            yield f"play {who}"
            yield from (f"order {who} {order}" for order in orders)


def _fitting(typed: str, names: Iterable[str]) -> list[str]:
    """The name that this is, or else those in which each word typed begins a word."""
    words, parts = words_in(typed), {name: words_in(name) for name in names}
    whole = [name for name in parts if words == parts[name]]
    begun = [
        name
        for name in parts
        if words and all(any(part.startswith(word) for part in parts[name]) for word in words)
    ]
    return whole or begun


def _the_one(what: str, typed: str, known: Sequence[str]) -> str:
    """The name that these words mean. Raises `InputError` unless there is just one."""
    fitting = _fitting(typed, known)
    if len(fitting) == 1:
        return fitting[0]
    if not known:
        raise InputError(f"There is no {what} in this fight.")
    lead = f"{shown(typed)} is no {what} here. " if typed and not fitting else ""
    raise InputError(f"{lead}Say which: {', '.join((fitting or known)[:8])}.")


def _listed(whom: Sequence[Portrait]) -> str:
    return names_of([each.name for each in whom])
