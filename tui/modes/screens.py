"""The screens that open over the table. The larger ones are imported when first used."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from winded.engine.rules.models import MODELS
from winded.tui import keys
from winded.tui.modes.command_line import CommandLine
from winded.tui.modes.pages import Menu, Page
from winded.tui.panes import help, journal
from winded.tui.panes.sheet import sheet_lines
from winded.tui.panes.text import Line
from winded.tui.panes.welcome import model_lines

if TYPE_CHECKING:
    from winded.tui.modes.table import Table


def _help(table: "Table") -> None:
    def lines(width: int) -> list[Line]:
        rules = help.legend(width) + help.rule_lines(table.state, width)
        return [*help.key_lines(keys.TABLE, width), *rules, *help.verb_lines(width)]

    table.desk.open(Page(table.desk, "Help: keys, this table's rules, verbs", lines))


def _open(table: "Table") -> None:
    desk, number = table.desk, table.selection.entry
    if table.focus == "log" and number:
        lines = partial(journal.entry_page, table.campaign.history, number)
        desk.open(Page(desk, f"Action {number}", lines))
    elif one := table.state.combatants.get(table.selection.row or ""):
        desk.open(Page(desk, one.name, partial(sheet_lines, table.state, one)))


def _rules(table: "Table") -> None:
    table.desk.open(Page(table.desk, "Rules", partial(help.rule_lines, table.state)))


def _models(table: "Table") -> None:
    def preview() -> None:
        table.desk.back()
        table.desk.open(CommandLine(table, f"rules {list(MODELS)[menu.at]} "))

    offers, now = {"enter": ("preview the change", preview)}, list(MODELS).index(table.state.model)
    menu = Menu(table.desk, "How hit points work", model_lines(table.state), offers, now)
    table.desk.open(menu)


def _players(table: "Table") -> None:
    from winded.engine.players import players_view
    from winded.tui.modes.players import Players

    table.desk.open(Players(table.desk, players_view(table.state)))


def _replay(table: "Table") -> None:
    from winded.tui.modes.replay import Replay

    history = table.campaign.history
    table.desk.open(Replay(table.desk, history, table.title, len(history.actions)))


def _campaigns(table: "Table") -> None:
    from winded.tui.modes.campaigns import Campaigns

    table.desk.open(Campaigns(table))


def _odds(table: "Table") -> None:
    from winded.tui.modes.odds import Odds

    table.desk.open(Odds(table.desk, table.state))


OPENERS: dict[str, Callable[["Table"], None]] = {
    "help": _help,
    "open": _open,
    "rules": _rules,
    "models": _models,
    "players": _players,
    "replay": _replay,
    "campaigns": _campaigns,
    "odds": _odds,
}
