"""What a kind of action must say of itself. Every menu, parser and agent reads it from here."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

import msgspec

from ...events import Acted, Event
from ...model.field import Field, Zone, how_far_for_a_shot
from ...model.ruleset import Rules
from ...model.set_piece import NO_EFFECTS, Effects
from ...model.weapons import Weapon
from ...odds import NO_CHANCE
from ...option_kinds import OptionKind
from ...options import Option
from ...portrait import Portrait
from ...records import asdict
from ...words import spaced
from ..asking import Asking
from ..blow import HitOdds, RulesContext
from ..fight import Fight
from ..fighter import Fighter
from ..loadout import Arms, Loadout
from ..outlook import Outlook
from ..plan import Plan
from ..seams import Flag

OptionField = Literal["target", "ally", "zone", "weapon", "shots", "trick", "prop"]


class Sighting(NamedTuple):
    """An enemy, as far as it matters to what can be done to him."""

    name: str
    distance: int
    tricks: frozenset[str]  # Those that are on him already.


class Circumstances(msgspec.Struct, frozen=True, gc=False):
    """How a combatant stands, partway through choosing his turn."""

    rules: Rules
    field: Field
    here: Zone
    loadout: Loadout
    scramble: int  # What he can spend, up to the price of the dearest extra.
    nearest: int | None  # The distance to an enemy that he knows of.
    bleeding: bool
    has_hidden: bool  # He is unseen, or has sneaked since his last hostile act.
    steady: int
    extra_shot: bool

    def has_enemy_within(self, distance: int) -> bool:
        """Whether he knows of one that is no further off than this."""
        return self.nearest is not None and self.nearest <= distance


class Explanation(NamedTuple):
    """What a person's menu says beside an option."""

    gist: str = ""
    detail: str = ""


class Action:
    """One kind of thing to do with a turn. It keeps no state, since it serves every fight.

    Give it a `kind`, one of the three `offers` methods and `resolve`, and `register` it.
    """

    kind: OptionKind
    fields: tuple[OptionField, ...] = ()  # Those that its options fill in.
    tricks: tuple[str, ...] = ()  # The values of that field.

    hostile: Flag = False  # It still happens if he falls at the same moment, and rolls to hit.
    harms: Flag = False  # It can take its target out.
    aimed: Flag = False  # Extras aim it, covering fire answers it, and a standoff points it.
    holds_a_shot: Flag = False  # It begins a watch on its zone.
    gives_up: Flag = False  # Menus list it last of all, and nobody forecasts it.
    exposing: Flag = False  # Under interrupts, he is caught moving.
    goes_first: Flag = False  # Among those who act at one moment.
    secret: Flag = False  # His enemies hear him declare full defence instead.
    keeps_hidden: Flag = False  # If he is unseen, it is secret and he stays so.
    needs_props: Flag = False  # So `offers` is never asked in a fight without any.
    occasions: tuple[str, ...] = ()  # Those that it can give his perks, besides its own kind.
    granted_as = ""  # What it is, in a perk's words. With this, only a perk puts it on `offers`.

    words: tuple[str, ...] = ()  # Verbs that a person may type, besides the label's own words.
    label = ""  # As an order, with its fields in braces; `arms` is the weapon and the shots.
    shots_noun = "shots"
    fixed_shots = 0  # If it always takes this many, whatever the weapon's rate of fire.
    must_be_named: Flag = False  # Its verb alone never means it.
    summary = ""  # What a menu says of all its options together, in place of their odds.
    unavailable = ""  # Why it is not on offer at all, when its own conditions are not met.
    occasional: Flag = False  # Menus list it last, and words that fit another too mean that one.
    doing = ""  # As in "Bart sprays the street".
    told: tuple[str, ...] = ()  # Ways of narrating it, with its event's fields in braces.
    event: type[Event] = Acted  # What it emits. The default is emitted for it.
    observed: Flag = False  # An RL observation has a column for who has declared it.

    def offers(self, fight: Fight, fighter: Fighter, plan: Plan) -> Iterable[Option]:
        """Its legal options now, going only by what his side knows."""
        return ()

    def offers_against(self, enemy: Sighting, arms: Arms) -> Iterable[Option]:
        """Like `offers`, but remembered for equal arguments, and so far quicker."""
        return ()

    def offers_in(self, circumstances: Circumstances) -> Iterable[Option]:
        """Likewise, for what concerns no one enemy."""
        return ()

    def why_not(self, view: Outlook, wanted: Option) -> str:
        """Why it is not on offer for the subject of `wanted`, or "" if it can't be more exact.

        That is a zone, a prop, or somebody of the right side who is standing and can be seen.
        """
        return ""

    def follows_aiming(self, option: Option, plan: Plan) -> bool:
        """Whether it is still on offer once he has paid to aim."""
        return False

    def declare(self, fight: Fight, fighter: Fighter) -> None:
        """Whatever happens as soon as it is chosen."""

    def add_to_plan(self, context: RulesContext, plan: Plan, option: Option) -> None:
        plan.action = option

    def resolve(
        self, fight: Fight, fighter: Fighter, option: Option, plan: Plan
    ) -> Asking[None] | None:
        """Carry it out. It may be a generator, which asks questions."""
        return None

    def targets(self, view: Outlook, option: Option) -> list[Portrait]:
        """The enemies whom it may strike."""
        return [view[option.target]] if option.target else []

    def odds(self, view: Outlook, option: Option) -> HitOdds:
        """Of one bullet or blow, against one of its targets taken at random."""
        return NO_CHANCE

    def worth(self, view: Outlook, option: Option) -> float:
        """What picks the weapon, when a person names none."""
        return self.odds(view, option).mean_damage

    def effects(self, view: Outlook, option: Option) -> Effects:
        """What it would make a prop do, with the zone of any blast filled in."""
        return NO_EFFECTS

    def takes(self, weapon: Weapon) -> bool:
        """Whether its `weapon` could ever be this one."""
        return weapon.is_gun

    def describe(self, option: Option) -> str:
        if not self.label:
            subjects = [option.target, option.ally, option.zone, option.prop, option.weapon]
            return " ".join(filter(None, [spaced(self.kind), *subjects]))
        return self.label.format(**asdict(option), arms=option.arms(self.shots_noun))

    def menu_label(self, view: Outlook, option: Option) -> str:
        return self.describe(option)

    def verbs_with(self, weapon: Weapon | None) -> tuple[str, ...]:
        """Its `words`, where they depend on the weapon."""
        return self.words

    def doing_of(self, option: Option) -> str:
        return self.doing or spaced(self.kind)

    def explain(self, view: Outlook, option: Option, chance: str) -> Explanation:
        """`chance` is its chance to hit, in words."""
        return Explanation(chance if self.hostile else "")

    def option(self, **fields: Any) -> Option:
        return Option(self.kind, **fields)


class Extra(Action):
    """Bought with Scramble before his action, after which he is asked again."""

    paid_for = ""  # As in "spends 2 Scramble on a step".
    same_as: OptionKind | None = None  # The action that does the same without paying.
    has_own_limit: Flag = False  # So it doesn't count towards `max_extras`.

    def cost(self, rules: Rules) -> int:
        raise NotImplementedError

    def add_to_plan(self, context: RulesContext, plan: Plan, option: Option) -> None:
        plan.errands += (option,)


def out_of_reach(action: Action, view: Outlook, zone: str) -> str:
    """Says so, if he has loaded weapons for this action and none of them reaches the zone."""
    distance = view.field.ranges[view.standpoint][zone]
    loaded = [view.weapons[name] for name, left in view.ammo.items() if left]
    reaches = [weapon.reaches(distance) for weapon in loaded if action.takes(weapon)]
    if any(reaches) or not reaches:
        return ""
    return f"{zone} is out of your reach: {how_far_for_a_shot(view.field, view.standpoint, zone)}."
