"""The table: the three panes, where keys are verbs."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from winded.engine.dice.cup import NeedRoll
from winded.engine.history.attempt import Outcome
from winded.engine.model.entries import Action
from winded.engine.model.events import Event, Unmarked, Wandered
from winded.engine.model.state import Combatant, State
from winded.engine.views.sentences import clauses
from winded.saves import campaign_folder
from winded.saves.campaign import Campaign, Order
from winded.tui.input.key_table import WORDS
from winded.tui.input.mode import Mode
from winded.tui.input.selection import Selection
from winded.tui.screens.table import key_actions, pasting
from winded.tui.screens.table.background_job import Deep, Working, only_if_shallow
from winded.tui.screens.table.roll_prompt import Asking
from winded.tui.screens.table.slips import REACH, Spelling
from winded.tui.widgets import footer, log, rolls
from winded.tui.widgets.header import header
from winded.tui.widgets.table_layout import ThreePanes
from winded.tui.widgets.text import Line, box, hints
from winded.tui.widgets.welcome import welcome

if TYPE_CHECKING:
    from winded.tui.input.dispatcher import KeyDispatcher


_RECALLED = 100
_HINTS = {
    "fight": "7c damage|a attack|+ cure|s save|n next|u undo|: command|h heal|o odds|P players",
    "peace": "n fight|g add|t turn|r rest|z sleep|u undo|: command|o odds|v replay|C campaigns",
    "empty": ": command|g add|C campaigns|q quit",
    "log": "↑↓ select|[ ] round|f fix|F target|X strike|Enter open|Esc back",
    "rolls": "↑↓ scroll|Tab pane|Esc back",
}


def _is_news(event: Event) -> bool:
    """What a turn can bring that must not slip by in the log."""
    return isinstance(event, Wandered) or (isinstance(event, Unmarked) and event.who is None)


class TableScreen(Mode):
    def __init__(self, dispatcher: "KeyDispatcher", campaign: Campaign, title: str = "") -> None:
        super().__init__(dispatcher)
        self.campaign, self.title = campaign, title or campaign.log.path.stem
        self.selection = Selection(self.state)
        self.focus, self.rolls_back = "combatants", 0
        recent = campaign.history.made[-_RECALLED:]
        self.recall = [action.text for action in recent if len(action.commands) == 1]
        self._panes = ThreePanes()
        self._spellings: list[Spelling] = []

    @property
    def state(self) -> State:
        return self.campaign.history.state

    def close(self) -> None:
        self.campaign.close()
        self.dispatcher.farewell += filter(None, [self.campaign.log.notice])

    def key(self, key: str) -> None:
        key_actions.press(self, key)

    def watch_for_typed_verb(self, key: str) -> bool:
        spellings = self._spellings
        if len(key) == 1 and key.isalpha():
            if self.dispatcher.top is self:  # A word could start with any key that the table takes.
                spellings[:] = [*spellings[-REACH:], Spelling(self)]
            for spelling in spellings:
                spelling.word += key
            return False
        self._spellings = []
        return key in (" ", "enter") and any(spelling.caught() for spelling in spellings)

    def paste(self, text: str, verb: str = "") -> None:
        pasting.take(self, text, verb)

    # Doing things

    def run(self, order: Order, answers: list[int | None] | None = None) -> None:
        """Decide it, asking for any roll that the table wants asked for, and then save it."""
        given, campaign = answers or [], self.campaign
        if isinstance(order, str) and order.casefold() in WORDS:
            key_actions.do(self, order.casefold())
            return

        def finish(decided: Callable[[], Outcome]) -> None:
            try:
                self._commit(decided())
            except NeedRoll as need:
                self.dispatcher.open(Asking(self, order, given, need))

        try:
            finish(lambda: campaign.decide(order, given, only_if_shallow))
        except Deep:
            work = partial(campaign.decide, order, given)
            self.dispatcher.open(Working(self.dispatcher, work, lambda job: finish(job.result)))

    def _commit(self, outcome: Outcome) -> None:
        before = self.state
        self.campaign.commit(outcome)
        self.selection.follow(before, self.state)
        self.focus, self.rolls_back = "combatants", 0
        if not isinstance(outcome.entry, Action):
            told = outcome.told(self.campaign.history.name_of)
            self.dispatcher.say(told, "warn" if outcome.dropped else "")
        else:
            news = [e for e in outcome.entry.events if _is_news(e)]
            said = [outcome.message, *clauses(news, self.campaign.history.name_of)]
            if warning := "; ".join(filter(None, said)):
                self.dispatcher.say(warning[:1].upper() + warning[1:], "warn")
        if notice := self.campaign.log.notice:  # The log has had to move.
            self.title = self.campaign.log.path.stem
            campaign_folder.note_last(self.campaign.log.path)
            self.dispatcher.say(notice, "warn")

    # Pointing

    def move(self, by: int) -> None:
        if self.focus == "log":
            last = len(self.campaign.history.made)
            self.selection.entry = (
                max(1, min(last, (self.selection.entry or last) + by)) if last else None
            )
        elif self.focus == "rolls":
            self.rolls_back = rolls.within_reach(self.campaign.history, self.rolls_back - by)
        else:
            self.selection.move(self.state, by)

    def move_far(self, by: int) -> None:
        """A page or, in the Log, to where the next round, turn of time or fight's end comes."""
        if self.focus != "log":
            self.move(by * max(1, self._panes.top - 3))
            return
        while (was := self.selection.entry) is not None:
            self.move(by)
            action, _ = log.as_it_stands(self.campaign.history, self.selection.entry or was)
            if log.is_landmark(action) or action.number == was:
                break

    def turn_to(self, pane: str) -> None:
        if pane != self.focus:
            self.focus, self.rolls_back = pane, 0
            last = len(self.campaign.history.made)
            self.selection.entry = last if pane == "log" and last else None

    def row_at(self, x: int, y: int) -> Combatant | None:
        return self.state.combatants.get(self._panes.row_at(x, y) or "")

    def click(self, x: int, y: int) -> None:
        """A click selects, and a click on what is selected opens it."""
        pane = self._panes.pane_at(x, y)
        if not pane:
            return
        selection, was = self.selection, (self.focus, self.selection.row, self.selection.entry)
        self.turn_to(pane)
        if combatant := self.row_at(x, y):
            selection.row = combatant.id
        elif number := self._panes.entry_at(y):
            selection.entry = number
        else:
            return
        if was == (self.focus, selection.row, selection.entry):
            self.key("enter")

    def wheel(self, x: int, y: int, down: bool) -> None:
        self.turn_to(self._panes.pane_at(x, y) or self.focus)
        self.move(1 if down else -1)

    # Drawing

    def draw(self, width: int, height: int) -> list[Line]:
        state = self.state
        mood = "empty" if not state.combatants else "fight" if state.fight else "peace"
        keys = [
            hint.rpartition(" ")[::2] for hint in _HINTS.get(self.focus, _HINTS[mood]).split("|")
        ]
        rows = footer.reminder_lines(self.campaign.history, width)
        rows += self.dispatcher.notice_lines(width) or [[(" >", "dim")]]
        return self.frame(width, height, [*rows, hints([*keys, ("?", "help")], width)])

    def frame(self, width: int, height: int, below: list[Line]) -> list[Line]:
        """The header and the panes, above whatever the mode on top puts at the foot."""
        history, state, selection = self.campaign.history, self.state, self.selection
        title = self.title + " (read-only)" * bool(self.campaign.log.fault)
        top = header(title, state, width)
        if not state.combatants and self.focus != "log":
            return [
                top,
                *box("Welcome", welcome(state, width - 2), width, height - 1 - len(below)),
                *below,
            ]
        panes = self._panes.draw(
            history,
            (width, height, len(below)),
            at=len(history.actions),
            last=len(history.made),
            row=selection.row,
            entry=selection.entry,
            focus=self.focus,
            picked=selection.picked,
            rolls_back=self.rolls_back,
        )
        return [top, *panes, *below]
