"""When turns are chosen, and when they happen."""
