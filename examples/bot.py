"""A Python bot, which sixgun imports. It plays just as program.py and program.js do.

sixgun run high-noon --agent law=bot.py
"""


def decide(request):
    attacks = [option for option in request.options if option.kind == "attack"]
    if attacks:
        best = max(attacks, key=request.view.chance)
        request.note(f"my best shot, at {request.view.chance(best):.0%}")
        return best
    for wanted in ("reload", "move", "shoot"):
        for option in request.options:
            if option.kind == wanted:
                request.note(f"nobody to attack, so I {wanted}")
                return option
    request.note("the default will do")
    return request.default
