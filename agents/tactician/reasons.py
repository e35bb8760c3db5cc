"""The tactician's reasons for a turn, in a few plain words."""

from sixgun.engine.phrases import describe
from sixgun.engine.rules.effects import outcome_of
from sixgun.engine.words import as_chance, counted

from ..purpose.stakes import destinations, loot_of, plays_for_time, prices, wards
from .strikes import Strike
from .turn import Scored, ScoredTurn

WORTH_MENTIONING = 0.05


def reason_for(turn: ScoredTurn, choice: Scored) -> str:
    option, strike = choice.option, choice.strike
    if errand := turn.pursuit.errand_done_by(option):
        return errand.reason
    match option.kind:
        case "attack" | "fan" if strike:
            return _odds(strike) + _why_him(turn, option.target)
        case "intimidate" if strike:
            return f"his nerve is the easier mark: {_odds(strike, 'shake him')}"
        case "maneuver" if strike:
            return f"{as_chance(strike.chance)} to win a free tag, which beats a shot from here"
        case "cover" if strike:
            penalty = turn.view.rules.suppressed_penalty
            return f"it gives the attack on {option.ally} {penalty:+}, and is {_odds(strike)}"
        case "spray" | "throw" if strike:
            caught = sum([enemy.zone == option.zone for enemy in turn.assessment.enemies])
            return f"it catches {caught} of them, {as_chance(strike.chance)} to hit each"
        case "steady" | "extra_shot" | "quick_reload" if strike:
            return f"worth the Scramble; then {describe(strike.option)}, {_odds(strike)}"
        case "step" if strike:
            why = _why_there(turn, option.zone)
            return f"{why}; then {describe(strike.option)}, {_odds(strike)}"
        case "move" if strike:
            return f"a charge, {_odds(strike)}"
        case "move" | "step":
            return _why_there(turn, option.zone)
        case "drag":
            return f"{option.ally} is safer at {option.zone}"
        case "sneak":
            return f"{_why_there(turn, option.zone)}, and a chance to get there unseen"
        case "watch" if strike:
            return f"one of them should cross there, with no cover: {_odds(strike)}"
        case "use" | "shoot_at":
            return f"worth more than a shot: {outcome_of(turn.view.effects(option))}"
        case "flee":
            return "his fall would lose the fight, and the others can finish it"
        case "defend" if plays_for_time(turn.view):
            return "the clock is on this side, so stay standing"
        case "defend" if turn.view.me.name in wards(turn.view):
            return "his fall would lose the fight; let the others do the shooting"
        case "defend" if attacks := turn.intentions.attacks_on(turn.view.me.name):
            return f"{counted(len(attacks), 'attack')} coming; let the others do the shooting"
        case "defend":
            return "nothing on offer is worth dropping the guard for"
        case "reload":
            return "a loaded gun is worth more than anything on offer"
        case "bandage":
            return "the bleeding would cost more than the turn"
    return "the best left"


def _odds(strike: Strike, aim: str = "hit") -> str:
    each = " with each shot" if strike.option.shots > 1 else ""
    fall = f", {as_chance(strike.fall)} to take him out" if strike.fall >= WORTH_MENTIONING else ""
    return f"{as_chance(strike.chance)} to {aim}{each}{fall}"


def _why_him(turn: ScoredTurn, name: str) -> str:
    assessment, target = turn.assessment, turn.view[name]
    others = [enemy for enemy in assessment.enemies if enemy.name != name]
    if not others:
        return ""
    if target.goal == "escape":
        return "; he mustn't get away"
    if loot := loot_of(turn.view, target):
        return f"; he has the {loot}"
    if name in prices(turn.view):
        return "; the fight hangs on him"
    if target.zone in destinations(turn.view, target):
        return f"; he mustn't be left at {target.zone}"
    if all(assessment.span(target) < assessment.span(other) for other in others):
        return "; he is the nearest to falling"
    if all(assessment.fire(target) > assessment.fire(other) for other in others):
        return "; he is the most dangerous"
    return ""


def _why_there(turn: ScoredTurn, zone: str) -> str:
    zone_value, zones = turn.zone_value, turn.view.field.zones
    if reason := turn.pursuit.reason_to_go(zone):
        return reason
    if turn.hazards.of_staying(zone) < turn.hazards.of_staying(turn.here):
        return "clear of the blast"
    if zone_value.hangs_back and zone_value.risk(zone) < zone_value.risk(turn.here):
        return "out of harm's way"
    if zone_value.out_of_the_fight and not zone_value.hangs_back:
        return "out of reach here, so close in"
    if zones[zone].cover > zones[turn.here].cover:
        return "better cover there"
    if zone_value.offence(zone) > zone_value.offence(turn.here):
        return "a better shot from there"
    if zone_value.risk(zone) < zone_value.risk(turn.here):
        return "harder to hit there"
    return "on the way to a better spot"
