"""Running a round robin from start to finish, or from wherever it had got to."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from itertools import combinations
from pathlib import Path

from sixgun.agents.lineup import Casting, assign
from sixgun.engine import InputError, Scenario
from sixgun.engine.encounter import DEFAULT_TERMS, Terms

from ..arguments import ScenarioLike, as_casting, as_seed, expect, whole_number
from ..crew import DEFAULT_BULK, Bulk, Crew, Job
from ..hands import Seating
from ..matchups import ARENAS, open_all, take_sides, two_sides, with_fault_limit
from .bouts import Report
from .charter import Charter, Venue
from .entrants import Entrant, Entries, enter, hire_entrant
from .ledger import Ledger, reading
from .pairing import Grounds, Pairing
from .papers import write_papers
from .premises import move_in, move_in_under
from .standings import Tournament, draw_up
from .steward import Steward

DEFAULT_PAIRS = 50
MAX_PAIRS = 1_000_000
_SECRET_BITS = 63


def run_tournament(
    entrants: Entries,
    pairs: int = DEFAULT_PAIRS,
    *,
    scenarios: ScenarioLike | Sequence[ScenarioLike] = ARENAS,
    out: str | Path | None = None,
    under: str | Path | None = None,
    seed: int | None = None,
    agents: Casting | None = None,
    terms: Terms = DEFAULT_TERMS,
    bulk: Bulk = DEFAULT_BULK,
    tell: Callable[[str], None] = lambda news: None,
) -> Tournament:
    """Have each two entrants play `pairs` seeds of each scenario, from both sides.

    The results are kept in the folder `out` or, failing that, in a numbered folder `under` another;
    the same call then resumes the tournament. `tell` is told where, and what is being resumed.
    """
    pairs = whole_number("the number of pairs", pairs, 1, MAX_PAIRS)
    secret = secrets.randbits(_SECRET_BITS) if seed is None else as_seed(seed)
    expect("the folder for the results", out or under or "", (str, Path), "a path")
    field, opened, terms = enter(entrants), open_all(scenarios), with_fault_limit(terms)
    others = [_others(scenario, field, as_casting(agents)) for scenario in opened]
    everybody = [{entrant.name: entrant.hand for entrant in field}, *others]
    if (out or under) and any(hand.live for each in everybody for hand in each.values()):
        raise InputError("a tournament that is kept takes only agents given by name or file")
    steward = Steward(field, others, tell)
    venues = [Venue.of(*each) for each in zip(opened, others, strict=True)]
    wanted = Charter.of(secret, field, venues, pairs, terms)

    with ExitStack() as stack:
        crew = stack.enter_context(Crew(bulk, everybody, wanted.fights))
        folder = None if out is None else Path(out)
        if folder is None and under is not None:
            folder, ledger = move_in_under(stack, Path(under), wanted, seed is None, tell)
        else:
            ledger = move_in(stack, folder, wanted, seed is None)
        charter = ledger.charter() or wanted
        steward.admit(ledger)
        _tell_where(folder, ledger, charter, tell)
        logs = None if bulk.logs is None else Path(bulk.logs)
        grounds = Grounds(charter, opened, others, terms, ledger, crew, steward, logs)
        _play_out(field, grounds)
        while steward.readmit(ledger):
            crew.forget_luggage()
            _play_out(field, grounds)
        tournament = draw_up(charter, ledger)
        if folder:
            write_papers(folder, tournament, ledger)
    return tournament


def read_tournament(folder: str | Path) -> Tournament:
    """The table of a stored tournament, finished or still running. Nothing is played."""
    with reading(Path(folder)) as ledger:
        if charter := ledger.charter():
            return draw_up(charter, ledger)
    raise InputError(f"{folder}: there is no tournament here")


def _others(scenario: Scenario, field: Sequence[Entrant], agents: Casting) -> Seating:
    """The seats that are no entrant's. This also checks that the scenario has room for two."""
    hands = {who: hire_entrant(agent) for who, agent in agents.items()}
    rivals = dict(zip(two_sides(scenario), (field[0].hand, field[1].hand), strict=True))
    seating = take_sides(scenario, rivals, hands)
    return {name: seating[name] for name in assign(scenario, hands)}


def _tell_where(
    folder: Path | None, ledger: Ledger, charter: Charter, tell: Callable[[str], None]
) -> None:
    if done := ledger.fights():
        tell(f"resuming in {folder}, which has {done:,} of {charter.fights:,} fights")
    elif folder:
        tell(f"results go to {folder}")


def _play_out(field: Sequence[Entrant], grounds: Grounds) -> None:
    crew = grounds.crew
    crew.start_from(grounds.ledger.fights())
    waiting = (Pairing(a, b, grounds) for a, b in combinations(field, 2))
    begun: list[Pairing] = []
    owners: dict[Job[Report], Pairing] = {}
    while True:
        while crew.out < crew.room and (pairing := _next_up(begun, waiting)):
            owners[pairing.start_stint()] = pairing
        if not crew.out:
            return
        owners.pop(crew.collect()).store_what_is_in()
        begun[:] = [each for each in begun if not each.is_over]


def _next_up(begun: list[Pairing], waiting: Iterator[Pairing]) -> Pairing | None:
    """A pairing with a stint to start: one that has been begun if possible, or else a new one."""
    for pairing in begun:
        if pairing.can_start_more:
            return pairing
    for pairing in waiting:
        if not pairing.is_over:
            begun.append(pairing)
            return pairing
    return None
