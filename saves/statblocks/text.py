"""Text as it was copied, made plain: one kind of quote, dash and space, and no markup."""

import csv
import re
import unicodedata

from winded.engine import limits
from winded.engine.refusal import Refusal
from winded.saves.files import TEXT_LIMIT
from winded.saves.statblocks import labels

_SWAPS = {
    "'": "‘’′´`", '"': "“”„″", "-": "‐‑‒–—−", "x": "×✕", "/": "⁄", "*": "∗",
    " 1/2": "½", " 1/4": "¼", " 1/8": "⅛", "|": "│•·▪▶►■●",
    "\n": "\r\v\f\x85\u2028\u2029", "": "☐□❑❏◻\ufeff\u200b\u2060",
}  # fmt: skip
_SWAP = {old: new for new, olds in _SWAPS.items() for old in olds}
# What a PDF makes of a letter or a space: ligatures, fixed widths and full-width forms.
_COMPATIBLE = re.compile("[\xa0\u2000-\u200a\u202f\u3000\ufb00-\ufb06\uff01-\uff5e]")
_UNPRINTABLE = re.compile(
    "\x1b\\[[0-9;]{0,20}m|[\x01-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
_MARKUP = (
    (r"\xad\n?", ""),  # a soft hyphen
    (r"\\(?=[*\[\]#+.-])", ""),  # Markdown's escapes
    ("'''", ""),  # a wiki's bold
    (r"</?(?:b|i|em|strong|span)\b[^<>]{0,200}>", ""),
    (r"</?(?:p|br|li|ul|tr|div|table|h\d)\b[^<>]{0,200}>|\{\{[\w ]{0,30}|\}\}", "\n"),
    (r"</t[dh]>|\|\|", "|"),
    (r"<t[dh]\b[^<>]{0,200}>|&nbsp;", " "),
    # Bold and italic. The asterisks of `HD 2**` follow a figure, and so open nothing.
    (r"\*(?<![\w*)]\*)(\*{0,2})(?=[\w#])(?P<kept>[^*\n]{1,400}+)\*\1", r"\g<kept>"),
    (r"_(?<!\w_)(_?)(?P<kept>[^_\n]{1,400}+)_\1", r"\g<kept>"),
    (r"\n[ \t]{0,8}[|:=-][ \t|:=-]{2,400}+(?=\n)", ""),  # a table's rule, a heading's underline
    (r"\n[ \t]{0,8}[-*][ \t]+", "\n"),  # a bullet
    (r"-(?<=[^\W\d]-)(?=(?i:ac|hd|armou?r class|hit dice)\b)", ": "),  # `Bandits—AC 6`
    (r"-(?<=[a-z]-) ?\n(?=[A-Z])", "-"),  # `Three-`, then `Eyed`
    (
        r"-(?:(?<=[a-z]-) ?\n(?=[a-z])|(?<=[A-Z]-) ?\n(?=[A-Z]))",
        "",
    ),  # a word broken at the end of a line
)
# `2 HD, 14 AC`: the figure before its label. Alone in brackets, it is part of a name.
_BACKWARDS = re.compile(
    r"([,;:(]\s)(\d[\d+/*-]{0,8})\s?(hd|hit\sdice|ac)(?=[,;.)])"
    r"|\((\d[\d+/*-]{0,8})\s?(hd|ac),",
    re.IGNORECASE,
)
_HIT_DICE = re.compile(r"\b(?:hd|hit dice)\b", re.IGNORECASE)


def clean(text: str) -> str:
    """Lines with single spaces, and at most one blank line in a row."""
    if len(text) > TEXT_LIMIT:
        raise Refusal(f"That is over the limit of {TEXT_LIMIT // 1_000_000} MB.")
    if "\0" in text:
        raise Refusal("That is binary data, not text. Copy the text out of it first.")
    text = _UNPRINTABLE.sub("", text.replace("\r\n", "\n"))
    used = set(text)
    for old in used & _SWAP.keys():
        text = text.replace(old, _SWAP[old])
    for old in filter(_COMPATIBLE.match, used):
        text = text.replace(old, unicodedata.normalize("NFKC", old))
    text = f"\n{text}\n"
    limits.within(text.count("\n") - 2, labels.LINES, "lines to look through at once")
    for pattern, plain in _MARKUP:
        text = re.sub(pattern, plain, text)
    text = "\n".join(" ".join(line.split()).strip("|> ") for line in _untabled(text.split("\n")))
    return _BACKWARDS.sub(_forwards, re.sub(r"\n\n\n+", "\n\n", text))


def quoted(text: str) -> str:
    """For a warning, which has more room than a refusal."""
    return f"“{text}”" if len(text) <= 120 else f"“{text[:119]}…”"


def _forwards(found: re.Match[str]) -> str:
    return f"{found[1]}{found[3]} {found[2]}" if found[1] else f"({found[5]} {found[4]},"


def _untabled(lines: list[str]) -> list[str]:
    """A table with a monster to a row becomes a label and a value to a line."""
    plain: list[str] = []
    header: list[str] = []
    between = ""
    for line in lines:
        if found := _header(line):
            header, between = found
        elif header and len(cells := _cells(line, between)) > 2 and any(cells):
            plain.append("")
            for column, (title, cell) in enumerate(zip(header, cells, strict=False)):
                if cell and labels.key_of(title):
                    plain.append(f"{title}: {cell}")
                elif cell:
                    plain.append(f"Notes: {title} {cell}" if column else f"Name: {cell}")
            plain.append("")
            limits.within(len(plain), labels.LINES, "cells to look through at once")
        else:
            header = header if not line.strip() else []
            plain.append(line)
    return plain


def _header(line: str) -> tuple[list[str], str] | None:
    """The titles of a table's columns, and what stands between them."""
    if len(line) > 300 or not _HIT_DICE.search(line) or re.search("[1-9]", line):
        return None
    for between in ("|", "\t", ",", ";", "  "):
        titles = [title.rstrip(":") for title in _cells(line, between)]
        if len(titles) > 2 and {"ac", "hd"} <= set(map(labels.key_of, titles)):
            return titles, between
    return None


def _cells(line: str, between: str) -> list[str]:
    line = line[: labels.REACH]
    if between == "  ":
        return re.split(" {2,}", line.strip())
    if between == "|":
        cells = line.strip().removeprefix("|").removesuffix("|").split("|")
    else:
        cells = next(csv.reader([line], delimiter=between, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]
