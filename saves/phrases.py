"""The narrator, with the table's own phrases if it has any."""

from collections.abc import Sequence

from winded.engine.history.attempt import Narrator
from winded.engine.model.events import Event, Narrated
from winded.engine.model.state import State
from winded.engine.narration.phrase_book import Book, place, table_book
from winded.saves.files import file_refusal, home, read_text

FILE = "phrases.toml"


def narrator(own: bool = True) -> Narrator:
    """Raises a Refusal if the table's own file is bad. With `own=False` that is not read."""
    book = _own_book() if own else Book()

    def lines(before: State, events: Sequence[Event], draws: int) -> list[Narrated]:
        from winded.engine.narration.narrator import narrate  # Opening a campaign needs none.

        return narrate(book, before, events, draws)

    return lines


def _own_book() -> Book:
    path = home() / FILE
    try:
        if not path.exists():
            return Book()
    except OSError as error:
        raise file_refusal(path, error) from None
    text = read_text(path)
    with place(str(path)):
        return table_book(text)
