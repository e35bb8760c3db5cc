"""Starting processes, confining them, and leaving none behind. All of it needs Unix."""
