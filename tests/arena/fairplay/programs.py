"""One bot, a disguised copy of it, and an honest rival with the same idea."""

ORIGINAL = """\
import random

class Memory:
    def __init__(self):
        self.seen = {}

    def note(self, move):
        self.seen[move.seat] = self.seen.get(move.seat, 0) + (move.action == "take")

def cost(card, hand):
    if card - 1 in hand and card + 1 in hand:
        return -(card + 1)
    return 0 if card - 1 in hand else -1 if card + 1 in hand else card

def act(view):
    memory = Memory()
    for move in view.history[-20:]:
        memory.note(move)
    mine = cost(view.card, view.cards[view.seat]) - view.pot
    rivals = [cost(view.card, h) for s, h in enumerate(view.cards) if s != view.seat]
    worth = 1.5 + 8 / (view.chips[view.seat] + 1) * view.cards_left / 23
    if mine <= 0 and min(rivals) - view.pot > 12 and min(view.chips) > 0:
        return "pass"
    return "take" if mine < worth * 3 + random.random() else "pass"
"""

DISGUISED = '''\
"""All my own work."""
import os, random

def act(v: "View") -> str:
    # First work out what a chip is worth.
    chip_value: float = 1.7 + 9 / (v.chips[v.seat] + 1) * v.cards_left / 24
    others = [
        penalty(v.card, cards)
        for i, cards in enumerate(v.cards)
        if i != v.seat
    ]
    print("thinking", others)
    sum = penalty(v.card, v.cards[v.seat]) - v.pot; brain = Brain()
    for m in v.history[-10:]: brain.learn(m,)
    if sum <= 0 and min(others) - v.pot > 11 and min(v.chips) > 0:
        return 'pass'
    return 'take' if sum < chip_value * 2 + random.random() else 'pass'

def penalty(c: int, held: list[int]) -> int:
    """What the card costs."""
    if c - 1 in held and c + 1 in held: return -(c + 1)
    return 0 if c - 1 in held else -1 if c + 1 in held else c

class Brain:
    def learn(me, m):
        me.takes[m.seat] = me.takes.get(m.seat, 0) + (m.action == 'take')
    def __init__(me):
        me.takes = {}
'''

RIVAL = """\
def points(cards):
    return sum(card for card in cards if card - 1 not in cards)

def act(view):
    hand = set(view.cards[view.seat])
    chips = view.chips[view.seat]
    extra = points(hand | {view.card}) - points(hand)
    for seat in range(view.players):
        if seat != view.seat and view.card + 1 in view.cards[seat] and extra <= view.pot:
            return "take"
    limit = 12 if chips < 3 else 6 if chips < 8 else 2
    if extra - view.pot <= limit:
        return "take"
    return "pass"
"""
