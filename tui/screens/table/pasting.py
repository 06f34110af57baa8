"""A paste: stat blocks, several commands, or text for the command line. None runs unasked."""

import re
from typing import TYPE_CHECKING

from winded.engine.language.verbs import VERBS
from winded.engine.language.words import is_blank
from winded.engine.refusal import Refusal
from winded.engine.wording import counted, listed
from winded.tui.screens.pages import Page
from winded.tui.screens.table.command_line import CommandLine
from winded.tui.widgets.text import Line, wrap_all

if TYPE_CHECKING:
    from winded.saves.bestiary.importers import StatBlock
    from winded.tui.screens.table.screen import TableScreen


def take(table: "TableScreen", text: str, verb: str) -> None:
    """`verb` is what the command line held, for a paste that only goes on from it."""
    from winded.saves.bestiary import importers  # Only a paste pays for the import.

    lines = [line.strip() for line in text.splitlines() if not is_blank(line)]
    commands = all(line.lstrip(":").partition(" ")[0].casefold() in VERBS for line in lines)
    keyed = commands and re.search(r"\w=\w", text)
    if blocks := [] if keyed or not lines else importers.read(text):
        rows = [row for block in blocks for row in _understood(block)]
        _review(table, "Pasted monsters", rows, [block.command() for block in blocks])
    elif len(lines) == 1:
        line = CommandLine(table, f"{verb} " if verb and not commands else "")
        line.editor.paste(lines[0])
        table.dispatcher.open(line)
    elif lines and commands:
        rows = [[(f" {line}", "")] for line in lines]
        _review(table, f"{counted(len(lines), 'pasted command')}, as one action", rows, lines)
    else:
        raise Refusal("That is neither commands nor a stat block, which needs an AC and hit dice.")


def _understood(block: "StatBlock") -> list[Line]:
    given = block.entry()
    fields = {"armour class": block.ac, "hit dice": given.get("hd"), "damage": given.get("weapon")}
    missing = listed((name for name, value in fields.items() if value is None), "or")
    unread = [f"No {missing} was read: the bestiary or a default fills in."] * bool(missing)
    return [
        [(f" {block.summary()}", "title")],
        *([(f"  ! {warning}", "warn")] for warning in (*block.warnings, *unread)),
        [(f"  {block.command()}", "dim")],
        [],
    ]


def _review(table: "TableScreen", title: str, rows: list[Line], commands: list[str]) -> None:
    def run() -> None:
        table.dispatcher.back()
        table.run(commands[0] if len(commands) == 1 else commands)

    def edit() -> None:
        table.dispatcher.back()
        table.dispatcher.open(CommandLine(table, f"{commands[0]} "))

    offers = {"enter": ("put on the table", run)}
    offers |= {"e": ("edit first, as for a count", edit)} if len(commands) == 1 else {}
    table.dispatcher.open(
        Page(table.dispatcher, title, lambda width: wrap_all(rows, width, 4), offers)
    )
