"""A `cmd:` bot that parses each whole request and, like the peers' bots, picks at random."""

import json
import random
import sys

for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print(json.dumps({"type": "ready"}), flush=True)
    elif message["type"] == "request":
        options = message["options"]
        choice = random.randrange(len(options) - (options[-1]["kind"] == "surrender"))
        print(json.dumps({"id": message["id"], "choice": choice}), flush=True)
