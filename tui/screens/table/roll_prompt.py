"""Asking the referee for a roll made on the table, or for a player's choice."""

from typing import TYPE_CHECKING

from winded.engine.dice.cup import NeedRoll
from winded.engine.language import values
from winded.engine.model.events import Rolled
from winded.engine.rules.decide import Unfinished
from winded.engine.views.sentences import asking, roll_label, roll_working
from winded.saves.campaign import Order
from winded.tui.input.line_editor import Editor
from winded.tui.input.mode import Mode
from winded.tui.widgets import footer
from winded.tui.widgets.text import Line, hints

if TYPE_CHECKING:
    from winded.tui.screens.table.screen import TableScreen


class Asking(Mode):
    def __init__(
        self, table: "TableScreen", order: Order, answers: list[int | None], need: NeedRoll
    ) -> None:
        super().__init__(table.dispatcher)
        self.table, self.order, self.answers, self.need = table, order, answers, need
        self.editor = Editor()

    def key(self, key: str) -> None:
        if key in ("escape", "ctrl+c"):
            self.dispatcher.back()
            self.dispatcher.say("Cancelled. Nothing has changed.")
        elif key == "enter":
            typed = self.editor.text.strip()
            self.editor.put("")
            answer = self.need.question.check(int(values.signed(typed))) if typed else None
            self.dispatcher.back()
            self.table.run(self.order, [*self.answers, answer])
        else:
            self.editor.key(key)

    def paste(self, text: str) -> None:
        self.editor.paste(text)

    def _name(self, who: str) -> str:
        newcomer = (
            self.need.state.combatants.get(who) if isinstance(self.need, Unfinished) else None
        )
        return newcomer.name if newcomer else self.table.campaign.history.name_of(who)

    def draw(self, width: int, height: int) -> list[Line]:
        question = self.need.question
        events = self.need.events if isinstance(self.need, Unfinished) else []
        rolls = [event for event in events if isinstance(event, Rolled)][-2:]
        so_far = [
            (f"{roll_label(r.name, r.who, self._name)} {roll_working(r)}", "dim") for r in rolls
        ]
        nth = f"{len(self.answers) + 1}. " * bool(self.answers)
        line = self.editor.draw(f" {nth}{asking(question, self._name)}? ", width)
        alone = "alone rolls it" if question.dice else f"alone is {question.high}"
        keys = hints([("Enter", alone), ("Esc", "cancels the action")], width)
        rows = [
            *self.dispatcher.notice_lines(width),
            *footer.with_preview(line, so_far, width, height),
            keys,
        ]
        return self.table.frame(width, height, rows)
