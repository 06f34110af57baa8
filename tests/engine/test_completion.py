import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from table import Table

from winded.engine.language.completion import suggest
from winded.engine.language.verbs import VERBS

STATE = Table(
    "rules reserve-pool",
    "pc Brand fighter 3",
    "pc Mira mage 1",
    'pc "Old, Tom" thief 1',
    "add 2 Grub",
    "mark Brand blind",
).state
PIECES = [*VERBS, "Brand", "grub1", "foes", "*", "3", "d6", "by=", "avoid=", *"\"'“,=#:\n\0"]


def lines(typed):
    def search(text):
        return [name for name in ("Bog Hound", "Goblin") if text.casefold() in name.casefold()]

    return [each.line for each in suggest(STATE, typed, search)]


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("dam", "damage "),
        ("DAMAGE br", "DAMAGE Brand "),
        ("damage Brand,m", "damage Brand,Mira "),
        ("damage Brand, m", "damage Brand, Mira "),
        ('damage "Old, ', 'damage "Old, Tom" '),
        ('damage "Old, Tom",b', 'damage "Old, Tom",Brand '),
        ("damage “ol", 'damage "Old, Tom" '),
        ("damage grub1 3 by=m", "damage grub1 3 by=Mira "),
        ("damage Brand 3 av", "damage Brand 3 avoid="),
        ("unmark Brand b", "unmark Brand blind "),
        ("add 3 hou", 'add 3 "Bog Hound" '),
        ("fix 4 damage m", "fix 4 damage Mira "),
    ],
)
def test_it_finishes_the_word(typed, line):
    assert lines(typed) == [line]


@pytest.mark.parametrize("typed", ["damage Brand 3 # f", "note f", "dance B", "damage Zed"])
def test_it_offers_nothing_where_nothing_fits(typed):
    assert lines(typed) == []


def test_a_line_of_corrections_of_corrections_does_not_exhaust_the_stack():
    assert lines("fix 1 " * 1500 + "zzz") == []


@settings(max_examples=500)
@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=6).flatmap(
        lambda pieces: st.sampled_from([" ".join(pieces), "".join(pieces), " ".join(pieces) + " "])
    )
)
@example("damage " + "a, " * 3000)
def test_no_text_makes_it_raise(typed):
    assert all(line.endswith((" ", "=")) for line in lines(typed))
