"""Logs that have been cut, damaged, edited, or saved again by another program."""

import json
import os
import re
from codecs import BOM_UTF8

import pytest
from logs import beside, entries_of, parsed, play, resealed, texts
from msgspec import inspect
from msgspec.structs import astuple
from trials import LONG

from winded.engine.model.command import Command
from winded.engine.model.entries import Action, Undo
from winded.engine.refusal import Refusal
from winded.saves import log
from winded.saves.campaign import Campaign
from winded.saves.log import copies, lines

SCRIPT = ("pc Zoë elf hp=9", 'note a}} "b" \\', "damage Zoë 2", "undo", "redo", "strike 2")
MORE = (
    "add 3 Grub hd=1",
    "fight",
    "attack Zoë grub1 hit=20",
    "reword",
    "next",
    "amend init=1,2",
    "end",
)


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    return play(tmp_path / "log.jsonl", *SCRIPT, *MORE * LONG)


def goes_on(path):
    """Whatever the log held is still there after one more action."""
    before = entries_of(log.Reader(path).read())
    after = log.read(play(path, "note on we go"))
    assert (after.fault, entries_of(after)[:-1], texts(after)[-1]) == (
        None,
        before,
        "note on we go",
    )


@pytest.mark.parametrize("tail", [b"", b"\0" * 512], ids=["cut", "power cut"])
def test_cut_at_every_byte(path, tail):
    whole, entries, aside = (
        path.read_bytes(),
        entries_of(log.read(path)),
        path.parent / "log.jsonl.torn",
    )
    ends = [found.start() for found in re.finditer(b"\n", whole)]
    for size in range(len(whole) + 1):
        cut = whole[:size] + tail
        path.write_bytes(cut)
        good = size if size in ends else whole.rfind(b"\n", 0, size) + 1
        reader = log.Reader(path).read()
        assert entries_of(reader) == entries[: sum(end <= size for end in ends[1:])]
        torn, line = cut[good:], whole.count(b"\n", 0, size) + 1
        assert str(reader.fault).startswith(f"Line {line} is torn" if torn else "None")
        if not LONG and size % 41 and all(abs(size - end) > 1 for end in (1, *ends)):
            continue
        aside.write_bytes(b"")
        writer = log.Writer(path)
        writer.close()
        if torn:
            assert f"Line {line} is torn" in writer.repair and aside.name in writer.repair
            assert aside.read_bytes() == torn + b"\n"
        else:
            assert (writer.repair, aside.read_bytes()) == ("", b"")
        goes_on(path)


def changed_digit(rows, at):
    last = list(re.finditer(rb"\d", rows[at]))[-1]
    digit = b"%d" % ((int(last[0]) - 2) % 10)
    rows[at] = rows[at][: last.start()] + digit + rows[at][last.end() :]
    return at


def deleted(rows, at):
    del rows[at]
    return at if at < len(rows) else None  # That is a log of one line less, and nothing can tell.


def doubled(rows, at):
    rows.insert(at, rows[at])
    return at + 1


def swapped(rows, at):
    rows[at : at + 2] = reversed(rows[at : at + 2])
    return at if at + 1 < len(rows) else None


def halved(rows, at):
    rows[at] = rows[at][: len(rows[at]) // 2] + b"\n"
    return at


def run_on(rows, at):
    rows[at] = rows[at][:-1] + b"x"
    return at


def not_text(rows, at):
    rows[at] = b"\xff\0" + rows[at][2:]
    return at


@pytest.mark.parametrize(
    "damage", [changed_digit, deleted, doubled, swapped, halved, run_on, not_text]
)
def test_damage_to_each_line(path, damage):
    whole = path.read_bytes().splitlines(keepends=True)
    for at in range(len(whole)):
        rows, copy = list(whole), path.with_name(f"copy {at}.jsonl")
        if (first := damage(rows, at)) is None:
            continue
        path.write_bytes(b"".join(rows))
        writer = log.Writer(path)
        assert (writer.fault.kind, writer.fault.line) == ("damaged", first + 1)
        with pytest.raises(Refusal, match=f"Line {first + 1} is damaged.*--copy"):
            writer.append(Undo(1))
        copies.copy_good_part(writer, copy)
        writer.close()
        assert path.read_bytes() == b"".join(rows)
        assert copy.read_bytes() == b"".join(whole[: max(first, 1)])
        goes_on(copy)


def test_a_changed_last_line_is_not_torn_for_lack_of_a_line_end(path):
    rows = path.read_bytes().splitlines()
    changed_digit(rows, -1)
    path.write_bytes(b"\n".join(rows))
    assert log.read(path).fault == log.Fault("damaged", len(rows), "its checksum does not match")


FORMS = {
    "CRLF": lambda data: data.replace(b"\n", b"\r\n"),
    "BOM": lambda data: BOM_UTF8 + data,
    "blank lines": lambda data: b"\n \n" + data.replace(b"\n", b"\n\n"),
    "spaces": lambda data: data.replace(b"\n", b" \t\n"),
    "no final newline": lambda data: data.rstrip(),
    "all": lambda data: BOM_UTF8 + b"\r\n" + data.replace(b"\n", b"\r\n\r\n").rstrip(),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_a_log_saved_again_opens_alike(path, form):
    whole, entries = path.read_bytes(), entries_of(log.read(path))
    for data, held in ((whole, entries), (lines.HEADER, [])):
        path.write_bytes(form(data))
        reader = log.read(path)
        assert (reader.fault, entries_of(reader)) == (None, held)
        goes_on(path)
        assert path.read_bytes().startswith(form(data))
    damaged = form(whole.replace(b"Zo", b"Jo", 1))
    path.write_bytes(damaged)
    assert log.read(path).fault.line == damaged[: damaged.index(b"Jo")].count(b"\n") + 1


@pytest.mark.parametrize(
    ("header", "named"),
    [
        (b'{"winded":"log","version":3,"more":0}', "format version 3, and needs a newer"),
        (b'{"winded":"log","version":1,"owner":0}', "unknown field in line 1, “owner”"),
    ],
)
def test_a_newer_header_is_refused_by_name(path, header, named):
    path.write_bytes(path.read_bytes().replace(lines.HEADER.strip(), header))
    for opening in (log.read, log.Writer, lambda old: copies.copy_edited(old, old.parent / "new")):
        with pytest.raises(Refusal, match=named):
            opening(path)


@pytest.mark.parametrize(
    ("old", "new", "line", "named"),
    [
        ('"Damaged"', '"Teleported"', 4, "Teleported"),
        ('"amount": 2', '"amount": 2, "colour": 1', 4, "colour"),
        ('"entry"', '"mood": 1, "entry"', 2, "mood"),
        ('"type": "undo"', '"type": "merge"', 5, "merge"),
        ('"verb": "damage"', '"verb": "teleport"', 4, "no verb “teleport”"),
        ('"Damaged", "who": "1.1"', '"Damaged", "who": "9.9"', 4, "“9.9”, who is not on the table"),
        ('"model": "classic"', '"model": "heroic"', 2, "no model “heroic”"),
        ('"kind": "pc"', '"kind": "pc", "size": "vast"', 2, "no size “vast”"),
        ('"kind": "pc"', '"kind": "pc", "weapon": "a stick"', 2, "“a stick” needs its damage"),
        ('"kind": "pc"', '"kind": "pc", "zero": "never"', 2, "no zero rule “never”"),
        ('"max_hp": 9', '"max_hp": 0', 2, "at least 1"),
        ('"hp": 7', f'"hp": -{10**18}', 4, "events[0].hp"),
        ('"steps": 1', '"steps": 9', 5, "only 3 steps to undo"),
        ('"number": 3', '"number": 4', 4, "4 comes where 3 should"),
        ('"actions": [{"type": "action", "number": 2', '"actions": [{"number": 0', 7, "correction"),
    ],
)
def test_what_makes_no_sense_is_named(path, old, new, line, named):
    entries, rows = entries_of(log.read(path)), json.dumps(parsed(path))
    assert old in rows
    path.write_bytes(resealed(json.loads(rows.replace(old, new, 1))))
    reader = log.read(path)
    assert (reader.fault.kind, reader.fault.line) == ("damaged", line)
    assert named in reader.fault.why
    assert entries_of(reader) == entries[: line - 2]
    with pytest.raises(Refusal, match=f"Line {line} cannot be used") as refusal:
        copies.copy_edited(path, path.with_name("new.jsonl"))
    assert named in str(refusal.value)
    assert "new.jsonl" not in beside(path)


def test_nonsense_that_is_undone_cannot_be_redone(path):
    rows = parsed(path)[:4]
    rows[2]["entry"]["events"][0]["who"] = "9.9"
    path.write_bytes(resealed(rows))
    before = path.read_bytes()
    with Campaign(path) as campaign:
        assert "“9.9”, who is not on the table" in campaign.run("redo")["error"]
        assert campaign.history.state.combatants
    assert path.read_bytes() == before


def test_nonsense_that_is_redone_is_named_at_its_own_line(path):
    rows = parsed(path)[:4]
    rows[2]["entry"]["events"][0]["who"] = "9.9"
    rows.append(rows[3] | {"entry": {"type": "redo", "steps": 1}})
    path.write_bytes(resealed(rows))
    assert log.read(path).fault.line == 4


@pytest.mark.parametrize(
    "layout", [{}, {"sort_keys": True}, {"indent": 2}, {"ensure_ascii": False, "indent": "\t"}]
)
def test_a_log_edited_on_purpose(path, layout):
    rows, new = [json.loads(lines.HEADER), *parsed(path)[:3]], path.with_name("new.jsonl")
    rows[1]["at"] = "2001-02-03T05:05:06+01:00"
    rows[3]["entry"]["events"][0] |= {"amount": 5, "hp": 4}
    del rows[3]["sum"]
    edited = "\r\n".join(json.dumps(row, **layout) for row in rows).encode("utf-8-sig")
    path.write_bytes(edited)
    copies.copy_edited(path, new)
    assert log.read(new).history.state.combatants["1.1"].hp == 4
    assert [row["at"] for row in parsed(new)[:2]] == ["2001-02-03T04:05:06Z", rows[2]["at"]]
    assert path.read_bytes() == edited
    goes_on(new)


@pytest.mark.parametrize(("slip", "why"), [(b'"a" "b"', "not JSON"), (b'"\xe9"', "not UTF-8")])
def test_a_slip_in_editing_is_named(path, slip, why):
    path.write_bytes(path.read_bytes().replace(b'"Damaged"', slip, 1))
    with pytest.raises(Refusal, match=f"Line 4 cannot be used: it is {why}"):
        copies.copy_edited(path, path.with_name("new.jsonl"))


@pytest.mark.parametrize(
    ("values", "why"),
    [({}, "lost its AMOUNT"), ({"amount": "2", "wp": "two"}, "take “wp=two”")],
)
def test_a_command_that_could_not_have_been_typed(path, values, why):
    rows = parsed(play(path.with_name("wounds"), "rules wounds", *SCRIPT[:3]))
    rows[3]["entry"]["commands"][0]["values"] = values
    path.write_bytes(resealed(rows))
    with pytest.raises(Refusal, match=f"Line 5 cannot be used.*{why}"):
        copies.copy_edited(path, path.with_name("new.jsonl"))
    with Campaign(path) as campaign:
        assert why in campaign.run("fix 4 crit")["error"]
        assert campaign.run("fix 2 hp=8")["ok"]


def test_long_digits_and_empty_labels_are_no_slip(path):
    play(path, f"note {10**30}", 'roll 1d6 ""', "roll 1000d1000x1000000+1000000")
    assert len(copies.copy_edited(path, path.with_name("new")).actions) >= 6
    assert log.read(path).fault is None


def test_every_number_in_a_line_is_bounded():
    seen = set()  # A condition has rules, which give conditions.

    def numbers(kind):
        if isinstance(kind, inspect.StructType):
            if kind.cls in seen:
                return
            seen.add(kind.cls)
        if isinstance(kind, inspect.IntType):
            yield kind
        elif isinstance(kind, inspect.Type | inspect.Field | tuple):
            for part in kind if isinstance(kind, tuple) else astuple(kind):
                yield from numbers(part)

    assert {(n.gt, n.lt) for n in numbers(inspect.type_info(lines.LogLine))} == {
        (-(10**18), 10**18),
        (-1, 10**18),
    }


def test_a_kept_die_that_cannot_be_is_rolled_again(path):
    rows = parsed(play(path.with_name("hurt"), "pc Ana cleric", "note a", "injure Ana injury=5"))
    next(die for die in rows[2]["entry"]["dice"] if die[0] == "injury")[3] = 99
    path.write_bytes(resealed(rows))
    dice = log.read(play(path, "fix 3 force")).history.actions[2].dice
    assert [1 <= die.shown <= 6 for die in dice if die.name == "injury"] == [True]


def test_a_copy_never_replaces_a_file(path):
    whole = path.read_bytes()
    with pytest.raises(Refusal, match="is there already"):
        copies.write_new(path, [])
    assert path.read_bytes() == whole


def test_a_log_up_to_an_action_keeps_the_numbers(tmp_path):
    old = log.read(play(tmp_path / "old", "note a", "undo", "pc Ana cleric", "damage Ana 1"))
    copies.write_new(tmp_path / "new", copies.up_to(old.history, 1))
    new = log.read(tmp_path / "new").history
    assert (new.state, list(new.state.combatants)) == (old.history.state_at(1), ["2.1"])


def test_old_actions_held_packed_are_undone_corrected_and_named_like_new_ones(tmp_path):
    with Campaign(tmp_path / "long.jsonl") as campaign:
        for line in (
            "pc Ann fighter hp=900",
            "add Grub hd=1",
            "damage Ann 100 by=Grub",
            "remove Grub",
        ):
            campaign.do(line)
    history = log.read(tmp_path / "long.jsonl").history
    notes = (Action(n, (Command("note", values={"text": "x"}),)) for n in range(5, 200))
    copies.write_new(tmp_path / "longer.jsonl", [*history.actions, *notes])
    with Campaign(tmp_path / "longer.jsonl") as campaign:
        assert isinstance(campaign.history.actions.held[2].action, bytes)
        assert campaign.run("fix 3 amount=7")["text"].startswith("Grub hits Ann for 7")
        assert campaign.run("undo")["state"]["combatants"][0]["hp"] == 800
        assert campaign.run("undo 197")["state"]["combatants"][0]["hp"] == 900
