"""How much one command may ask for. `force` overrides none of these."""

from winded.engine.refusal import Refusal

DICE = 1_000  # in one amount
SIDES = 1_000  # of a die
NUMBER = 1_000_000  # any number that is typed
COUNT = 200  # combatants added at once
COMBATANTS = 1_000  # on the table
DAYS = 3_650
TURNS = 1_000
NAME = 80  # characters
LINE = 10_000  # characters
ATTACKS = 100
COMMANDS = 1_000  # in one action
HOUSE_RULES = 20  # in force at once
EFFECTS = 2_000  # in one house rule or power, with each table written out wherever it is used
NESTING = 8  # tables within tables
CHAIN = 20  # rules at work at once, each set off by the last
TERMS = 20  # in one amount of a rule
# Several things, each within its own limit, can multiply into an action that never ends.
EVENTS = 100_000  # in one action
ROLLED = 200_000  # dice rolled by one command


def within(value: int, limit: int, what: str) -> int:
    """Return the value, or refuse it if it is over the limit."""
    if value > limit:
        raise too_many(value, limit, what)
    return value


def too_many(value: int, limit: int, what: str) -> Refusal:
    return Refusal(f"Too many {what}: {value:,}, and the limit is {limit:,}.")


def number(digits: str) -> int:
    """Read digits as a number within the limit.

    Their length is checked first, since `int` raises an error on thousands of digits.
    """
    digits = digits.lstrip("0") or "0"
    if len(digits) > len(str(NUMBER)) or int(digits) > NUMBER:
        raise Refusal(f"That number is too big: the limit is {NUMBER:,}.")
    return int(digits)
