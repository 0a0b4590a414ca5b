"""The bots that the demo's class hands in. `all-my-own` is a disguised copy of `milkman`."""

BOTS = {
    "run-builder": """\
def act(view):
    hand = view.cards[view.seat]
    if view.card - 1 in hand or view.card + 1 in hand:
        return "take"
    return "take" if view.pot * 3 >= view.card else "pass"
""",
    "milkman": """\
def cost(card, hand):
    if card - 1 in hand and card + 1 in hand:
        return -(card + 1)
    return 0 if card - 1 in hand else -1 if card + 1 in hand else card


def act(view):
    mine = cost(view.card, view.cards[view.seat])
    rivals = [cost(view.card, hand) for seat, hand in enumerate(view.cards) if seat != view.seat]
    # A card that only suits me can go round once more, and come back with more chips.
    if mine <= 0 and min(rivals) - view.pot > 16 and min(view.chips) > 0:
        return "pass"
    worth = 1 + (1 + 8 / (view.chips[view.seat] + 1)) * view.cards_left / 16
    return "take" if mine <= worth * view.pot else "pass"
""",
    "miser": """\
def act(view):
    return "pass"
""",
    "half-price": """\
def act(view):
    return "take" if 2 * view.pot >= view.card else "pass"
""",
    "coin-flipper": """\
import random


def act(view):
    return "take" if random.random() < view.pot / view.card / 2 else "pass"
""",
    "accountant": """\
def points(cards):
    return sum(card for card in cards if card - 1 not in cards)


def act(view):
    owned = set(view.cards[view.seat])
    extra = points(owned | {view.card}) - points(owned) - view.pot
    purse = view.chips[view.seat]
    limit = 18 if purse < 4 else 12 if purse < 10 else 6
    print(f"{view.card} would cost {extra}, and I pay up to {limit}")
    return "take" if extra <= limit else "pass"
""",
    "early-bird": """\
def act(view):
    if not view.cards[view.seat] and view.pot >= 6:
        return "take"
    near = any(abs(view.card - card) <= 2 for card in view.cards[view.seat])
    return "take" if near and view.pot > 2 else "pass"
""",
    "all-my-own": """\
def act(v):
    \"\"\"An entirely original strategy.\"\"\"
    chip = 1 + (1 + 7 / (v.chips[v.seat] + 1)) * v.cards_left / 18
    others = [
        penalty(v.card, held) for i, held in enumerate(v.cards) if i != v.seat
    ]
    me = penalty(v.card, v.cards[v.seat])
    if me <= 0 and min(others) - v.pot > 20 and min(v.chips) > 0: return 'pass'
    return 'take' if me <= chip * v.pot else 'pass'

def penalty(c: int, held: list) -> int:
    if c - 1 in held and c + 1 in held: return -(c + 1)
    return 0 if c - 1 in held else -1 if c + 1 in held else c
""",
    "small-fry": """\
def act(view):
    return "take" if view.card < 12 or view.pot > 11 else "pass"
""",
    "robin-hood": """\
def act(view):
    poorest = view.chips[view.seat] <= min(view.chips)
    return "take" if view.card - view.pot < (20 if poorest else 8) else "pass"
""",
    "off-by-one": """\
def act(view):
    # This fails in the few games in which it holds five cards and is short of chips.
    patience = [8, 9, 10, 11, 12][len(view.cards[view.seat])] if view.chips[view.seat] < 2 else 9
    return "take" if view.pot >= patience else "pass"
""",
}
