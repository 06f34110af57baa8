"""How much one text may hold, and how far the reader looks. The manual states the limits."""

from winded.engine import limits
from winded.engine.refusal import Refusal

MAX_LINES = 300_000
MAX_VALUES = 300_000  # in JSON, YAML and tables
MAX_DEPTH = 20  # of lists within lists
MAX_MONSTERS = 2_000
MAX_FIELDS = 50_000
MAX_SEARCHED = 2_000_000  # characters in and around the stat blocks

SEARCH_DISTANCE = 2_000  # how many characters from a label its value, or a name, may be
LONGEST_RULES = 5_000  # characters of one monster's prose


class Allowance:
    """The work done so far on one text, in all its layouts. Each method refuses past its limit."""

    def __init__(self) -> None:
        self._values = self._fields = self._searched = 0

    def count_values(self, number: int) -> None:
        self._values += number
        limits.within(self._values, MAX_VALUES, "cells or values to look through at once")

    def count_fields(self, number: int) -> None:
        self._fields += number
        limits.within(self._fields, MAX_FIELDS, "fields such as AC and HD at once")

    def count_characters(self, number: int) -> None:
        self._searched += number
        if self._searched > MAX_SEARCHED:
            raise Refusal(
                f"The stat blocks and the text around them are over the limit of {MAX_SEARCHED:,} "
                "characters. Take them a part at a time."
            )
