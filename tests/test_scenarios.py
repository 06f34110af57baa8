"""The worked examples in `scenarios/`, played through a log on disk.

A line is a command; `! command` must be refused; `? subject key=value` asks about the last reply;
`---` closes the campaign and opens it again.
"""

import shlex
from pathlib import Path

import pytest

from winded.saves.campaign import Campaign

SCENARIOS = sorted(Path(__file__).with_name("scenarios").glob("*.txt"))


def written(value):
    if isinstance(value, dict):
        return ":".join(written(value[key]) for key in ("kind", "side", "days"))
    if isinstance(value, list):
        return ",".join(sorted(map(written, value))) or "-"
    return "-" if value is None else str(value).lower()


def check(question, reply):
    subject, *pairs = shlex.split(question.replace("'", "’"))
    if subject == "state":
        found = reply["state"]
    elif subject in ("roll", "event"):
        key, name = "name" if subject == "roll" else "type", pairs.pop(0)
        found = [item for item in reply[f"{subject}s"] if item[key] == name][-1]
    else:
        (found,) = (
            c for c in reply["state"]["combatants"] if c["name"] == subject.replace("’", "'")
        )
    for key, wanted in (pair.split("=") for pair in pairs):
        assert written(found[key]) == ",".join(sorted(wanted.lower().split(","))), question


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
def test_scenario(path, tmp_path):
    reply = None
    for sitting in path.read_text("utf-8").split("\n---\n"):
        with Campaign(tmp_path / "log.jsonl", seed=1) as campaign:
            assert reply is None or campaign.state() == reply["state"]
            for line in filter(None, sitting.split("\n")):
                if line.startswith("?"):
                    check(line[1:], reply)
                elif not line.startswith("#"):
                    before, reply = campaign.state(), campaign.run(line.removeprefix("!"))
                    assert reply["ok"] != line.startswith("!"), (line, reply.get("error"))
                    assert reply["ok"] or reply["state"] == before
