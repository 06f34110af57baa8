"""Reading stat blocks, as they come out of a PDF, a web page or a referee's notes.

`text` evens out the typography, `labels` finds the fields, `layout` groups them into monsters,
and `names`, `fields` and `attacks` read what they say, which `reading` puts together.
"""

from winded.saves.statblocks.block import StatBlock
from winded.saves.statblocks.layout import printed_blocks
from winded.saves.statblocks.reading import understand
from winded.saves.statblocks.text import clean

__all__ = ["StatBlock", "read"]


def read(text: str) -> list[StatBlock]:
    """Every monster in the text, in order. Refuses binary data, and text past a limit."""
    return [understand(printed) for printed in printed_blocks(clean(text))]
