"""A fight as the frames that a web page's board draws, whether it is live or a replay."""
