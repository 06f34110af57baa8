"""Reading stat blocks, as they come out of a PDF, a web page or a referee's notes.

The steps, in order:

1. `text` evens out the typography, and `tables` turns a row into a block.
2. `labels` finds the fields.
3. `layout` groups them into monsters, with `gaps` to say where a value ends, and `headings` and
   `names` to say who the next monster is.
4. `reading` makes a `block` of each, with `fields` for the figures and `attacks` for the round,
   which is built on `attack_lists` and `damage`.
"""

from winded.saves.bestiary.importers.block import StatBlock
from winded.saves.bestiary.importers.layout import printed_blocks
from winded.saves.bestiary.importers.reading import understand
from winded.saves.bestiary.importers.text import clean

__all__ = ["StatBlock", "read"]


def read(text: str) -> list[StatBlock]:
    """Every monster in the text, in order. Refuses binary data, and text past a limit."""
    return [understand(printed) for printed in printed_blocks(clean(text))]
