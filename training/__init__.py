"""Training the judge's two networks. None of this is installed.

    pip install ".[train]"
    python -m training             # the choice network: about an hour on two cores
    python -m training.outcomes    # the outcome network: about a quarter of an hour

Each starts from nothing, and replaces its file in `agents/judge/`. Install again to use it, and
train again after changing a feature. `scenarios.py` makes up every scenario, so no bundled one is
among them.

The choice network has 85,000 weights, and rates a request's options. It first imitates `tactician`.
It then learns by PPO, against itself and against him, with the dice's luck taken out of its
results. Last it plays close fights. A draw pays a quarter, or it would learn to stall. The shipped
weights got their last stage through `--start`, and were trained before perks were added.

The outcome network has 43,000 weights, and guesses who wins between experts as a round starts. It
learns from 76,800 fights.
"""
