"""A verb typed without its colon. Its letters have acted as keys, and that is put right."""

from typing import TYPE_CHECKING

from winded.engine.language.verbs import VERBS
from winded.tui.screens.table.command_line import CommandLine

if TYPE_CHECKING:
    from winded.tui.screens.table.screen import TableScreen

# No verb has more letters than this.
REACH = 12


class Spelling:
    """The letters typed since one that the table took as a key, and how its history stood then."""

    def __init__(self, table: "TableScreen") -> None:
        done = table.campaign.history.done
        self.table, self.word = table, ""
        self._floor = max(0, len(done) - REACH)
        self._steps = done[self._floor :]

    def caught(self) -> bool:
        """Called on Space or Enter. If the letters are a verb, take back what they did."""
        table, word = self.table, self.word.casefold()
        dispatcher, done = table.dispatcher, table.campaign.history.done
        if word not in VERBS or table not in dispatcher.modes or dispatcher.top.for_players:
            return False
        while dispatcher.top is not table:
            dispatcher.back()
        now = done[self._floor :]
        kept = sum(old is new for old, new in zip(self._steps, now, strict=False))
        made, undone = len(now) - kept, len(self._steps) - kept
        said = f"A command starts with a colon: the letters of “{word}” acted as keys."
        if made:
            table.run(f"undo {made}")
        if undone and made:  # A new action ends the chance to redo.
            said += f" Its u undid `{self._steps[-1].cause.text}`, which stays undone."
        elif undone and word != "undo":
            table.run(f"redo {undone}")
        elif made:
            said += " That is taken back."
        if word != "undo":
            dispatcher.open(CommandLine(table, f"{word} "))
        dispatcher.say(said, "warn")
        return True
