"""The rules in a few lines a topic, with the numbers of the fight in hand."""

from sixgun.engine import View
from sixgun.engine.model.ruleset import Rules
from sixgun.engine.rules.perks.wording import effect_of
from sixgun.engine.words import fold_term, unknown

from .pages import Paragraph, item, title
from .scene_words import objective_line

# Each is formatted with the fight's rules as `r`.
_INITIATIVE = {
    "scramble": (
        "You roll Scramble once, d6 + your score, and the highest acts first each round. It is "
        "also a purse. Before your action you may buy extras: a step to the next zone for "
        "{r.step_cost}, a steady hand ({r.steady_bonus:+} to hit, up to {r.max_steady} times) for "
        "{r.steady_cost}, an extra shot for {r.extra_shot_cost}, a quick reload for "
        "{r.quick_reload_cost}.\n"
        "What you spend stays spent. The menu gives each price and the place that it leaves you "
        "next round, if nobody else spends. Start a round at 0 and you are winded: you lose that "
        "turn, take a little harm, and roll a new Scramble."
    ),
    "cards": (
        "Each round everybody is dealt a card, and the highest is fastest: ace low, king high, "
        "ties to the higher Speed. Those still tied act at the same moment, and both may fall.\n"
        "Play a joker to beat every card, or bank it and take another."
    ),
    "alertness": (
        "Everybody rolls 4dF + Alertness once, and that order holds for the whole fight. You may "
        "use aspects on the roll. Ties go to the higher Resolve."
    ),
}
_FLOW = {
    "interrupts": (
        "First everybody declares, slowest first, so the fast hear what the slow will do. Then it "
        "all happens, fastest first. Drop a man before his moment and he does nothing. Shoot one "
        "who has declared a move, and you catch him in the open, with no cover.\n"
        "Covering fire is for an ally who is being attacked: one bullet at "
        "{r.covering_fire_penalty:+} at his attacker, whose own attack then has "
        "{r.suppressed_penalty:+}."
    ),
    "turns": "Fastest first, each takes one action, and it happens at once.",
}
_ATTACK = {
    "stress": (
        "You roll 4dF + your weapon's skill {r.attack_edge:+}, changed by range. The target rolls "
        "4dF + Athletics + cover. Beat that roll and you hit, for the difference in stress. The "
        "chances in the menu are exact, before anybody uses an aspect."
    ),
    "pools": (
        "Each bullet is a d6 + half your skill, changed by range and less cover, and hits on "
        "{r.shot_target} or more. A 6 always hits and a 1 always misses. You may fire several, "
        "each at {r.volley_penalty:+}. A hit takes d6 + the weapon's bonus from Blood; fists take "
        "d3 from Brain."
    ),
    "endurance": (
        "Each bullet draws a card: ace 1, pictures {r.picture_value}. Add your skill and range, "
        "take off cover, and it hits on {r.card_target} or more, for {r.number_damage} "
        "({r.picture_damage} on a picture) + the weapon's bonus. A joker always hits, and "
        "takes all the Endurance that the target has left."
    ),
}
_SWING = (
    "If your target has left the fight before your attack happens, it goes to another enemy "
    "seen in the zone where he stood, drawn by lot, at {r.swing_penalty:+} on each bullet. "
    "You keep all that you bought for it."
)
_HARM = {
    "stress": (
        "A hit for 3 fills box 3, of Health for a wound or Composure for a fright. If that box is "
        "full it rolls up to the next free one. With none free from there up you are taken out, "
        "however many lower boxes are empty.\n"
        "A consequence shrinks a hit first: mild by {r.mild_reduction}, major by "
        "{r.major_reduction}, severe by {r.severe_reduction}. You can carry one of each, if you "
        "have the slots. It outlasts the fight, and gives the enemy a free tag on you."
    ),
    "pools": (
        "You have three pools, Blood, Brain and Belly, and are taken out when any is empty. A hit "
        "on a natural 6 starts bleeding: {r.bleed_damage} Blood a round until you bandage it."
    ),
    "endurance": (
        "Hits come off Endurance, and at 0 you are taken out. After any hit of yours, a banked "
        "joker can be spent to take the target out."
    ),
}
_DICE = {
    "stress": (
        "The brackets give the sum behind each outcome: dice, skill and each "
        "modifier, for the attack and then the defence. 4dF is four dice that each show -1, 0 or "
        "+1: from -4 to +4, and mostly near 0."
    ),
    "pools": (
        "The brackets give the sum behind each bullet: a d6, skill and each "
        "modifier. It needs {r.shot_target}. Skill counts half, rounded down, so Guns +3 shows as "
        "guns +1."
    ),
    "endurance": (
        "The brackets give the sum behind each bullet: a card, skill and each "
        "modifier. It needs {r.card_target}. An ace is 1, and a picture {r.picture_value}."
    ),
}
_TOPICS = {
    "aspects": (
        "An aspect is a phrase that is true of somebody or somewhere. Once both rolls are seen, "
        "you may use one for {r.invoke_bonus:+} or to roll your dice again: your own, your "
        "zone's, or one that the fight has left on your opponent. Each works once a roll.\n"
        "It costs a fate point, and those don't come back. But a new aspect carries a tag, which "
        "makes its first use free for the side that caused it."
    ),
    "tricks": (
        "Under stress there is more to do than shoot. Intimidate sets Intimidation against "
        "Resolve, and hits Composure. Aim, rattle and trip do no harm, but leave an aspect with "
        "a free tag: {r.invoke_bonus:+} when you need it.\n"
        "A defence that wins by more than {r.spin_threshold} earns spin: {r.spin_bonus:+} on your "
        "next roll."
    ),
    "cover": (
        "A zone's cover makes you that much harder to hit from other zones; it is no help against "
        "somebody beside you, or against dynamite. Full defence makes you "
        "{r.full_defence_bonus} harder to hit, and is all that you do. A move takes you to a "
        "joined zone, and from an exit you can flee.\n"
        "A zone that blocks sight screens whatever lies beyond it: nobody shoots through it."
    ),
    "sneaking": (
        "From cover with no enemy in it you can crawl to a joined zone: Stealth against their best "
        "Alertness. To them it looks like full defence. Win, and they go on shooting at where you "
        "were. You stay unseen for up to {r.max_unseen} rounds while you only move, defend or "
        "flee, and an attack from hiding has {r.ambush_bonus:+}."
    ),
    "watching": (
        "Watch a zone, and until your next turn you fire once at the first enemy who is seen to "
        "enter it or move out of it. He has no cover against that shot. If nobody does, you keep "
        "the bullet.\n"
        "The menu flags a move that an enemy is watching, with his chance to hit you. A sneak "
        "that works gets past."
    ),
    "objectives": (
        "A side wins the moment that it meets one of its objectives, and loses the moment that "
        "somebody whom it must keep standing is taken out or gives up. The last side standing "
        "still wins.\n"
        "Rounds are counted as they end. To hold a zone, only your side may be in it, and a break "
        "puts the count back to 0. To get away with a prop, take it to an exit and flee. A man "
        "who is wanted alive must not be killed.\n"
        "What a side must do, it must: it loses if that fails, and can't win until it is done, "
        "even with no enemy left."
    ),
    "props": (
        "It is your action to take a prop in your zone, to use one there or in your hands, or to "
        "shoot one in range, which never misses, costs a bullet and destroys it. A prop is dropped "
        "where its bearer falls.\n"
        "A blast attacks everybody in its zone, friend or foe, and cover is no help."
    ),
    "forecasts": (
        "Beside each choice of a turn is what it risks between now and your next turn: the attacks "
        "to expect, and the chance that you are hurt or fall. They come from playing the fight "
        "ahead many times, with other dice, so they are good to about 5 or 10 points.\n"
        "The faster enemies hear your choice and answer it. An extra is taken to be followed by "
        "your best attack, and you to spend fate points and take consequences to stay standing. An "
        "ambush that is not yet sprung is not counted.\n"
        "A chance of winning comes from playing the fight to its end many times. Your part is "
        "taken by tactician, a built-in NPC who weighs the odds of each choice."
    ),
    "orders": (
        "You may play your whole side, or give an ally a standing order. Orders cost nothing, and "
        "hold from his next choice. "
        "Under any of them he still reloads, and leaves a zone that is to be sprayed, unless he "
        "is unhurt and in the best of cover."
    ),
    "showdown": (
        "Four close-ups lead to the shot: the staredown, the twitch, the clock and the draw. Each "
        "is played if either of you calls for it, and its winner gets an aspect with a free tag. "
        "Call for the ones that you are likely to win. In the staredown Resolve has "
        "{r.staredown_resolve_bonus:+}, but only Intimidation wins a tag.\n"
        "Then each secretly stakes tags and fate points, at {r.invoke_bonus:+} apiece, and both "
        "roll. The higher hits for the difference. Tags that you keep carry into the fight."
    ),
    "standoff": (
        "In each beat all choose at once: point a gun, shoot, wait or back down. You must be "
        "pointing to shoot, and whoever has a gun on you may shoot as you draw. The first shot has "
        "{r.first_shot_bonus:+} and earns {r.first_shot_filth} Filth; its target may shoot back, "
        "and then the fight is on. If all back down together, or {r.max_beats} beats pass, it "
        "ends in peace."
    ),
    "duel": (
        "Both roll Scramble, and the higher shoots first, at {r.first_shot_bonus:+}. He may first "
        "spend his lead on a steady hand or an extra shot. The other, if he stands, shoots back. "
        "Accepting is {r.duel_honor:+} Honor, and refusing {r.refusal_honor:+}."
    ),
}
# What a page adds about the typed commands.
_COMMANDS = {
    "cover": "`look me` gives your weapons' ranges.",
    "dice": "`dice` puts them in the story, and `story` always has them.",
    "objectives": "`look` shows how each objective stands.",
    "props": "`look PROP` says what a prop does, and `look` what else is still to come.",
    "orders": (
        "`posse` lists the orders: `hold` (there, or a zone), `follow`, `cover me`, `attack NAME`, "
        "`get PROP`, or the name of a tactics file. `order NAME free` ends one."
    ),
}
# The words of the game that a newcomer won't know, by the topic that explains them.
JARGON = {
    "order": ("Scramble", "winded", "initiative", "joker", "jokers", "extra", "extras"),
    "turns": ("Declare", "declares", "covering fire"),
    "wounds": (
        "Health", "Composure", "consequence", "consequences", "stress", "Blood", "Brain", "Belly",
        "Endurance", "bleeding",
    ),
    "dice": ("4dF",),
    "aspects": ("aspect", "aspects", "fate", "tag", "tags"),
    "tricks": ("spin",),
    "cover": ("cover", "full defence", "exit", "blocks sight"),
    "sneaking": ("unseen",),
    "watching": ("watched", "watches"),
    "forecasts": ("tactician",),
    "showdown": ("close-up", "close-ups", "staredown"),
    "standoff": ("Filth", "Beat"),
    "duel": ("Honor",),
}  # fmt: skip
# Other words for each topic, the kinds of request among them.
_ALSO = {
    "order": "initiative scramble extras step steady winded cards joker alertness speed reload",
    "turns": "turn flow interrupts declare covering_fire rounds",
    "attacks": "shooting shoot chance range guns weapons volley ammo swing",
    "wounds": "harm stress health composure consequences absorb boxes pools blood brain belly "
    "bleeding bandage endurance many finish",
    "aspects": "invoke fate tags reroll",
    "tricks": "intimidate maneuver aim rattle trip spin",
    "cover": "zones move defend defence flee exit dynamite",
    "sneaking": "hiding unseen ambush stealth",
    "showdown": "call staredown twitch clock draw shot",
    "standoff": "react return_fire point filth",
    "duel": "challenge honor",
    "dice": "4df fudge mods modifiers brackets skills rolls d6",
    "watching": "watch watched overwatch held",
    "objectives": "goals winning survive hold protect carry alive",
    "forecasts": "risk risks fall hurt safe",
    "orders": "posse allies follow",
    "props": "take use blast triggers",
}

# One sentence for each mechanic that a fight may have.
_FLOW_IN_BRIEF = {
    "interrupts": "Each round the slowest declares first, then the fastest acts first.",
    "turns": "Each round the fastest acts first, and his action happens at once.",
}
_HARM_IN_BRIEF = {
    "stress": "A hit marks the box of its size, or the next free one above; with none, you fall.",
    "pools": "You fall when your Blood, Brain or Belly runs out.",
    "endurance": "You fall when your Endurance runs out.",
}
_SCRAMBLE_IN_BRIEF = (
    "Scramble sets the order. A choice that costs Scramble is an extra, which comes before your "
    "one action. Spent Scramble stays spent, and at 0 you lose a turn."
)


def rules_in_brief(view: View) -> str:
    sentences = [
        _FLOW_IN_BRIEF.get(view.rules.flow),
        _SCRAMBLE_IN_BRIEF if view.uses_scramble else None,
        _HARM_IN_BRIEF.get(view.rules.harm),
        "Cover helps only against shots from other zones. A bare percentage is the chance to hit.",
    ]
    return " ".join(filter(None, sentences))


def topics(rules: Rules) -> dict[str, str]:
    texts = {
        "order": _INITIATIVE.get(rules.initiative),
        "turns": _FLOW.get(rules.flow),
        "attacks": _ATTACK.get(rules.harm),
        "wounds": _HARM.get(rules.harm),
        "dice": _DICE.get(rules.harm),
    }
    texts |= {topic: text for topic, text in _TOPICS.items() if topic != "watching" or rules.watch}
    if rules.swing and texts["attacks"]:
        texts["attacks"] = f"{texts['attacks']}\n{_SWING}"
    return {topic: text.format(r=rules) for topic, text in texts.items() if text}


def rules_page(view: View, kind: str, typed: str) -> list[Paragraph] | str:
    """A topic's page; with none named, the one that suits this kind of request. Or a complaint."""
    texts = topics(view.rules)
    index = {topic: topic for topic in texts}
    index |= {word: topic for topic in texts for word in _ALSO[topic].split()}
    wanted = fold_term(typed or kind)
    starts = [topic for word, topic in index.items() if word.startswith(wanted)]
    topic = index.get(wanted) or index.get(wanted.split("_")[-1]) or next(iter(starts), None)
    others = Paragraph(f"`rules TOPIC` for: {', '.join(texts)}.", role="aside")
    if topic is None:
        return unknown("topic", typed, texts, index)
    page = []
    for each in ("turns", "attacks", "order") if wanted == "turn" and not typed else (topic,):
        page += [title(each.title()), *map(Paragraph, texts[each].split("\n"))]
    if topic in _COMMANDS:
        page.append(Paragraph(_COMMANDS[topic]))
    if topic == "objectives":
        page += [item(objective_line(each)) for each in view.objectives]
    if topic == "dice":
        page += _mods(view)
    return [*page, Paragraph(""), others]


def _mods(view: View) -> list[Paragraph]:
    rules, opposed = view.rules, view.uses_stress
    mods = [f"{rules.attack_edge:+} on every attack"] if opposed and rules.attack_edge else []
    for weapon in (view.weapons[name] for name in view.me.weapons):
        if any(weapon.range):
            reach = ", ".join(f"{modifier:+}" for modifier in weapon.range)
            mods.append(f"range: your {weapon.name} has {reach}, by distance from 0")
    mods += [f"{perk.name}: {effect_of(perk)}" for perk in view.me.perks if perk.roll]
    if view.uses_scramble:
        mods.append(f"{rules.steady_bonus:+} for each steady hand")
    if not opposed:
        mods.append(f"{rules.volley_penalty:+} on each of several bullets")
    mods += [
        f"{rules.ambush_bonus:+} from hiding",
        f"{rules.covering_fire_penalty:+} on covering fire; {rules.suppressed_penalty:+} under it",
    ]
    if rules.first_shot_bonus:
        mods.append(f"{rules.first_shot_bonus:+} on the first shot of a duel or standoff")
    if rules.swing:
        mods.append(f"{rules.swing_penalty:+} on an attack that swings to another target")
    guard = f"the target's cover, and {rules.full_defence_bonus} for full defence"
    if opposed:
        mods.append(f"{rules.invoke_bonus:+} for each aspect used; {rules.spin_bonus:+} for spin")
    mods.append(f"on the defence: {guard}" if opposed else f"less {guard}")
    return [title("Modifiers"), *map(item, mods)]
