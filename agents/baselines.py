"""The two agents that everything else should beat."""

from sixgun.engine import Option, Request


def idle(request: Request) -> Option:
    """Always takes the default."""
    request.note("the default, as always")
    return request.default


def at_random(request: Request) -> Option:
    """Picks evenly among the options other than surrender."""
    options = request.options
    choices = len(options) - (options[-1].kind == "surrender")  # It is always the last.
    request.note("picked at random")
    return options[int(request.rng.random() * choices)]
