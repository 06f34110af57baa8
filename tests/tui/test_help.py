"""Help: its first screen, and its search."""

import pytest
from screen import FIGHT

from winded.engine.language.parse import parse
from winded.engine.model.state import State
from winded.tui.widgets import help_topics


@pytest.mark.parametrize(
    ("lines", "keys", "title"),
    [
        (FIGHT[:2], "?", "Between fights"),
        (FIGHT, "?", "In a fight"),
        (FIGHT, "<tab>?", "In the Log"),
        (FIGHT, "v?", "In a replay"),
    ],
)
def test_it_opens_on_one_screen_of_the_keys_that_matter_now(app, lines, keys, title):
    screen = app(*lines).type(keys)
    assert title in screen.lines[1]
    assert "Type a word to search" in screen


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("retainer", "side=party"),
        ("How do I add a HIRELING?", "side=party"),
        ("retianer", "side=party"),
        ("poisoned", "save Brand poison"),
        ("sleep", "cast Mira sleep at=foes"),
        ("undo", "u undoes"),
        ("mobs", "*abc⏎"),
        ("total", "totals=on"),
        ("U", "redo"),
        ("*", "*abc⏎"),
        ("initiative=", "initiative=side"),
        ("thac0", "thac0="),
        ("xyzzy", "Nothing has"),
    ],
)
def test_the_answer_comes_first(app, query, answer):
    screen = app(FIGHT[0]).type("?").paste(query)
    assert answer in "".join(screen.lines[1:6])


def test_the_commands_that_it_recommends_can_be_read(app):
    state = app(*FIGHT[:2], "add 2 goblin hp=3", "add 2 kobold hp=2").campaign.history.state
    for topic in help_topics.everything(State())["At the table"]:
        assert parse(state, topic.example).command.verb == topic.example.split()[0]
