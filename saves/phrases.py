"""The narrator, with the table's own phrases if it has any."""

from functools import partial

from winded.engine.history.attempt import Narrator
from winded.engine.narration.narrator import narrate
from winded.engine.narration.phrase_book import Book, place, table_book
from winded.saves.files import file_refusal, home, read_text

FILE = "phrases.toml"


def narrator(own: bool = True) -> Narrator:
    """Raises a Refusal if the table's own file is bad. With `own=False` that is not read."""
    return partial(narrate, _own_book() if own else Book())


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
