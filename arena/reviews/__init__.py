"""Reviews: how a fight's chances went, what each decision cost, and which habits cost most."""
