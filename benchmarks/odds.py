"""How fast fights are simulated, against merely rolling their dice: python benchmarks/odds.py

One core: whole fights against d20 rolling each of their dice from its string, without modifiers.
The two take turns, and are timed by the processor. Two cores: `winded odds`'s own pool with two
workers against one, by the clock and with its start-up, so run it on a quiet machine.
"""

import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import d20

from winded.engine.model.events import Rolled
from winded.engine.odds.trial import Trial, simulate
from winded.engine.rules.hp_models import MODELS
from winded.saves.campaign import Campaign
from winded.tui.odds_workers import Simulation, cores

FIGHT = [
    "pc Brand fighter 2 hp=11 ac=4 str=16 weapon=1d8",
    "pc Ana cleric 2 hp=8 ac=5",
    "pc Pip thief 2 hp=6 ac=7",
    "pc Mira mage 2 hp=5 weapon=1d4",
    "add 6 orc",
]
SPELLS, RUNS, POOL_SPELLS, POOL_RUNS = 7, 200, 9, 3_000


def table(model):
    with TemporaryDirectory() as folder, Campaign(Path(folder, "log.jsonl"), seed=1) as campaign:
        campaign.do([*FIGHT, f"rules {model}"])
        return campaign.history.state


def one_core(model):
    trial, events = Trial(table(model), 1, RUNS), []
    simulate(trial, range(RUNS), events.extend)
    dice = [event.dice for event in events if isinstance(event, Rolled)]
    events.clear()
    ours, theirs = [], []
    for _ in range(SPELLS):
        began = time.process_time()
        simulate(trial, range(RUNS))
        between = time.process_time()
        for each in dice:
            d20.roll(each)
        ours.append(between - began)
        theirs.append(time.process_time() - between)
    ratio = median(a / b for a, b in zip(ours, theirs, strict=True))
    print(
        f"{model:13} {len(dice) / RUNS:4.0f} rolls a fight  {RUNS / median(ours):6,.0f} fights a"
        f" second  {ratio:.2f}× d20's time (target: at most 3)"
    )


def pool_seconds(trial, workers):
    began = time.perf_counter()
    with closing(Simulation(trial, workers)) as simulation:
        while not simulation.finished:
            simulation.poll(timeout=0.2)
    return time.perf_counter() - began


def two_cores():
    trial = Trial(table("classic"), 1, POOL_RUNS)
    spells = [(pool_seconds(trial, 1), pool_seconds(trial, 2)) for _ in range(POOL_SPELLS)]
    one, two = (POOL_RUNS / median(times) for times in zip(*spells, strict=True))
    ratios = [a / b for a, b in spells]
    print(
        f"classic, on {cores()} cores: one worker {one:,.0f} fights a second, two {two:,.0f}:"
        f" {median(ratios):.2f}×, from {min(ratios):.2f} to {max(ratios):.2f}"
        " (target: at least 1.7)"
    )


if __name__ == "__main__":
    for name in MODELS:
        one_core(name)
    two_cores()
