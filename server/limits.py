"""What the server refuses to go past. The manual states each of these."""

MOST_MESSAGE_BYTES = 16_000  # From a page, on its socket.
MOST_FORM_BYTES = 100_000  # A new game's, which names every seat.
MOST_OPEN_GAMES = 250
MOST_CONNECTIONS = 500
MOST_TABS = 16  # Of one person, at one game.
MOST_SPECTATORS = 100  # At one game.
MOST_GUESTS = 20
SHORTEST_COUNTDOWN, LONGEST_COUNTDOWN = 1, 3600
LONGEST_SILENCE = 90  # Seconds. A tab that is out of sight may ping only once a minute.
SECONDS_BETWEEN_MESSAGES = 0.01  # A page that sends faster is read more slowly.
