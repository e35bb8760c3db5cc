"""Improving a tactics file, or a Python bot's numbers, by playing variants of it."""
