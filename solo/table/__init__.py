"""The table: a fight on the full screen, with undo and saved games."""
