"""How quick and how small the app is, beside a bare Textual app: `python benchmarks/app.py`.

Both run in an 80×24 pseudo-terminal, taking turns. Memory is read from /proc, so this
needs Linux. It takes a quarter of an hour; `--quick` leaves out the 200,000-action log.
"""

import argparse
import compileall
import gc
import json
import os
import re
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

import campaigns

from winded.saves import log
from winded.saves.campaign import Campaign
from winded.saves.examples import demos

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from terminal import WINDED, Terminal

BARE = (sys.executable, Path(__file__).with_name("bare.py"))
QUIET = 0.06  # seconds without output that mean a paint is over
PRESSES = 8  # of each key in a run
# Damage is typed as "1a" and Enter. Only Enter is reported: it saves, so it is the slowest.
USUAL_KEYS = [("", "1"), ("", "a"), ("damage", "\r"), ("undo", "u"), ("next", "n")]
# The first kobold to die brings a reminder of morale, and the undo takes it away.
BATTLE_KEYS = [
    ("typing", "9"), ("typing", "n"), ("reminder", "\r"), ("no reminder", "u"), ("select", "j"),
]  # fmt: skip
SCREENS = {
    "form": "N", "sheet": "\r", "help": "?", "rules": "M", "campaigns": "C", "palette": "\x10",
    "replay": "v", "players": "P", "latest": "S", "odds": "o",
}  # fmt: skip


def paint_seconds(terminal, keys):
    """Seconds from sending the keys to the last byte of the answer."""
    start = time.perf_counter()
    terminal.send(keys)
    assert terminal.read(10), f"no answer to {keys!r}"
    end = time.perf_counter()
    while terminal.read(QUIET):
        end = time.perf_counter()
    return end - start


def first_frame_seconds(terminal, start):
    seen = b""
    while b"Name" not in seen:
        assert terminal.process.poll() is None, seen
        seen += terminal.read(1)
    seconds = time.perf_counter() - start
    while terminal.read(0.5):
        pass
    return seconds


def measure_run(command, keys):
    """One run of a program: seconds to its first frame and for each named key, and peak MB."""
    start = time.perf_counter()
    with Terminal(*command) as terminal:
        found = {"first frame": [first_frame_seconds(terminal, start)]}
        for _ in range(PRESSES):
            for name, key in keys:
                found.setdefault(name, []).append(paint_seconds(terminal, key))
        status = Path(f"/proc/{terminal.process.pid}/status").read_text()
    found["memory"] = [int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024]
    return {name: median(values) for name, values in found.items() if name}


def report(name, pairs):
    """Each pair is of two runs made back to back, since the machine's speed drifts."""
    mine, theirs = map(median, zip(*pairs, strict=True))
    low, middle, high = quantiles([ours / bare for ours, bare in pairs], method="inclusive")
    scale, unit = (1, "MB") if name == "memory" else (1000, "ms")
    figures = f"{mine * scale:.1f} against {theirs * scale:.1f} {unit}"
    print(f"  {name:<12} {middle:5.2f}× ({low:.2f} to {high:.2f})  {figures}", flush=True)


def compare(title, path, runs, keys=USUAL_KEYS):
    """Print the app's figures against the bare one's, which has one kind of key."""
    pairs = []
    for _ in range(runs):
        copy = shutil.copy(path, path.with_name("playing.jsonl"))
        bare = measure_run(BARE, [("key", "x")])
        pairs.append((measure_run((*WINDED, copy), keys), bare))
    print(f"{title} ({path.stat().st_size / 1e6:.1f} MB)")
    for name in pairs[0][0]:
        report(name, [(ours[name], bare.get(name, bare["key"])) for ours, bare in pairs])


def opening_seconds(path, key):
    """From a screen's key, pressed for the first time, until a frame of it has been sent."""
    with Terminal(*WINDED, path) as terminal:
        first_frame_seconds(terminal, 0)
        start, seen = time.perf_counter(), b""
        terminal.send(key)
        while len(seen) < 80 * 24:
            assert time.perf_counter() < start + 10, f"no screen after {key!r}"
            seen += terminal.read(1)
        return time.perf_counter() - start


def compare_screens(path, runs):
    print("Opening a screen, against the bare app's start")
    for name, key in SCREENS.items():
        pairs = [
            (opening_seconds(path, key), measure_run(BARE, [])["first frame"]) for _ in range(runs)
        ]
        report(name, pairs)


def least_seconds(*functions, runs=7):
    """The least time that each function takes. They take turns, to meet the same noise."""
    times = [[] for _ in functions]
    for _ in range(runs):
        for function, taken in zip(functions, times, strict=True):
            gc.collect()
            start = time.perf_counter()
            function()
            taken.append(time.perf_counter() - start)
    return map(min, times)


def replay(path):
    """Opening a log, against only parsing its lines as JSON."""
    rows = path.read_bytes().splitlines()

    def loads():
        for row in rows:
            json.loads(row)

    ours, theirs = least_seconds(lambda: log.read(path).history.state, loads)
    print(f"replay against json.loads: {ours / theirs:.2f}×  {ours * 1000:.0f} ms")


def correction(short, long):
    """Striking the 50th action from the end, saving that, and undoing it."""

    def strike_and_undo(campaign):
        for line in (f"strike {campaign.history.actions[-50].number}", "undo"):
            campaign.run(line)

    with Campaign(short) as short_campaign, Campaign(long) as long_campaign:
        small, large = least_seconds(
            lambda: strike_and_undo(short_campaign), lambda: strike_and_undo(long_campaign), runs=15
        )
    print(f"a correction, at 20,000 against 100: {large / small:.2f}×  {large * 1000:.1f} ms")


def deep_corrections(long):
    """How the log grows, and how it opens, after three corrections of its second action."""
    fixed = shutil.copy(long, long.with_name("fixed.jsonl"))
    with Campaign(fixed) as campaign:
        start = time.perf_counter()
        for score in (11, 12, 9):
            campaign.do(f"fix 2 con={score}")
        each = (time.perf_counter() - start) / 3
    before, after = least_seconds(lambda: log.read(long), lambda: log.read(fixed))
    size = fixed.stat().st_size / long.stat().st_size
    print(f"three deep fixes: size {size:.2f}×, opening {after / before:.2f}×  {each:.1f} s each")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--runs", type=int, default=15, help="pairs of runs; at least 2")
    args = parser.parse_args()
    # Compile our bytecode first, as installing would. Textual's is already compiled.
    for package in ("engine", "saves", "tui"):
        compileall.compile_dir(Path(__file__).parents[1] / package, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["WINDED_HOME"] = scratch
        battle, _ = demos.scratch_copy("caves", Path(scratch))
        compare("The kobold battle", battle, args.runs, BATTLE_KEYS)
        compare_screens(battle, args.runs)
        logs = {}
        for actions, combatants in ((100, 12), (20_000, 12), (100, 200), (200_000, 12)):
            if args.quick and actions == 200_000:
                continue
            path = campaigns.write(Path(scratch, f"{len(logs)}.jsonl"), actions, combatants)
            logs[actions, combatants] = path
            compare(f"{actions:,} actions, {combatants} combatants", path, args.runs)
        replay(logs[20_000, 12])
        correction(logs[100, 12], logs[20_000, 12])
        deep_corrections(logs[20_000, 12])


if __name__ == "__main__":
    main()
