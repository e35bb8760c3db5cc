"""Tasks that are shared out among workers."""

import os
from functools import partial

import pytest

from sixgun.arena import InputError, open_scenario
from sixgun.arena.running.task_queue import TaskQueue


@pytest.mark.parametrize("workers", [1, 2])
def test_what_follows_each_task_is_done_in_the_order_that_they_were_added(workers):
    done = []
    with TaskQueue(workers) as tasks:
        tasks.add(partial(sum, range(5_000_000)), done.append)
        tasks.after_those_so_far(partial(done.append, "between"))
        tasks.add(os.getpid, done.append)
        tasks.finish()
    assert done[:2] == [sum(range(5_000_000)), "between"]
    assert (done[2] == os.getpid()) == (workers == 1)


def test_bad_input_in_a_worker_is_bad_input_here():
    with TaskQueue(2) as tasks:
        tasks.add(partial(open_scenario, "nowhere"), pytest.fail)
        with pytest.raises(InputError, match="nowhere"):
            tasks.finish()


def test_a_task_whose_worker_dies_is_done_here():
    done = []
    task = partial(eval, f"__import__('os').getpid() == {os.getpid()} or __import__('os')._exit(1)")
    with TaskQueue(2) as tasks:
        tasks.add(task, done.append)
        tasks.finish()
    assert done == [True]
