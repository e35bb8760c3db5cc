"""`sixgun serve`: the table in a browser, alone or with friends."""
