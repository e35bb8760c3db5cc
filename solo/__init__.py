"""One person's game: the table on a terminal, and the trail."""
