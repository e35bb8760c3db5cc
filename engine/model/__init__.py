"""What a scenario is made of. Everything here is immutable, and shared between fights."""
