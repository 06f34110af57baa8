"""Few keys for what really happens in a big fight."""

import runpy
from pathlib import Path

import pytest
from screen import FIGHT

ROOT = Path(__file__).parents[2]
BENCHMARK = runpy.run_path(str(ROOT / "benchmarks" / "keys.py"))


@pytest.mark.parametrize("moment", BENCHMARK["MOMENTS"], ids=lambda moment: moment.what)
def test_a_moment_takes_the_keys_that_the_manual_says(moment, tmp_path):
    count, command = BENCHMARK["keys_taken"](moment, tmp_path)
    assert command == moment.command
    assert count <= moment.most
    assert f"`{moment.keys}` | {count}" in (ROOT / "docs" / "figures.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("keys", "command"),
    [
        ("ac 18,2,2⏎", 'attack Brand "Grub 1" hit=18,2,2'),
        ("ac n20 6 mod=1⏎", 'attack Brand "Grub 1" nat=20 dmg=6 mod=1'),
        ("Ac14⏎", 'attack Brand "Grub 1" ranged hit=14'),
        ("n*2ab⏎", "attack Grub:2 Brand,Mira"),
        ("naa1⏎*a 1,1⏎", "attack Grub:2 Brand hit=1,1"),
        ("sd⏎", "save Brand death"),
        ("sd 14⏎", "save Brand death 14"),
        ("sbce 3,4⏎", 'save "Grub 1","Grub 2" breath 3,4'),
        ("sp b⏎", "save Mira paralysis"),
        ("sspells⏎", "save Brand spells"),
        ("xasl 3r ce⏎", 'mark "Grub 1","Grub 2" asleep 3r'),
        ("xheld c⏎x-held c⏎", 'unmark "Grub 1" held'),
    ],
)
def test_what_keys_come_to(app, keys, command):
    assert app(*FIGHT).type(keys).last == command


def test_a_die_after_a_target_is_no_part_of_its_name(app):
    screen = app(FIGHT[0], "add Rat hp=9", "add Rat hp=9").type("ab 2⏎")
    assert screen.last == "attack Brand Rat hit=2"


def test_the_arrows_pick_a_target_and_leave_the_attacker(app):
    screen = app(*FIGHT)
    assert screen.type("a<right><down><down><up>⏎").last == 'attack Brand "Grub 2"'
    assert screen.type("3<down>⏎").last == 'damage "Grub 1" 3 by=Mira'
    assert screen.type("<right>").selected == "Grub 1"


def test_a_prompt_says_whether_it_wants_the_die_or_the_total(app):
    screen = app("rules dice=pcs", *FIGHT, "set Brand str=16").type("ac⏎")
    assert "the bare die; Winded adds +2 str" in screen
    screen.type("<escape>:rules totals=on⏎ac⏎")
    assert "the total, with +2 str in it" in screen
    assert screen.type("n20⏎9⏎")["Grub 1"]["status"] == "dead"
