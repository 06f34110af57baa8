"""The table's panes: what is selected in them, which has the focus, and what they show."""

from functools import partial

from msgspec import Struct

from winded.engine.model.sheet import Id
from winded.engine.model.state import State
from winded.saves.campaign import Campaign
from winded.tui.input.selection import Selection
from winded.tui.view import Click, Footer, View, text_pane
from winded.tui.widgets import log, rolls
from winded.tui.widgets.header import header
from winded.tui.widgets.table_panes import TablePanes
from winded.tui.widgets.welcome import welcome

_PANES = ("combatants", "log", "rolls")  # in the order that Tab visits them
_PAGE = 10  # rows or rolls
_FOCUS_BY_WIDGET = {"party": "combatants", "foes": "combatants", "log": "log", "rolls": "rolls"}


class Place(Struct, frozen=True):
    """Where the referee was in the panes at some moment."""

    focus: str
    row: Id | None
    picked: tuple[Id, ...]
    log_number: int | None
    rolls_back: int


class TableView:
    def __init__(self, campaign: Campaign, title: str) -> None:
        self.campaign = campaign
        self.title = title
        self.selection = Selection(campaign.history.state)
        self.focus = "combatants"
        self._rolls_back = 0  # how far the Rolls pane is scrolled from the newest roll
        self._panes = TablePanes()

    def follow_change(self, before: State) -> None:
        """After an action, an undo or a correction, return to whoever acts next."""
        self.selection.follow_turn(before, self.campaign.history.state)
        self.focus = "combatants"
        self._rolls_back = 0

    def place(self) -> Place:
        selection = self.selection
        picked = tuple(selection.picked)
        return Place(self.focus, selection.row, picked, selection.log_number, self._rolls_back)

    def return_to(self, place: Place) -> None:
        self.focus = place.focus
        self.selection.row = place.row
        self.selection.picked = list(place.picked)
        self.selection.log_number = place.log_number
        self._rolls_back = place.rolls_back

    def action_to_restore(self) -> int | None:
        """The number of the action selected in the Log, if it is undone, struck or dropped."""
        number = self.selection.log_number
        if number is None:
            return None
        action, in_force = log.as_it_stands(self.campaign.history, number)
        return number if action.dropped or not in_force else None

    def focus_on(self, pane: str) -> None:
        if pane == self.focus:
            return
        self.focus = pane
        self._rolls_back = 0
        newest = len(self.campaign.history.made)
        self.selection.log_number = newest if pane == "log" and newest else None

    def focus_next(self, step: int) -> None:
        self.focus_on(_PANES[(_PANES.index(self.focus) + step) % len(_PANES)])

    def move(self, step: int) -> None:
        """Move down the focused pane, or up it if `step` is negative."""
        history, selection = self.campaign.history, self.selection
        if self.focus == "log":
            newest = len(history.made)
            wanted = (selection.log_number or newest) + step
            selection.log_number = max(1, min(newest, wanted)) if newest else None
        elif self.focus == "rolls":
            self._rolls_back = rolls.clamp_scroll(history, self._rolls_back - step)
        else:
            selection.move(history.state, step)

    def move_page(self, step: int) -> None:
        """Move a page or, in the Log, to the next round, turn of time or end of a fight."""
        if self.focus != "log":
            self.move(step * _PAGE)
            return
        while (previous := self.selection.log_number) is not None:
            self.move(step)
            number = self.selection.log_number or previous
            action, _ = log.as_it_stands(self.campaign.history, number)
            if log.is_landmark(action) or action.number == previous:
                break

    def select(self, click: Click) -> bool:
        """Select the row or action that was clicked. True if it was selected already."""
        if click.pane not in _FOCUS_BY_WIDGET:
            return False
        selection = self.selection
        before = (self.focus, selection.row, selection.log_number)
        self.focus_on(_FOCUS_BY_WIDGET[click.pane])
        if click.who:
            selection.row = click.who
        elif isinstance(click.target, int):
            selection.log_number = click.target
        else:
            return False
        return before == (self.focus, selection.row, selection.log_number)

    def wheel(self, pane: str, down: bool) -> None:
        step = 1 if down else -1
        if pane == "sheet":
            self._panes.scrolls[pane].top += step
        else:
            self.focus_on(_FOCUS_BY_WIDGET.get(pane, self.focus))
            self.move(step)

    def scroll_back(self, pane: str, count: int) -> None:
        """Go to `count` actions, or rolls, before the newest."""
        history = self.campaign.history
        self.focus_on(pane)
        if pane == "log":
            self.selection.log_number = self._panes.log.bottom = max(1, len(history.made) - count)
        else:
            self._rolls_back = rolls.clamp_scroll(history, count)

    def above(self, footer: Footer, width: int) -> View:
        """The header and the panes, above the top mode's footer."""
        history, selection = self.campaign.history, self.selection
        state = history.state
        title = f"{self.title} (read-only)" if self.campaign.log.fault else self.title
        if not state.combatants and self.focus != "log":
            panes = {"page": text_pane("Welcome", partial(welcome, state))}
        else:
            panes = self._panes.describe(
                history,
                at=len(history.actions),
                last=len(history.made),
                row=selection.aim or selection.row,
                entry=selection.log_number,
                focus=self.focus,
                picked=selection.picked,
                rolls_back=self._rolls_back,
            )
        return View(panes, footer, header(title, state, width))
