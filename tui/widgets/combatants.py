"""The Combatants pane: everyone's row in turn order, scrolled to show the selected one."""

from collections.abc import Callable, Collection, Mapping
from functools import cache

from winded.engine.model.sheet import Id
from winded.engine.model.state import Combatant, State
from winded.engine.rules.lookups import turn_order
from winded.tui.widgets.combatant_row import INDENT, ROOMY, fit_columns, notes, row
from winded.tui.widgets.text import Line, box, fit, more, on, width_of, wrap

# With up to this many combatants, the columns keep their widths as the selection moves.
_ALWAYS_MEASURED = 24

# The lines of the combatant at an index in the turn order.
_LinesAt = Callable[[int], list[Line]]


class CombatantsPane:
    def __init__(self) -> None:
        self.top = 0  # the index of the first combatant shown
        self.drawn: list[Id] = []  # the combatant on each line, for the mouse

    def lines_wanted(self, state: State, width: int) -> int:
        """Roughly the lines that it would take to show everyone."""
        count = len(state.combatants)
        if width < ROOMY:  # Notes then tend to need a line of their own.
            count += len([each for each in state.combatants.values() if _likely_has_notes(each)])
        return count

    def draw(
        self,
        state: State,
        size: tuple[int, int],
        selected: Id | None,
        focus: bool = False,
        picked: Collection[Id] = (),
        changed: Mapping[Id, str] | None = None,
    ) -> list[Line]:
        """`changed` says, in a replay, what the latest action did to each combatant."""
        everyone = turn_order.in_order(state)
        width, height = size[0] - 2, size[1] - 2
        self.drawn = []
        if not everyone:
            return box("Combatants", [[(" Nobody is on the table.", "dim")]], *size, focus)
        cursor = next((index for index, each in enumerate(everyone) if each.id == selected), 0)
        # Only rows near the cursor are measured, so a thousand combatants draw as fast as fifty.
        reach = max(height, _ALWAYS_MEASURED)
        columns = fit_columns(everyone[max(0, cursor - reach) : cursor + reach], width)
        acting = _acting_ids(state)

        @cache
        def lines_at(index: int) -> list[Line]:
            combatant = everyone[index]
            mark = _cursor_mark(combatant.id, selected, picked)
            line = [(mark, "key"), *row(state, combatant, columns, combatant.id in acting)]
            remarks = notes(state, combatant, roomy=width > ROOMY)
            if changed and combatant.id in changed:
                separator = " · " if remarks else ""
                remarks.insert(0, (f"« {changed[combatant.id]}{separator}", "aloud"))
            lines = _with_notes(line, remarks, width)
            if combatant.id == selected:
                return [on(line, "selected", width) for line in lines]
            return lines

        # Scroll as little as will show the cursor, and leave no gap under the last row.
        self.top = min(cursor, max(self.top, _first_that_fits(cursor, height, lines_at)))
        if self.top + height > len(everyone):
            self.top = min(self.top, _first_that_fits(len(everyone) - 1, height, lines_at))
        shown: list[Line] = []
        end = self.top
        while end < len(everyone) and len(shown) < height:
            shown += lines_at(end)
            self.drawn += [everyone[end].id] * len(lines_at(end))
            end += 1
        return box("Combatants", shown, *size, focus, more(self.top, len(everyone) - end))


def all_rows(state: State) -> list[Line]:
    """Everyone's row, with no box and no scrolling, for printing."""
    everyone = turn_order.in_order(state)
    if not everyone:
        return []
    columns, acting = fit_columns(everyone, ROOMY), _acting_ids(state)
    return [
        [*row(state, each, columns, each.id in acting), (" ", ""), *notes(state, each)]
        for each in everyone
    ]


def _acting_ids(state: State) -> set[Id]:
    return {combatant.id for combatant in turn_order.acting(state)}


def _likely_has_notes(combatant: Combatant) -> bool:
    """A quick guess, since it is asked about everyone for every frame."""
    return combatant.present and bool(
        combatant.conditions or combatant.injuries or combatant.down or combatant.sheet.unseen
    )


def _cursor_mark(who: Id, selected: Id | None, picked: Collection[Id]) -> str:
    if who in picked:
        return "●"
    return "›" if who == selected else " "


def _with_notes(line: Line, remarks: Line, width: int) -> list[Line]:
    """A row with its notes beside it if they fit, and beneath it if they do not."""
    if not remarks:
        return [line]
    if width_of(line) + 1 + width_of(remarks) <= width:
        return [[*line, (" ", ""), *remarks]]
    return [fit(line, width), *wrap([(" " * INDENT, ""), *remarks], width, INDENT, most=3)]


def _first_that_fits(last: int, height: int, lines_at: _LinesAt) -> int:
    """The index of the top row, when the row at index `last` is at the bottom of the pane."""
    first, used = last, len(lines_at(last))
    while first > 0:
        used += len(lines_at(first - 1))
        if used > height:
            break
        first -= 1
    return first
