"""The command line: short forms and whole commands, with completion, recall and a preview."""

from contextlib import suppress
from typing import TYPE_CHECKING

from winded.engine.history.attempt import Outcome
from winded.engine.language.completion import Suggestion, suggest
from winded.engine.language.parse import verb_of
from winded.engine.language.words import is_blank
from winded.engine.refusal import Incomplete, Refusal
from winded.tui.input import key_table, short_forms
from winded.tui.input.line_editor import Editor
from winded.tui.input.mode import Mode
from winded.tui.input.selection import names
from winded.tui.screens.table.background_job import Deep, Job, only_if_shallow
from winded.tui.widgets import footer
from winded.tui.widgets.preview import preview
from winded.tui.widgets.text import Line, Span, hints

if TYPE_CHECKING:
    from winded.tui.screens.table.screen import TableScreen


class CommandLine(Mode):
    def __init__(self, table: "TableScreen", text: str, short: bool = False) -> None:
        super().__init__(table.dispatcher)
        self.table, self.campaign = table, table.campaign
        self.editor, self.short = Editor(text), short
        self._stem = "", ""  # the short form that the line began as, and its command
        self._recalled = 0
        self._draft = text
        self._cycle: list[Suggestion] = []
        self._previewed: tuple[str, list[Span]] | None = None
        self._job: Job | None = None

    def key(self, key: str) -> None:
        editor = self.editor
        if key != "tab":
            self._cycle = []
        bare = len(editor.text) <= (1 if self.short else 0)  # A short form opens with its key.
        if key in ("escape", "ctrl+c") or (key == "backspace" and bare):
            self.dispatcher.back()
        elif key == "enter":
            self._enter()
        elif self.short and key in (" ", "tab"):
            self._stem = editor.text, f"{self._command()} "
            editor.put(self._stem[1])
            self.short = False
        elif key == "tab":
            self._complete()
        elif key in ("up", "down") and self.short:
            self.table.key(key)
        elif key in ("up", "down"):
            self._recall(1 if key == "up" else -1)
        else:
            editor.key(key)

    def paste(self, text: str) -> None:
        typed = self.editor.text.strip()
        if typed in ("", "add"):  # It may be a stat block.
            self.dispatcher.back()
            self.table.paste(text, typed)
        else:
            self.editor.paste(text)

    def click(self, x: int, y: int) -> None:
        """A click on a row names it."""
        if combatant := self.table.row_at(x, y):
            self.editor.insert(combatant.tag if self.short else f"{names([combatant])} ")

    def wheel(self, x: int, y: int, down: bool) -> None:
        self.table.wheel(x, y, down)

    def close(self) -> None:
        self._drop_preview()

    def _drop_preview(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = self._previewed = None

    def _command(self) -> str:
        """What Enter would run."""
        text = self.editor.text
        if self.short:
            return short_forms.expand(text, self.campaign.history, self.table.selection)
        if self.campaign.understands(text) or text.strip().casefold() in key_table.WORDS:
            return text
        form, stem = self._stem
        if form and text.startswith(stem):
            history, selection = self.campaign.history, self.table.selection
            return short_forms.go_on(form, text.removeprefix(stem), history, selection) or text
        # An argument that can only mean one thing need not be finished: `save Brand d`.
        words = [each for each in self._suggestions() if not each.option]
        return words[0].line if len(words) == 1 and not text.endswith(" ") else text

    def _enter(self) -> None:
        # The line closes even on a refusal: in a burst of keys, the next command must not be
        # typed onto the end of this one. It can be recalled.
        self.dispatcher.back()
        if not is_blank(self.editor.text):
            command = self._command().strip()
            self.table.recall.append(command)
            self.table.run(command)

    def _suggestions(self) -> list[Suggestion]:
        return suggest(self.campaign.history.state, self.editor.text, self.campaign.bestiary.search)

    def _complete(self) -> None:
        self._cycle = [*self._cycle[1:], *self._cycle[:1]] or self._suggestions()
        if self._cycle:
            self.editor.put(self._cycle[0].line)
        if len(self._cycle) == 1:
            self._cycle = []

    def _recall(self, by: int) -> None:
        earlier = list(dict.fromkeys(reversed(self.table.recall)))
        if not self._recalled:
            self._draft = self.editor.text
        self._recalled = max(0, min(len(earlier), self._recalled + by))
        self.editor.put(earlier[self._recalled - 1] if self._recalled else self._draft)

    @property
    def waiting(self) -> bool:
        return self._job is not None

    def _preview(self, command: str) -> list[Span]:
        campaign = self.campaign
        try:
            if self._previewed is None or self._previewed[0] != command:
                self._drop_preview()
                self._previewed = command, []
                self._show(campaign.preview(command, only_if_shallow))
            elif self._job and not self._job.running:
                job, self._job = self._job, None
                self._show(job.result())
        except Deep:
            self._job = Job(lambda progress: campaign.preview(command, progress))
        except Refusal as refusal:
            self._previewed = command, [self._refused(command, refusal)]
        assert self._previewed
        return [(self._job.status, "dim")] if self._job else self._previewed[1]

    def _show(self, outcome: Outcome) -> None:
        assert self._previewed
        self._previewed = self._previewed[0], preview(self.campaign.history, outcome)

    def _refused(self, command: str, refusal: Refusal) -> Span:
        """While the line is only unfinished, how it goes on is more use than a complaint."""
        if not self.short and (isinstance(refusal, Incomplete) or self._mid_word()):
            with suppress(Refusal):
                verb = verb_of(command)[0]
                return f"{verb.usage}: {verb.about}", "dim"
            return "", "dim"
        return str(refusal), "bad"

    def _mid_word(self) -> bool:
        text = self.editor.text
        unfinished = any(each.line.strip() != text for each in self._suggestions())
        return text.endswith("=") or (unfinished and not text.endswith(" "))

    def draw(self, width: int, height: int) -> list[Line]:
        line, items = self.editor.draw(" > ", width), []
        hint = hints([("Enter", "do it"), ("Space", "say more"), ("Esc", "back")], width)
        try:
            command = self._command()
            added = command.removeprefix(self._stem[1]).strip()
            line += [(f" {added}", "dim")] * (command.strip() != self.editor.text.strip())
            if is_blank(command) or command.strip().casefold() in key_table.WORDS:
                self._drop_preview()
            else:
                items = self._preview(command)
        except Refusal as refusal:
            self._drop_preview()
            items = [(str(refusal), "dim" if isinstance(refusal, Incomplete) else "bad")]
        if not self.short:
            found = self._cycle or self._suggestions()
            hint = footer.suggestions(found, width)
            if found and found[0].monster:
                name = found[0].monster
                typed = name.casefold() in self.editor.text.casefold()
                stats = f"{name}: {self.campaign.bestiary.stat_line(name)}"
                items = [(stats if typed else f"Tab takes {stats}", "")]
        # What is due stays in sight: it may be the reason not to press Enter.
        due = [
            *footer.reminder_lines(self.campaign.history, width),
            *self.dispatcher.notice_lines(width),
        ]
        rows = footer.with_preview(line, items, width, height - len(due))
        return self.table.frame(width, height, [*due, *rows, hint])
