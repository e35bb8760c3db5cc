"""The numbers that a Python bot declares, which can be set from outside and tuned."""
