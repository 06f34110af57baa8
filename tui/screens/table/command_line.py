"""The command line: short forms and whole commands, with completion, recall and a preview."""

from functools import partial

from winded.engine.history.attempt import Outcome
from winded.engine.language.completion import Suggestion, suggest
from winded.engine.language.parse import verb_of
from winded.engine.language.words import is_blank
from winded.engine.model.sheet import Id
from winded.engine.refusal import Forbidden, Incomplete, Refusal
from winded.engine.rules.roster import tags
from winded.saves.bestiary import powers
from winded.saves.rules import house
from winded.tui.input import file_names, power_forms, room_names, short_forms
from winded.tui.input.line_editor import LineEditor
from winded.tui.input.selection import as_who
from winded.tui.screens.table.other_screens import BY_WORD
from winded.tui.screens.table.prompt import Prompt, Table
from winded.tui.screens.table.slow_work import SlowWork, TooSlow, stop_if_slow
from winded.tui.text import foot, power_menu
from winded.tui.text.foot import Foot
from winded.tui.text.lines import Line, Span, hints
from winded.tui.text.preview import preview

_SHORT_FORM_HINTS = (("Enter", "do it"), ("Space", "say more"), ("Esc", "back"))
_DECLARE_HINTS = (("Enter", "do it"), ("Space c", "row c declares it"), ("Esc", "back"))


def _is_app_command(text: str) -> bool:
    return text.strip().casefold() in BY_WORD


class CommandLine(Prompt):
    def __init__(self, table: Table, text: str, short: bool = False, question: str = "") -> None:
        """`short` says that the text is a short form, such as `7c`, and not a whole command.

        A `question` says what the text lacks, and is shown until that is typed.
        """
        self.table = table
        self.game = table.game
        self.campaign = table.game.campaign
        self.editor = LineEditor(text)
        self.short = short
        self._question = question
        # Space spells a short form out. These keep what was typed, and what it became.
        self._short_form = ""
        self._spelled_out = ""
        # How many commands back ↑ has gone, and the line as it was before that.
        self._recall_depth = 0
        self._draft = text
        self._completions: list[Suggestion] = []  # what Tab is going through, the current first
        # The preview is kept until the command changes. A slow one is worked out by a worker.
        self._previewed_command: str | None = None
        self._preview_spans: list[Span] = []
        self._slow_preview: SlowWork | None = None

    @property
    def is_a_whole_command(self) -> bool:
        return not self.short

    def key(self, key: str) -> None:
        if key != "tab":
            self._completions = []
        if key in ("escape", "ctrl+c") or (key == "backspace" and self._is_empty()):
            self.table.set_prompt(None)
        elif key == "enter":
            self._enter()
        elif self.short and key in (" ", "tab"):
            self._spell_out()
        elif key == "tab":
            self._complete()
        elif self.short and key in ("up", "down", "left", "right"):
            self._aim(key)
        elif key in ("up", "down"):
            self._recall(1 if key == "up" else -1)
        else:
            self.editor.key(key)

    def paste(self, text: str) -> None:
        typed = self.editor.text.strip()
        if typed in ("", "add"):  # It may be a stat block.
            self.table.set_prompt(None)
            self.table.take_paste(text, typed)
        else:
            self.editor.paste(text)

    def type_name_of(self, who: Id) -> None:
        """A click on a row types its tag or its name."""
        combatant = self.game.state.combatants[who]
        self.editor.insert(combatant.tag if self.short else f"{as_who([combatant])} ")

    def close(self) -> None:
        self.game.selection.aim = None
        self._drop_preview()

    # Editing and running

    def _aim(self, arrow: str) -> None:
        """Type the tag of the row that the arrow leads to, in place of the one before."""
        selection, by_id = self.game.selection, tags.by_id(self.game.state)
        text = self.editor.text.removesuffix(by_id.get(selection.aim or "", ""))
        selection.move_aim(self.game.state, arrow)
        self.editor.set_text((text or self.editor.text) + by_id.get(selection.aim or "", ""))

    def _is_empty(self) -> bool:
        """A short form counts as empty when it holds only the key that opened it."""
        if self.short:
            return len(self.editor.text) <= 1
        return not self.editor.text

    def _command(self) -> str:
        """What Enter would run."""
        text, history, selection = self.editor.text, self.campaign.history, self.game.selection
        if self.short:
            return short_forms.expand(text, history, selection)
        if self._short_form and text.startswith(self._spelled_out):
            rest = text.removeprefix(self._spelled_out)
            return short_forms.expand(self._short_form, history, selection, rest)
        if _is_app_command(text):
            return text
        if form := self._power_form():
            return form.command(history.state)
        retargeted = short_forms.for_other_rows(text, history.state, selection)
        if self.campaign.understands(text) and not (retargeted or "").startswith("unmark"):
            return text
        if retargeted:
            return retargeted
        # An argument that can only mean one thing need not be finished: `save Brand d`.
        arguments = [suggestion for suggestion in self._suggestions() if not suggestion.option]
        if len(arguments) == 1 and not text.endswith(" "):
            return arguments[0].line
        return text

    def _power_form(self) -> power_forms.PowerForm | None:
        return power_forms.read(self.editor.text, self.game.state, powers.book)

    def ends_in_a_power(self) -> bool:
        form, text = self._power_form(), self.editor.text.casefold()
        return bool(form and any(text.endswith(each.name.casefold()) for each in form.choices))

    def _enter(self) -> None:
        # The line closes even on a refusal: in a burst of keys, the next command must not be
        # typed onto the end of this one. It can be recalled.
        self.table.set_prompt(None)
        if is_blank(self.editor.text):
            return
        command = self._command().strip()
        self.game.past_commands.append(command)
        try:
            self.table.run_order(command)
        except Incomplete:
            form = self._power_form()
            if form is None or form.targets or len(form.choices) != 1:
                raise
            name = form.choices[0].name
            raise Refusal(f"Say whom {name} is for: add their tags, or * for all.") from None
        except Forbidden as refusal:
            if not refusal.missing_key:
                raise
            line = f"{command} {refusal.missing_key}="
            self.table.set_prompt(CommandLine(self.table, line, question=refusal.reason))

    def _spell_out(self) -> None:
        """Replace the short form with its whole command, so that more can be typed."""
        self._spelled_out = f"{self._command()} "
        self._short_form = self.editor.text
        self.editor.set_text(self._spelled_out)
        self.short = False

    def _suggestions(self) -> list[Suggestion]:
        form = self._power_form()
        if form and form.targets and self.editor.text.endswith(form.targets[-1]):
            return []  # Tags are not the start of a key.
        text, search = self.editor.text, self.campaign.bestiary.search
        names = file_names.suggest(text) or room_names.suggest(text, self.campaign)
        return names or suggest(self.game.state, text, search, powers.book, house.paths)

    def _complete(self) -> None:
        if self._completions:
            self._completions = [*self._completions[1:], self._completions[0]]
        else:
            self._completions = self._suggestions()
        if self._completions:
            self.editor.set_text(self._completions[0].line)
        if len(self._completions) == 1:  # That word is settled, so Tab goes on to the next.
            self._completions = []

    def _recall(self, step: int) -> None:
        newest_first = list(dict.fromkeys(reversed(self.game.past_commands)))
        if self._recall_depth == 0:
            self._draft = self.editor.text
        choices = [self._draft, *newest_first]
        self._recall_depth = max(0, min(len(newest_first), self._recall_depth + step))
        self.editor.set_text(choices[self._recall_depth])

    # The preview

    def _preview(self, command: str) -> list[Span]:
        try:
            if command != self._previewed_command:
                self._drop_preview()
                self._previewed_command = command
                self._keep_preview(self.campaign.preview(command, stop_if_slow))
            elif self._slow_preview and self._slow_preview.finished:
                finished, self._slow_preview = self._slow_preview, None
                self._keep_preview(finished.result())
        except TooSlow:
            self._slow_preview = self.table.start_slow_work(partial(self.campaign.preview, command))
        except Refusal as refusal:
            self._preview_spans = [self._explain(command, refusal)]
        if self._slow_preview:
            return [(self._slow_preview.status, "dim")]
        return self._preview_spans

    def _keep_preview(self, outcome: Outcome) -> None:
        self._preview_spans = preview(self.campaign.history, outcome)

    def _drop_preview(self) -> None:
        if self._slow_preview:
            self._slow_preview.cancel()
        self._slow_preview = None
        self._previewed_command = None
        self._preview_spans = []

    def _explain(self, command: str, refusal: Refusal) -> Span:
        """While the line is only unfinished, the verb's usage is more use than a complaint."""
        if self._question and command.endswith("="):
            return self._question, "warn"
        if self._power_form():
            return ("", "dim") if isinstance(refusal, Incomplete) else (str(refusal), "bad")
        if self.short or not (isinstance(refusal, Incomplete) or self._is_mid_word()):
            return str(refusal), "bad"
        try:
            verb = verb_of(command)[0]
        except Refusal:
            return "", "dim"
        return f"{verb.usage}: {verb.about}", "dim"

    def _is_mid_word(self) -> bool:
        text = self.editor.text
        can_go_on = any(suggestion.line.strip() != text for suggestion in self._suggestions())
        return text.endswith("=") or (can_go_on and not text.endswith(" "))

    # Drawing

    def foot(self, width: int, height: int) -> Foot:
        line = self.editor.draw(" > ", width)
        spans: list[Span] = []
        try:
            command = self._command()
            if command.strip() != self.editor.text.strip():  # Show what the line stands for.
                line.append((f" {command.removeprefix(self._spelled_out).strip()}", "dim"))
            if is_blank(command) or _is_app_command(command):
                self._drop_preview()
            else:
                spans = self._preview(command)
        except Refusal as refusal:
            self._drop_preview()
            spans = [(str(refusal), "dim" if isinstance(refusal, Incomplete) else "bad")]
        menu: list[Line] = []
        if self.short:
            hint = hints(_SHORT_FORM_HINTS, width)
        else:
            suggestions = self._completions or self._suggestions()
            hint = foot.suggestions(suggestions, width)
            if suggestions and suggestions[0].monster:
                spans = [self._stat_line(suggestions[0].monster)]
            if (form := self._power_form()) and not form.targets:
                if len(form.choices) > 1:
                    from_slots = form.verb == "cast"
                    menu = power_menu.choices(form.user, form.choices, from_slots, width, height)
                    spans = [("type the start of one", "dim")]
                else:
                    spans = [power_menu.chosen(form.user, form.choices[0]), *spans]
                    declares = form.verb == "declare"
                    hint = hints(_DECLARE_HINTS if declares else power_menu.TARGET_HINTS, width)
        own = foot.with_preview(line, spans, width, height)
        # Under a list to choose from, Enter does nothing yet, so what is due can wait.
        return Foot(own.line, hint, [*menu, *own.above], hides_reminders=bool(menu))

    def _stat_line(self, monster: str) -> Span:
        stats = f"{monster}: {self.campaign.bestiary.stat_line(monster)}"
        if monster.casefold() in self.editor.text.casefold():
            return stats, ""
        return f"Tab takes {stats}", ""
