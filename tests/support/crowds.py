from sixgun.arena import open_scenario


def fifteen_a_side(preset="frontier"):
    settings = {"rules.preset": preset, "north hand.count": 13, "south hand.count": 13}
    return open_scenario("arena-5v5", settings)
