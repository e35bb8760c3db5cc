"""A `cmd:` bot that keeps the whole view up to date and, like the peers' bots, picks at random.

Its argument is the `view` that it asks for: "changes" or "whole".
"""

import json
import random
import sys

wanted = sys.argv[1]
view, portraits = {}, {}
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print(json.dumps({"type": "ready", "view": wanted}), flush=True)
    elif message["type"] == "request":
        for name, changes in message["view"].pop("portraits", {}).items():
            portraits.setdefault(name, {}).update(changes)
        view.update(message["view"])
        options = message["options"]
        choice = random.randrange(len(options) - (options[-1]["kind"] == "surrender"))
        print(json.dumps({"id": message["id"], "choice": choice}), flush=True)
