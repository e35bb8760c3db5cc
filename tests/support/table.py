"""A table to test rules at: a position, the rolls, the choices, and what must follow.

    fight = table("farwest", kid=sheet(marked=[4, 5], consequence_slots=0), fudge=[+4, 0])
    fight.play(marshal=attack("kid"))
    assert fight["kid"].status == "taken_out"

Unless it is given a `seed`, a table must use exactly the rolls that it scripts:
`tests/rules/conftest.py` fails a test that leaves one over, or rolls one more.
"""

from collections import deque

from sixgun.engine import Game
from sixgun.engine.loading.scenario import parse_scenario
from sixgun.engine.model.ruleset import PRESETS
from sixgun.engine.model.sheet import SKILLS
from sixgun.engine.model.stats import Stats

SIDES = {
    "marshal": "law",
    "sheriff": "law",
    "deputy": "law",
    "kid": "outlaws",
    "rustler": "outlaws",
    "boss": "outlaws",
    "drifter": "loners",
}
SPARE_ROLLS = 30  # Put after each script, so that a roll too many can be counted.
MUST_BE_ANSWERED = ("turn", "standoff")  # Other requests take their default unless told.

tables_in_use = []


def sheet(
    *,
    carries=("revolver",),
    ammo=None,
    marked=None,
    has_scramble=None,
    skills=None,
    start=None,
    **facts,
):
    """A combatant. Skills and stats go by their own names, but `endurance` is the stat."""
    stats = {key: facts.pop(key) for key in Stats.__struct_fields__ if key in facts}
    skills = {key: facts.pop(key) for key in SKILLS if key in facts} | (skills or {})
    start = dict(start or {})
    if ammo is not None:
        start["ammo"] = {carries[0]: ammo}
    if marked is not None:
        start["health"] = marked
    if has_scramble is not None:
        start["scramble"] = has_scramble
    return {"weapons": list(carries), "skills": skills, "stats": stats, "start": start, **facts}


def mook(**facts):
    """One whom any hit takes out, under any harm."""
    frail = {"stress_boxes": 0, "consequence_slots": 0, "blood": 1, "brain": 1, "endurance": 1}
    return sheet(**frail | facts)


def row(*names, exits=(), **cover):
    """Zones that each join the next: `row("street", "porch", porch=2)` gives the porch cover 2."""
    return [{"name": name, "cover": cover.get(name, 0), "exit": name in exits} for name in names]


def position(
    preset="frontier", *, rules=None, zones=(), weapons=None, opening=None, set_piece=None, **cast
):
    """A scenario's document. The marshal and the kid stand in for a side that nobody is on."""
    sides = {SIDES[name] for name in cast}
    if "law" not in sides:
        cast = {"marshal": sheet()} | cast
    if "outlaws" not in sides:
        cast["kid"] = sheet()
    document = {
        "rules": {"preset": preset, **(rules or {})},
        "zones": list(zones),
        "weapons": weapons or {},
        "combatants": [{"name": name, "side": SIDES[name], **each} for name, each in cast.items()],
        **(set_piece or {}),
    }
    if opening:
        document["opening"] = {"kind": opening}
    if opening in ("duel", "showdown"):
        document["opening"]["between"] = ["marshal", "kid"]
    return document


def table(
    preset="frontier", *, fudge=(), d6=(), d3=(), cards="", seed=None, in_order=True, **setting
):
    """Start a fight. With `in_order`, the first named is fastest, and the script skips initiative.

    `cards` is a string such as "4 J joker". Those dealt for later rounds may be left to chance.
    """
    document = position(preset, **setting)
    script = {"fudge": list(fudge), "d6": list(d6), "d3": list(d3), "cards": cards.split()}
    if in_order:
        _fix_initiative(document, script)
    if seed is None:
        for die in ("fudge", "d6", "d3"):
            script[die] += [1] * SPARE_ROLLS
    fight = Table(parse_scenario(document | {"script": script}), seed or 0)
    if seed is None:
        tables_in_use.append(fight)
    return fight


def _fix_initiative(document, script):
    rules = document["rules"]
    initiative = rules.get("initiative", PRESETS[rules["preset"]].initiative)
    present = [each for each in document["combatants"] if each.get("arrives", 1) == 1]
    if initiative == "scramble":
        for place, each in enumerate(document["combatants"]):
            each["start"] = {"scramble": 60 - 10 * place} | each["start"]
    elif initiative == "cards":
        script["cards"][:0] = ["9", "8", "7", "6", "5"][: len(present)]
    else:
        rolls = [4, 2, 0, -2, -4][: len(present)]
        before = len(script["fudge"]) if "opening" in document else 0
        script["fudge"][before:before] = rolls


class Table:
    def __init__(self, scenario, seed):
        self.scenario = scenario
        self.game = Game.start(scenario, seed)
        self.history = []  # Every request so far, with its view already read.
        self._remember_requests()

    def play(self, **choices):
        """Give each combatant's choice, or list of them, and play on to a turn that has none."""
        queues = {
            name: deque(each if isinstance(each, list) else [each])
            for name, each in choices.items()
        }
        while self.game.pending and not self._needs_more(queues):
            self.answer([_next_choice(each, queues) for each in self.game.pending])
        unused = {name: list(queue) for name, queue in queues.items() if queue}
        assert not unused, f"never asked for {unused}; now waiting on {self.game.pending}"
        return self

    def answer(self, choices):
        """Answer the pending requests, and no more."""
        for request, choice in zip(self.game.pending, choices, strict=True):
            assert choice in request.options, f"{choice} is not among {request.options}"
        self.game.answer(choices)
        self._remember_requests()

    def _needs_more(self, queues):
        pending = self.game.pending
        return any(each.kind in MUST_BE_ANSWERED and not queues.get(each.actor) for each in pending)

    def _remember_requests(self):
        for request in self.game.pending:
            assert request.view.me.name == request.actor
            self.history.append(request)

    def __getitem__(self, name):
        """A combatant as he really is."""
        return next(each for each in self.game.combatants() if each.name == name)

    @property
    def waiting_on(self):
        return [request.actor for request in self.game.pending]

    @property
    def request(self):
        (request,) = self.game.pending
        return request

    @property
    def outcome(self):
        """The winner and the reason; None while it goes on."""
        result = self.game.result(0, {})
        return None if self.game.pending else (result.winner, result.reason)

    @property
    def order(self):
        """This round's, with those who are simultaneous joined: ["marshal", "kid+boss"]."""
        return ["+".join(moment) for moment in self.events("order_set")[-1].order]

    def offered(self, *kinds):
        """The pending request's options of these kinds."""
        return [option for option in self.request.options if option.kind in kinds]

    def asked(self, kind, actor=None):
        return [each for each in self.history if each.kind == kind and actor in (None, each.actor)]

    def events(self, *names):
        return [event for event in self.game.events if event.event in names]

    def story(self, *names):
        """These events in order, each as "actor event"."""
        return [f"{event.actor} {event.event}" for event in self.events(*names)]

    def each(self, name, field):
        """One field of every event of a kind: `each("attack", "damage")`."""
        return [getattr(event, field) for event in self.events(name)]

    @property
    def modifiers(self):
        """The modifier on each attack's roll. A d6's or a card's has the difficulty taken off."""
        return [roll.modifier for roll in self.each("attack", "roll")]

    def script_errors(self):
        # Events don't show every die exactly once, so this alone looks inside the game.
        dice, deck = self.game._fight.dice, self.game._fight.deck
        left = {
            "fudge": len(dice.scripted_fudge) - SPARE_ROLLS,
            "d6": len(dice.scripted_d6) - SPARE_ROLLS,
            "d3": len(dice.scripted_d3) - SPARE_ROLLS,
            "cards": len(deck.scripted) - self._unscripted_attack_cards(),
        }
        return [
            f"{abs(count)} {die} {'left over' if count > 0 else 'used but not scripted'}"
            for die, count in left.items()
            if count
        ]

    def _unscripted_attack_cards(self):
        drawn = [event for event in self.events("card_dealt", "attack") if event.card]
        return sum(event.event == "attack" for event in drawn[len(self.scenario.script.cards) :])


def _next_choice(request, queues):
    queue = queues.get(request.actor)
    if queue and queue[0] in request.options:
        return queue.popleft()
    assert request.kind not in MUST_BE_ANSWERED, f"{queue[0]} is not among {request.options}"
    return request.default
