"""What people on different sides of one keyboard must keep from each other."""

from sixgun.engine import Option, Request

_SIMULTANEOUS = frozenset({"call", "staredown", "shot", "standoff", "react", "joker", "winded"})


class HotSeat:
    def __init__(self) -> None:
        self.sides: set[str] = set()
        self._last_defended: set[str] = set()  # Those whose last turn was a true full defence.

    def chose(self, request: Request, choice: Option) -> None:
        if choice.kind == "defend":
            self._last_defended.add(request.actor)
        elif request.kind == "turn":
            self._last_defended.discard(request.actor)

    def is_secret(self, request: Request) -> bool:
        """Whether the answer must not be echoed."""
        if len(self.sides) < 2:
            return False
        view = request.view
        if request.kind != "turn":
            return request.kind in _SIMULTANEOUS or view.situation.role == "initiative"
        tied = any(request.actor in moment and len(moment) > 1 for moment in view.order)
        may_sneak = any(option.kind == "sneak" for option in request.options)
        return tied or may_sneak or self._may_be_hiding(request)

    def is_private(self, request: Request, has_groups: bool) -> bool:
        """Whether the others must look away: the street, or a group he opens, would tell them."""
        if len(self.sides) < 2:
            return False
        return self._may_be_hiding(request) or (has_groups and self.is_secret(request))

    def _may_be_hiding(self, request: Request) -> bool:
        """A true defence is screened like a sneak, or the screening would give the sneak away."""
        view = request.view
        has_cover = any(zone.cover for zone in view.zones)
        for each in (view.me, *view.allies):
            if each.secrets and each.standing and (each.secrets.hiding or each.secrets.feigning):
                return True
            if has_cover and each.standing and each.name in self._last_defended:
                return True
        return False
