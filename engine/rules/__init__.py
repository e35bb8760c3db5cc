"""The rules. They do no I/O and know no time: they yield questions and are sent the answers."""

# Raised whenever a change makes the same scenario, seed and answers give a different fight.
RULES_VERSION = 1
