"""Building sixgun with its hot path compiled by mypyc. None of this is installed."""
