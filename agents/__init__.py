"""Who sits in the seats. Built-in agents use only what a user's bot can: the request."""
