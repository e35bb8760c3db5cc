"""Random objectives, props and triggers for a random scenario."""

from itertools import combinations
from random import Random


def set_piece(rng, document):
    """Keys to add to the document. Its first two combatants are never kept offstage."""
    zones = [zone["name"] for zone in document["zones"]]
    people = [each["name"] for each in document["combatants"]]

    def effects(**defaults):
        pairs = [list(pair) for pair in combinations(zones, 2)]
        choices = {"say": "A bell <b>rings</b>.", "cover": {rng.choice(zones): rng.randint(0, 2)}}
        choices |= {"blast": "dynamite", "rout": rng.choice(people)}
        if pairs:
            choices |= {"open": rng.choice(pairs), "close": rng.choice(pairs)}
        if people[2:]:
            choices["bring"] = rng.choice(people[2:])
        chosen = {key: choices[key] for key in rng.sample(sorted(choices), 2)}
        return defaults | chosen if "blast" in chosen else chosen

    props = [
        {"name": "strongbox", "zone": rng.choice(zones), "portable": True},
        {"name": "lever", "zone": rng.choice(zones), "use": effects(), "uses": 2},
        {"name": "keg", "zone": rng.choice(zones), "shot": effects(), "portable": True},
    ]
    causes = [{"round": rng.randint(1, 3)}, {"down": rng.choice(people)}, {"taken": "strongbox"}]
    causes += [{"enters": rng.choice(zones)}, {"enters": rng.choice(zones), "who": "red"}]
    triggers = [{"when": when, **effects(zone=zones[0])} for when in rng.sample(causes, 3)]
    objectives = [
        {"side": "red", "kind": "survive", "rounds": 4},
        {"side": "blue", "kind": "hold", "zone": rng.choice(zones), "rounds": 3},
        {"side": "red", "kind": "take_out", "who": "B", "alive": rng.random() < 0.5},
        {"side": "red", "kind": "protect", "who": "A"},
    ]
    if any(zone.get("exit") for zone in document["zones"]):
        objectives.append({"side": "blue", "kind": "carry", "prop": "strongbox"})
    for trigger in triggers:
        if "close" in trigger and trigger["when"] == {"round": 1}:  # It could bar an objective.
            trigger["when"] = {"round": 2}
    parts = {"props": props, "triggers": triggers, "objectives": rng.sample(objectives, 2)}
    lots = Random(repr(parts))
    return _with_alarms_and_verdicts(lots, document, parts) if lots.random() < 0.5 else parts


def _with_alarms_and_verdicts(rng, document, parts):
    zones = [zone | {"blocks_sight": rng.random() < 0.3} for zone in document["zones"]]
    objectives = [each | {"required": rng.random() < 0.5} for each in parts["objectives"]]
    if any(zone.get("exit") for zone in zones):
        objectives.append(
            {"side": "blue", "kind": "escape", "who": "B", "required": rng.random() < 0.5}
        )
    parts["props"][1]["uses_needed"] = rng.randint(1, 3)
    causes = [{"seen": "A"}, {"gunfire": True}, {"gunfire": rng.choice(zones)["name"]}]
    alarm = parts["triggers"][0] | {"when": rng.choice([*causes, {"used": "lever"}])}
    verdict = {rng.choice(["win", "lose"]): rng.choice(["red", "blue"])}
    ending = verdict | {"when": rng.choice([{"used": "lever"}, {"flees": "A"}, {"round": 9}])}
    triggers = [*parts["triggers"], alarm, ending]
    return parts | {"zones": zones, "objectives": objectives, "triggers": triggers}
