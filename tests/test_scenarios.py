"""The worked examples in `scenarios/`, played through a log on disk. script.py gives their form."""

from pathlib import Path

import pytest
from script import follow, play, play_on_disk

from winded.saves.campaign import Campaign

SCENARIOS = sorted(Path(__file__).with_name("scenarios").glob("*.txt"))


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
def test_scenario(path, tmp_path):
    play_on_disk(path.read_text("utf-8"), tmp_path / "log.jsonl")


def test_a_refusal_that_changes_the_state_fails():
    def run(command):
        return {"ok": command == "wait", "error": "No", "state": {"last": command}}

    with pytest.raises(AssertionError, match="changed the state"):
        follow("wait\nrest  # => refused", run)


def test_a_campaign_that_reopens_in_another_state_fails(tmp_path, monkeypatch):
    path = tmp_path / "log.jsonl"
    close = Campaign.close

    def close_and_lose_the_log(campaign):
        close(campaign)
        path.unlink()

    monkeypatch.setattr(Campaign, "close", close_and_lose_the_log)
    with pytest.raises(AssertionError, match="Reopening"):
        play_on_disk("pc Ann fighter hp=5\n---\nwait", path)


def test_a_claim_may_follow_a_comment_and_quote_a_semicolon():
    script = """
        pc Ann fighter hp=5
        note left; then right   # a comment  # => event Noted text="left; then {}"; Ann hp=5
    """
    play(script.format("right"))
    with pytest.raises(AssertionError, match="does not hold"):
        play(script.format("left"))
