"""The screens that the players may look at."""

from winded.engine.views.players import PlayersView
from winded.saves.log.follow import Follower
from winded.tui.input.dispatcher import KeyDispatcher
from winded.tui.input.mode import Mode
from winded.tui.view import Scroll, View
from winded.tui.widgets.players import players_screen
from winded.tui.widgets.text import Line, hints


class PlayersScreen(Mode):
    """For when the laptop is turned to the players. No key shows a secret, except by leaving."""

    for_players = True
    exit_keys: tuple[str, ...] = ("P", "escape")

    def __init__(self, dispatcher: KeyDispatcher, view: PlayersView) -> None:
        self.dispatcher = dispatcher
        self.seen = view
        self.scrolls = Scroll(), Scroll()

    def foot(self, width: int) -> Line:
        return hints([("P", "back to the referee")], width)

    def view(self, width: int, height: int) -> View:
        return players_screen(self.seen, width, height, self.foot(width), self.scrolls)

    def key(self, key: str) -> None:
        if key in self.exit_keys:
            self.dispatcher.back()
        elif key in ("up", "k", "down", "j"):
            step = 1 if key in ("down", "j") else -1
            for scroll in self.scrolls:
                scroll.top = max(0, scroll.top + step)
        elif key == "T":
            self.dispatcher.toggle_theme()


class WatchScreen(PlayersScreen):
    """`winded watch`: the same, following a log that someone else writes."""

    exit_keys = ("q", "ctrl+c")

    def __init__(self, dispatcher: KeyDispatcher, follower: Follower) -> None:
        first = follower.poll()
        assert first is not None
        super().__init__(dispatcher, first)
        self.follower = follower

    @property
    def waiting(self) -> bool:
        return True

    def tick(self) -> None:
        self.seen = self.follower.poll() or self.seen

    def foot(self, width: int) -> Line:
        if self.follower.trouble:
            return [(f" {self.follower.trouble}", "bad")]
        return hints([("T", "dark or light"), ("q", "quit")], width)
