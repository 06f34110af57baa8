"""The app without a terminal: keys in, lines of text out, from its real widgets."""

import re

from headless import display
from rich.cells import cell_len

from winded.saves.campaign import Campaign
from winded.saves.files import home
from winded.tui.input.dispatcher import KeyDispatcher
from winded.tui.screens.open_campaign import open_table

# Brand is row a, Mira b, and the grubs c, e and f. The party acts first.
FIGHT = (
    "pc Brand fighter 3 hp=14 ac=4 weapon=1d8",
    "pc Mira mage 1 hp=4",
    "add 3 Grub hd=1 hp=9 ac=6",
    "fight init=5,2",
)
PAGING = ("[", "]", "pageup", "pagedown")


def keys_of(typed):
    """Characters, with ⏎ for Enter and other keys by name in angle brackets: "<tab>"."""
    names = re.findall(r"<([a-z+]+)>|(.)", typed)
    return [name or {"⏎": "enter"}.get(character, character) for name, character in names]


def dispatcher_for(path, *lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    campaign, dispatcher = Campaign(path, seed=1), KeyDispatcher()
    for line in lines:
        campaign.do(line)
    open_table(dispatcher, campaign)
    return dispatcher


class Screen:
    def __init__(self, dispatcher, size=(80, 24)):
        self.dispatcher, self.size = dispatcher, size

    def type(self, typed):
        for key in keys_of(typed):
            self.press(key)
        return self

    def press(self, key):
        if key in PAGING:  # How far these go depends on what the last frame showed.
            self._draw()
        self.dispatcher.key(key)
        self._describe()

    def _describe(self):
        """Work out the view, and with it any preview. Widgets wait until a test looks."""
        if self.dispatcher.modes:
            self.dispatcher.top.view(*self.size)

    def _draw(self):
        if self.dispatcher.modes:
            display().draw(self.dispatcher, self.size)

    def paste(self, text):
        self.dispatcher.paste(text)
        return self

    def click(self, text):
        """On the first place that shows this text."""
        y = next(y for y, line in enumerate(self.lines) if text in line)
        return self.click_at(cell_len(self.lines[y].partition(text)[0]), y)

    def click_at(self, x, y):
        self._draw()
        display().click(x, y)
        return self

    def settle(self):
        """Wait for work in the background."""
        while self.dispatcher.modes and self.dispatcher.top.waiting:
            self.dispatcher.handle(lambda mode: mode.tick())
            self._describe()
        return self

    @property
    def lines(self):
        self._draw()
        return display().lines() if self.dispatcher.modes else []

    @property
    def text(self):
        return "\n".join(self.lines)

    def __contains__(self, text):
        """On the screen as it is, or in a sentence that the Log has wrapped."""
        if text in self.text:
            return True
        log = (line.strip("│┃▁▂▃▄▅▆▇") for line in display().lines("log"))
        return text in " ".join(" ".join(log).split())

    def __repr__(self):
        return self.text

    def row(self, name):
        """A combatant's line in the Party or Foes pane."""
        self._draw()
        lines = display().lines("party") + display().lines("foes")
        return next(line for line in lines if re.search(rf"^.{{3,7}}{name} ", line))

    @property
    def campaign(self):
        return self.dispatcher.modes[0].game.campaign

    @property
    def last(self):
        """The last command in force, as the keys spelled it."""
        return self.campaign.history.actions[-1].text

    @property
    def selected(self):
        return self.campaign.history.name_of(self.dispatcher.modes[0].game.selection.row)

    def __getitem__(self, name):
        combatants = self.campaign.state()["combatants"]
        return next(combatant for combatant in combatants if combatant["name"] == name)


def bugs():
    path = home() / "bugs.txt"
    return path.read_text("utf-8") if path.exists() else ""
