"""Options, spelled as a player would say them."""

from sixgun.engine import Option

DEFEND, FLEE, SURRENDER = Option("defend"), Option("flee"), Option("surrender")
STEADY, EXTRA_SHOT, BANDAGE = Option("steady"), Option("extra_shot"), Option("bandage")
PASS, PLAY, BANK = Option("pass"), Option("play"), Option("bank")
SHOOT, WAIT, BACK_DOWN = Option("shoot"), Option("wait"), Option("back_down")
ACCEPT, REFUSE = Option("accept"), Option("refuse")
RELOAD = Option("reload", weapon="revolver")  # A turn that neither guards nor exposes him.
QUICK_RELOAD = Option("quick_reload", weapon="revolver")


def attack(target, weapon="revolver", shots=1):
    return Option("attack", target=target, weapon=weapon, shots=shots)


def point(target, weapon="revolver", shots=1):
    return Option("point", target=target, weapon=weapon, shots=shots)


def spray(zone):
    return Option("spray", zone=zone, weapon="gatling")


def throw(zone, sticks=1):
    return Option("throw", zone=zone, weapon="dynamite", shots=sticks)


def cover(ally):
    return Option("cover", ally=ally, weapon="revolver")


def move(zone):
    return Option("move", zone=zone)


def step(zone):
    return Option("step", zone=zone)


def sneak(zone):
    return Option("sneak", zone=zone)


def watch(zone, weapon="revolver"):
    return Option("watch", zone=zone, weapon=weapon)


def take(prop):
    return Option("take", prop=prop)


def use(prop):
    return Option("use", prop=prop)


def shoot_at(prop):
    return Option("shoot_at", prop=prop)


def intimidate(target):
    return Option("intimidate", target=target)


def maneuver(target, trick):
    return Option("maneuver", target=target, trick=trick)


def invoke(aspect, effect="bonus", free=False):
    return Option("invoke", aspect=aspect, effect=effect, free=free)


def absorb(*consequences):
    return Option("absorb", consequences=consequences)


def finish(how):
    return Option("finish", how=how)


def drain(pool):
    return Option("drain", pool=pool)


def call(step):
    return Option("call", step=step)


def stare(skill):
    return Option("stare", skill=skill)


def place(on):
    return Option("place", on=on)


def fire(tags=0, fate=0):
    return Option("fire", tags=tags, fate=fate)
