"""What hangs on a roll or a hit, as a player is told it."""

from sixgun.engine import Life, Option, View
from sixgun.engine.rules.harm.stress_life import StressLife, track_for
from sixgun.engine.words import counted


def tags_and_fate(tags: int, fate: int) -> list[str]:
    """Such as "2 tags" and "1 fate", leaving out whichever there is none of."""
    means = [counted(tags, "tag")] if tags else []
    return [*means, f"{fate} fate"] if fate else means


def pool_name(view: View, option: Option) -> str:
    """What a `drain` comes off, in the words of this fight's rules."""
    return (track_for(option.pool) if view.uses_stress else option.pool).title()


def box_after(view: View, option: Option) -> int | None:
    """In an `absorb`, the box that is then marked: 0 for none, and None if he is taken out."""
    life = view.life(view.me, view.situation.track)
    return life.box_for(view.stress or 0, option.consequences or ())


def outcome_at(view: View, margin: int) -> str:
    """How the roll of an `invoke` comes out if my margin ends at this."""
    role, contest = view.situation.role, view.contest
    if role == "initiative":
        return "ahead of every enemy" if margin > 0 else f"{-margin} behind" if margin else "level"
    stress = contest.stress_at(margin)
    if stress is None:
        return "it works" if contest.wins_at(margin) == (role == "attack") else "it fails"
    if contest.takes_out_at(margin):
        return "a knockout" if role == "attack" else "you are taken out!"
    if not stress:
        return "a miss"
    if role == "attack":
        return f"a hit for {stress}"
    return f"a hit for {stress}; {_survival(contest.life_at_stake(), stress)}"


def _survival(life: Life, stress: int) -> str:
    """What it takes to stay standing under a hit that he can survive."""
    soaks = [each.consequences or () for each in life.soaks] if isinstance(life, StressLife) else []
    least = next((soak for soak in soaks if life.box_for(stress, soak) is not None), ())
    return f"you stand if you take {' + '.join(least)}" if least else "you stand"
