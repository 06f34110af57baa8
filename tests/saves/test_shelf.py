import pytest

from winded.engine.refusal import Refusal
from winded.saves import shelf
from winded.saves.campaign import Campaign
from winded.tui.cli import main


def test_list_new_and_rename(capsys):
    assert main(["new", "The Deeps"]) == 0
    with Campaign(shelf.last()) as campaign:
        campaign.do("pc Brand fighter 3 hp=14")
        campaign.do("add Grub")
        with pytest.raises(Refusal, match="open in another"):
            shelf.rename(shelf.last(), "Elsewhere")
    assert main(["new", "Sequel", "--party", "the deeps"]) == 0
    assert main(["rename", "sequel", "Act 2"]) == 0
    with Campaign(shelf.last()) as campaign:
        assert [one["name"] for one in campaign.state()["combatants"]] == ["Brand"]
    capsys.readouterr()
    main(["list"])
    rows = capsys.readouterr().out.splitlines()[:2]
    assert sorted((row[0], row[14:]) for row in rows) == [(" ", "The Deeps"), ("*", "Act 2")]


@pytest.mark.parametrize("name", ["", "..", "../up", "a/b", "what?", "x" * 81, "TAKEN"])
def test_a_name_that_cannot_be_a_file_or_is_taken_is_refused(name):
    shelf.start("Taken")
    with pytest.raises(Refusal):
        shelf.start(name)
    assert [path.stem for path in shelf.campaigns()] == ["Taken"]


def test_a_mistyped_name_makes_no_file(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shelf.start("Barrow")
    assert main(["barow"]) == 1
    assert "Did you mean Barrow?" in capsys.readouterr().err
    assert not (tmp_path / "barow").exists()
