"""This folder is on the PYTHONPATH of a confined bot that can have no Unix sockets."""
