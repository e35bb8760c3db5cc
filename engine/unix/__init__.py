"""All that is particular to Unix. Elsewhere these modules still import, and do what they can."""
