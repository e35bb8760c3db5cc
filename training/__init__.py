"""Training the judge's network: `python -m training`. None of this is installed."""
