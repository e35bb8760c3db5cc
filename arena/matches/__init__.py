"""A fight that can be put down and picked up, under any front end."""
