"""The expert."""
