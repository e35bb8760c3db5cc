"""A trail that is made from the seed: a map, fights put together from parts, and prizes."""
