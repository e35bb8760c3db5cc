"""`sixgun serve`: the game in a browser, alone or with friends.

Every request passes `guard.py` first, where its link's secret gives it a role. A `Room` is a game
that has a page open. It holds nothing that is not on disk, so a restart is like any other opening.
A `LiveFight` is a `Match` whose people are a `BrowserAgent`, and all that a page is sent comes
through a `Viewpoint`. A command names the question that it answers, so a repeat does nothing.

Forecasts, hints and reviews run in threads that pause while the loop has work, so they can't crowd
out answers. The scripts in `web/` are sent as they are, with no build step.
"""
