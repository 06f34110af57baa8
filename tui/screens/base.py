"""What every screen of ours has: a notice, a line of hints, and a way back."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from textual import events, on
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.geometry import Size
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Input

from winded.engine.refusal import Refusal
from winded.tui.bugs import report_bug
from winded.tui.input.keys import key_event, text_of
from winded.tui.text.lines import Line, Span, wrap
from winded.tui.widgets.foot import Hints, Notice
from winded.tui.widgets.lines import Lines
from winded.tui.widgets.pane import Pane

Result = TypeVar("Result")
NOTICE_LINES = 3  # at the most


class OpenCampaign(Message):
    """Asks the app to close every screen and play this log. If it cannot, the screens stay."""

    def __init__(self, path: Path, notice: str = "") -> None:
        super().__init__()
        self.path = path
        self.notice = notice


class WindedScreen(Screen[Result]):
    """A subclass yields its widgets from `compose_body`, and lists its keys in `BINDINGS`.

    An action may raise a `Refusal`, which becomes the notice. A message handler does the same
    inside `with reporting(self.app)`.
    """

    BINDINGS = [
        Binding("escape", "back", "back"),
        Binding("ctrl+c", "copy_or_back", show=False),
    ]

    for_players = False  # The players may be looking, so no secret may appear unasked.
    way_out = "Esc goes back."  # said to one who presses a key that does nothing
    notice: Span | None = None  # what the last key did, or why it did nothing
    _resized_to = Size()
    _selecting_in: Lines | None = None  # where the mouse last began to select text

    def compose(self) -> ComposeResult:
        yield from self.compose_body()
        yield Notice()
        yield Hints()

    def compose_body(self) -> ComposeResult:
        yield from ()

    @property
    def takes_text(self) -> bool:
        """Whether letters are typed into it now, and are not single keys."""
        return isinstance(self.focused, Input)

    def hinted(self) -> Sequence[Binding]:
        """The keys to show at the foot. The last always shows, however little room there is."""
        shown = [each for each in self.bindings_of(_bindings_by_key(type(self))) if each.show]
        return sorted(shown, key=lambda binding: binding.key == "escape")

    def bindings_of(self, keys: Iterable[str]) -> list[Binding]:
        """Not from `active_bindings`, which is slow, and leaves out a key that a widget takes."""
        by_key, found = _bindings_by_key(type(self)), []
        for key in keys:
            name = key if key in by_key else key_event(key).key
            for binding in by_key.get(name, ()):
                if self.check_action(binding.action.partition("(")[0], ()):
                    found.append(binding)
                    break
        return found

    def say(self, text: str, role: str = "") -> None:
        """A notice belongs to its screen, so none can follow the referee to the players' own."""
        self.notice = (text, role)

    def notice_lines(self) -> list[Line]:
        width = self.app.size.width
        return wrap([(" ", ""), self.notice], width, 1, NOTICE_LINES) if self.notice else []

    def redraw(self) -> None:
        """Bring what is shown up to date. The app calls this after each burst of input."""
        self.query_one(Notice).show_lines(self.notice_lines())
        self.query_one(Hints).show_bindings(self.hinted(), self.app.size.width)

    def safely_redraw(self) -> None:
        """A bug in drawing is shown in place of the hints, and the keys go on working."""
        try:
            self.redraw()
        except Exception:
            self.query_one(Hints).show_lines([[(f" {self.describe_bug()}", "bad")]])

    def describe_bug(self) -> str:
        report = report_bug()  # It may quote a secret.
        return "Winded hit a bug, and cannot show this." if self.for_players else report

    @on(events.Resize)
    def redraw_at_new_size(self, event: events.Resize) -> None:
        if event.size != self._resized_to:  # As the app starts, it is told its size twice.
            self._resized_to = event.size
            self.safely_redraw()

    @on(Pane.Resized)
    def redraw_for_a_pane(self) -> None:
        self.safely_redraw()

    @on(events.ScreenResume)
    def redraw_on_return(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # That is slow, and a new theme styles every screen anyway.
        self._resized_to = Size()  # It has not been told of changes while it was hidden.
        self.safely_redraw()

    def before_input(self, event: events.Event) -> None:
        if isinstance(event, events.MouseDown):
            under = next((widget for widget, _ in self.get_widgets_at(*event.screen_offset)), None)
            if isinstance(under, Lines) and under.allow_select:
                under.set_selectable(True)
                self._selecting_in = under
        elif isinstance(event, events.Key | events.Paste):
            self.notice = None
            if self._selecting_in and getattr(event, "key", "") != "ctrl+c":
                self.clear_selection()
                self._selecting_in.set_selectable(False)
                self._selecting_in = None

    def on_text_selected(self) -> None:
        if self.get_selected_text():
            self.say("Ctrl+C copies what is selected.")

    def on_key(self, event: events.Key) -> None:
        """A letter that does nothing is refused, since it may show that a word is being typed."""
        if isinstance(self.focused, Input) and text_of(event):  # It has passed over a joiner.
            self.focused.replace(text_of(event), *self.focused.selection)
        elif self.for_players or not event.is_printable or self.bindings_of([event.key]):
            return
        elif event.key not in self.active_bindings:
            self.say(f"{event.character} does nothing here. {self.way_out}", "bad")

    def action_back(self) -> None:
        self.dismiss()

    def action_copy_or_back(self) -> None:
        if text := self.get_selected_text():
            self.app.copy_to_clipboard(text)
            self.clear_selection()
            self.say("Copied.")
        else:
            self.action_back()


@cache
def _bindings_by_key(screen: type) -> dict[str, list[Binding]]:
    found: dict[str, list[Binding]] = {}
    for each in screen.__mro__:
        if issubclass(each, WindedScreen):
            for binding in Binding.make_bindings(vars(each).get("BINDINGS", ())):
                found.setdefault(binding.key, []).append(binding)
    return found


def search_box(placeholder: str) -> Input:
    """For the top of a screen. It is kept short, so that a stray paste is not searched for."""
    return Input(placeholder=placeholder, id="search", compact=True, max_length=200)


@contextmanager
def reporting(app: App[Any]) -> Iterator[None]:
    """A refusal or a bug becomes a notice, and play goes on."""
    try:
        yield
    except Exception as error:
        top = app.screen if app.screen_stack else None
        if isinstance(top, WindedScreen):
            top.say(str(error) if isinstance(error, Refusal) else top.describe_bug(), "bad")
        elif not isinstance(error, Refusal):
            report_bug()
