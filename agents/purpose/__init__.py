"""What a fight is about, read from a view: the part that the built-in policies share."""
