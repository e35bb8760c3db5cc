"""For each lesson, a pupil who uses its idea and one who knows only the lessons before it.

For a larger run than the test's: `PYTHONPATH=tests python -m support.pupils FIRST_SEED FIGHTS`
"""

import sys
from statistics import mean

from sixgun.agents.lineup import line_up
from sixgun.agents.presentation.board import threats
from sixgun.engine.drivers import run_in_bulk
from sixgun.engine.encounter import Encounter
from sixgun.solo.trail import Journey, load_trail
from sixgun.solo.trail.bot_rides import fight_casting


def first(request, kind):
    return next((option for option in request.options if option.kind == kind), None)


def shoots(request):
    """He attacks any enemy, by lot. He spends nothing, and calls for nothing."""
    if request.kind != "turn":
        return request.default
    attacks = [it for it in request.options if it.kind == "attack" and it.weapon == "revolver"]
    return request.rng.choice(attacks) if attacks else first(request, "reload") or request.default


def takes_cover(request):
    zones = request.view.field.zones
    moves = [it for it in request.options if it.kind == "move" and zones[it.zone].cover]
    return moves[0] if moves else shoots(request)


def spends_scramble(request):
    """He buys an extra shot, and then one steady, as long as neither winds him."""
    view = request.view
    for kind in ("extra_shot", "steady"):
        extra = first(request, kind)
        if extra and not view.turn.steady and view.me.scramble > view.extra_cost(kind):
            return extra
    return takes_cover(request)


def reads_declarations(request):
    choice = spends_scramble(request)
    if choice.kind != "attack":
        return choice
    at_threats = [
        option
        for option in request.options
        if option.kind == "attack" and option.weapon == choice.weapon
        if option.target in threats(request.view)
    ]
    return at_threats[0] if at_threats else choice


def spends_fate(request):
    """He pays to take his foe out or to stay standing, if he has enough for that."""
    if request.kind != "invoke":
        return reads_declarations(request)
    view = request.view
    bonuses = [option for option in request.options if option.effect == "bonus"]
    at_best = view.margin + view.rules.invoke_bonus * min(len(bonuses), view.me.fate_points)
    turns_it = view.contest.takes_out_at(view.margin) != view.contest.takes_out_at(at_best)
    return bonuses[0] if turns_it else request.default


def stakes_everything(request):
    if request.kind == "shot":
        return max(request.options, key=lambda option: option.tags + option.fate)
    return spends_fate(request)


def calls_close_ups(request):
    """He calls those that he is likelier to win than lose."""
    if request.kind != "call":
        return stakes_everything(request)
    call = first(request, "call")
    win, lose = request.view.showdown.chances(call.step)
    return call if win > lose else request.default


PUPILS = {  # The one who ignores the idea, and the one who uses it.
    "Dry Wells": (shoots, takes_cover),
    "Twin Forks": (takes_cover, spends_scramble),
    "The Ferry": (spends_scramble, reads_declarations),
    "Gallows Pass": (reads_declarations, spends_fate),
    "Perdition Flats": (stakes_everything, calls_close_ups),
}


def results(lesson, pupil, seeds):
    """Play the lesson as the trail stages it, once for each seed."""
    trail = load_trail("lessons")
    journey = Journey.begin(trail, trail.characters[0].name, trail.default_difficulty, seed=0)
    journey.ride.stop = [stop.name for stop in trail.stops].index(lesson)
    gunfight = journey.gunfight()
    with (
        fight_casting(journey, gunfight, "idle", {}) as seats,
        line_up(gunfight.scenario, {**seats, gunfight.rider: pupil}) as lineup,
    ):
        played = [run_in_bulk(Encounter(gunfight.scenario, seed, lineup)) for seed in seeds]
    assert not any(result.faults for result in played)
    return played


def share_won(played):
    return mean(result.winner == "stage" for result in played)


if __name__ == "__main__":
    start, fights = map(int, sys.argv[1:])
    for name, pupils in PUPILS.items():
        ignoring, using = (results(name, it, range(start, start + fights)) for it in pupils)
        rounds = mean(result.rounds for result in using)
        shares = f"{share_won(ignoring):.1%} ignoring it, {share_won(using):.1%} using it"
        print(f"{name}: {shares}, in {rounds:.1f} rounds")
