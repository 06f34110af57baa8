"""Party, Foes, Log, Rolls and Sheet together, for the table and for a replay."""

from collections.abc import Collection, Mapping
from functools import partial

from winded.engine.history.history import History
from winded.engine.model.sheet import Id
from winded.engine.model.state import State
from winded.tui.view import Body, Pane, Scroll
from winded.tui.widgets.log import Filter, LogPane, as_it_stands
from winded.tui.widgets.rolls import last_with_dice, rolls_lines
from winded.tui.widgets.roster import roster_lines, roster_title
from winded.tui.widgets.sheet import sheet_lines


class TablePanes:
    """It remembers how each pane is scrolled."""

    def __init__(self) -> None:
        self.log = LogPane()
        self.scrolls = {name: Scroll() for name in ("party", "foes", "sheet")}

    def describe(
        self,
        history: History,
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
    ) -> dict[str, Pane]:
        """The state after `at` actions, and the log up to action number `last`.

        `row` is the selected combatant, and `entry` the number of the selected action.
        """
        state = history.state_at(at)
        selected = state.combatants.get(row or "")

        def side(name: str) -> Pane:
            party = name == "party"
            body = partial(_roster, state, party, row, picked, changed)
            return Pane(roster_title(state, party), body, self.scrolls[name])

        def log(width: int, height: int) -> Body:
            return self.log.body(history, (width, height), last, entry, focus == "log", keep)

        rolled = last_with_dice(history, at, rolls_back)
        if entry and focus == "log":
            rolled, _ = as_it_stands(history, entry)
        rolls_title = f"Rolls · {rolled.number}" if rolled else "Rolls"

        def rolls(width: int, height: int) -> Body:
            return Body(rolls_lines(rolled, history.name_of, width, height), below=rolls_back)

        def sheet(width: int, _: int) -> Body:
            return Body(sheet_lines(state, selected, width) if selected else [])

        return {
            "party": side("party"),
            "foes": side("foes"),
            "log": Pane(log_title, log, focused=focus == "log"),
            "rolls": Pane(rolls_title, rolls, focused=focus == "rolls"),
            "sheet": Pane(selected.name if selected else "Sheet", sheet, self.scrolls["sheet"]),
        }


def _roster(
    state: State,
    party: bool,
    selected: Id | None,
    picked: Collection[Id],
    changed: Mapping[Id, str] | None,
    width: int,
    height: int,
) -> Body:
    rows = roster_lines(state, party, width, height, selected, picked, changed)
    # Of a mob's heading, a cell and a row, it is the last that gives the name.
    keep = max((index for index, row in enumerate(rows) if row.has(selected)), default=None)
    return Body(rows, keep, lambda line, x: rows[line].who_at(x))
