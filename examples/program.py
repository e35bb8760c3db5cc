"""A bot that is a program of its own, and needs nothing but the standard library.

sixgun run high-noon --agent "law=cmd:python program.py"
"""

import json
import sys


def decide(request):
    """The index of an option, and the reason for it."""
    options = request["options"]
    attacks = [index for index, option in enumerate(options) if option["kind"] == "attack"]
    if attacks:
        best = max(attacks, key=lambda index: options[index]["chance"])
        return best, f"my best shot, at {options[best]['chance']:.0%}"
    for wanted in ("reload", "move", "shoot"):
        for index, option in enumerate(options):
            if option["kind"] == wanted:
                return index, f"nobody to attack, so I {wanted}"
    return request["default"], "the default will do"


def send(message):
    print(json.dumps(message), flush=True)  # Without the flush, the answer never leaves.


for line in sys.stdin.buffer:
    message = json.loads(line)
    if message["type"] == "hello":
        send({"type": "ready"})
    elif message["type"] == "request":
        choice, why = decide(message)
        send({"id": message["id"], "choice": choice, "why": why})
