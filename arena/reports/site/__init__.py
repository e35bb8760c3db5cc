"""A tournament's pages: the site that may be published, and each entrant's own page."""
