"""The real program, in a real pseudo-terminal."""

import pytest
from screen import FIGHT, bugs

from winded.saves import log, shelf
from winded.saves.campaign import Campaign

pytest.importorskip("termios", reason="needs a pseudo-terminal")
from terminal import WINDED, Terminal


@pytest.fixture
def path(tmp_path):
    with Campaign(tmp_path / "game.jsonl") as campaign:
        for line in (*FIGHT, "set * max=900 hp=900"):
            campaign.do(line)
    yield tmp_path / "game.jsonl"
    assert not bugs()


def test_every_key_of_a_burst_lands_in_order(path):
    # Each lap opens and leaves the command line, help, a sheet and the players' view.
    burst = "".join(f"{n}b\r??:note lap {n}\r\r\rPP1a\ru" for n in range(1, 31))
    with Terminal(*WINDED, path) as terminal:
        terminal.wait_for("Combatants")
        terminal.send(burst + "q")
        assert terminal.wait_for_exit() == 0
    typed = [action.text for action in log.read(path).history.actions[5:]]
    assert typed == [t for n in range(1, 31) for t in (f"damage Mira {n}", f"note lap {n}")]


def test_a_paste_is_not_keys_and_a_tiny_terminal_does_no_harm(path):
    with Terminal(*WINDED, path) as terminal:
        terminal.wait_for("Combatants")
        terminal.resize(20, 5)
        terminal.send("7b")
        terminal.wait_for("> 7b")
        terminal.resize(80, 24)
        terminal.send("\r")
        terminal.wait_for("893/900")
        terminal.send("\x1b[200~uuuq\r\x1b[201~")
        terminal.wait_for("> uuuq")
    assert log.read(path).history.entries == 6


def test_a_closed_terminal_ends_the_app_and_it_reopens_where_it_stood():
    with Terminal(*WINDED) as terminal:
        terminal.wait_for("Welcome")
        terminal.send(":pc Brand fighter 1 hp=8\r3a\r")
        terminal.wait_for("5/8")
        terminal.hang_up()
        assert terminal.wait_for_exit() is not None
    with Terminal(*WINDED) as terminal:
        terminal.wait_for("5/8")
        terminal.send("u")
        terminal.wait_for("8/8")
    assert [path.stem for path in shelf.campaigns()] == ["First campaign"]


def test_watch_follows_the_log_and_its_undo(path):
    with Terminal(*WINDED, "watch", path) as terminal, Campaign(path) as campaign:
        terminal.wait_for("steady")
        campaign.do("damage Brand 800")
        terminal.wait_for("staggering")
        campaign.do("undo")
        terminal.wait_for("Brand   ●●●● steady")


def test_the_demo_opens_and_quits():
    with Terminal(*WINDED, "demo") as terminal:
        terminal.wait_for("reserve-dice")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0


def test_modifiers_that_a_kitty_terminal_reports_lose_nothing_typed(path):
    shift, alt_left, shift_backspace = "\x1b[57441;2u", "\x1b[1;3D", "\x1b[127;2u"
    with Terminal(*WINDED, path) as terminal:
        terminal.wait_for("Combatants")
        terminal.send(f":note keptX{shift_backspace}{alt_left}\rCr{shift}Deeps\rq")
        assert terminal.wait_for_exit() == 0
    assert log.read(path.with_stem("Deeps")).history.actions[-1].text == "note kept"
