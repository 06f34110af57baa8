"""The largest commands that the limits allow, and reading a long log: python benchmarks/limits.py

A command is timed from its text to its JSON reply, with the write to disk, against `damage` on one
of twelve combatants. Each figure is the least processor time of several tries, with what is
known about dice forgotten before each.
"""

import json
import os
import time
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from winded.engine.dice import amount
from winded.saves import log
from winded.saves.campaign import Campaign

TRIES, ACTIONS = 7, 20_000
TWELVE = ("add 12 Grub hp=9000",)
THOUSAND = ("add 200 Grub hp=9000",) * 5
BASELINE = TWELVE, "damage grub1 1"
CASES = {
    "1,000 dice with kh": (TWELVE, "roll 1000d1000kh500"),
    "those as a weapon, in a fight": (
        (*TWELVE, "set grub1 weapon=1000d1000kh500", "set grub2 max=1000000 hp=1000000", "fight"),
        "attack grub1 grub2 hit=20",
    ),
    "damage * 1 on 1,000": (THOUSAND, "damage * 1"),
    "downtime 3650, 12 hurt": ((*TWELVE, "damage * 8000"), "downtime 3650"),
    "downtime 3650, 1,000 unhurt": (THOUSAND, "downtime 3650"),
    "wait 1000, 12": (TWELVE, "wait 1000"),
    "wait 1000, 1,000": (THOUSAND, "wait 1000"),
}


def seconds(work):
    start = time.process_time()
    kept = work()  # noqa: F841 (freeing it is no part of the work)
    return time.process_time() - start


def command_seconds(path, table, command):
    with Campaign(path, seed=1) as campaign:
        for line in table:
            campaign.do(line)
        times = []
        for _ in range(TRIES):
            amount._mean.cache_clear()
            times.append(seconds(partial(campaign.run, command)))
            assert campaign.history.actions[-1].text == command, "it was refused"
            campaign.do("undo")
    path.unlink()
    return min(times)


def play_for_years(path):
    """Fights of four against eight, with an undo now and then."""
    rng, party = Random(1), [f"Hero{letter}" for letter in "ABCD"]
    names = party + [f"grub{number}" for number in range(1, 9)]
    forms = ["attack {} {}"] * 4 + ["damage {} 3", "cure {}", "save {} death", "next", "next"]
    with patch("os.fsync"), Campaign(path, seed=1) as campaign:
        for name in party:
            campaign.do(f"pc {name} fighter 5 hp=60")
        while len(campaign.history.made) < ACTIONS:
            fight = [rng.choice(forms).format(*rng.sample(names, 2)) for _ in range(60)]
            fight[rng.randrange(10, 60)] = "undo"
            after = "end", "remove foes", "set party hp=60"
            for line in ("add 8 Grub hd=3", "fight", *fight, *after):
                campaign.run(line)


def main(folder):
    path = folder / "log.jsonl"
    baseline = command_seconds(path, *BASELINE)
    print(f"{'damage on one of 12':32} {baseline * 1000:8.1f} ms")
    for name, case in CASES.items():
        took = command_seconds(path, *case)
        print(f"{name:32} {took * 1000:8.1f} ms {took / baseline:7.1f}×")

    play_for_years(path)
    rows = path.read_bytes().splitlines()

    def loads():
        for row in rows:
            json.loads(row)

    def replay():
        reader = log.read(path)
        return reader, reader.history.state

    pairs = [(seconds(replay), seconds(loads)) for _ in range(TRIES)]
    ours, theirs = map(min, zip(*pairs, strict=True))
    name = f"replaying {len(rows):,} lines"
    print(f"{name:32} {ours * 1000:8.1f} ms {ours / theirs:7.2f}× json.loads")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        os.environ["WINDED_HOME"] = scratch
        main(Path(scratch))
