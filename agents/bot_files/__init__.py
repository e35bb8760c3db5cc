"""A tournament or a cluster gets a bot's one file or one folder. Elsewhere it runs in place."""
