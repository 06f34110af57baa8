"""Pasted stat blocks or commands, shown for review. Nothing pasted runs until Enter is pressed."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from winded.engine.language.verbs import VERBS
from winded.engine.language.words import is_blank
from winded.engine.refusal import Refusal
from winded.engine.wording import counted, listed
from winded.tui.screens.pages import Page
from winded.tui.screens.table.game import Game
from winded.tui.widgets.text import Line, wrap_all

if TYPE_CHECKING:  # The importers are slow to import, so that waits for the first paste.
    from winded.saves.bestiary.importers import StatBlock


class PastedText:
    def __init__(self, text: str) -> None:
        self.lines = [line.strip() for line in text.splitlines() if not is_blank(line)]
        self.is_commands = all(_starts_with_verb(line) for line in self.lines)
        self.stat_blocks: list[StatBlock] = []
        # A command with options, such as `add orc ac=6 hd=1`, could pass for a stat block.
        has_options = self.is_commands and re.search(r"\w=\w", text)
        if self.lines and not has_options:
            from winded.saves.bestiary import importers

            self.stat_blocks = importers.read(text)

    @property
    def needs_review(self) -> bool:
        """One line that is not a stat block can simply go on the command line."""
        return bool(self.stat_blocks) or len(self.lines) != 1


def _starts_with_verb(line: str) -> bool:
    first_word = line.lstrip(":").partition(" ")[0]
    return first_word.casefold() in VERBS


def review_page(game: Game, pasted: PastedText, start_line: Callable[[str], None]) -> Page:
    """`start_line` opens the command line on some text, to edit a pasted monster first."""
    if pasted.stat_blocks:
        title = "Pasted monsters"
        commands = [block.command() for block in pasted.stat_blocks]
        rows = [row for block in pasted.stat_blocks for row in _stat_block_rows(block)]
    elif pasted.lines and pasted.is_commands:
        commands = pasted.lines
        title = f"{counted(len(commands), 'pasted command')}, as one action"
        rows = [[(f" {command}", "")] for command in commands]
    else:
        raise Refusal("That is neither commands nor a stat block, which needs an AC and hit dice.")

    def run() -> None:
        game.dispatcher.back()
        game.run(commands[0] if len(commands) == 1 else commands)

    def edit() -> None:
        game.dispatcher.back()
        start_line(f"{commands[0]} ")

    shortcuts = {"enter": ("put on the table", run)}
    if len(commands) == 1:
        shortcuts["e"] = ("edit first, as for a count", edit)
    return Page(game.dispatcher, title, lambda width: wrap_all(rows, width, 4), shortcuts)


def _stat_block_rows(block: "StatBlock") -> list[Line]:
    """What was read from a stat block, what was not, and the command that it becomes."""
    stats = block.entry()
    needed = {"armour class": block.ac, "hit dice": stats.get("hd"), "damage": stats.get("weapon")}
    warnings = list(block.warnings)
    if missing := [name for name, value in needed.items() if value is None]:
        warnings.append(f"No {listed(missing, 'or')} was read: the bestiary or a default fills in.")
    return [
        [(f" {block.summary()}", "title")],
        *([(f"  ! {warning}", "warn")] for warning in warnings),
        [(f"  {block.command()}", "dim")],
        [],
    ]
