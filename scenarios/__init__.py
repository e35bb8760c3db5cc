"""Bundled scenarios, tactics and trails. Data only."""
