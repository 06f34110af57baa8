"""Stepping through a campaign in the table's own panes. It never writes to the log."""

from functools import partial

from winded.engine.history.history import History
from winded.engine.model.entries import Action
from winded.engine.refusal import Refusal
from winded.engine.views import changes, review
from winded.engine.views.players import players_view
from winded.engine.wording import quoted
from winded.saves import campaign_folder
from winded.saves.log import copies
from winded.tui.input import key_table
from winded.tui.input.dispatcher import KeyDispatcher
from winded.tui.input.mode import Mode
from winded.tui.input.selection import Selection
from winded.tui.screens.campaigns import switch_to
from winded.tui.screens.pages import Ask, Menu, Page
from winded.tui.screens.timeline import Timeline, concerns
from winded.tui.widgets import help
from winded.tui.widgets.fight_summary import fight_row, summary_lines
from winded.tui.widgets.header import header
from winded.tui.widgets.players import players_screen
from winded.tui.widgets.sheet import sheet_lines
from winded.tui.widgets.table_layout import ThreePanes
from winded.tui.widgets.text import Line, hints

_ACTIONS = key_table.by_key(key_table.REPLAY)
# While the players are looking, no key opens anything that holds a secret.
_HARMLESS = ("earlier", "later", "start", "finish", "players", "theme")
_HINTS = (
    ("←→", "action"), ("[]", "round"), ("{}", "fight"), ("f", "fights"), ("s", "summary"),
    ("/", "search"), ("q", "leave"), ("b", "play on"), ("c", "filter"), ("u", "undone"),
    ("P", "players"), ("?", "help"),
)  # fmt: skip


class Replay(Mode):
    def __init__(self, dispatcher: KeyDispatcher, history: History, title: str, at: int) -> None:
        super().__init__(dispatcher)
        self.history, self.title = history, title
        self.timeline, self.panes = Timeline(history, at), ThreePanes()
        self.selection = Selection(history.state_at(at))
        self.undone = self.for_players = False
        self.sought, self._drawn_at = "", at
        self._timeline_at = (0, 0)  # its row, and the screen's width

    def key(self, key: str) -> None:
        action, timeline, dispatcher = _ACTIONS.get(key, ""), self.timeline, self.dispatcher
        way, _, unit = action.partition("_")
        if self.for_players and way not in _HARMLESS:
            return
        state = self.history.state_at(timeline.at)
        selected = state.combatants.get(self.selection.row or "")
        match way:
            case "earlier" | "later":
                moves = {"round": timeline.by_round, "fight": timeline.by_fight}
                moves.get(unit, timeline.by_action)(1 if way == "later" else -1)
            case "start" | "finish":
                timeline.at = 0 if way == "start" else timeline.length
            case "up" | "down":
                self.selection.move(state, 1 if way == "down" else -1)
            case "open" if selected:
                dispatcher.open(
                    Page(dispatcher, selected.name, partial(sheet_lines, state, selected))
                )
            case "only":
                timeline.only = None if timeline.only or not selected else selected.id
            case "undone":
                self.undone = not self.undone
                dispatcher.say(f"Undone actions are {'shown' if self.undone else 'hidden'}.")
            case "players":
                self.for_players = not self.for_players
            case "search" if unit and self.sought:
                self._search(self.sought)
            case "search":
                dispatcher.open(Ask(dispatcher, "Search for:", self._search))
            case "fights":
                self.list_fights()
            case "summary":
                self._summarise(timeline.fight)
            case "branch":
                dispatcher.open(
                    Ask(
                        dispatcher,
                        "Play on as:",
                        self._branch,
                        campaign_folder.unused(f"{self.title} what if").stem,
                    )
                )
            case "theme":
                dispatcher.toggle_theme()
            case "help":
                dispatcher.open(Page(dispatcher, "Help", partial(help.key_lines, key_table.REPLAY)))
            case "back":
                dispatcher.back()

    def _search(self, text: str) -> None:
        self.sought = text.strip()
        if not self.timeline.search(self.sought):
            raise Refusal(f"No action mentions {quoted(self.sought)}.")
        self.dispatcher.say(f"Found {quoted(self.sought)}. n finds the next.")

    def list_fights(self) -> None:
        fights, now = self.timeline.fights, self.timeline.fight
        if now is None:
            raise Refusal("There has been no fight yet.")

        def go() -> None:
            self.dispatcher.back()
            self.timeline.at = fights[menu.at].first + 1

        offers = {
            "enter": ("replay it", go),
            "s": ("summary", lambda: self._summarise(fights[menu.at])),
        }
        menu: Menu = Menu(
            self.dispatcher, "Fights", [fight_row(each) for each in fights], offers, now.number - 1
        )
        self.dispatcher.open(menu)

    def _summarise(self, fight: review.PastFight | None) -> None:
        if fight is None:
            raise Refusal("There has been no fight yet.")
        lines = partial(summary_lines, fight, review.summary(self.history, fight))
        self.dispatcher.open(Page(self.dispatcher, f"Fight {fight.number}: health by round", lines))

    def _branch(self, name: str) -> None:
        path = campaign_folder.place_for(name)
        copies.write_new(path, copies.up_to(self.history, self.timeline.at))
        switch_to(self.dispatcher, path)
        self.dispatcher.say(
            f"Playing on in {path.stem}. {self.title} is as it was; C goes back to it."
        )

    def click(self, x: int, y: int) -> None:
        self.drag(x, y)
        if not self.for_players and (who := self.panes.row_at(x, y)):
            self.selection.row = who

    def drag(self, x: int, y: int) -> None:
        if y == self._timeline_at[0] and not self.for_players:
            self.timeline.scrub(x, self._timeline_at[1])

    def wheel(self, x: int, y: int, down: bool) -> None:
        self.timeline.by_action(1 if down else -1)

    def _listed(self, action: Action, in_force: bool) -> bool:
        only = self.timeline.only
        counts = in_force and not action.dropped
        return (counts or self.undone) and (only is None or concerns(action, only))

    def draw(self, width: int, height: int) -> list[Line]:
        history, timeline = self.history, self.timeline
        at = timeline.at
        state = history.state_at(at)
        if self.for_players:
            foot = hints([("←→", "step"), ("P", "back to the referee")], width)
            return [*players_screen(players_view(state), width, height - 1), foot]
        changed = changes.by_combatant(history.state_at(max(0, at - 1)), state)
        # The selection goes to what has just changed, which also scrolls it into view.
        if self._drawn_at != at and not timeline.only:
            self.selection.row = next(iter(changed), self.selection.row)
        if self.selection.row not in state.combatants:
            self.selection.row = next(iter(state.combatants), None)
        self._drawn_at = at
        below = [*self.dispatcher.notice_lines(width), timeline.draw(width), hints(_HINTS, width)]
        self._timeline_at = height - 2, width
        # Actions undone after this one belong with it.
        last = history.actions[at].number - 1 if at < timeline.length else len(history.made)
        panes = self.panes.draw(
            history,
            (width, height, len(below)),
            at=at,
            last=last,
            row=self.selection.row,
            entry=history.actions[at - 1].number if at else None,
            changed=changed,
            keep=self._listed,
            log_title=f"Log: only {history.name_of(timeline.only)}" if timeline.only else "Log",
        )
        return [header(f"Replay: {self.title}", state, width), *panes, *below]
