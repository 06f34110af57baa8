"""Moving and deleting by words, with the bytes that terminals send for it."""

import pytest

from winded.tui.app import keys_in
from winded.tui.input.line_editor import LineEditor
from winded.tui.input.terminal_input import read_messages

HOME = "\x01"


def after(sent):
    """The line once a terminal has sent this, with | for the cursor."""
    editor, chunks = LineEditor("set Brand  hp=14"), [sent]
    for message in read_messages(lambda _: chunks.pop() if chunks else "", lambda: not chunks):
        for key in keys_in(message):
            editor.key(key)
    return f"{editor.text[: editor.cursor]}|{editor.text[editor.cursor :]}"


@pytest.mark.parametrize(
    ("left", "right"),
    [("\x1b[1;5D", "\x1b[1;5C"), ("\x1b[1;3D", "\x1b[1;3C"), ("\x1bb", "\x1bf"),
     ("\x1b[98;3u", "\x1b[102;3u")],
    ids=["Ctrl and arrows", "Alt and arrows", "macOS", "Kitty"],
)  # fmt: skip
def test_the_cursor_moves_by_words(left, right):
    assert after(left) == "set Brand  hp=|14"
    assert after(left * 3) == "set |Brand  hp=14"
    assert after(left * 9 + right * 2) == "set Brand|  hp=14"
    assert after(right) == "set Brand  hp=14|"


@pytest.mark.parametrize("delete", ["\x1b[3;5~", "\x1b[3;3~", "\x1b[100;3u"])
def test_the_word_after_the_cursor_is_deleted(delete):
    assert after(HOME + delete * 2) == "|  hp=14"


@pytest.mark.parametrize("delete", ["\x17", "\x1b\x7f", "\x1b[127;5u"])
def test_the_word_before_the_cursor_is_deleted(delete):
    assert after(delete * 2) == "set Brand  |"
