"""A sixgun bot. `decide` is called with each question, and returns one of `request.options`.

A request holds only what this seat may know: `kind`, `options`, `default`, `view`, `events` and
`rng`, its own random numbers. If `decide` raises or is late, the seat gets the default and the
fight goes on, unless it is strict: then it stops, and shows the traceback.
"""

from sixgun.engine import Option, Request

WORTH_A_BULLET = 0.25


def decide(request: Request) -> Option:
    if request.kind == "turn":
        return take_turn(request)
    if request.kind in ("react", "return_fire"):
        return offered(request, "shoot")[0]
    return request.default  # Always legal, and never reckless.


def take_turn(request: Request) -> Option:
    view = request.view
    best = max(offered(request, "attack"), key=view.chance, default=None)
    if best and view.chance(best) >= WORTH_A_BULLET:
        request.note(f"{view.chance(best):.0%} to hit")  # The log keeps this, for `sixgun why`.
        return best

    if reloads := offered(request, "reload"):
        request.note("no good shot, so a moment to reload")
        return reloads[0]

    in_sight = [enemy.zone for enemy in view.enemies if enemy.standing and enemy.zone]
    moves = offered(request, "move")
    if in_sight and moves and view.me.zone not in in_sight:
        request.note("too far off")
        distances = view.field.distances
        return min(moves, key=lambda move: min(distances[move.zone][zone] for zone in in_sight))
    return best or request.default


def offered(request: Request, kind: str) -> list[Option]:
    return [option for option in request.options if option.kind == kind]


if __name__ == "__main__":
    from sixgun.arena import Terms, run_fight

    result = run_fight("high-noon", agents={"law": decide}, terms=Terms(strict=True))
    print(f"It played the law. After {result.rounds} rounds, {result.winner or 'nobody'} won.")
