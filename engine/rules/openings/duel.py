"""The quick-draw duel (WILD): the higher Scramble shoots first, and may spend its excess."""

from ...events import Challenged, Outdrew, Parts
from ...model.weapons import Weapon
from ...options import EXTRA_SHOT, SHOOT, STEADY, Option
from ...situation import Situation
from ..asking import Asking, Question, ask
from ..blow import Combatant, RulesContext, add_up_blow, first_shot, perk_bonus, turn_edge
from ..declaring import spend_scramble
from ..fight import Fight
from ..fighter import Fighter
from ..initiative.scramble import roll_scramble
from ..modifiers import total_of
from .reputation import earn

ACCEPT, REFUSE = Option("accept"), Option("refuse")


def duel(fight: Fight, duellists: list[Fighter]) -> Asking[None]:
    challenger, challenged = duellists
    situation = Situation(challenger.name, step="challenge")
    reply = yield from ask(Question(challenged, "challenge", (ACCEPT, REFUSE), ACCEPT, situation))
    accepted = reply.kind == "accept" and challenged.status == "standing"
    fight.emit(Challenged(challenger.name, challenged.name, accepted))
    if not accepted:
        earn(fight, challenged, honor=fight.rules.refusal_honor)
        return
    for duellist in duellists:
        earn(fight, duellist, honor=fight.rules.duel_honor)

    totals = _draw(fight, duellists)
    slower, faster = sorted(duellists, key=totals.__getitem__)
    for duellist in duellists:
        duellist.scramble = totals[duellist] - perk_bonus(duellist, "duel")
    excess = max(min(totals[faster] - totals[slower], faster.scramble), 0)
    fight.emit(Outdrew(faster.name, slower.name, excess))
    yield from shoot_it_out(fight, faster, slower, excess)


def shoot_it_out(fight: Fight, faster: Fighter, slower: Fighter, excess: int) -> Asking[None]:
    shots, edge = yield from _spend_excess(fight, faster, slower, excess)
    for _ in range(shots):
        yield from _fire(fight, faster, slower, "first_shot", edge)
    yield from _fire(fight, slower, faster, "shot_back", ())

    for duellist in (faster, slower):
        if fight.uses_scramble:
            duellist.initiative = duellist.scramble
        else:
            duellist.scramble = 0


def duel_gun(context: RulesContext, duellist: Combatant) -> Weapon:
    """His first that is loaded."""
    loaded = [context.weapons[name] for name in duellist.weapons if duellist.ammo.get(name)]
    for weapon in loaded:
        if weapon.is_gun:
            return weapon
    raise ValueError(f"{duellist.name} has no loaded gun to duel with")


def _draw(fight: Fight, duellists: list[Fighter]) -> dict[Fighter, int]:
    while True:
        totals = {
            duellist: roll_scramble(fight, duellist, "duel", perk_bonus(duellist, "duel"))
            for duellist in duellists
        }
        if len(set(totals.values())) > 1:
            return totals


def _spend_excess(
    fight: Fight, faster: Fighter, slower: Fighter, excess: int
) -> Asking[tuple[int, Parts]]:
    """Gives how many bullets he fires, and the bonus on each."""
    rules, gun = fight.rules, duel_gun(fight, faster).name
    shots, steady = 1, 0
    while True:
        options = []
        if steady < rules.max_steady and excess >= rules.steady_cost:
            options.append(STEADY)
        if shots == 1 and excess >= rules.extra_shot_cost and faster.ammo[gun] > 1:
            options.append(EXTRA_SHOT)
        edge = first_shot(rules) + turn_edge(rules, steady, ambush=False)
        situation = Situation(
            slower.name, weapon=gun, shots=shots, edge=total_of(edge), excess=excess
        )
        choice = yield from ask(Question(faster, "duel", (*options, SHOOT), SHOOT, situation))
        if choice.kind == "shoot":
            return shots, edge
        excess -= spend_scramble(fight, faster, choice)
        if choice.kind == "steady":
            steady += 1
        else:
            shots += 1


def _fire(
    fight: Fight, shooter: Fighter, target: Fighter, manner: str, edge: Parts
) -> Asking[None]:
    if shooter.status == target.status == "standing":
        gun = duel_gun(fight, shooter)
        fight.spend_round(shooter, gun, target.zone)
        yield from fight.harm.strike(
            fight, add_up_blow(fight, shooter, target, gun, None, manner, edge)
        )
