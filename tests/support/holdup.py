"""A small fight with an objective for each side, props, a trigger and a man offstage."""

from support.corral import scenario_of


def holdup(preset="farwest", **changes):
    """Ada, at the bank, is always first."""
    document = {
        "zones": [
            {"name": "bank", "cover": 1, "exit": True, "links": ["street"]},
            {"name": "street", "links": ["yard"]},
            {"name": "yard", "links": []},
        ],
        "objectives": [
            {"side": "law", "kind": "survive", "rounds": 5},
            {"side": "gang", "kind": "carry", "prop": "strongbox"},
        ],
        "props": [
            {"name": "strongbox", "zone": "bank", "portable": True},
            {"name": "table", "zone": "bank", "use": {"cover": {"bank": 2}}},
            {"name": "keg", "zone": "yard", "shot": {"blast": "dynamite"}},
        ],
        "triggers": [
            {"when": {"round": 3}, "close": ["street", "yard"]},
            {"when": {"down": "Kid"}, "bring": "Pa"},
        ],
    }
    return scenario_of(
        {"name": "Ada", "side": "law", "skills": {"alertness": 8}, "stats": {"scramble": 20}},
        {"name": "Kid", "side": "gang", "zone": "yard", "skills": {"alertness": -2}},
        {"name": "Pa", "side": "gang", "zone": "yard", "skills": {"alertness": -2}},
        rules={"preset": preset},
        **document | changes,
    )
