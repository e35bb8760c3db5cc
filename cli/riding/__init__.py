"""`sixgun trail` at the terminal: the talk between fights, the saved ride, and bots' odds."""
