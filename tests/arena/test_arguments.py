import numpy
import pytest

from sixgun.arena import Bulk, InputError, Terms, compare, run_tournament, simulate, sweep
from support.arena import yard

CALLS = {
    "simulate": lambda count=2, **more: simulate(yard(), count, **more),
    "sweep": lambda count=2, **more: sweep(yard(), {"preset": ["wild"]}, count, **more),
    "compare": lambda count=4, **more: compare("idle", "random", max_fights=count, **more),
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
        ({"terms": Terms(deadline="1")}, "deadline must be"),
        ({"terms": Terms(max_faults=0)}, "max_faults must be"),
        ({"agents": "idle"}, "agents must be a dict"),
        ({"bulk": {"workers": 1}}, r"Bulk\(workers=2\)"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_named(call, options, complaint):
    with pytest.raises(InputError, match=complaint):
        CALLS[call](**options)


@pytest.mark.parametrize("call", CALLS)
def test_numpys_integers_will_do(call):
    assert CALLS[call](numpy.int64(4), seed=numpy.int64(1)) == CALLS[call](4, seed=1)


@pytest.mark.parametrize("options", [{"workers": 1.5}, {"logs": True}, {"progress": True}])
def test_bulk_is_checked(options):
    with pytest.raises(InputError, match=next(iter(options))):
        Bulk(**options)
