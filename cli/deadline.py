"""`--deadline` for the commands that put questions to a bot outside a fight."""

import click

from .flags import check_seconds

deadline_flag = click.option(
    "--deadline",
    type=float,
    callback=check_seconds,
    metavar="SECONDS",
    help="A bot's time for each answer; 0 for none. By default 5.",
)
