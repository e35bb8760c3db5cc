import json, sys

ANGRY = open(sys.argv[1]).read() == "angry"
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print('{"type": "ready"}', flush=True)
    elif message["type"] == "request":
        kinds = [option["kind"] for option in message["options"]]
        choice = kinds.index("attack") if ANGRY and "attack" in kinds else message["default"]
        print(json.dumps({"id": message["id"], "choice": choice}), flush=True)
