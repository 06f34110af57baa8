"""Combatants, Rolls and Log together, for the table and for a replay."""

from collections.abc import Collection, Mapping

from winded.engine.history.history import History
from winded.engine.model.sheet import Id
from winded.engine.model.state import State
from winded.tui.widgets.combatants import CombatantsPane
from winded.tui.widgets.log import Filter, LogPane
from winded.tui.widgets.rolls import rolls_pane
from winded.tui.widgets.sheet import sheet_lines
from winded.tui.widgets.text import Line, beside, box

WIDE = 140  # From this width there is room for the selected combatant's sheet as well.
NARROW = 60  # Below this width the Rolls pane is left out.
_SHORTEST_PANE = 3  # a frame around one line


class ThreePanes:
    """Combatants at the top left, Rolls to its right, and the Log beneath. The header is line 0."""

    def __init__(self) -> None:
        self._combatants, self._log = CombatantsPane(), LogPane()
        # The sizes at the last draw, frames included.
        self.left = 0  # the width of the Combatants pane
        self.top = 0  # the height of the Combatants and Rolls panes
        self.bottom = 0  # the height of the Log

    def draw(
        self,
        history: History,
        screen: tuple[int, int, int],
        *,
        at: int,
        last: int,
        row: Id | None,
        entry: int | None,
        focus: str = "",
        picked: Collection[Id] = (),
        rolls_back: int = 0,
        changed: Mapping[Id, str] | None = None,
        keep: Filter | None = None,
        log_title: str = "Log",
    ) -> list[Line]:
        """The state after `at` actions, and the log up to action number `last`.

        `screen` is its width, its height, and the lines at its foot, which squeeze the Log first.
        `row` is the selected combatant, and `entry` the number of the selected action.
        """
        state = history.state_at(at)
        width, height, foot = screen
        right = 0 if width < NARROW else max(26, width * 35 // 100)
        self.left = width - right
        room = max(0, height - 1 - foot)
        self.top = _top_height(self._combatants.lines_wanted(state, self.left), height, room)
        self.bottom = room - self.top

        size = (self.left, self.top)
        combatants = self._combatants.draw(state, size, row, focus == "combatants", picked, changed)
        rolls = rolls_pane(history, at, (right, self.top), rolls_back, focus == "rolls")
        log_size = (self.left if width >= WIDE else width, self.bottom)
        log = self._log.draw(history, log_size, last, entry, focus == "log", keep, log_title)
        if width >= WIDE:
            log = beside(log, _sheet_pane(state, row, right, self.bottom))
        return [*beside(combatants, rolls), *log]

    def pane_at(self, x: int, y: int) -> str:
        """The name of the pane at a point on the screen, or "" in the header or the footer."""
        if y <= 0 or y > self.top + self.bottom:
            return ""
        if y > self.top:
            return "log"
        return "combatants" if x < self.left else "rolls"

    def row_at(self, x: int, y: int) -> Id | None:
        """The combatant at a point on the screen."""
        line = y - 2  # past the header and the frame
        visible = self._combatants.drawn[: max(0, self.top - 2)]
        if x < self.left and 0 <= line < len(visible):
            return visible[line]
        return None

    def entry_at(self, y: int) -> int | None:
        """The number of the action on a line of the screen."""
        line = y - self.top - 2  # past the header, the upper panes and the frame
        drawn = self._log.drawn
        return drawn[line] if 0 <= line < len(drawn) else None


def _top_height(lines_wanted: int, screen_height: int, room: int) -> int:
    """How much of the `room` between header and footer goes to Combatants and Rolls."""
    if room <= 2 * _SHORTEST_PANE:  # The Log is left out.
        return room
    # Measured against a footer of the usual two lines, so that rows stay put as it grows.
    usual_room = screen_height - 3
    least = usual_room * 45 // 100
    most = max(usual_room * 60 // 100, usual_room - 12)
    return min(max(lines_wanted + 2, least), most, room - _SHORTEST_PANE)


def _sheet_pane(state: State, selected: Id | None, width: int, height: int) -> list[Line]:
    combatant = state.combatants.get(selected or "")
    if combatant is None:
        return box("Sheet", [], width, height)
    return box(combatant.name, sheet_lines(state, combatant, width - 2), width, height)
