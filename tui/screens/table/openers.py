"""The screens that open over the table. The larger ones are imported when first used."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from winded.engine.rules.hp_models import MODELS
from winded.tui.input import key_table
from winded.tui.screens.pages import Menu, Page
from winded.tui.screens.table.command_line import CommandLine
from winded.tui.widgets import help, log
from winded.tui.widgets.sheet import sheet_lines
from winded.tui.widgets.text import Line
from winded.tui.widgets.welcome import model_lines

if TYPE_CHECKING:
    from winded.tui.screens.table.screen import TableScreen


def _help(table: "TableScreen") -> None:
    def lines(width: int) -> list[Line]:
        rules = help.legend(width) + help.rule_lines(table.state, width)
        return [*help.key_lines(key_table.TABLE, width), *rules, *help.verb_lines(width)]

    table.dispatcher.open(Page(table.dispatcher, "Help: keys, this table's rules, verbs", lines))


def _open(table: "TableScreen") -> None:
    dispatcher, number = table.dispatcher, table.selection.entry
    if table.focus == "log" and number:
        lines = partial(log.entry_page, table.campaign.history, number)
        dispatcher.open(Page(dispatcher, f"Action {number}", lines))
    elif combatant := table.state.combatants.get(table.selection.row or ""):
        dispatcher.open(
            Page(dispatcher, combatant.name, partial(sheet_lines, table.state, combatant))
        )


def _rules(table: "TableScreen") -> None:
    table.dispatcher.open(Page(table.dispatcher, "Rules", partial(help.rule_lines, table.state)))


def _models(table: "TableScreen") -> None:
    def preview() -> None:
        table.dispatcher.back()
        table.dispatcher.open(CommandLine(table, f"rules {list(MODELS)[menu.at]} "))

    offers, now = {"enter": ("preview the change", preview)}, list(MODELS).index(table.state.model)
    menu = Menu(table.dispatcher, "How hit points work", model_lines(table.state), offers, now)
    table.dispatcher.open(menu)


def _players(table: "TableScreen") -> None:
    from winded.engine.views.players import players_view
    from winded.tui.screens.players import Players

    table.dispatcher.open(Players(table.dispatcher, players_view(table.state)))


def _replay(table: "TableScreen") -> None:
    from winded.tui.screens.replay import Replay

    history = table.campaign.history
    table.dispatcher.open(Replay(table.dispatcher, history, table.title, len(history.actions)))


def _campaigns(table: "TableScreen") -> None:
    from winded.tui.screens.campaigns import Campaigns

    table.dispatcher.open(Campaigns(table))


def _odds(table: "TableScreen") -> None:
    from winded.tui.screens.odds import Odds

    table.dispatcher.open(Odds(table.dispatcher, table.state))


OPENERS: dict[str, Callable[["TableScreen"], None]] = {
    "help": _help,
    "open": _open,
    "rules": _rules,
    "models": _models,
    "players": _players,
    "replay": _replay,
    "campaigns": _campaigns,
    "odds": _odds,
}
