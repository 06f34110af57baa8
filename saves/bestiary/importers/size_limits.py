"""How much one text may hold, and how far the reader looks. The manual states the limits."""

MAX_LINES = 300_000
MAX_MONSTERS = 2_000
MAX_FIELDS = 50_000
MAX_SEARCHED = 2_000_000  # characters in and around the stat blocks

SEARCH_DISTANCE = 2_000  # how many characters from a label its value, or a name, may be
