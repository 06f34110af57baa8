"""Reading stat blocks, as they come out of a PDF, a web page or a referee's notes.

Text flows through the files in four steps. Take `4 Orcs: **AC** 6, HD 1, Att spear 1d6`.

1. `clean_text` removes markup and evens out the typography: `4 Orcs: AC 6, HD 1, Att spear 1d6`.
   It uses `table_rows` to rewrite each row of a table as lines of `label: value`.
2. `labels` finds the labels `AC`, `HD` and `Att`, from the spellings in `label_kinds`.
3. `split_blocks` groups the labels by monster, and cuts the text into a `PrintedBlock` for each.
   `value_ends` says where each value stops. `headings` finds the words that introduce the monster,
   and `names` takes the name `Orcs` and the count `4` from them.
4. `read_block` turns each `PrintedBlock` into a `StatBlock`, which is defined in `block`.
   `field_readers` reads the numbers. `attack_routine` reads the attacks: `attack_lists` splits
   them up, `damage_dice` reads their dice, and `attack_pairing` gives each attack its damage.

A *label* is a word such as `AC`, and a *field* is a label with its value. A label's *gap* is all
the text from it to the next label: its value, then perhaps prose or the next monster's name.

`size_limits` bounds the work, so that no text takes long to read.
"""

from winded.saves.bestiary.importers.block import StatBlock
from winded.saves.bestiary.importers.clean_text import clean_text
from winded.saves.bestiary.importers.read_block import read_block
from winded.saves.bestiary.importers.split_blocks import split_blocks

__all__ = ["StatBlock", "read"]


def read(text: str) -> list[StatBlock]:
    """Every monster in the text, in order. Refuses binary data, and text past a limit."""
    return [read_block(printed) for printed in split_blocks(clean_text(text))]
