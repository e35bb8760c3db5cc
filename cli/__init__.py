"""The commands and what they print. No game logic lives here."""
