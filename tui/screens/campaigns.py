"""Opening, switching, starting and renaming campaigns."""

from pathlib import Path

from winded.saves import campaign_folder
from winded.saves.campaign import Campaign
from winded.saves.log import copies
from winded.tui.input.dispatcher import KeyDispatcher
from winded.tui.screens.pages import Ask, Menu, Page
from winded.tui.screens.table.screen import TableScreen
from winded.tui.widgets.text import wrap_all


def switch_to(dispatcher: KeyDispatcher, path: Path) -> None:
    """If the log cannot be opened, what is on the screen stays."""
    campaign = Campaign(path)
    dispatcher.close()
    dispatcher.open(TableScreen(dispatcher, campaign))
    campaign_folder.note_last(path)
    if campaign.log.fault:
        _offer_copy(dispatcher, campaign)
    elif campaign.warning:
        dispatcher.say(campaign.warning, "warn")


def _offer_copy(dispatcher: KeyDispatcher, campaign: Campaign) -> None:
    log = campaign.log
    copy = campaign_folder.unused(f"{log.path.stem} (recovered)")

    def go_on() -> None:
        copies.copy_good_part(log, copy)
        switch_to(dispatcher, copy)
        dispatcher.say(f"Going on in {copy}.")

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
    dispatcher.open(
        Page(
            dispatcher,
            "This log cannot be played on",
            lambda width: wrap_all(text, width, 1),
            offers,
        )
    )


class Campaigns(Menu):
    def __init__(self, table: TableScreen) -> None:
        self.table, self.current = table, table.campaign.log.path.resolve()
        self.paths = list(
            dict.fromkeys([self.current, *map(Path.resolve, campaign_folder.campaigns())])
        )
        rows = [
            [
                (
                    " open now   " if path == self.current else f" {campaign_folder.played(path)} ",
                    "dim",
                ),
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
        super().__init__(table.dispatcher, "Campaigns", rows, offers)

    def _open(self) -> None:
        if self.paths[self.at] == self.current:
            self.dispatcher.back()
        else:
            switch_to(self.dispatcher, self.paths[self.at])

    def _ask(self, prompt: str, party: Path | None) -> None:
        dispatcher = self.dispatcher
        dispatcher.open(
            Ask(
                dispatcher,
                prompt,
                lambda name: switch_to(dispatcher, campaign_folder.start(name, party)),
            )
        )

    def _ask_name(self) -> None:
        self.dispatcher.open(
            Ask(self.dispatcher, "Rename to:", self._rename, self.paths[self.at].stem)
        )

    def _rename(self, name: str) -> None:
        path = self.paths[self.at]
        if path != self.current:
            campaign_folder.rename(path, name)
            self.dispatcher.back()
            self.dispatcher.open(Campaigns(self.table))
            return
        campaign_folder.renamed(
            path, name
        )  # Any refusal of the name comes before the campaign is closed.
        self.table.campaign.close()  # An open file cannot be renamed on every system.
        try:
            path = campaign_folder.rename(path, name)
        finally:
            switch_to(self.dispatcher, path)
