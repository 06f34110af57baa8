"""Catching a command that is typed without its colon.

Its letters act as single keys, since a key cannot wait to see what follows. When Space or Enter
shows that they were a word, all that they did is retracted and the word goes on the command line.
The few keys that could not be taken back do wait.
"""

from time import monotonic

from winded.engine.history.history import RETRACTABLE
from winded.engine.language.verbs import ALIASES, VERBS
from winded.tui.input.dispatcher import KeyDispatcher
from winded.tui.input.mode import Mode
from winded.tui.screens.table.background_job import JobProgress
from winded.tui.screens.table.command_line import start_line
from winded.tui.screens.table.game import Game
from winded.tui.screens.table.other_screens import APP_COMMANDS
from winded.tui.view import View

WORDS = frozenset({*VERBS, *ALIASES, *APP_COMMANDS})
LONGEST_GAP = 2.0  # seconds between two letters of one word
WAIT = 0.5  # seconds for which a key that cannot be taken back waits for a second letter


class _Run:
    """The letters typed from one key on, and how things stood before that key."""

    def __init__(self, game: Game) -> None:
        self.typed = ""
        self.entries = game.campaign.history.entries
        self.place = game.view.place()
        self.theme = game.dispatcher.theme
        self.for_players = game.dispatcher.top.for_players

    @property
    def letters(self) -> str:
        return self.typed.casefold()

    @property
    def is_word(self) -> bool:
        """Nobody changes case inside a word: `uNMark` is undo, the form, and the name Mark."""
        rest = self.typed[1:]
        return self.letters in WORDS and rest in (rest.lower(), rest.upper())


class _WaitingKey(Mode):
    """A key that is kept from the mode beneath for a moment. The screen stays as it is."""

    def __init__(self, dispatcher: KeyDispatcher, key: str) -> None:
        self.dispatcher = dispatcher
        self.held = key
        self.beneath = dispatcher.top
        self.for_players = self.beneath.for_players
        self.due = monotonic() + WAIT

    def release(self) -> None:
        self.dispatcher.back()
        self.beneath.key(self.held)

    @property
    def waiting(self) -> bool:
        return True

    def tick(self) -> None:
        if monotonic() >= self.due:
            self.release()

    def key(self, key: str) -> None:
        self.release()
        self.dispatcher.key(key)

    def paste(self, text: str) -> None:
        self.release()
        self.dispatcher.paste(text)

    def view(self, width: int, height: int) -> View:
        return self.beneath.view(width, height)


class WordWatcher:
    def __init__(self, game: Game, table: Mode) -> None:
        self._game = game
        self._dispatcher = game.dispatcher
        self._table = table
        # Real keys may come just before a word, so each letter starts a run. The longest is first.
        self._runs: list[_Run] = []
        self._last_letter_at = 0.0

    def forget(self) -> None:
        """What has been typed so far is not the start of a word."""
        self._runs = []

    def watch(self, key: str) -> bool:
        """See a key before the top mode does. True if it has been dealt with here."""
        top = self._dispatcher.top
        if isinstance(top, _WaitingKey):
            if not _starts_a_word(top.held + key) or len(key) > 1:
                return False  # It lets its own key go, and then sends this one again.
            self._dispatcher.back()
            self._note_letter(key)
            return True
        if isinstance(top, JobProgress):
            return False  # It sends the key again when the job is done.
        if len(key) == 1 and key.isalpha():
            self._note_letter(key)
            return self._hold_back(key)
        if key == "backspace":
            for run in self._runs:
                run.typed = run.typed[:-1]
            self._runs = [run for run in self._runs if run.letters]
            return False
        word = next((run for run in self._runs if run.is_word), None)
        self.forget()
        if word is None or key not in (" ", "enter"):
            return False
        # No word may show the players the referee's screen: not even `Pc`, whose P hid it.
        if word.for_players or top.for_players:
            return False
        self._take_back(word)
        return True

    def _note_letter(self, key: str) -> None:
        now = monotonic()
        if now - self._last_letter_at > LONGEST_GAP:
            self.forget()
        self._last_letter_at = now
        if not self._dispatcher.top.takes_text:
            self._runs.append(_Run(self._game))
        for run in self._runs:
            run.typed += key
        # No word is this long, and the history could not be put back so far.
        self._runs = [run for run in self._runs if len(run.letters) < RETRACTABLE]

    def _hold_back(self, key: str) -> bool:
        """Keep a word's letter from quitting, or from turning the players' screen on or off."""
        top = self._dispatcher.top
        if key == "P" and not top.takes_text:
            earlier_runs = self._runs[:-1]
            if any(_starts_a_word(run.letters) for run in earlier_runs):
                return True
        quits = key == "q" and top is self._table
        shows_secrets = key == "P" and top.for_players  # Hiding them never waits.
        if quits or shows_secrets:
            self._dispatcher.open(_WaitingKey(self._dispatcher, key))
            return True
        return False

    def _take_back(self, word: _Run) -> None:
        game, dispatcher = self._game, self._dispatcher
        while dispatcher.top is not self._table:
            dispatcher.back()
        if dispatcher.theme != word.theme:
            dispatcher.set_theme(word.theme)
        game.campaign.retract(word.entries)
        game.view.return_to(word.place)
        start_line(game, f"{word.letters} ")
        notice = "A command starts with a colon. Nothing has changed: go on, or press Esc."
        if word.letters == "save":
            notice += " This is a saving throw; the campaign saves itself."
        dispatcher.say(notice, "warn")


def _starts_a_word(letters: str) -> bool:
    return any(word.startswith(letters.casefold()) for word in WORDS)
