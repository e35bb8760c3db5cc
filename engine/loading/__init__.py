"""From the files that people write to a checked `Scenario`."""
