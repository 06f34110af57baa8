"""The foes' whole turn, proposed for the referee to change and then do."""

from random import Random

from msgspec import Struct
from msgspec.structs import replace

from winded.engine.history.whole_turn import Turn
from winded.engine.language.parse import parse
from winded.engine.model.command import Command
from winded.engine.model.sheet import PARTY
from winded.engine.refusal import Refusal
from winded.engine.rules.fights import mobs
from winded.engine.tactics import foes_turn
from winded.engine.tactics.habits import Habits
from winded.engine.tactics.typed import as_typed
from winded.saves.bestiary import powers
from winded.tui.input.line_editor import LineEditor
from winded.tui.screens.table.prompt import Prompt, Table
from winded.tui.text.foes_turn import named, rows
from winded.tui.text.foot import Foot
from winded.tui.text.lines import Line, fit, hints, on, text_of

_HINTS = (
    ("Enter", "do it"), ("↑↓", "select"), ("←→", "target"), ("x", "drop"), ("f", "edit"),
    ("1-9", "abreast"), ("Esc", "back"),
)  # fmt: skip
_EDITING_HINTS = (("Enter", "keep it"), ("Esc", "leave it as it was"))
_KEPT_FROM_LIST = 13  # lines of the screen that the list may not take


class _Line(Struct):
    text: str
    command: Command
    is_dropped: bool = False


class FoesTurn(Prompt):
    def __init__(self, table: Table) -> None:
        self.table = table
        self.state = table.game.state
        self.editor: LineEditor | None = None  # while a line is being edited
        self._propose(abreast=0)

    def _propose(self, abreast: int) -> None:
        """With 0 abreast they all strike, since only the referee knows the room."""
        history = self.table.game.history
        habits = Habits(abreast or Habits().abreast, book=powers.book())
        rng = Random(history.entries)  # so that a second look shows the same turn
        commands = foes_turn.propose(history, rng, habits, everyone_reaches=not abreast)
        if not commands:
            raise Refusal("The foes who are left have nothing to do. n passes the turn.")
        self.lines = [_Line(as_typed(self.state, each), each) for each in commands]
        self.selected = 0

    def key(self, key: str) -> None:
        line = self.lines[self.selected]
        if self.editor:
            self._edit(self.editor, key)
        elif key in ("escape", "ctrl+c"):
            self.table.set_prompt(None)
        elif key == "enter":
            self._enter()
        elif key in ("up", "k", "down", "j"):
            step = -1 if key in ("up", "k") else 1
            self.selected = (self.selected + step) % len(self.lines)
        elif key in ("left", "right"):
            self._change_target(line, -1 if key == "left" else 1)
        elif key in ("x", "X", "delete", "backspace"):
            line.is_dropped = not line.is_dropped
        elif key == "f":
            self.editor = LineEditor(f"{line.text} ")
        elif key in list("0123456789"):
            self._propose(int(key))
        else:
            raise Refusal(f"{key} does nothing here. Enter does the turn, and Esc goes back.")

    def paste(self, text: str) -> None:
        if self.editor:
            self.editor.paste(text)

    def _enter(self) -> None:
        self.table.set_prompt(None)
        if kept := Turn(line.text for line in self.lines if not line.is_dropped):
            self.table.run_order(kept, when_saved=self._tell_who_was_passed_over)

    def _tell_who_was_passed_over(self) -> None:
        table, state = self.table, self.table.game.state
        kept = (line.command for line in self.lines if not line.is_dropped)
        verbs = {who: command.verb for command in kept for who in command.who.get("who", ())}
        if left := [each.id for each in mobs.foes_yet_to_act(state) if each.id in verbs]:
            warning, _ = table.notice or ("", "")
            all_attack = all(verbs[who] == "attack" for who in left)
            why = ", whose target is down or helpless" if all_attack else ""
            advice = f"Did not get to act: {named(state, left)}{why}. O proposes something else."
            table.say(f"{warning} {advice}".strip(), "warn")

    def _change_target(self, line: _Line, step: int) -> None:
        everyone = self.state.combatants.values()
        party = [each.id for each in everyone if each.sheet.side == PARTY and each.standing]
        role = "target" if "target" in line.command.who else "at"
        aimed_at = line.command.who.get(role, ())
        if len(aimed_at) != 1 or aimed_at[0] not in party:
            raise Refusal("That is not aimed at just one of the party. f edits it.")
        target = party[(party.index(aimed_at[0]) + step) % len(party)]
        line.command = replace(line.command, who=line.command.who | {role: (target,)})
        line.text = as_typed(self.state, line.command)

    def _edit(self, editor: LineEditor, key: str) -> None:
        if key in ("escape", "ctrl+c"):
            self.editor = None
        elif key == "enter":
            text = editor.text.strip()
            self.table.game.campaign.preview(Turn([text]))  # It refuses what cannot be done.
            command = parse(self.state, text, book=powers.book).command
            self.lines[self.selected] = _Line(text, command)
            self.editor = None
        else:
            editor.key(key)

    def foot(self, width: int, height: int) -> Foot:
        listed = rows(self.state, [line.command for line in self.lines])
        for at, line in enumerate(self.lines):
            if line.is_dropped:
                listed[at] = [(text_of(listed[at]).rstrip(), "undone"), (" dropped", "warn")]
            row = [("▶ " if at == self.selected else "  ", "key"), *listed[at]]
            listed[at] = on(row, "selected", width) if at == self.selected else fit(row, width)
        room = max(1, height - _KEPT_FROM_LIST)
        first = max(0, self.selected - room + 1)
        shown = listed[first : first + room]
        more = f", {len(shown)} of {len(listed)} lines" if len(listed) > room else ""
        title = [("── ", "edge"), (f"The foes' turn{more}", "title"), (" ", "")]
        above = [[*title, ("─" * (width - len(text_of(title))), "edge")], *shown, *self._idle()]
        if self.editor:
            return Foot(self.editor.draw(" > ", width), hints(_EDITING_HINTS, width), above)
        line_typed = [(" > ", "key"), (self.lines[self.selected].text, "dim")]
        return Foot(line_typed, hints(_HINTS, width), above)

    def _idle(self) -> list[Line]:
        busy = {who for line in self.lines for who in line.command.who.get("who", ())}
        idle = [each.id for each in mobs.foes_yet_to_act(self.state) if each.id not in busy]
        return [[(f"  Doing nothing: {named(self.state, idle)}", "dim")]] if idle else []
