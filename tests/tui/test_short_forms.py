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
