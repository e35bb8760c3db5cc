"""The files that `sixgun new` copies. Each runs as it is."""
