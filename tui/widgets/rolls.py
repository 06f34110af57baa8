"""The Rolls pane: every die, modifier and target."""

import re
from itertools import islice

from winded.engine.history.history import History
from winded.engine.model.events import Rolled
from winded.engine.views.sentences import Names, roll_label, roll_working
from winded.tui.widgets.text import GLUE, Line, box, width_of, wrap

# Past this many actions without a roll, the ones before are of no interest.
_LOOK_BACK = 60


def roll_lines(roll: Rolled, name_of: Names, width: int, latest: bool = True) -> list[Line]:
    label = roll_label(
        roll.label if roll.name == "roll" and roll.label else roll.name, roll.who, name_of
    )
    result = {True: "good", False: "bad", None: ""}[roll.success] if latest else "dim"
    line = [(f" {label} ", "" if latest else "dim"), (roll_working(roll), result)]
    if width_of(line) > width >= width_of(line[1:]) + 2:  # A sum reads best in one piece.
        return [line[:1], [("  ", ""), line[1]]]
    if width_of(line) > width:
        line[1] = re.sub(r"(?<=[=≥≤<>]) | (?=[✓✗a-z])", GLUE, line[1][0]), result
    return wrap(line, width, 2, most=4)


def _latest(history: History, count: int, back: int, more: int) -> list[tuple[int, Rolled]]:
    """Newest first, each with where its action is: `back` of them, and `more` if there are."""
    rolls = (
        (at, event)
        for at in range(count - 1, max(-1, count - 1 - _LOOK_BACK - back), -1)
        for event in reversed(history.actions[at].events)
        if isinstance(event, Rolled)
    )
    return list(islice(rolls, back + more))


def within_reach(history: History, back: int) -> int:
    """As far back as that, or as there are rolls."""
    return max(0, len(_latest(history, len(history.actions), max(0, back), 1)) - 1)


def rolls_pane(
    history: History, count: int, size: tuple[int, int], back: int = 0, focus: bool = False
) -> list[Line]:
    """The rolls of the first `count` actions, newest at the bottom, `back` rolls from the end."""
    width, height = size[0] - 2, max(0, size[1] - 2)
    lines: list[Line] = []
    for at, roll in _latest(history, count, back, height)[back:]:
        more = roll_lines(roll, history.name_of, width, at == count - 1)
        if lines and len(lines) + len(more) > height:
            break
        lines[:0] = more
    return box("Rolls", lines, *size, focus, f"↓ {back} more" if back else "")
