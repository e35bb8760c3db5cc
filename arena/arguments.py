"""What a caller in Python passes, checked before any fight."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from random import SystemRandom

import attrs
from attrs.validators import deep_iterable, instance_of, is_callable, optional

from sixgun.agents.catalogue import check_scenario_agent
from sixgun.agents.lineup import Casting
from sixgun.engine import InputError, Scenario
from sixgun.engine.game import MAX_SEED
from sixgun.engine.loading.plain import plain
from sixgun.engine.loading.scenario import load_scenario
from sixgun.engine.model.ruleset import RULES_VERSION
from sixgun.engine.terms import Terms
from sixgun.engine.validators import Validator, integer, must_be
from sixgun.engine.words import shown

from .running.diagnostics import Logger

MAX_FIGHTS = 10**9
MAX_WORKERS = 256

ScenarioLike = Scenario | str | Path


def fresh_seed() -> int:
    """A random seed, short enough to type again."""
    return SystemRandom().randrange(10**9)


def open_scenario(
    reference: str | Path,
    settings: Mapping[str, object] | None = None,
    *,
    rules_version: int = RULES_VERSION,
) -> Scenario:
    """Load a file or a bundled scenario, with `settings` such as `{"rules.preset": "wild"}`.

    Raises `InputError` with all of its problems. An earlier `rules_version` reads it as the sixgun
    of that time did, which is for carrying on what that one began.
    """
    return load_scenario(
        reference,
        settings,
        check_scenario_agent,
        allow_late_arrivals=rules_version == 1,
        rules_version=rules_version,
    )


def as_scenario(scenario: ScenarioLike) -> Scenario:
    if isinstance(scenario, Scenario):
        return scenario
    if isinstance(scenario, str | Path):
        return open_scenario(scenario)
    raise InputError(f"a scenario must be a name, a path or a Scenario, not {shown(scenario)}")


def dict_like(example: str) -> Validator:
    return must_be(
        f"a dict, as in {example}", deep_iterable(instance_of(str), instance_of(Mapping))
    )


def _has_bind(instance: object, attribute: object, logger: object) -> None:
    if not hasattr(logger, "bind"):
        raise TypeError


_WORKERS = integer(1, MAX_WORKERS)
_ADDRESS = must_be("a dask scheduler's address", instance_of(str))
PATH = must_be("a path", instance_of((str, Path)))
FUNCTIONS = must_be("a list of functions", deep_iterable(is_callable(), instance_of(Sequence)))
LOGGER = must_be("a structlog logger", _has_bind)


@attrs.frozen(kw_only=True)
class Bulk:
    """How to run many fights. Nothing here changes a result, and a bad value raises `InputError`.

    They are played in `workers` processes, by default one for each core, or on the dask `cluster`
    at an address. `logs` is a folder for every fight's log. `actors` sends every fight through the
    trio arbiter. `progress` is called with the fights done and their total. `logger` is a
    structlog logger, for what `-v` shows.
    """

    workers: int | None = attrs.field(default=None, converter=plain, validator=optional(_WORKERS))
    cluster: str | None = attrs.field(default=None, validator=optional(_ADDRESS))
    logs: str | Path | None = attrs.field(default=None, validator=optional(PATH))
    actors: bool = False
    progress: Callable[[int, int], None] | None = attrs.field(
        default=None, validator=optional(must_be("a function", is_callable()))
    )
    logger: Logger | None = attrs.field(default=None, validator=optional(LOGGER))

    def __attrs_post_init__(self) -> None:
        if self.workers and self.cluster:
            raise InputError("a cluster has its own workers: give --workers or --cluster, not both")


DEFAULT_BULK = Bulk()


def _casting_or_empty(agents: Casting | None) -> Casting:
    return {} if agents is None else agents


def seed_or_fresh(seed: int | None) -> int:
    return fresh_seed() if seed is None else plain(seed)


@attrs.frozen
class Arguments:
    """Those that every function which runs fights takes. Subclasses add each one's own."""

    seed: int = attrs.field(converter=seed_or_fresh, validator=integer(-MAX_SEED, MAX_SEED))
    agents: Casting = attrs.field(
        converter=_casting_or_empty, validator=dict_like("{'law': 'tactician'}")
    )
    terms: Terms = attrs.field(
        validator=must_be("a sixgun.arena.Terms, as in Terms(deadline=1)", instance_of(Terms))
    )


@attrs.frozen
class BulkArguments(Arguments):
    bulk: Bulk = attrs.field(
        validator=must_be("a sixgun.arena.Bulk, as in Bulk(workers=2)", instance_of(Bulk))
    )

    def seeds(self, count: int) -> range:
        if self.seed + count - 1 > MAX_SEED:
            raise InputError(f"{count:,} seeds from {self.seed} would pass the last, {MAX_SEED}")
        return range(self.seed, self.seed + count)


@attrs.frozen
class FightFlags:
    """What every command that runs fights can be told about them."""

    seed: int | None
    settings: dict[str, object]  # From --rules and --set.
    casting: dict[str, str]  # From --agent.
    terms: Terms

    def scenario(self, reference: str) -> Scenario:
        return open_scenario(reference, self.settings)
