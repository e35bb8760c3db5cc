"""The words that people try first, and ours for them. They are suggested, and never accepted."""


def _by_synonym(meanings: dict[str, str]) -> dict[str, str]:
    return {word: meant for meant, words in meanings.items() for word in words.split(", ")}


FOR_FACTS = _by_synonym(
    {
        "vigour": "health, hp, hit points, life, endurance, stamina",
        "vigour < 100%": "hurt, wounded, injured, damaged",
        "vigour = 100%": "unhurt, unharmed, healthy",
        "ammo": "bullets, rounds left, ammunition, cartridges, shells, shots",
        "ammo = 0": "empty, out of ammo, no ammo, unloaded",
        "ammo >= 1": "loaded",
        "not armed": "unarmed, disarmed",
        "cover >= 1": "in cover, covered",
        "cover = 0": "in the open, exposed, no cover",
        "distance": "range, enemy distance",
        "allies": "friends, teammates",
        "allies = 0": "alone",
        "ally vigour": "ally health, ally hp",
        "enemies": "foes, opponents",
        "target vigour": "target health, target hp, enemy health, enemy vigour",
        "chance": "odds, hit chance, accuracy, to hit",
        "luck": "random, roll",
        "round": "turn",
        "unseen": "hidden, hiding",
        "not unseen": "seen, visible",
        "under fire": "attacked, targeted, shot at",
        "fate": "fate points",
        "carrying": "has loot, has prop, bearer",
        "objective distance = 0": "at objective, in objective, on objective",
        "rounds to win": "time left, clock",
        "zone": "location, position, place",
    }
)
FOR_ACTIONS = _by_synonym(
    {
        "attack": "shoot, fire, hit, fight, strike, punch, stab",
        'do = "move", toward = "cover"': "take cover, seek cover, find cover, get cover, duck",
        'do = "move", toward = "enemy"': "charge, advance, approach, chase",
        'do = "move", away = "enemy"': "retreat, back off, withdraw",
        "cover": "covering fire, cover fire",
        "flee": "run, run away, bolt",
        "defend": "hold, block, guard, pass",
        "bandage": "heal, first aid",
        "surrender": "give up, yield",
        "intimidate": "taunt",
        "take": "pick up, carry, steal",
    }
)
FOR_TARGETS = _by_synonym(
    {
        "nearest": "closest, close, near",
        "farthest": "furthest, far",
        "most hurt": "weakest, most wounded, most injured, lowest health, lowest hp",
        "least hurt": "healthiest, highest health, highest hp",
        "most dangerous": "strongest, deadliest, dangerous, biggest threat",
        "hurt": "wounded, injured",
        "in the open": "exposed, uncovered, not in cover",
        "moving": "running, runner",
        "attacking me": "attacker, my attacker",
        "fastest": "quickest",
        "leader": "boss",
        "marked": "wanted, bounty, protected, ward",
        "bearer": "carrier, carrying",
        "random": "any, anyone, anybody",
    }
)
FOR_PLACES = _by_synonym(
    {
        "cover": "shelter, safety",
        "better cover": "best cover, more cover",
        "enemy": "enemies, foe, target, nearest enemy",
        "ally": "allies, friend, friends",
        "exit": "way out, escape",
        "objective": "goal, our objective, my objective",
        "enemy objective": "their objective",
        "ward": "protected, marked",
    }
)
FOR_PROPS = _by_synonym({"objective": "loot, prize, goal"})
FOR_WEAPONS = _by_synonym(
    {
        "winchester": "rifle, carbine, repeater",
        "revolver": "pistol, handgun, sixgun, six shooter, colt",
        "gatling": "machine gun, gatling gun",
        "dynamite": "bomb, grenade, explosives, tnt",
        "gun": "firearm, ranged",
        "melee": "blade, sword",
        "fists": "unarmed, hands",
    }
)
FOR_RULE_KEYS = _by_synonym(
    {
        "if": "when, condition, conditions, while",
        "do": "then, action",
        "target": "who, whom, at",
        "toward": "to, destination",
        "away": "from, away from",
        "weapon": "with, using, use, gun",
    }
)
