"""Combatants, Rolls and Log together, for the table and for a replay."""

from collections.abc import Collection, Mapping

from winded.engine.history.history import History
from winded.engine.model.sheet import Id
from winded.tui.widgets.combatants import CombatantsPane
from winded.tui.widgets.log import Filter, LogPane
from winded.tui.widgets.rolls import rolls_pane
from winded.tui.widgets.sheet import sheet_lines
from winded.tui.widgets.text import Line, beside, box

WIDE = 140  # From here there is room for the selected combatant's sheet as well.
NARROW = 60  # Below this the Rolls pane gives way.


class ThreePanes:
    def __init__(self) -> None:
        self._combatants, self._log = CombatantsPane(), LogPane()
        self.left = self.top = self.bottom = 0  # the Combatants pane's size, and the Log's height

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
        """
        state, (width, height, foot) = history.state_at(at), screen
        side = 0 if width < NARROW else max(26, width * 7 // 20)
        rows, usual = self._combatants.wanted(state, width - side), height - 3
        top = min(max(rows + 2, usual * 9 // 20), max(usual * 3 // 5, usual - 12))
        room = max(0, height - 1 - foot)
        self.left, self.top = width - side, room if room < 7 else min(top, room - 3)
        self.bottom = room - self.top

        size = self.left, self.top
        combatants = self._combatants.draw(state, size, row, focus == "combatants", picked, changed)
        rolls = rolls_pane(history, at, (side, self.top), rolls_back, focus == "rolls")
        size = self.left if width >= WIDE else width, self.bottom
        log = self._log.draw(history, size, last, entry, focus == "log", keep, log_title)
        if width >= WIDE:
            combatant = state.combatants.get(row or "")
            lines = sheet_lines(state, combatant, side - 2) if combatant else []
            log = beside(
                log, box(combatant.name if combatant else "Sheet", lines, side, self.bottom)
            )
        return [*beside(combatants, rolls), *log]

    def pane_at(self, x: int, y: int) -> str:
        if 0 < y <= self.top:
            return "combatants" if x < self.left else "rolls"
        return "log" if 0 < y <= self.top + self.bottom else ""

    def row_at(self, x: int, y: int) -> Id | None:
        drawn = self._combatants.drawn
        return (
            drawn[y - 2] if x < self.left and 0 <= y - 2 < min(len(drawn), self.top - 2) else None
        )

    def entry_at(self, y: int) -> int | None:
        line, drawn = y - self.top - 2, self._log.drawn
        return drawn[line] if 0 <= line < len(drawn) else None
