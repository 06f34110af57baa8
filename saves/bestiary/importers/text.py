"""Text as it was copied, made plain: one kind of quote, dash and space, and no markup.

All of a file passes through here, so each pattern opens with a fixed character, which `re` finds
many times faster than anything else. A test of what stands before that character comes after it.
"""

import re
import unicodedata
from collections.abc import Callable
from operator import itemgetter

from winded.engine import limits
from winded.engine.refusal import Refusal
from winded.saves.bestiary.importers import bounds
from winded.saves.bestiary.importers.tables import untabled
from winded.saves.files import TEXT_LIMIT

_SWAPS = {
    "'": "‘’′´`", '"': "“”„″", "-": "‐‑‒–—−", "x": "×✕", "/": "⁄", "*": "∗",
    " 1/2": "½", " 1/4": "¼", " 1/8": "⅛", "|": "│•·▪▶►■●",
    "\n": "\r\v\f\u2028\u2029", "": "☐□❑❏◻\ufeff\u200b\u2060",
}  # fmt: skip
# What a PDF makes of a letter or a space: fixed widths, ligatures and full-width forms.
_COMPATIBLE = (
    0xA0, 0x202F, 0x3000, *range(0x2000, 0x200B), *range(0xFB00, 0xFB07), *range(0xFF01, 0xFF5F),
)  # fmt: skip
# Control characters, changes of writing direction, and bytes that did not decode.
_UNPRINTABLE = (
    *range(0x01, 0x09), *range(0x0E, 0x20), *range(0x7F, 0xA0),
    *range(0x202A, 0x202F), *range(0x2066, 0x206A), *range(0xD800, 0xE000),
)  # fmt: skip
_PLAIN: dict[int, str | int | None] = {
    **{code: code for code in range(0x100)},  # `translate` is slow over what it does not find.
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in _COMPATIBLE},
    **{ord(old): new for new, olds in _SWAPS.items() for old in olds},
    **dict.fromkeys(_UNPRINTABLE),
}
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}+m")
_MARKUP: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"\xad\n?", ""),  # a soft hyphen
    (r"\\(?=[*\[\]#+.-])", ""),  # Markdown's escapes
    ("'''", ""),  # a wiki's bold
    (r"<(?=[/bies])/?(?:b|i|em|strong|span)\b[^<>]{0,200}+>", ""),
    (r"</?+(?:p|br|li|ul|tr|div|table|h\d)\b[^<>]{0,200}+>|\{\{[\w ]{0,30}+|\}\}", "\n"),
    (r"</t[dh]>|\|\|", "|"),
    (r"<t[dh]\b[^<>]{0,200}+>|&nbsp;", " "),
    # Bold and italic. The asterisks of `HD 2**` follow a figure, and so open nothing.
    (r"\*(?<![\w*)]\*)(\*{0,2}+)(?=[\w#])([^*\n]{1,400}+)\*\1", itemgetter(2)),
    (r"_(?<!\w_)(_?+)([^_\n]{1,400}+)_\1", itemgetter(2)),
    (r"\n[ \t]{0,8}+[|:=-][ \t|:=-]{2,400}+(?=\n)", ""),  # a table's rule, a heading's underline
    (r"\n[ \t]{0,8}+[-*][ \t]+", "\n"),  # a bullet
    (r"-(?<=[^\W\d]-)(?=(?i:ac|hd|armou?r class|hit dice)\b)", ": "),  # `Bandits—AC 6`
    (r"- ?\n(?:(?<=[a-z]-\n)|(?<=[a-z]- \n))(?=[A-Z])", "-"),  # `Three-`, then `Eyed`
    (r"-(?=[ \n])(?:(?<=[a-z]-) ?\n(?=[a-z])|(?<=[A-Z]-) ?\n(?=[A-Z]))", ""),  # `Mor-`, then `ale`
)
# `2 HD, 14 AC`: the figure before its label. Alone in brackets, it is part of a name.
_FIGURE = r"(\d[\d+/*-]{0,8}+)\s?+"
_BACKWARDS = re.compile(
    rf"[,;:(](?:\s{_FIGURE}((?i:hd|hit\sdice|ac))(?=[,;.)])|(?<=\(){_FIGURE}((?i:hd|ac)),)"
)


def clean(text: str) -> str:
    """Lines with single spaces, and at most one blank line in a row."""
    if len(text) > TEXT_LIMIT:
        raise Refusal(f"That is over the limit of {TEXT_LIMIT // 1_000_000} MB.")
    if "\0" in text:
        raise Refusal("That is binary data, not text. Copy the text out of it first.")
    text = _COLOUR.sub("", text.replace("\r\n", "\n")).translate(_PLAIN)
    limits.within(text.count("\n"), bounds.LINES, "lines to look through at once")
    text = f"\n{text}\n"
    for pattern, plain in _MARKUP:
        text = re.sub(pattern, plain, text)
    text = _evenly_spaced(untabled(_squeezed(text, "\n\n\n")))
    # Each of these is five characters or more of a stat block, so any more are over the limit.
    return _BACKWARDS.sub(_forwards, text, count=bounds.READ_CLOSELY // 5)


def _evenly_spaced(text: str) -> str:
    for space in "\t\u1680\u205f":  # the kinds that `_PLAIN` leaves
        text = text.replace(space, " ")
    lines = _squeezed(text, "  ").split("\n")
    return _squeezed("\n".join([line.strip("|> ") for line in lines]), "\n\n\n")


def _squeezed(text: str, run: str) -> str:
    """With every run of one character made shorter than this one."""
    for long in (run * 8, run):
        while long in text:
            text = text.replace(long, run[1:])
    return text


def _forwards(found: re.Match[str]) -> str:
    return f"{found[0][:2]}{found[2]} {found[1]}" if found[1] else f"({found[4]} {found[3]},"
