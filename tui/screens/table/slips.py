"""A verb typed without its colon. Its letters have acted as keys, so what they did is undone."""

from winded.engine.language.verbs import VERBS
from winded.tui.input.mode import Mode
from winded.tui.screens.table.command_line import CommandLine
from winded.tui.screens.table.game import Game

_LONGEST_VERB = 12  # letters


class _Word:
    """The letters typed from one key on, and the newest steps of the history before that key."""

    def __init__(self, game: Game) -> None:
        done = game.campaign.history.done
        self.letters = ""
        self.first_step = max(0, len(done) - _LONGEST_VERB)
        self.steps_before = done[self.first_step :]


class SlipWatcher:
    def __init__(self, game: Game, table: Mode) -> None:
        self._game = game
        self._table = table
        self._words: list[_Word] = []

    def watch(self, key: str) -> bool:
        """Note a key. True if it is the Space or Enter after a verb, and has been dealt with."""
        dispatcher = self._game.dispatcher
        if len(key) == 1 and key.isalpha():
            if dispatcher.top is self._table:  # Any key that the table takes could start a word.
                self._words = [*self._words[-_LONGEST_VERB:], _Word(self._game)]
            for word in self._words:
                word.letters += key
            return False
        words, self._words = self._words, []
        if key not in (" ", "enter") or dispatcher.top.for_players:
            return False
        for word in words:
            if word.letters.casefold() in VERBS:
                self._take_back(word)
                return True
        return False

    def _take_back(self, word: _Word) -> None:
        """Reverse what the verb's letters did, and put the verb on the command line."""
        game, dispatcher, verb = self._game, self._game.dispatcher, word.letters.casefold()
        while dispatcher.top is not self._table:
            dispatcher.back()
        before, now = word.steps_before, game.campaign.history.done[word.first_step :]
        kept = sum(old is new for old, new in zip(before, now, strict=False))
        made, undone = len(now) - kept, len(before) - kept
        notice = f"A command starts with a colon: the letters of “{verb}” acted as keys."
        if made:
            game.run(f"undo {made}")
        if undone and made:  # A new action ends the chance to redo.
            notice += f" Its u undid `{before[-1].cause.text}`, which stays undone."
        elif undone and verb != "undo":
            game.run(f"redo {undone}")
        elif made:
            notice += " That is taken back."
        if verb != "undo":
            dispatcher.open(CommandLine(game, f"{verb} "))
        dispatcher.say(notice, "warn")
