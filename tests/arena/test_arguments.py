from functools import partial

import numpy
import pytest

from sixgun.arena import (
    Bulk,
    InputError,
    Terms,
    compare,
    run_fight,
    run_tournament,
    simulate,
    sweep,
)
from support.arena import yard

CALLS = {
    "simulate": lambda count=2, **more: simulate(yard(), count, **more),
    "sweep": lambda count=2, **more: sweep(yard(), {"preset": ["wild"]}, count, **more),
    "compare": lambda count=6, **more: compare("idle", "random", max_fights=count, **more),
    "tournament": lambda count=1, **more: run_tournament(["idle", "random"], count, **more),
}


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"seed": "x"}, "seed must be a whole number.*not 'x'"),
        ({"seed": 2**63}, "seed must be"),
        ({"count": 2.5}, "whole number.*not 2.5"),
        ({"count": True}, "whole number"),
        ({"terms": {"deadline": 1}}, r"Terms\(deadline=1\)"),
        ({"agents": "idle"}, "agents must be a dict"),
        ({"bulk": {"workers": 1}}, r"Bulk\(workers=2\)"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_named(call, options, complaint):
    with pytest.raises(InputError, match=complaint):
        CALLS[call](**options)


@pytest.mark.parametrize("call", CALLS)
def test_numpys_integers_will_do(call):
    assert CALLS[call](numpy.int64(6), seed=numpy.int64(1)) == CALLS[call](6, seed=1)


@pytest.mark.parametrize(
    ("make", "name", "values"),
    [
        (Terms, "deadline", ["1", -1, float("nan"), float("inf")]),
        (Terms, "max_faults", [0, 1.5, True]),
        (Bulk, "workers", [0, 1.5, 257]),
        (Bulk, "cluster", [8786]),
        (Bulk, "logs", [True]),
        (Bulk, "progress", [True]),
        (Bulk, "logger", [print]),
        (CALLS["compare"], "margin", [0, 401, "5", float("nan")]),
        (CALLS["compare"], "side", [1]),
        (CALLS["sweep"], "settings", ["preset=wild", {1: 2}]),
        (CALLS["tournament"], "out", [1]),
        (CALLS["tournament"], "unconfined", [1]),
        (partial(run_fight, "high-noon"), "log", [1]),
        (partial(run_fight, "high-noon"), "listeners", [print, [1]]),
        (partial(run_fight, "high-noon"), "processors", [print]),
    ],
)
def test_a_bad_value_is_refused_by_name(make, name, values):
    for value in values:
        with pytest.raises(InputError, match=f"^{name} must be"):
            make(**{name: value})
