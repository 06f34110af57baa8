"""Taking back a run of letters that ends in a refusal.

A word typed without its colon acts as single keys, since a key cannot wait to see what follows.
If the Space or Enter after it is refused, all that those keys did is retracted. Some words are
good keys by chance, as `xp` marks someone "p", so the verbs are refused outright. The two keys that
could not be taken back, `q` and `P`, do wait.
"""

from collections.abc import Awaitable, Callable
from copy import deepcopy
from time import monotonic
from typing import Any

from msgspec import Struct
from textual.events import Event, Key

from winded.engine.history.history import RETRACTABLE
from winded.engine.language.verbs import ALIASES, VERBS
from winded.engine.wording import quoted
from winded.tui.input.keys import typed
from winded.tui.input.selection import Selection
from winded.tui.screens.base import WindedScreen
from winded.tui.screens.table.other_screens import BY_WORD
from winded.tui.screens.table.screen import TableScreen

WORDS = frozenset({*VERBS, *ALIASES, *BY_WORD})
WAIT = 0.5  # seconds for which a key that cannot be taken back waits for a second letter
_LONGEST_GAP = 2.0  # seconds between two keys of one run
_SHORTEST_SLIP = 4  # letters: a short form of fewer is often one slip from some verb


class _Run(Struct):
    """What has been typed since a first letter, and how things stood before it."""

    entries: int
    selection: Selection
    theme: str
    screen: WindedScreen[Any]
    last_key_at: float
    typed: str = ""
    has_refused_letter: bool = False
    last_refusal: str = ""  # why its latest key did nothing

    @property
    def is_near_a_verb(self) -> bool:
        return any(_is_one_slip_from(self.word, each) for each in WORDS)

    @property
    def word(self) -> str:
        """Nobody changes case inside a word: `uNMark` is undo, the form, and the name Mark."""
        rest = self.typed[1:]
        return self.typed.strip().casefold() if rest in (rest.lower(), rest.upper()) else ""

    @property
    def ends_in_a_capital_key(self) -> bool:
        """As `O` and `nO` do, which are keys and no word."""
        before, last = self.typed[:-1], self.typed[-1:]
        return before == before.lower() and last.isupper()

    def goes_on_with(self, key: str, now: float) -> bool:
        """A pause ends a run. So does a digit or a sign, unless a word and a space came first."""
        if not self.typed or now - self.last_key_at > _LONGEST_GAP:
            return False
        if key in (" ", "enter", "backspace"):
            return True
        return _is_letter(key) or (len(key) == 1 and " " in self.typed)

    def add(self, key: str, now: float) -> None:
        self.last_key_at = now
        if key == "backspace":
            self.typed = self.typed[:-1]
        elif len(key) == 1:
            self.typed += key


class WordWatcher:
    def __init__(self, table: TableScreen, deliver: Callable[[Event], Awaitable[None]]) -> None:
        """`deliver` gives an event to whichever screen is on top, and returns once it is done."""
        self._table = table
        self._game = table.game
        self._deliver = deliver
        self._run: _Run | None = None

    @property
    def _top(self) -> WindedScreen[Any]:
        top = self._table.app.screen
        return top if isinstance(top, WindedScreen) else self._table

    async def watch(self, event: Event) -> None:
        """Deliver an event, as part of any run of letters that it belongs to."""
        if not isinstance(event, Key):
            self._run = None
            await self._deliver(event)
            return
        key, top = typed(event), self._top
        run = self._run = self._run_with(key)
        if run is None:
            await self._deliver(event)
        elif key in (" ", "enter"):
            await self._end_word(run, event)
        elif key == "P" and not top.takes_text and _is_mid_verb(run.typed):
            pass  # `HELP` must not turn the players' screen on or off.
        elif await self._is_only_a_letter(key, run):
            run.has_refused_letter, run.last_refusal = True, ""
        else:
            run.last_refusal = await self._refusal_of(event)
            run.has_refused_letter |= bool(run.last_refusal)

    async def _refusal_of(self, event: Key) -> str:
        await self._deliver(event)
        text, role = self._top.notice or ("", "")
        return text if role == "bad" else ""

    async def _is_only_a_letter(self, key: str, run: _Run) -> bool:
        """For a key that could not be taken back, wait to see whether a word goes on."""
        top = self._top
        quits = key == "q" and top is self._table and not top.takes_text
        shows_secrets = key == "P" and top.for_players  # Hiding them never waits.
        if not (quits or shows_secrets):
            return False
        following = await self._table.gate.peek(WAIT)
        after = typed(following) if isinstance(following, Key) else ""
        if shows_secrets:
            return _is_letter(after) and _starts_a_word(key + after)
        return _is_letter(after) or (run.typed != key and after in (" ", "enter"))

    def _run_with(self, key: str) -> _Run | None:
        """The run that this key goes on with or starts, if any."""
        game, top, run, now = self._game, self._top, self._run, monotonic()
        if run and run.screen.for_players and not top.for_players:
            run = None
        if run is None or not run.goes_on_with(key, now):
            if top.takes_text or not _is_letter(key) or top is not top.app.screen:
                return None
            run = _Run(game.history.entries, deepcopy(game.selection), top.app.theme, top, now)
        run.add(key, now)
        return run if self._entries_made(run) < RETRACTABLE else None

    def _entries_made(self, run: _Run) -> int:
        return self._game.history.entries - run.entries

    async def _end_word(self, run: _Run, event: Key) -> None:
        """Deliver Space or Enter, and take the run back if that is refused."""
        self._run = None
        if self._top.for_players:  # Taking the run back would show them the referee's screen.
            await self._deliver(event)
            return
        if run.ends_in_a_capital_key and run.last_refusal:
            self._top.say(run.last_refusal, "bad")  # The keys before it stand.
            return
        prompt = self._table.prompt
        if run.word not in WORDS and prompt and prompt.ends_in_a_power():
            await self._deliver(event)  # `csleep` is the key `c` and a spell, not a slip.
            return
        if run.word in WORDS or self._is_a_slip(run):
            await self._take_back(run)
            return
        is_typing_on = event.key == "space" and prompt and prompt.is_a_whole_command
        refusal = await self._refusal_of(event)
        is_misspelt = len(run.word) >= _SHORTEST_SLIP and run.is_near_a_verb
        if refusal and (self._entries_made(run) or is_misspelt):
            await self._take_back(run, f" As keys: {refusal}")
        elif is_typing_on and not refusal:  # Only its Enter shows whether the line is refused.
            self._run = run

    def _is_a_slip(self, run: _Run) -> bool:
        """Whether to refuse a word without trying it, since Enter might well accept it."""
        if self._entries_made(run):  # `uxe` would undo a blow, and mark someone "e".
            return run.has_refused_letter or run.is_near_a_verb
        return run.has_refused_letter and run.screen is self._table

    async def _take_back(self, run: _Run, reason: str = "") -> None:
        game, table, letters = self._game, self._table, run.typed.strip()
        while table.app.screen is not table:
            await table.app.pop_screen()
        table.set_prompt(None)
        table.app.theme = run.theme
        game.campaign.retract(run.entries)
        game.selection = run.selection
        notice = (
            f"{quoted(letters)} is taken back: nothing has changed. A command starts with a colon."
        )
        if run.word == "save":
            notice += " This is a saving throw; the campaign saves itself."
        if run.word in WORDS:
            table.start_line(f"{run.word} ")
        elif run.typed.endswith(" "):  # More is coming, which must not act as keys either.
            table.start_line(run.typed)
        table.say(notice + reason, "warn")


def _is_letter(key: str) -> bool:
    return len(key) == 1 and key.isalpha()


def _is_one_slip_from(typed: str, word: str) -> bool:
    """Whether they differ by at most a letter added, left out or changed, or by two swapped."""
    while typed and typed[:1] == word[:1]:
        typed, word = typed[1:], word[1:]
    is_swap = typed[:2] == word[:2][::-1] and typed[2:] == word[2:]
    return is_swap or typed[1:] in (word, word[1:]) or typed == word[1:]


def _is_mid_verb(letters: str) -> bool:
    return len(letters) > 1 and _starts_a_word(letters)


def _starts_a_word(letters: str) -> bool:
    return any(word.startswith(letters.casefold()) for word in WORDS)
