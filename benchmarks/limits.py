"""The largest commands and stat block files that the limits allow: python benchmarks/limits.py

A command is timed from its text to its JSON reply, with the write to disk, against `damage` on one
of twelve combatants. Each figure is the least processor time of several tries, with the cache
of dice averages cleared before each. A file is timed once, against 2,000 ordinary stat blocks.
"""

import os
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from string import ascii_lowercase
from tempfile import TemporaryDirectory

from winded.engine.dice import amount
from winded.engine.refusal import Refusal
from winded.saves.bestiary import importers
from winded.saves.campaign import Campaign

TRIES = 7
TWELVE = ("add 12 Grub hp=9000",)
THOUSAND = ("add 200 Grub hp=9000",) * 5
# A case is the commands that set the table up, and the command to time.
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
ORDINARY = """Cave Toad
Armor Class: 7
Hit Dice: 2+2
No. of Attacks: 2 claws/1 bite
Damage: 1d3/1d3/1d6
Movement: 30'
Save As: Fighter: 2
Morale: 6
XP: 75

It sits very still, and swallows what comes near.

"""


def seconds(work):
    start = time.process_time()
    kept = work()  # noqa: F841 (held so that freeing it is not timed)
    return time.process_time() - start


def command_seconds(path, setup, command):
    with Campaign(path, seed=1) as campaign:
        for line in setup:
            campaign.do(line)
        times = []
        for _ in range(TRIES):
            amount._mean.cache_clear()
            times.append(seconds(partial(campaign.run, command)))
            assert campaign.history.actions[-1].text == command, "it was refused"
            campaign.do("undo")
    path.unlink()
    return min(times)


def stat_block_files():
    """An ordinary file, then the slowest shapes known, each at a limit on size or on count."""
    rng, rat = Random(1), "Rat: AC 9, HD 1, ML 5\n\n"

    def words():
        return " ".join("".join(rng.choices(ascii_lowercase, k=3)) for _ in range(100))

    yield "2,000 ordinary blocks", ORDINARY * 2000
    yield "one block in a book of prose", rat + "A quick brown fox jumps over each dog.\n" * 250_000
    yield "one block in Markdown emphasis", rat + "*a* " * 2_490_000
    yield "labels with nothing sound after", (" AC " + "d " * 950) * 1040
    yield "names of 320 sentences", ("a. " * 320 + ": AC 9, HD 1\n\n") * 2000
    yield "table headers with no rows", rat + "hd,ac,}}" * 1_240_000
    attacks = (f"Rat: AC 9, HD 1, Att: {words()}, Dam: {words()}\n\n" for _ in range(2000))
    yield "attacks of 200 words", "".join(attacks)
    lists = (", ".join(words().split()[: rng.choice((12, 79))]) for _ in range(4000))
    yield (
        "attacks of 12 or 79 items",
        "".join(f"Rat: AC 9, HD 1, Att: {a}, Dam: {next(lists)}\n\n" for a in lists),
    )
    yield (
        "rules of 5,000 characters",
        ("Rat: AC 9, HD 1\n" + "Hide: only regen. " * 275 + "\n\n") * 2000,
    )
    yield "JSON 1,600,000 deep", '{"a": ' * 1_600_000
    yield "JSON of 3,000,000 values", '{"a": [' + "{}," * 3_000_000 + "1]}"
    yield "JSON Lines, all broken", '{"a"\n' * 2_000_000
    yield "YAML 9,000,000 deep", "```yaml\n" + "[" * 9_000_000
    yield "YAML of 3,000,000 values", "```yaml\n[" + "a, " * 3_000_000
    yield "YAML just under the limit", "```yaml\n" + "- a\n" * 149_000
    yield "YAML in 90,000 fences", "```yaml\na\n```\n" * 90_000
    doubling = (f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(99))
    yield "YAML aliases that double 99 times", "```yaml\na0: &a0 x\n" + "".join(doubling)
    yield "CSV of 9,000,000 cells", "name,ac,hd\n" + "Rat,9,1" + "," * 9_000_000
    titles = ",".join(first + second for first in "qxyz" for second in ascii_lowercase)
    rows = ("Rat,9,1" + ",immune to it" * 104 + "\n") * 2_000
    yield "CSV with 104 unknown columns", f"name,ac,hd,{titles}\n{rows}"


def read_or_refuse(text):
    with suppress(Refusal):
        importers.read(text)


def main(folder):
    path = folder / "log.jsonl"
    # The machine's speed drifts, so the baseline is tried beside each case.
    baselines, times = [], {}
    for name, case in CASES.items():
        times[name] = command_seconds(path, *case)
        baselines.append(command_seconds(path, *BASELINE))
    baseline = min(baselines)
    print(f"{'damage on one of 12':32} {baseline * 1000:8.1f} ms")
    for name, took in times.items():
        print(f"{name:32} {took * 1000:8.1f} ms {took / baseline:7.1f}×")

    baseline = None
    for name, text in stat_block_files():
        took = seconds(partial(read_or_refuse, text))
        if baseline is None:  # The first file is the ordinary one.
            baseline = took
        print(f"{name:32} {took * 1000:8.1f} ms {took / baseline:7.1f}×  {len(text) / 1e6:.1f} MB")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        os.environ["WINDED_HOME"] = scratch
        main(Path(scratch))
