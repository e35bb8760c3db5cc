"""A bot's files: where they are, which are its own, and the snapshot that it plays from."""
