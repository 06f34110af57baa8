"""The screens that the players may look at."""

from typing import TYPE_CHECKING

from winded.engine.views.players import PlayersView
from winded.saves.log.follow import Follower
from winded.tui.input.mode import Mode
from winded.tui.widgets.players import players_screen
from winded.tui.widgets.text import Line, hints

if TYPE_CHECKING:
    from winded.tui.input.dispatcher import KeyDispatcher


class Players(Mode):
    """The laptop turned round. Only the keys that leave it can bring a secret back."""

    for_players = True
    leave: tuple[str, ...] = ("P", "escape")

    def __init__(self, dispatcher: "KeyDispatcher", view: PlayersView) -> None:
        super().__init__(dispatcher)
        self.view, self.top = view, 0

    def foot(self, width: int) -> Line:
        return hints([("P", "back to the referee")], width)

    def draw(self, width: int, height: int) -> list[Line]:
        return [*players_screen(self.view, width, height - 1, self.top), self.foot(width)]

    def key(self, key: str) -> None:
        if key in self.leave:
            self.dispatcher.back()
        elif key in ("up", "k", "down", "j"):
            step = 1 if key in ("down", "j") else -1
            self.top = max(0, min(len(self.view.combatants), self.top + step))
        elif key == "T":
            self.dispatcher.toggle_theme()


class Watch(Players):
    """`winded watch`: the same, following a log that someone else writes."""

    leave = ("q", "ctrl+c")

    def __init__(self, dispatcher: "KeyDispatcher", follower: Follower) -> None:
        first = follower.poll()
        assert first is not None
        super().__init__(dispatcher, first)
        self.follower = follower

    @property
    def waiting(self) -> bool:
        return True

    def tick(self) -> None:
        self.view = self.follower.poll() or self.view

    def foot(self, width: int) -> Line:
        if self.follower.trouble:
            return [(f" {self.follower.trouble}", "bad")]
        return hints([("T", "dark or light"), ("q", "quit")], width)
