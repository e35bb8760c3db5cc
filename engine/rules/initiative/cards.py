"""Cards (Devil's Staircase): one each, face up. Those tied on card and Speed are simultaneous."""

from ...events import CardDealt, Joker
from ...options import PLAY, Option
from ..asking import Asking, Question, ask_together
from ..deck import CARD_NAMES, JOKER
from ..fight import Fight
from ..fighter import Fighter
from ..seams import Moment, Order

PLAY_OR_BANK = (PLAY, Option("bank"))
Hand = list[Fighter]  # Those who share a card.


class Cards:
    uses_scramble = False
    deals_cards = True

    def order(self, fight: Fight) -> Asking[Order]:
        hands: dict[str | Fighter, Hand] = {}
        for fighter in fight.present:
            hands.setdefault(fighter.group or fighter, []).append(fighter)
        waiting = list(hands.values())
        while jokers := [hand for hand in waiting if _deal(fight, hand) == JOKER]:
            waiting = yield from _decide_jokers(fight, jokers)

        moments: dict[tuple[int, int], Moment] = {}
        for fighter in fight.present:
            rank = (fighter.initiative or 0, fighter.stats.speed)
            moments[rank] = (*moments.get(rank, ()), fighter.name)
        return tuple([moments[rank] for rank in sorted(moments, reverse=True)])


def _deal(fight: Fight, hand: Hand) -> int:
    card = fight.deck.draw()
    if card == JOKER:
        fight.deck.jokers_held += 1  # He may bank it, so a reshuffle must leave it out.
    names = []
    for fighter in hand:
        fighter.initiative = card
        names.append(fighter.name)
    fight.emit(CardDealt(tuple(names), CARD_NAMES[card]))
    return card


def _decide_jokers(fight: Fight, hands: list[Hand]) -> Asking[list[Hand]]:
    """Gives the hands that banked theirs, and so need a new card."""
    questions = [Question(hand[0], "joker", PLAY_OR_BANK, PLAY) for hand in hands]
    choices = yield from ask_together(questions)
    banked = []
    for hand, choice in zip(hands, choices, strict=True):
        leader = hand[0]
        if choice.kind == "bank":
            leader.gain_jokers(1)
            fight.emit(Joker(leader.name, "banked"))
            banked.append(hand)
        else:
            fight.deck.jokers_held -= 1
            fight.emit(Joker(leader.name, "played"))
    return banked
