"""The table, where the referee types all evening.

An ordinary key changes neither the focus nor the layout, either of which takes Textual longer than
all the rest of a key. So nothing here takes the focus, and what comes and goes lies over the panes.
"""

from collections.abc import Callable, Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from winded.engine.dice.cup import NeedRoll
from winded.engine.history.attempt import Outcome
from winded.engine.refusal import Refusal
from winded.saves import campaign_folder
from winded.saves.campaign import Order
from winded.tui.input.gate import Gate
from winded.tui.input.keys import typed
from winded.tui.screens.base import NOTICE_LINES, WindedScreen, reporting
from winded.tui.screens.table import bindings, other_screens, starters
from winded.tui.screens.table.game import Game
from winded.tui.screens.table.prompt import Correcting, Prompt
from winded.tui.screens.table.roll_prompt import ChoicePrompt, RollPrompt
from winded.tui.screens.table.slow_work import SlowWork, TooSlow, Work, stop_if_slow
from winded.tui.text import foot, rule_choices
from winded.tui.text.foot import Foot
from winded.tui.text.lines import Line, Span, on, spread, wrap
from winded.tui.widgets.board import Board
from winded.tui.widgets.foot import Hints, Overflow, PromptLine, Status
from winded.tui.widgets.pane import Pane
from winded.tui.widgets.top_line import TopLine
from winded.tui.widgets.welcome import WelcomePane


class TableScreen(WindedScreen[None]):
    BINDINGS = list(bindings.ALL)
    AUTO_FOCUS = ""

    way_out = "A command starts with : and q quits; ? is help."

    def __init__(self, game: Game, gate: Gate) -> None:
        super().__init__()
        self.game = game
        self.gate = gate
        self.prompt: Prompt | None = None
        self.long_notice: Span | None = None  # the last, if it was cut short; S shows it whole
        self.standing_warning = ""  # unlike a notice, it stays when a key is pressed
        self._header, self._board, self._welcome = TopLine(), Board(), WelcomePane(id="welcome")
        self._overflow, self._status = Overflow(), Status()
        self._line, self._hints = PromptLine(), Hints()

    def compose(self) -> ComposeResult:
        yield from (self._header, self._board, self._welcome)
        yield from (self._overflow, self._status, self._line, self._hints)

    def on_mount(self) -> None:
        self.safely_redraw()  # before the first layout, so that one is enough

    def on_unmount(self) -> None:
        self.set_prompt(None)

    # Drawing

    def redraw(self) -> None:
        game, (width, height) = self.game, self.app.size
        own = self.prompt.foot(width, height) if self.prompt else Foot([(" >", "dim")])
        notices = self.notice_lines()
        if notices and self.long_notice and not self.prompt:
            notices[-1] = spread(notices[-1], [(" S", "key"), (" shows all ", "dim")], width)
        if self.standing_warning:
            notices += wrap([(f" {self.standing_warning}", "bad")], width, 1, NOTICE_LINES)
        line = own.line
        if notices and not self.prompt:
            line = notices.pop()
        above = [*notices, *own.above]
        if not own.hides_reminders:  # What is due may be the reason not to press Enter.
            room = Status.HEIGHT - len(above)
            above[:0] = foot.reminder_lines(game.history, width, room)
        self._show_above_prompt(above[-max(1, height - 3) :])
        self._line.show_lines([on(line, "band", width)])
        if self.prompt:
            self._hints.show_lines([own.hints])
        else:
            self._hints.show_bindings(self.hinted(), width)

        title = f"{game.title} (read-only)" if game.campaign.log.fault else game.title
        self._header.show(title, game.state)
        is_empty = not game.state.combatants and game.selection.focus != "log"
        self._welcome.display, self._board.display = is_empty, not is_empty
        if is_empty:
            self._welcome.show(game.state)
        else:
            self._board.show(game.scene(covered=len(self._overflow.shown)))

    def _show_above_prompt(self, lines: list[Line]) -> None:
        blank: list[Line] = [[] for _ in range(Status.HEIGHT - len(lines))]
        self._overflow.show_lines(lines[: -Status.HEIGHT])
        self._status.show_lines([*blank, *lines[-Status.HEIGHT :]])

    def say(self, text: str, role: str = "") -> None:
        super().say(text, role)
        is_cut = len(wrap([(f" {text}", role)], self.app.size.width, 1)) > NOTICE_LINES
        self.long_notice = self.notice if is_cut else None

    def hinted(self) -> Sequence[Binding]:
        return self.bindings_of(bindings.hinted_keys(self.game))

    # The prompt

    @property
    def takes_text(self) -> bool:
        return self.prompt is not None

    def set_prompt(self, prompt: Prompt | None) -> None:
        if self.prompt:
            self.prompt.close()
        self.prompt = prompt

    def start_line(self, text: str, short: bool = False) -> None:
        """Open the command line with this text already typed."""
        from winded.tui.screens.table.command_line import CommandLine  # It is slow to import.

        self.set_prompt(CommandLine(self, text, short))

    def on_key(self, event: events.Key) -> None:
        key, state = typed(event), self.game.state
        if key == "ctrl+c" and self.get_selected_text():
            return
        numbered = {} if state.combatants else rule_choices.by_digit(state)
        if self.prompt or key in numbered:
            event.stop().prevent_default()
        with reporting(self.app):
            if self.prompt:
                self.prompt.key(key)
            elif key in numbered:
                self.run_order(numbered[key].command)

    def on_paste(self, event: events.Paste) -> None:
        with reporting(self.app):
            if self.prompt:
                self.prompt.paste(event.text)
            else:
                self.take_paste(event.text)

    def take_paste(self, text: str, typed_verb: str = "") -> None:
        from winded.tui.screens import pasting  # It is slow to import.

        pasting.review(self, text, typed_verb)

    # Running a command

    def run_order(
        self,
        order: Order,
        answers: Sequence[int | None] = (),
        when_saved: Callable[[], None] | None = None,
    ) -> None:
        """Decide a command and save it. If it needs a real roll, ask, and run it again with that.

        `answers` are the rolls given so far. None stands for one that the app is to make.
        """
        if isinstance(order, str) and (opens := other_screens.BY_WORD.get(order.casefold())):
            opens(self)
            return
        decide = partial(self.game.campaign.decide, order, answers)

        def save_or_ask(decided: Callable[[], Outcome]) -> None:
            try:
                self._save(decided())
            except NeedRoll as need:
                run_again = partial(self.run_order, order, when_saved=when_saved)
                is_a_choice = need.question.usually is not None
                prompt = ChoicePrompt if is_a_choice else RollPrompt
                self.set_prompt(prompt(self, need, answers, run_again))
                return
            if when_saved:
                when_saved()

        try:
            save_or_ask(partial(decide, stop_if_slow))
        except TooSlow:
            self._work_out(decide, save_or_ask)

    def start_slow_work(self, work: Work) -> SlowWork:
        return SlowWork(self, work, self.safely_redraw)

    def _work_out(self, work: Work, then: Callable[[Callable[[], Outcome]], None]) -> None:
        def cancel() -> None:
            self.set_prompt(None)
            self.gate.release()
            self.say("Cancelled. Nothing has changed.")
            self.safely_redraw()

        def follow() -> None:
            if slow.finished:
                self.set_prompt(None)
                self.gate.release()
                with reporting(self.app):
                    then(slow.result)
            self.safely_redraw()

        slow = SlowWork(self, work, follow)
        self.set_prompt(Correcting(slow))
        self.gate.hold(cancel)

    def _save(self, outcome: Outcome) -> None:
        game, before = self.game, self.game.state
        game.campaign.commit(outcome)
        self.long_notice = None
        game.selection.follow_turn(before, game.state)
        if report := foot.report(game.history, outcome):
            self.say(*report)
        log = game.campaign.log
        if log.notice:  # The log had to be written again, perhaps under another name.
            game.demo_title = ""
            campaign_folder.note_last(log.path)
            self.say(log.notice, "warn")

    # Actions

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Of two bindings for one key, the first whose action is enabled counts."""
        if action == "next_turn":
            return self.game.state.fight is not None
        if action == "restore":
            return self.game.action_to_restore() is not None
        return True

    def action_run(self, command: str) -> None:
        self.run_order(command)

    def action_start(self, text: str) -> None:
        self.start_line(text)

    def action_short_form(self, key: str) -> None:
        self.start_line(key, short=True)

    def action_start_for_chosen(self, verb: str) -> None:
        self.start_line(starters.for_chosen(self.game, verb))

    def action_suggest(self, name: str) -> None:
        """Start the command that the table calls for, or run it if it is due and complete."""
        command = getattr(starters, name)(self.game)
        if isinstance(command, starters.AtOnce):
            self.run_order(command)
        else:
            self.start_line(command)

    def action_next_turn(self) -> None:
        self.run_order("next")

    def action_restore(self) -> None:
        self.run_order(f"restore {self.game.action_to_restore()}")

    def action_move(self, step: int) -> None:
        self.game.move(step)

    def action_move_page(self, step: int) -> None:
        self.game.move_page(step)

    def action_cross(self, to_party: bool) -> None:
        self.game.focus_on("combatants")
        self.game.selection.cross(self.game.state, to_party)

    def action_pick(self) -> None:
        self.game.focus_on("combatants")
        self.game.selection.toggle_picked()
        self.game.move(1)

    def action_change_pane(self, step: int) -> None:
        self.game.focus_next(step)

    def action_back(self) -> None:
        self.game.selection.picked = []
        self.game.focus_on("combatants")

    def action_copy_or_back(self) -> None:
        if not self.get_selected_text():
            raise Refusal(f"Ctrl+C does nothing here. {self.way_out}")
        super().action_copy_or_back()

    def action_open(self, name: str) -> None:
        other_screens.BY_NAME[name](self)

    # The mouse

    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        """A click selects, and a click on what is selected opens it."""
        with reporting(self.app):
            if self.prompt and isinstance(message.target, str):
                self.prompt.type_name_of(message.target)
            elif not self.prompt and self.game.select(message.pane, message.target):
                self.action_open("selected")

    def on_pane_wheeled(self, message: Pane.Wheeled) -> None:
        self.game.wheel(message.pane, message.step)

    def on_pane_scrolled_back(self, message: Pane.ScrolledBack) -> None:
        self.game.scroll_back(message.pane, message.count)
