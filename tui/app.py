"""The Textual app: the open campaign, the theme, the players' page, and input in order."""

import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, Any

from textual import constants, events
from textual.actions import ActionParseResult
from textual.app import App
from textual.binding import Binding
from textual.dom import DOMNode
from textual.driver import Driver

from winded.saves import campaign_folder
from winded.saves.campaign import Campaign
from winded.saves.files import home
from winded.saves.log import moves, page_address
from winded.tui import themes
from winded.tui.bugs import report_bug
from winded.tui.input.gate import Gate, settle
from winded.tui.input.keys import key_event, keys_in
from winded.tui.screens.base import OpenCampaign, WindedScreen, reporting
from winded.tui.screens.table.game import Game
from winded.tui.screens.table.missing_colon import WordWatcher
from winded.tui.screens.table.screen import TableScreen

if TYPE_CHECKING:
    from winded.tui.web.live_page import LivePage


def _import_what_keys_need() -> None:
    """The first frame does without these. They come while the referee is still looking at it."""
    for name in ("act", "rules.decide", "narration.narrator"):
        import_module(f"winded.engine.{name}")
    import_module("winded.tui.screens.table.command_line")


class Winded(App[None], inherit_bindings=False):
    CSS_PATH = "winded.tcss"
    TITLE = "Winded"
    ENABLE_COMMAND_PALETTE = False  # The table opens it, so that it never opens for the players.
    BINDINGS = [
        Binding("ctrl+q", "quit", show=False, priority=True),
        Binding("ctrl+z", "suspend_process", show=False, priority=True),
    ]

    def __init__(self, first: Game | WindedScreen[Any], notice: str = "") -> None:
        """It starts at the table of a game, or on another screen."""
        # Under NO_COLOR Textual would still paint its greys, over a light terminal too.
        super().__init__(ansi_color=True if os.environ.get("NO_COLOR") else None)
        self.gate = Gate()
        self.table: TableScreen | None = None
        self.page: LivePage | None = None  # The players' page outlasts a change of campaign.
        self.exit_notices: list[str] = []  # to print once the app has ended
        self._first, self._first_notice = first, notice
        self._words: WordWatcher | None = None
        self.animation_level = "none"
        self.register_theme(themes.DARK)
        self.register_theme(themes.LIGHT)
        # Setting `theme` would have all the CSS parsed a second time before the first frame.
        self.set_reactive(App.theme, themes.DARK.name)
        self.stylesheet.set_variables(self.get_css_variables())
        self._saved_theme = themes.DARK.name
        with suppress(OSError, UnicodeError):
            self._saved_theme = (home() / "theme").read_text("utf-8").strip()
        is_known = self._saved_theme in self.available_themes
        self.theme = self._saved_theme = self._saved_theme if is_known else themes.DARK.name

    def get_driver_class(self) -> type[Driver]:
        if constants.DRIVER:  # TEXTUAL_DRIVER names one, as it does under `textual serve`.
            return super().get_driver_class()
        # Each can be imported only on its own system.
        if sys.platform == "win32":
            from winded.tui.input.windows_driver import WindowsDriver

            return WindowsDriver
        from winded.tui.input.unix_driver import UnixDriver

        return UnixDriver

    async def on_mount(self) -> None:
        if isinstance(self._first, Game):
            await self.open_table(self._first, self._first_notice)
        else:
            await self.push_screen(self._first)
        self.run_worker(self._take_input(), "input")
        self.set_timer(0.2, _import_what_keys_need)

    # Campaigns

    async def open_table(self, game: Game, notice: str = "") -> None:
        """Close every screen, and the campaign that is open, and show this one."""
        await self.close_screens()
        self.close_game()
        self.table = TableScreen(game, self.gate)
        self._words = WordWatcher(self.table, self._deliver)
        campaign = game.campaign
        warnings = [campaign.warning] if campaign.warning else []
        if self.page:
            self.page.campaign = campaign
        elif page_address.was_running(campaign.log.path):
            page_address.note_running(None)  # A referee who does without it is not told again.
            warnings.append("The players' page was running last time. Press @ to start it again.")
        if notice or warnings:
            self.table.say(" ".join([notice, *warnings]).strip(), "warn" if warnings else "")
        await self.push_screen(self.table)
        if campaign.log.fault:
            from winded.tui.screens.damaged_log import DamagedLogScreen

            await self.push_screen(DamagedLogScreen(campaign.log))

    async def on_open_campaign(self, message: OpenCampaign) -> None:
        with reporting(self):
            game = Game(Campaign(message.path))
            if self.table:
                moves.note(self.table.game.campaign.log.path, message.path)
            campaign_folder.note_last(message.path)
            await self.open_table(game, message.notice)

    async def close_screens(self) -> None:
        while len(self.screen_stack) > 1:
            await self.pop_screen()

    def close_game(self) -> None:
        if self.table:
            campaign, self.table, self._words = self.table.game.campaign, None, None
            campaign.close()
            if campaign.log.notice:
                self.exit_notices.append(campaign.log.notice)

    def action_serve(self) -> None:
        """Start the players' page if need be, and show its address."""
        from winded.tui.screens.page_address import AddressScreen
        from winded.tui.web.live_page import LivePage

        assert self.table
        page = self.page or LivePage(self.table.game.campaign, self._page_has_stopped)
        if self.table.standing_warning:
            page.stop()
        screen = AddressScreen(page)
        screen.start_page()
        self.page, self.table.standing_warning = page, ""
        self.push_screen(screen)

    def action_stop_serving(self) -> None:
        assert self.table and self.page
        self.page.stop()
        self.page = None
        page_address.note_running(None)
        self.pop_screen()
        self.table.say("The players' page has stopped.")

    def _page_has_stopped(self) -> None:
        """Called in the server's thread. The warning stays, since the players are left waiting."""
        if table := self.table:
            table.standing_warning = (
                f"The players' page has stopped: @ starts it again. {report_bug()}"
            )
            self.call_later(self._redraw)

    # The theme

    def action_toggle_theme(self) -> None:
        self.theme = themes.LIGHT.name if self.current_theme.dark else themes.DARK.name

    def watch_theme(self, name: str) -> None:
        if name != self._saved_theme:
            self._saved_theme = name
            with suppress(OSError):
                (home() / "theme").write_text(name, "utf-8")

    # Input

    async def on_event(self, event: events.Event) -> None:
        is_hover = isinstance(event, events.MouseMove) and not event.button
        if (
            event.is_forwarded
            or is_hover
            or not isinstance(event, events.InputEvent | events.Paste)
        ):
            await super().on_event(event)
        elif isinstance(event, events.Key):
            for key in keys_in(event):
                self.gate.put(key_event(key))
        else:
            self.gate.put(event)

    async def _take_input(self) -> None:
        while True:
            event = await self.gate.take()
            with reporting(self):
                if isinstance(self.screen, WindedScreen):
                    self.screen.before_input(event)
                await (self._words.watch(event) if self._words else self._deliver(event))
                if self.page:
                    self.page.catch_up()
            if not self.gate.has_more:  # A burst is drawn once.
                self._redraw()

    async def _deliver(self, event: events.Event) -> None:
        """Route an event as Textual does, and return when all that follows from it is done."""
        under: list[DOMNode] = []
        if isinstance(event, events.MouseEvent):
            found = (widget for widget, _ in self.screen.get_widgets_at(*event.screen_offset))
            under = (self.mouse_captured or next(found, self.screen)).ancestors_with_self
        await super().on_event(event)
        await settle(self, under)

    def _redraw(self) -> None:
        if self.screen_stack and isinstance(self.screen, WindedScreen):
            self.screen.safely_redraw()

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        if not action:  # A binding that is only a hint, for a key that a widget takes.
            return False
        with reporting(self):
            return await super().run_action(action, default_namespace, namespaces)
        return True
