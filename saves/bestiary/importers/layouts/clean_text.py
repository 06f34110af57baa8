"""Text as it was copied, made plain: one kind of quote, dash and space, and no markup.

The whole of a file passes through here, so each pattern opens with a fixed character, which `re`
finds many times faster than anything else. That is why a look-behind comes after that character,
and repeats it: `_(?<!\\w_)` is an underscore with no letter before it.
"""

import re
import unicodedata
from collections.abc import Callable
from operator import itemgetter

from winded.saves.bestiary.importers.size_limits import MAX_SEARCHED

# Plain text, and the characters that are each replaced by it.
_LOOKALIKES = {
    "'": "‘’′´`", '"': "“”„″", "-": "‐‑‒–—−", "x": "×✕", "/": "⁄", "*": "∗",
    " 1/2": "½", " 1/4": "¼", " 1/8": "⅛", "|": "•·▪▶►■●│┃║├┤┬┴┼╠╣╦╩╬",
    "=": "─━═┌┐└┘╭╮╰╯╔╗╚╝",
    "\n": "\r\v\f\u2028\u2029", "": "☐□❑❏◻\ufeff\u200b\u2060",
}  # fmt: skip
# What a PDF makes of a letter or a space: fixed widths, ligatures and full-width forms.
_TYPESET_FORMS = (
    0xA0, 0x202F, 0x3000, *range(0x2000, 0x200B), *range(0xFB00, 0xFB07), *range(0xFF01, 0xFF5F),
)  # fmt: skip
# Control characters, changes of writing direction, and bytes that did not decode.
_UNPRINTABLE = (
    *range(0x09), *range(0x0E, 0x20), *range(0x7F, 0xA0),
    *range(0x202A, 0x202F), *range(0x2066, 0x206A), *range(0xD800, 0xE000),
)  # fmt: skip
_TRANSLATION: dict[int, str | int | None] = {
    # Common characters map to themselves, because `str.translate` is slow on a missing key.
    **{code: code for code in range(0x100)},
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in _TYPESET_FORMS},
    **{ord(fancy): plain for plain, fancies in _LOOKALIKES.items() for fancy in fancies},
    **dict.fromkeys(_UNPRINTABLE, None),
}
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}+m")  # Escape, then `[1;31m`

_GROUP = itemgetter(1)
_EMPHASISED_TEXT = itemgetter(2)  # a match's second group; quicker than the template `\2`
# Each pattern and its replacement, applied in this order.
_MARKUP: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"\xad\n?", ""),  # a soft hyphen
    (r"\\(?=[*\[\]#+.-])", ""),  # the backslash of a Markdown escape: `\*`
    (r" ?\('dice:[^'\n]{0,40}+'\)", ""),  # Obsidian's button after dice: `1d6 ('dice: 1d6')`
    (r"'dice: ?([^'\n]{0,40}+)'", _GROUP),  # and one in their place
    (r"!\[\[?+[^\]\n]{0,200}+\](?:\]|\([^)\n]{0,300}+\))", ""),  # a picture
    (r"\[\[(?:[^\]|\n]{0,200}+\|)?+([^\]\n]{1,200}+)\]\]", _GROUP),  # a wiki's link
    # A Markdown link, whose address may have brackets of its own: `[elves](/Elf_(Monster))`
    (
        r"\[([^\[\]\n]{1,200}+)\]\((?=[/#.]|http|\S{1,80}\.md)"
        r"(?:[^()\n]|\([^()\n]{0,80}+\)){1,300}+\)",
        _GROUP,
    ),
    ("'''", ""),  # a wiki's bold
    (
        r"<(?=[/abiesu])/?(?:a|b|i|u|em|strong|span)\b[^<>]{0,200}+>",
        "",
    ),  # `<b>`, `</span>`
    # HTML that starts a line: `<p>`, `<br>`
    (r"</?+(?:p|[bht]r|li|[ou]l|div|table|thead|tbody|h\d)\b[^<>]{0,200}+>", "\n"),
    (r"\{\{[\w ]{0,30}+|\}\}", "\n"),  # the ends of a wiki's template: `{{Monster`, `}}`
    (r"</t[dh]>|\|\|", "|"),  # the end of a table's cell: `</td>`, `||`
    (r"<t[dh]\b[^<>]{0,200}+>|&nbsp;", " "),  # `<td>`, `&nbsp;`
    # `**bold**` and `*italic*`. The asterisks of `HD 2**` follow a digit, and so open nothing.
    (r"\*(?<![\w*)]\*)(\*{0,2}+)(?=[\w#])([^*\n]{1,400}+)\*\1", _EMPHASISED_TEXT),
    (r"_(?<!\w_)(_?+)([^_\n]{1,400}+)_\1", _EMPHASISED_TEXT),  # `__bold__` and `_italic_`
    (r"\n[ \t]{0,8}+[|:=-][ \t|:=-]{2,400}+(?=\n)", ""),  # a line of `|---|---|` or `=====`
    (r"\n[ \t]{0,8}+[-*][ \t]+", "\n"),  # a list's bullet
    # What a wiki puts round each page: `From Some SRD`, `Jump to search`
    (
        r"\n(?:From [^\n]{0,60}?(?:SRD|[Ww]iki|pedia|(?=\n++Jump to))"
        r"|(?:(?:Jump|Skip) to:? (?:navigation|search|(?:main )?content)|Retrieved from \"?http"
        r"|This page was last)[^\n]{0,200}+)(?=\n)",
        "",
    ),
    (r"-(?<=[^\W\d]-)(?=(?i:ac|hd|armou?r class|hit dice)\b)", ": "),  # the dash of `Bandits-AC 6`
    # A line broken at a real hyphen, which stays: `Three-`, then `Eyed`
    (r"- ?\n(?:(?<=[a-z]-\n)|(?<=[a-z]- \n))(?=[A-Z])", "-"),
    # A line broken inside a word: `Mor-`, then `ale`
    (r"-(?=[ \n])(?:(?<=[a-z]-) ?\n(?=[a-z])|(?<=[A-Z]-) ?\n(?=[A-Z]))", ""),
)

_BLANK_LINES = re.compile("\n\n\n+")
_COMPILED_MARKUP = [(re.compile(pattern), replacement) for pattern, replacement in _MARKUP]

_VALUE = r"(\d[\d+/*-]{0,8}+)\s?+"  # `14`, `2+1`, `1/2`
# A value and label alone in brackets, as in `Hydra (5 HD)`, are part of a name and do not match.
_VALUE_BEFORE_LABEL = re.compile(
    rf"[,;:(](?:\s{_VALUE}((?i:hd|hit\sdice|ac))(?=[,;.)])"  # `, 14 AC` before more punctuation
    rf"|(?<=\(){_VALUE}((?i:hd|ac)),)"  # `(2 HD,`
)
_SHORTEST_VALUE_BEFORE_LABEL = len(", 2HD")


def without_markup(text: str) -> str:
    """Its spaces are left as they are, since they may be all that lines up a table."""
    text = _TERMINAL_COLOUR.sub("", text).translate(_TRANSLATION)
    text = f"\n{text}\n"  # Now the first and last lines match patterns as any other does.
    for pattern, replacement in _COMPILED_MARKUP:
        text = pattern.sub(replacement, text)
    return _BLANK_LINES.sub("\n\n", text)


def even_out_spaces(text: str) -> str:
    """Single spaces, at most one blank line in a row, and no `|` or `>` at the ends of a line."""
    lines = (" ".join(line.split()).strip("|> ") for line in f"\n{text}\n".split("\n"))
    return _BLANK_LINES.sub("\n\n", "\n".join(lines))


def with_labels_first(text: str) -> str:
    # A text with more matches than this will be refused as too long, so the rest need no work.
    most_matches = MAX_SEARCHED // _SHORTEST_VALUE_BEFORE_LABEL
    return _VALUE_BEFORE_LABEL.sub(_put_label_first, text, count=most_matches)


def _put_label_first(found: re.Match[str]) -> str:
    """`, 14 AC` becomes `, AC 14`, and `(2 HD,` becomes `(HD 2,`."""
    value, label, value_in_bracket, label_in_bracket = found.groups()
    if value:
        punctuation = found[0][:2]
        return f"{punctuation}{label} {value}"
    return f"({label_in_bracket} {value_in_bracket},"
