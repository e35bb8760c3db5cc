"""A fight under other rules says what differs."""


def test_a_fight_on_its_own_names_what_differs_from_the_usual_rules_and_no_more(sixgun):
    def opening(*flags):
        return sixgun("play", "high-noon", "--seed", 1, *flags, input="quit\n").stdout

    assert "usual rules" not in opening()
    cards = opening("--set", "rules.initiative=cards")
    assert "not under the usual rules. A card dealt each round sets the order." in cards
    assert "comes off Endurance" not in cards
