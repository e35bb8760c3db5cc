"""What a bullet does."""
