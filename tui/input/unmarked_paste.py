"""Telling a pasted stat block from a burst of keys, where the terminal does not mark a paste.

Windows 10's console and `tmux paste-buffer` send a paste as if it were typed. As keys, a stat block
would undo, strike and deal damage. Keys also come many at once, as over a slow connection.
"""

import re

from winded.engine.language.verbs import VERBS
from winded.engine.refusal import Refusal

_EDITING_KEY = re.compile("[\x1b\x7f]")  # Esc, an arrow or Backspace
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")  # A PDF may have these, and so may typing.
_COLON_AND_WORD = re.compile(r":(\w*)")
_OPTION = re.compile(r"\b[a-z_]+=\S+")  # `hd=2`
# Keys with no space among them, such as `n7c`, or an attack with its dice, such as `ac 14 5`.
_SHORT_FORM = re.compile(r"(?!.*(AC|HD))([^\s:,]*|[^\s:,]{0,20}[aA*][a-z\d,]{0,20}( +n?[\d,]+)+)")
# Short forms that read as labels: `ac` attacks row c, and `hd6a` heals row a by a d6.
_LIKE_A_LABEL = re.compile(r"(?<![a-z])(ac|hd\d*[a-z]*)$")


def is_stat_block(text: str) -> bool:
    if _EDITING_KEY.search(text):
        return False
    lines = [_without_commands(line) for line in _CONTROL.sub("", text).splitlines()]
    if all(_SHORT_FORM.fullmatch(line.strip()) for line in lines):
        return False

    from winded.saves.bestiary import importers  # It is slow to import, and seldom needed.

    text = "\n".join(lines)
    try:
        found = importers.find(text)
        return bool(found.blocks or importers.character_in(text, found))
    except Refusal:
        # It is too much, or for another game. As a paste, it is refused with that reason.
        return True


def _without_commands(line: str) -> str:
    """The line without a `:` command, options or a short form that seem to give AC or HD."""
    for found in _COLON_AND_WORD.finditer(line):
        if found.start() == 0 or found[1].casefold() in VERBS:
            line = line[: found.start()]
            break
    return _LIKE_A_LABEL.sub("", _OPTION.sub("", line).rstrip())
