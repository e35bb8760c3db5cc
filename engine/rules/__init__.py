"""The rules. They do no I/O and know no time: they yield questions and are sent the answers."""
