"""The narrator, with the table's own phrases if it has any.

Narration is imported on first use, so that opening a campaign does not wait for it.
"""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from winded.engine.history.attempt import Narrator
from winded.engine.model.events import Event, Narrated
from winded.engine.model.state import State
from winded.saves.files import file_refusal, home, read_text

if TYPE_CHECKING:
    from winded.engine.narration.phrase_book import Book

FILE = "phrases.toml"


def narrator(own: bool = True) -> Narrator:
    """Raises a Refusal if the table's own file is bad. With `own=False` that is not read."""
    book = _own_book() if own else None

    def lines(before: State, events: Sequence[Event], draws: int) -> list[Narrated]:
        from winded.engine.narration.narrator import narrate

        return narrate(book or _our_book(), before, events, draws)

    return lines


@cache
def _our_book() -> "Book":
    from winded.engine.narration.phrase_book import Book

    return Book()


def _own_book() -> "Book | None":
    path = home() / FILE
    try:
        if not path.exists():
            return None
    except OSError as error:
        raise file_refusal(path, error) from None
    from winded.engine.narration.phrase_book import place, table_book

    text = read_text(path)
    with place(str(path)):
        return table_book(text)
