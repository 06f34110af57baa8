"""How much one text may hold, and how far the reader looks. The manual states the limits."""

LINES = 300_000
MONSTERS = 2_000
FIELDS = 50_000
READ_CLOSELY = 2_000_000  # characters in and around the stat blocks

REACH = 2_000  # how many characters from its label a value, or a name, is looked for
