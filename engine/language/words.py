"""Splitting a line into words, as people type it."""

import re
import unicodedata

from msgspec import Struct
from msgspec.structs import replace

from winded.engine import limits
from winded.engine.refusal import Refusal
from winded.engine.wording import CONTROL_CHARACTER

_STRAIGHT = str.maketrans("“”„‘’", '"""\'\'', "\ufeff\u200b")
_PIECE = re.compile(
    r"""(?P<quote>"[^"]*"|(?<![^\s=,])'.{0,200}?'(?![^\s,]))"""
    r"""|(?P<equals>\s*=\s*)|(?P<comma>\s*,\s*)|(?P<space>\s+)|(?P<comment>\#.*)"""
    r"""|(?P<bare>[^\s",=\#]+)|(?P<open>")"""
)
_DICE_SO_FAR = re.compile(r"\d*d[\d%][\dd%khlx+−–-]*", re.IGNORECASE)
_NUMBER_SO_FAR = re.compile(r"[\d+−–-]+")


class Word(Struct, frozen=True):
    key: str  # what came before "=", if anything
    parts: tuple[str, ...]  # split at commas
    quoted: bool
    after_key: bool = False

    @property
    def text(self) -> str:
        return ",".join(self.parts)


def straight(text: str) -> str:
    """With straight quotes, and without the characters that have no width."""
    return text.translate(_STRAIGHT)


def tidy(line: str) -> str:
    """One spelling for quotes, spaces and accents."""
    limits.within(len(line), limits.LINE, "characters in a line")
    line = " ".join(straight(unicodedata.normalize("NFC", line)).split())
    if found := CONTROL_CHARACTER.search(line):
        if unicodedata.category(found[0]) == "Cs":  # It stands for a byte that did not decode.
            raise Refusal("That is not UTF-8 text. Save it as plain text, in UTF-8.")
        raise Refusal(f"That holds a control character (U+{ord(found[0]):04X}). Use plain text.")
    return line


def is_blank(line: str) -> bool:
    return straight(line).strip()[:1] in ("", "#")


def split(line: str) -> list[Word]:
    """The words of a tidy line."""
    words: list[Word] = []
    key, parts, quoted = "", [""], False
    for piece in _PIECE.finditer(f"{line} "):
        kind, text = piece.lastgroup, piece[0]
        if kind == "open":
            raise Refusal('A quote is left open. Close it with ".')
        if kind == "quote":
            parts[-1], quoted = parts[-1] + text[1:-1].strip(), True
        elif kind == "equals" and not key and not quoted and parts[0]:
            key, parts = ",".join(parts).casefold(), [""]
        elif kind == "comma":
            parts.append("")
        elif kind in ("bare", "equals"):
            parts[-1] += text.strip()
        elif key or quoted or parts != [""]:
            _append(words, Word(key, tuple(parts), quoted))
            key, parts, quoted = "", [""], False
    if key or parts != [""]:  # The line ended in "=" or ",", which took the last space with it.
        words.append(Word(key, tuple(parts), quoted))
    return words


def _append(words: list[Word], word: Word) -> None:
    """A value typed with spaces is one word: `2d6 + 1`, `hd=3 + 1`, `ac=5 [14]`."""
    last = words[-1] if words else Word("", ("",), False)
    if not word.key and not word.quoted:
        number = last.key and _NUMBER_SO_FAR.fullmatch(last.text)
        a_sum = (number or _DICE_SO_FAR.fullmatch(last.text)) and (
            word.text[0] in "+-−–" or last.text[-1] in "+-−–"
        )
        if a_sum or (number and word.text[0] == "["):
            words[-1] = replace(last, parts=(last.text + word.text,))
            return
    words.append(replace(word, after_key=bool(last.key)))


def quote(text: str) -> str:
    """Text as one word."""
    return text if re.fullmatch(r"""[^\s",=#'][^\s",=#]*""", text) else f'"{text}"'
