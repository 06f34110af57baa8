"""The Rolls pane: every die, modifier and target."""

import re
from collections.abc import Iterator
from itertools import islice

from winded.engine.history.history import History
from winded.engine.model.events import Rolled
from winded.engine.views.sentences import Names, roll_label, roll_working
from winded.tui.widgets.text import GLUE, Line, width_of, wrap

# The pane looks for rolls in this many actions, and in one more for each roll scrolled back.
_LOOK_BACK = 60
_RESULT_ROLES = {True: "good", False: "bad", None: ""}
# The spaces at which a roll's working should not break: after a sign, or before a mark or a word.
_UNBREAKABLE_SPACE = re.compile(r"(?<=[=≥≤<>]) | (?=[✓✗a-z])")


def roll_lines(roll: Rolled, name_of: Names, width: int, latest: bool = True) -> list[Line]:
    """What a roll was for, and its working. It is dim unless it is of the latest action."""
    # A plain `roll` goes by the label that the referee gave it.
    name = roll.label if roll.name == "roll" and roll.label else roll.name
    label = (f" {roll_label(name, roll.who, name_of)} ", "" if latest else "dim")
    working = roll_working(roll)
    role = _RESULT_ROLES[roll.success] if latest else "dim"
    if width_of([label, (working, role)]) <= width:
        return [[label, (working, role)]]
    own_line = [("  ", ""), (working, role)]
    if width_of(own_line) <= width:  # A sum reads best in one piece.
        return [[label], own_line]
    return wrap([label, (_UNBREAKABLE_SPACE.sub(GLUE, working), role)], width, 2, most=4)


def _newest_first(history: History, count: int, back: int) -> Iterator[tuple[int, Rolled]]:
    """The recent rolls of the first `count` actions, each with the index of its action."""
    oldest = max(0, count - _LOOK_BACK - back)
    for index in reversed(range(oldest, count)):
        for event in reversed(history.actions[index].events):
            if isinstance(event, Rolled):
                yield index, event


def clamp_scroll(history: History, back: int) -> int:
    """How far the pane can scroll towards `back` rolls from the end, and still show a roll."""
    back = max(0, back)
    rolls = list(islice(_newest_first(history, len(history.actions), back), back + 1))
    return max(0, len(rolls) - 1)


def rolls_lines(history: History, count: int, width: int, height: int, back: int = 0) -> list[Line]:
    """The rolls of the first `count` actions, newest at the bottom, `back` rolls from the end."""
    lines: list[Line] = []
    for index, roll in islice(_newest_first(history, count, back), back, back + height):
        above = roll_lines(roll, history.name_of, width, latest=index == count - 1)
        if lines and len(lines) + len(above) > height:
            break
        lines = above + lines
    return lines
