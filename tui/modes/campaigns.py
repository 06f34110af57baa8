"""Opening, switching, starting and renaming campaigns."""

from pathlib import Path

from winded.saves import copies, shelf
from winded.saves.campaign import Campaign
from winded.tui.desk import Desk
from winded.tui.modes.pages import Ask, Menu, Page
from winded.tui.modes.table import Table
from winded.tui.panes.text import wrap_all


def switch_to(desk: Desk, path: Path) -> None:
    """If the log cannot be opened, what is on the screen stays."""
    campaign = Campaign(path)
    desk.close()
    desk.open(Table(desk, campaign))
    shelf.note_last(path)
    if campaign.log.fault:
        _offer_copy(desk, campaign)
    elif campaign.warning:
        desk.say(campaign.warning, "warn")


def _offer_copy(desk: Desk, campaign: Campaign) -> None:
    log = campaign.log
    copy = shelf.unused(f"{log.path.stem} (recovered)")

    def go_on() -> None:
        copies.copy_good_part(log, copy)
        switch_to(desk, copy)
        desk.say(f"Going on in {copy}.")

    text = [
        [],
        [(f" {log.fault}", "bad")],
        [],
        [(f" The {len(log.history.made):,} actions that are whole are open read-only.", "")],
        [(f" {log.path} is left untouched.", "")],
        [],
        [(" Enter", "key"), (f" goes on in a copy of the good part: {copy.stem}.", "")],
        [(" If you edited the log on purpose, see `winded check --help`.", "dim")],
    ]
    offers = {"enter": ("go on in a copy", go_on)}
    desk.open(
        Page(desk, "This log cannot be played on", lambda width: wrap_all(text, width, 1), offers)
    )


class Campaigns(Menu):
    def __init__(self, table: Table) -> None:
        self.table, self.current = table, table.campaign.log.path.resolve()
        self.paths = list(dict.fromkeys([self.current, *map(Path.resolve, shelf.campaigns())]))
        rows = [
            [
                (" open now   " if path == self.current else f" {shelf.played(path)} ", "dim"),
                (path.stem, ""),
            ]
            for path in self.paths
        ]
        offers = {
            "enter": ("open", self._open),
            "n": ("new", lambda: self._ask("New campaign:", None)),
            "p": ("new, with its party", lambda: self._ask("New campaign:", self.paths[self.at])),
            "r": ("rename", self._ask_name),
        }
        super().__init__(table.desk, "Campaigns", rows, offers)

    def _open(self) -> None:
        if self.paths[self.at] == self.current:
            self.desk.back()
        else:
            switch_to(self.desk, self.paths[self.at])

    def _ask(self, prompt: str, party: Path | None) -> None:
        desk = self.desk
        desk.open(Ask(desk, prompt, lambda name: switch_to(desk, shelf.start(name, party))))

    def _ask_name(self) -> None:
        self.desk.open(Ask(self.desk, "Rename to:", self._rename, self.paths[self.at].stem))

    def _rename(self, name: str) -> None:
        path = self.paths[self.at]
        if path != self.current:
            shelf.rename(path, name)
            self.desk.back()
            self.desk.open(Campaigns(self.table))
            return
        shelf.renamed(path, name)  # Any refusal of the name comes before the campaign is closed.
        self.table.campaign.close()  # An open file cannot be renamed on every system.
        try:
            path = shelf.rename(path, name)
        finally:
            switch_to(self.desk, path)
