"""What a rule under `[answers]` can `do`, for each kind of request but a turn."""

from collections.abc import Callable
from functools import partial

from sixgun.engine import Option
from sixgun.engine.model.sheet import SEVERITIES
from sixgun.engine.option_kinds import OptionKind, RequestKind
from sixgun.engine.options import PASS, SHOOT

from ..view_queries import offered
from .actions import HAND_OVER, RuleAction, at_enemies, most_harmful, on_offer
from .aims import Aim
from .context import Context, Play

Picker = Callable[[Context], list[Option]]


def _answer(word: str, pick: Picker, is_sure: bool = True) -> RuleAction:
    """Its target is whoever the question is about."""

    def plays(context: Context, aim: Aim) -> list[Play]:
        opponent = context.view.situation.opponent
        return [
            Play(option, context.view[opponent] if opponent else None) for option in pick(context)
        ]

    return RuleAction(word, plays, is_sure=is_sure)


def _kinds(*kinds: OptionKind, is_sure: bool = True) -> list[RuleAction]:
    return [_answer(kind, partial(on_offer, kind=kind), is_sure) for kind in kinds]


def _values(field: str, *values: str) -> list[RuleAction]:
    def pick(value: str, context: Context) -> list[Option]:
        return [option for option in context.request.options if getattr(option, field) == value]

    return [_answer(value, partial(pick, value)) for value in values]


def _invocations(effect: str, context: Context) -> list[Option]:
    ways = [option for option in context.request.options if option.effect == effect]
    return sorted(ways, key=lambda option: not option.free)


def _free_tag(context: Context) -> list[Option]:
    return [option for option in _invocations("bonus", context) if option.free] or [PASS]


def _decisive(context: Context) -> list[Option]:
    turns_it = 0 < context.view.contest.short_by <= context.view.rules.invoke_bonus
    return _invocations("bonus", context) if turns_it else [PASS]


def _consequences(severities: tuple[str, ...], context: Context) -> list[Option]:
    return [option for option in context.request.options if option.consequences == severities]


def _default(context: Context) -> list[Option]:
    return [context.request.default]


def _last(context: Context) -> list[Option]:
    return [context.request.options[-1]]


def _points(context: Context, aim: Aim) -> list[Play]:
    return at_enemies("point", context, aim)


def _point_anew(context: Context, aim: Aim, plays: list[Play]) -> Play | None:
    pointing = context.me.pointing
    if pointing and pointing.target in [play.option.target for play in plays]:
        return None
    return most_harmful(context, aim, plays)


def _shoot_or_draw(context: Context, aim: Aim) -> list[Play]:
    """As `flee` first heads for an exit, `shoot` first draws."""
    if offered(context.request, "shoot"):
        return [Play(SHOOT, context.view[context.view.situation.opponent])]
    return _points(context, aim)


_POINT = RuleAction(
    "point", _points, _point_anew, "nobody new to point at", ("weapon", "shots"), party="enemy"
)
_SHOOT = RuleAction("shoot", _shoot_or_draw, most_harmful, "nobody to shoot", party="enemy")
_ANSWERS: dict[RequestKind, list[RuleAction]] = {
    "invoke": [
        _answer("bonus", partial(_invocations, "bonus")),
        _answer("reroll", partial(_invocations, "reroll")),
        _answer("free", _free_tag),
        _answer("decisive", _decisive),
        *_kinds("pass"),
    ],
    "absorb": [
        _answer("least", _default),
        _answer("most", _last),
        _answer("none", partial(_consequences, ())),
        *[_answer(each, partial(_consequences, (each,)), is_sure=False) for each in SEVERITIES],
    ],
    "finish": _values("how", "knocked_out", "out_of_action", "killed"),
    "winded": _values("pool", "brain", "belly"),
    "joker": _kinds("play", "bank"),
    "many": _kinds("play", "pass"),
    "standoff": [_POINT, _SHOOT, *_kinds("wait", "back_down")],
    "react": _kinds("shoot", "pass"),
    "return_fire": _kinds("shoot", "pass"),
    "challenge": _kinds("accept", "refuse"),
    "duel": [*_kinds("steady", "extra_shot", is_sure=False), *_kinds("shoot")],
    "call": _kinds("call", "pass"),
    "staredown": _values("skill", "intimidation", "resolve"),
    "clock": _values("on", "self", "foe"),
    "shot": [
        _answer("everything", _last),
        _answer("tags", _default),
        _answer("nothing", lambda context: [context.request.options[0]]),
    ],
}
_FOR_ANY = [_answer("default", _default), _answer("fallback", lambda context: [HAND_OVER])]
ANSWERS = {
    kind: {action.word: action for action in (*actions, *_FOR_ANY)}
    for kind, actions in _ANSWERS.items()
}
WITH_AN_OPPONENT = frozenset(ANSWERS) - {"winded", "joker"}
