"""What the Party and Foes panes show: a row for each combatant, or a mob folded up."""

from winded.tui.widgets.roster.line import RosterLine
from winded.tui.widgets.roster.panes import (
    all_rows,
    display_order,
    mob_is_to_act,
    roster_lines,
    roster_title,
)

__all__ = [
    "RosterLine",
    "all_rows",
    "display_order",
    "mob_is_to_act",
    "roster_lines",
    "roster_title",
]
