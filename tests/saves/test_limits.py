"""Every stated limit refuses at once: in a child that has little memory and little time."""

import subprocess
import sys

import pytest

from winded.engine import limits

HUGE = "9" * 5000
FILES = {
    "long.txt": "note more\n" * 1001,
    "busy.txt": "mark * prone\n" * 101,
}
# Each with a part of its refusal, or with None if it only sets the table.
CASES = [
    ("pc Brand fighter hp=9", None),
    ("pc BRAND thief", "is taken"),
    ("damage Brand -1", "negative"),
    ("roll 1d0", "at least one side"),
    ("roll 1001d6", "limit is 1,000"),
    ("roll 1000000d1000000kh999999", "limit is 1,000"),
    ("roll " + "+".join(["1000d1000"] * 900), "limit is 1,000"),
    ("roll 1d1001", "limit is 1,000"),
    ("damage Brand 1000001", "limit is 1,000,000"),
    (f"roll {HUGE}d6", "limit is 1,000,000"),
    (f"attack Brand Brand hit={HUGE}", "limit is 1,000,000"),
    ("add 201 Grub", "limit is 200"),
    ("add 1000d1000x1000000 Grub", "limit is 200"),
    ("add Grub hd=1001", "limit is 1,000"),
    ("add Grub weapon=" + "/".join(["1d6"] * 101), "limit is 100"),
    ("add Grub weapon=1000d1000kh1/1000d1000kh2", "limit is 1,000"),
    ("downtime 3651", "limit is 3,650"),
    ("wait 1001", "limit is 1,000"),
    ("rest 1001", "limit is 1,000"),
    (f"pc {'x' * 81} thief", "limit is 80"),
    ("note " + "x" * 9996, "limit is 10,000"),
    ("load long.txt", "limit is 1,000"),
    ("load huge.txt", "limit of 10 MB"),
    *[("add 200 Grub hp=9000", None)] * 4,
    ("add 200 Grub", "limit is 1,000"),
    ("add 199 Grub hp=9000", None),
    ("pc Mira mage", "limit is 1,000"),
    ("load busy.txt", f"{limits.EVENTS:,}"),
    ("set foes hd=1000", None),
    ("hazard foes", f"{limits.ROLLED:,}"),
]
CHILD = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (400 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
from winded.engine.refusal import Refusal
from winded.saves.campaign import Campaign
with Campaign("log.jsonl") as campaign:
    for line in sys.stdin.read().splitlines():
        try:
            campaign.do(line)
            print("done")
        except Refusal as refusal:
            print(refusal)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only there is a cap on memory enforced")
def test_every_limit_refuses_even_with_force(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(2**30)
    script = "\n".join(line + " force" * (line[:4] not in ("note", "load")) for line, _ in CASES)
    run = [sys.executable, "-c", CHILD]
    done = subprocess.run(run, input=script, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    for (line, refusal), reply in zip(CASES, done.stdout.splitlines(), strict=True):
        assert (refusal or "done") in reply, line[:80]
