"""Logs: writing a fight as JSON Lines, reading it back, and running it again."""
