"""`winded run`, `show` and `check`, as a script meets them."""

import io
import json
import os
import subprocess
import sys
from codecs import BOM_UTF8
from pathlib import Path

import pytest
from logs import beside, play, texts, without_lock

from winded.engine import limits
from winded.saves import log
from winded.tui.cli import launch, main

SCRIPT = "# The barrow\npc Zoë elf hp=9\n\nnote “at last”\ndamage Zoë 2\n".encode()


@pytest.fixture
def winded(monkeypatch, capsys):
    """The exit status, and what was printed to standard output and to standard error."""

    def call(*words, stdin=b""):
        source = io.BufferedReader(stdin) if isinstance(stdin, io.RawIOBase) else io.BytesIO(stdin)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(source, "ascii", newline="\n"))
        return main(list(map(str, words))), *capsys.readouterr()

    return call


@pytest.fixture
def path(tmp_path):
    return play(tmp_path / "log.jsonl", "pc Ana cleric hp=9", "damage Ana 2", "damage Ana 3")


def hit_points(printed):
    return json.loads(printed)["combatants"][0]["hp"]


@pytest.mark.parametrize(
    "script",
    [
        BOM_UTF8 + SCRIPT,
        SCRIPT.replace(b"\n", b"\r\n"),
        SCRIPT.replace(b"\n", b"\r"),
        SCRIPT.rstrip(),
        SCRIPT.replace(b"barrow", b"caf\xe9"),
    ],
    ids=["BOM", "CRLF", "CR", "no final newline", "a comment that is not UTF-8"],
)
def test_a_script_as_editors_save_it(winded, tmp_path, script):
    clean = winded("run", tmp_path / "clean", "--json", "--seed", 1, stdin=SCRIPT)
    assert (clean[0], clean[1].count("\n")) == (0, 3)
    assert winded("run", tmp_path / "other", "--json", "--seed", 1, stdin=script) == clean


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_script_that_is_not_utf_8(winded, path, encoding):
    status, out, err = winded("run", path, stdin="note café\n".encode(encoding))
    assert (status, out) == (1, "") and "line 1" in err and "not UTF-8" in err


def test_an_endless_line_is_refused_at_once(winded, path):
    class Endless(io.RawIOBase):
        given = 0

        def readable(self):
            return True

        def readinto(self, buffer):
            self.given += len(buffer)
            assert self.given < 10 * limits.LINE
            buffer[:] = b" " * len(buffer)
            return len(buffer)

    status, _, err = winded("run", path, stdin=Endless())
    assert status == 1 and "the limit is 10,000" in err


@pytest.mark.parametrize(("flags", "oks"), [([], [True, False]), (["--keep-going"], [1, 0, 1])])
def test_run_stops_at_a_refusal_unless_told_to_go_on(winded, path, flags, oks):
    longest = b"note ".ljust(limits.LINE, b"x")
    script = b"\r\n".join((longest, longest * 5, b"note last"))
    status, out, _ = winded("run", path, "--json", *flags, stdin=script)
    assert (status, [json.loads(row)["ok"] for row in out.splitlines()]) == (1, oks)


def test_a_torn_log(winded, path):
    assert winded("check", path) == (0, f"{path} is whole: 3 actions.\n", "")
    path.write_bytes(torn := path.read_bytes()[:-9])
    status, out, _ = winded("check", path)
    assert status == 1 and "Line 4 is torn" in out
    status, out, err = winded("show", path, "--json")
    assert (status, hit_points(out)) == (0, 7) and "Line 4 is torn" in err
    assert path.read_bytes() == torn
    status, _, err = winded("run", path, stdin=b"damage Ana 1")
    assert status == 0 and "moved to log.jsonl.torn" in err
    assert winded("check", path)[0] == 0


def test_a_damaged_log(winded, path):
    path.write_bytes(damaged := path.read_bytes().replace(b'"hp":4', b'"hp":5'))
    for command in ("check", "show", "run"):
        status, out, err = winded(command, path)
        assert status == 1 and "Line 4 is damaged" in out + err
    assert "read-only" in winded("run", path, stdin=b"note more")[2]
    assert winded("check", path, "--copy", path.with_name("good"))[0] == 1
    assert winded("check", path, "--copy", path.with_name("edited"), "--edited")[0] == 0
    assert hit_points(winded("show", path.with_name("good"), "--json")[1]) == 7
    assert hit_points(winded("show", path.with_name("edited"), "--json")[1]) == 5
    assert "needs --copy" in winded("check", path, "--edited")[2]
    assert "is there already" in winded("check", path, "--copy", path, "--edited")[2]
    assert path.read_bytes() == damaged


@pytest.mark.parametrize("command", ["show", "check", "replay"])
def test_looking_never_writes(winded, path, monkeypatch, command):
    monkeypatch.setattr(launch, "_show", lambda app: app.close_game() or 0)
    path.write_bytes(torn := path.read_bytes()[:-9])
    without_lock(path)
    assert winded(command, path)[0] == (command == "check")
    assert (path.read_bytes(), beside(path)) == (torn, ["log.jsonl"])


@pytest.mark.parametrize("command", ["show", "check", "replay"])
@pytest.mark.parametrize(
    ("data", "why"),
    [
        (None, "No such file"),
        (b"", "is empty"),
        (b"rope\n", "not a Winded log"),
        (b'{"version": 1}\n', "not a Winded log"),
        (b"\x89PNG\r\n\x1a\n\0", "not a Winded log"),
        (b"[" * 100_000, "not a Winded log"),
    ],
    ids=["missing", "empty", "text", "JSON", "picture", "deep"],
)
def test_what_is_no_log_gets_one_line(winded, tmp_path, command, data, why):
    path = tmp_path / "thing"
    if data is not None:
        path.write_bytes(data)
    status, out, err = winded(command, path)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert str(path) in err and why in err


def test_run_says_when_the_log_had_to_be_written_again(winded, path, monkeypatch):
    def script():
        for line in ("note one", "note two"):
            yield line
            path.unlink()

    monkeypatch.setattr("winded.tui.cli.run._lines", script)
    status, _, err = winded("run", path)
    assert (status, err.count("was deleted")) == (0, 2)
    assert texts(log.read(path))[3:] == ["note one", "note two"]


@pytest.mark.parametrize("words", [[], ["game.jsonl"], ["Barrow Keep"], ["barrow"]])
def test_with_no_command_it_plays(words, monkeypatch):
    played = []
    monkeypatch.setattr(launch, "play", lambda args: played.append(args.file))
    main(words)
    assert played == [words[-1] if words else None]


def test_a_campaigns_name_needs_no_quotes(winded, monkeypatch):
    played = []
    monkeypatch.setattr(launch, "play", lambda args: played.append(args.file))
    winded("new", "Tuesday Night")
    winded("tuesday", "night")
    assert played == ["tuesday night"]


def test_a_new_log_with_a_campaigns_name_says_so(winded, tmp_path, monkeypatch):
    notices = []
    monkeypatch.setattr(launch, "_need_terminal", lambda: None)
    monkeypatch.setattr(launch, "Winded", lambda game, notice: (game.campaign.close(), notice))
    monkeypatch.setattr(launch, "_show", lambda app: notices.append(app[1]))
    winded("new", "Friday")
    winded(tmp_path / "Friday.jsonl")
    winded("Friday")
    assert notices == ["This is a new log. C opens your campaign Friday.", ""]


def test_run_show_and_check_never_import_textual(path):
    program = """if True:
        import sys
        from winded.tui.cli import main
        for words in ("run", "show", "show --json", "show --players", "check"):
            assert main([*words.split(), sys.argv[1]]) == 0
        assert not {"textual", "argcomplete"} & set(sys.modules)
    """
    command = [sys.executable, "-c", program, path]
    done = subprocess.run(command, input=b"add goblin\nfight\n", capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"whole: 5 actions" in done.stdout


@pytest.mark.parametrize("kind", ["markdown", "html", "csv"])
def test_export_writes_to_a_file_what_it_would_print(winded, path, kind):
    play(path, "note Zoë’s café")
    story = path.with_name("story")
    assert winded("export", path, "--format", kind, "--output", story) == (0, "", "")
    printed = winded("export", path, "--format", kind)[1]
    assert "Zoë" in printed and story.read_bytes().removeprefix(BOM_UTF8) == printed.encode()


def test_export_never_writes_over_a_file(winded, path):
    before = path.read_bytes()
    status, _, err = winded("export", path, "--output", path)
    assert (status, path.read_bytes()) == (1, before) and "is there already" in err


def test_csv_keeps_its_line_ends_on_windows(path, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(printed := io.BytesIO(), newline="\r\n"))
    assert main(["export", str(path), "--format", "csv"]) == 0
    assert b"damage Ana" in printed.getvalue() and b"\r\r" not in printed.getvalue()


def test_the_readmes_lines_for_windows_suit_both_of_its_shells():
    readme = (Path(__file__).parents[2] / "README.md").read_text("utf-8")
    install, demo, *others = [row.strip() for row in readme.splitlines() if row[:7] == "    py "]
    for line in (install, demo, *others):
        # PowerShell 5.1 has no `&&`, and cmd has no `;` or single quotes.
        assert not set("&;'") & set(line)
    done = subprocess.run([sys.executable, *demo.split()[1:]], input=b"", capture_output=True)
    assert b"The app needs a terminal" in done.stderr


@pytest.mark.skipif(os.name == "nt", reason="argcomplete lists files with bash")
@pytest.mark.parametrize(
    ("line", "offered"),
    [("winded re", "replay rename reach"), ("winded export re", "reach real.jsonl")],
)
def test_tab_completes_commands_campaigns_and_files(winded, tmp_path, line, offered):
    assert "-F _python_argcomplete winded" in winded("completion", "bash")[1]
    winded("new", "reach")
    (tmp_path / "real.jsonl").touch()
    asked = {
        "_ARGCOMPLETE": "1",
        "_ARGCOMPLETE_STDOUT_FILENAME": "answer",
        "COMP_LINE": line,
        "COMP_POINT": str(len(line)),
    }
    command = [sys.executable, "-m", "winded.tui"]
    subprocess.run(command, env=os.environ | asked, cwd=tmp_path, check=True)
    assert (tmp_path / "answer").read_text().split() == offered.split()
