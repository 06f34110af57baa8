"""How much one command may ask for. `force` overrides none of these."""

from winded.engine.refusal import Refusal

DICE = 1_000
SIDES = 1_000
NUMBER = 1_000_000
COUNT = 200
COMBATANTS = 1_000
DAYS = 3_650
TURNS = 1_000
NAME = 80
LINE = 10_000
ATTACKS = 100
COMMANDS = 1_000
# Several things, each within its own limit, can multiply into an action that never ends.
EVENTS = 100_000
ROLLED = 200_000


def within(value: int, limit: int, what: str) -> int:
    if value > limit:
        raise Refusal(f"Too many {what}: {value:,}, and the limit is {limit:,}.")
    return value


def number(digits: str) -> int:
    """Digits as a number. Their length is checked first, since `int` balks at thousands."""
    digits = digits.lstrip("0") or "0"
    if len(digits) > len(str(NUMBER)) or int(digits) > NUMBER:
        raise Refusal(f"That number is too big: the limit is {NUMBER:,}.")
    return int(digits)
