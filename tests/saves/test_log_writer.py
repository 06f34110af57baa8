"""The writer, while its process, its disk or its file is taken away."""

import errno
import json
import os
import shutil
import stat
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from logs import WINDED, beside, play, texts, without_lock
from trials import LONG

from winded.engine.refusal import Refusal
from winded.saves import log
from winded.saves.campaign import Campaign
from winded.saves.log import copies

# Windows gives one of several causes, none of them the length, so there the file's name must do.
TOO_LONG = "x{253}: " if os.name == "nt" else "too long"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "games").mkdir()
    return play(tmp_path / "games" / "log.jsonl", "note one")


@pytest.fixture
def campaign(path):
    with Campaign(path) as campaign:
        campaign.do("note two")
        yield campaign


def failing(number):
    def fail(*_, **__):
        raise OSError(number, os.strerror(number))

    return fail


def test_killed_at_random_moments(tmp_path):
    rng, script, torn, ahead = Random(1), tmp_path / "script", 0, 0
    script.write_text("damage * 1\n" * 2000)
    for kill in range(1000 if LONG else 3):
        if kill % 10 == 0:
            path, done = play(tmp_path / f"{kill}.jsonl", "add 40 Grub hp=9000"), 0
        with script.open() as commands:
            run = [*WINDED, "run", "--json", path]
            child = subprocess.Popen(run, stdin=commands, stdout=subprocess.PIPE)
        with child:
            replies = [child.stdout.readline() for _ in range(rng.randrange(8))]
            assert all(replies)  # The last child's lock did not keep this one out.
            time.sleep(rng.random() * (0.01 if replies else 0.4))
            child.kill()
            replies += child.stdout.readlines()
        acknowledged = done + sum(json.loads(row)["ok"] for row in replies if row.endswith(b"\n"))
        with Campaign(path) as campaign:
            done = len(campaign.history.actions) - 1
            assert campaign.log.fault is None
            assert acknowledged <= done <= acknowledged + 1
            assert {one["hp"] for one in campaign.state()["combatants"]} == {9000 - done}
        torn, ahead = torn + bool(campaign.log.repair), ahead + done - acknowledged
    print(f"{torn} torn, {ahead} saved but not yet acknowledged")


def test_one_writer_by_whatever_name(path, campaign, monkeypatch):
    monkeypatch.chdir(path.parent)
    for name in (path, "log.jsonl", "../games/log.jsonl"):
        with pytest.raises(Refusal, match="open in another Winded"):
            Campaign(name)
    campaign.close()
    assert len(texts(log.read(play(path, "note three")))) == 3
    with pytest.raises(Refusal, match="is closed"):
        campaign.do("note four")


def test_one_writer_through_links(path, campaign):
    link, folder_link = path.parent.with_name("link.jsonl"), path.parent.with_name("linked")
    with suppress(OSError):
        link.symlink_to(path)
        folder_link.symlink_to(path.parent, target_is_directory=True)
    if not link.is_symlink():
        pytest.skip("Windows makes links only for those with the privilege")
    for name in (link, folder_link / "log.jsonl"):
        with pytest.raises(Refusal, match="open in another Winded"):
            Campaign(name)
    assert texts(log.read(link)) == ["note one", "note two"]
    campaign.close()
    assert len(texts(log.read(play(link, "note three")))) == 3


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("no/such/log.jsonl", "there is no folder"),
        ("list.txt", "not a Winded log"),
        ("zeros", "not a Winded log"),
        ("list.txt/log.jsonl", "list.txt"),
        (".", "is not a file"),
        ("x" * 253, TOO_LONG),
        ("x" * 300, TOO_LONG),
    ],
    ids=lambda each: each[:20],
)
def test_a_refused_path_leaves_nothing_behind(tmp_path, name, why):
    (tmp_path / "list.txt").write_text("rope")
    (tmp_path / "zeros").write_bytes(bytes(10_000))
    with pytest.raises(Refusal, match=why):
        log.Writer(tmp_path / name)
    assert beside(tmp_path / "list.txt") == ["list.txt", "zeros"]
    assert (tmp_path / "list.txt").read_text() == "rope"


@pytest.mark.skipif(os.name == "nt", reason="a folder cannot be synced there")
def test_a_new_log_its_folder_and_each_line_are_synced_before_they_count(tmp_path, monkeypatch):
    path, synced = tmp_path / "log.jsonl", []
    monkeypatch.setattr(os, "fsync", lambda handle: synced.append(os.fstat(handle)))
    with Campaign(path) as campaign:
        assert [stat.S_ISDIR(each.st_mode) for each in synced] == [False, True]
        campaign.do("note one")
        assert (len(synced), synced[-1].st_size) == (3, path.stat().st_size)


@pytest.mark.parametrize("room", [0, 1, 60])
def test_a_full_disk(path, campaign, room):
    resource = pytest.importorskip("resource")
    before, usual = path.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + room, usual[1]))
    try:
        reply = campaign.run("pc Ana cleric")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert "Not saved, so not done" in reply["error"]
    assert (reply["state"]["combatants"], path.read_bytes()) == ([], before)
    assert campaign.run("note three")["action"] == 3
    assert (texts(log.read(path))[2:], campaign.log.notice) == (["note three"], "")


def test_a_disk_that_fails_only_on_syncing(path, campaign, monkeypatch):
    before = path.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", failing(errno.ENOSPC))
        assert "No space left" in campaign.run("note lost")["error"]
        with pytest.raises(Refusal, match="No space left"):
            Campaign(path.with_name("new.jsonl"))
    assert (path.read_bytes(), beside(path)) == (before, ["log.jsonl", "log.jsonl.lock"])
    assert campaign.run("note three")["action"] == 3


def test_a_torn_line_stays_if_it_cannot_be_kept(path, monkeypatch):
    path.write_bytes(torn := path.read_bytes() + b'{"sum":"12')
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    with Campaign(path) as campaign:
        assert "cannot be written: No space left" in campaign.run("note two")["error"]
    assert path.read_bytes() == torn


@pytest.mark.parametrize("what", ["file", "folder"])
def test_what_cannot_be_written_opens_for_looking(path, monkeypatch, what):
    """Mocked, since permissions do not bind the superuser."""
    before, opening, denied = path.read_bytes(), Path.open, failing(errno.EACCES)
    with monkeypatch.context() as patch:
        if what == "file":
            patch.setattr(
                Path, "open", lambda at, mode: opening(at, mode) if mode == "rb" else denied()
            )
        else:
            patch.setattr("filelock.FileLock.acquire", denied)
        campaign = Campaign(path)
    with campaign:
        assert (campaign.log.fault.kind, texts(campaign.log)) == ("read-only", ["note one"])
        assert "cannot be written: Permission denied" in campaign.run("note two")["error"]
        copies.copy_good_part(campaign.log, path.with_name("copy.jsonl"))
    assert path.read_bytes() == path.with_name("copy.jsonl").read_bytes() == before


def replace_with(path, data):
    path.with_name("incoming").write_bytes(data)
    path.with_name("incoming").replace(path)


def older(path):
    return b"".join(path.read_bytes().splitlines(keepends=True)[:2])


def played_elsewhere(path):
    return play(Path(shutil.copy(path, path.parent.parent)), "note theirs").read_bytes()


CHANGES = {
    "replaced by an older one": lambda path: replace_with(path, older(path)),
    "written over by an older one": lambda path: path.write_bytes(older(path)),
    "emptied": lambda path: path.write_bytes(b""),
    "no log now": lambda path: replace_with(path, b"rope\n"),
    "one letter changed": lambda path: replace_with(
        path, path.read_bytes().replace(b"two", b"too")
    ),
    "rubbish added": lambda path: path.write_bytes(path.read_bytes() + b"rubbish"),
    "played on elsewhere": lambda path: path.write_bytes(played_elsewhere(path)),
}
ALL = ["note one", "note two", "note three", "note four"]


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_file_changed_while_open_is_left_alone(path, campaign, change):
    ours, rescued = path.read_bytes(), path.with_name("log (rescued).jsonl")
    change(path)
    theirs = path.read_bytes()
    campaign.do("note three")
    assert (campaign.log.path, str(rescued) in campaign.log.notice) == (rescued, True)
    campaign.do("note four")
    assert (texts(log.read(rescued)), campaign.log.notice) == (ALL, "")
    assert rescued.read_bytes().startswith(ours)
    assert path.read_bytes() == theirs
    log.lock(path).release()
    with pytest.raises(Refusal, match="open in another Winded"):
        log.lock(rescued)


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_a_file_replaced_by_the_same_log_is_carried_on(path, campaign, line_end):
    replace_with(path, path.read_bytes().replace(b"\n", line_end))
    campaign.do("note three")
    assert (texts(log.read(path)), campaign.log.notice) == (ALL[:3], "")


def test_a_deleted_file_is_written_back_as_it_was(path, campaign):
    before = path.read_bytes()
    path.unlink()
    campaign.do("note three")
    assert "log.jsonl was deleted" in campaign.log.notice
    assert path.read_bytes().startswith(before) and texts(log.read(path)) == ALL[:3]


@pytest.mark.skipif(os.name == "nt", reason="an open file cannot be deleted there")
def test_a_file_deleted_in_the_middle_of_a_write(path, campaign, monkeypatch):
    mishaps = [path.unlink]
    monkeypatch.setattr(os, "fsync", lambda _: mishaps and mishaps.pop()())
    campaign.do("note three")
    assert (mishaps, texts(log.read(path))) == ([], ALL[:3])


@pytest.mark.skipif(os.name == "nt", reason="the lock file cannot be deleted there")
def test_with_its_folder_gone_the_log_goes_among_the_campaigns(path, campaign, home):
    shutil.rmtree(path.parent)
    campaign.do("note three")
    assert texts(log.read(home / "campaigns" / "log (rescued).jsonl")) == ALL[:3]
    assert not path.parent.exists()


def test_closing_keeps_a_log_that_was_lost_after_its_last_action(path, campaign):
    before = path.read_bytes()
    path.unlink()
    campaign.close()
    assert path.read_bytes() == before and "was deleted" in campaign.log.notice


@pytest.mark.parametrize("mishap", [Path.unlink, CHANGES["emptied"], CHANGES["no log now"]])
def test_closing_keeps_a_log_that_was_only_looked_at(path, mishap):
    before = path.read_bytes()
    with Campaign(path) as campaign:
        mishap(path)
    assert campaign.log.path.read_bytes() == before
    assert f"whole, in {campaign.log.path}" in campaign.log.notice


def test_closing_makes_no_copy_of_the_good_part_of_a_damaged_log(path):
    path.write_bytes(path.read_bytes() + b"rubbish\n")
    with Campaign(path) as campaign:
        path.write_bytes(b"")
    assert (beside(without_lock(path)), campaign.log.notice) == (["log.jsonl"], "")


def test_closing_makes_no_copy_of_a_log_that_has_only_grown(path, campaign):
    CHANGES["played on elsewhere"](path)
    campaign.close()
    assert (beside(without_lock(path)), campaign.log.notice) == (["log.jsonl"], "")
