"""A request as numbers, the same ones in every scenario. They go by the view alone."""
