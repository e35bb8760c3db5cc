"""Playing a fight ahead many times, for chances, forecasts, hints, reviews and `search`."""
