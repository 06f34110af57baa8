"""The table's three panes: what is selected in them, which has the focus, and drawing them."""

from msgspec import Struct

from winded.engine.model.sheet import Id
from winded.engine.model.state import Combatant, State
from winded.saves.campaign import Campaign
from winded.tui.input.selection import Selection
from winded.tui.widgets import log, rolls
from winded.tui.widgets.header import header
from winded.tui.widgets.table_layout import ThreePanes
from winded.tui.widgets.text import Line, box
from winded.tui.widgets.welcome import welcome

_PANES = ("combatants", "log", "rolls")  # in the order that Tab visits them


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
        self._panes = ThreePanes()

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
            self.move(step * max(1, self._panes.top - 3))
            return
        while (previous := self.selection.log_number) is not None:
            self.move(step)
            number = self.selection.log_number or previous
            action, _ = log.as_it_stands(self.campaign.history, number)
            if log.is_landmark(action) or action.number == previous:
                break

    def combatant_at(self, x: int, y: int) -> Combatant | None:
        return self.campaign.history.state.combatants.get(self._panes.row_at(x, y) or "")

    def select_at(self, x: int, y: int) -> bool:
        """Select the row or action that was clicked. True if it was selected already."""
        pane = self._panes.pane_at(x, y)
        if not pane:
            return False
        selection = self.selection
        before = (self.focus, selection.row, selection.log_number)
        self.focus_on(pane)
        if combatant := self.combatant_at(x, y):
            selection.row = combatant.id
        elif number := self._panes.entry_at(y):
            selection.log_number = number
        else:
            return False
        return before == (self.focus, selection.row, selection.log_number)

    def wheel(self, x: int, y: int, down: bool) -> None:
        self.focus_on(self._panes.pane_at(x, y) or self.focus)
        self.move(1 if down else -1)

    def draw(self, width: int, height: int, foot: list[Line]) -> list[Line]:
        """The header and the panes, above the lines that the top mode puts at the foot."""
        history, selection = self.campaign.history, self.selection
        state = history.state
        title = f"{self.title} (read-only)" if self.campaign.log.fault else self.title
        if not state.combatants and self.focus != "log":
            body = box("Welcome", welcome(state, width - 2), width, height - 1 - len(foot))
        else:
            body = self._panes.draw(
                history,
                (width, height, len(foot)),
                at=len(history.actions),
                last=len(history.made),
                row=selection.row,
                entry=selection.log_number,
                focus=self.focus,
                picked=selection.picked,
                rolls_back=self._rolls_back,
            )
        return [header(title, state, width), *body, *foot]
