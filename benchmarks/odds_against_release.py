"""The simulator's speed against an earlier commit's: python benchmarks/odds_against_release.py

Each runs in a process of its own. They take turns at batches of new runs, such as a worker of
`odds` is given, and the median of the pairs counts. The release played no spells or ranks, nor
monsters' powers unless asked, so its fights are not as long as today's. Powers are on in both, and
the time is compared both by the round and by the fight.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

RELEASE = "148e828"
STARTS, REPEATS, RUNS = 5, 15, 40  # One process can be a few hundredths quicker than its twin.


def measure(magic, *lines):
    """In a child: for each line of input, the seconds and the rounds of a batch of runs."""
    from winded.engine.odds import trial
    from winded.saves.campaign import Campaign

    with TemporaryDirectory() as folder, Campaign(Path(folder, "log.jsonl"), seed=1) as campaign:
        campaign.do(["rules powers=on", *lines])
        state = campaign.history.state
    habits = {"habits": trial.Habits(magic=magic == "magic")} if hasattr(trial, "Habits") else {}
    runs = trial.Trial(state, 1, REPEATS * RUNS, **habits)
    for batch, _ in enumerate(sys.stdin):
        began = time.process_time()
        (tally,) = trial.simulate(runs, range(batch * RUNS, (batch + 1) * RUNS)).values()
        seconds = time.process_time() - began
        print(seconds, sum(rounds * runs for rounds, runs in tally.rounds.items()), flush=True)


def fights():
    import five_fights
    import odds

    yield "no magic", "four PCs, six orcs", odds.FIGHT
    for level, foes in five_fights.FIGHTS[:4]:
        yield "no magic", "; ".join(foes), [*five_fights.party(level), *foes]
    level, foes = five_fights.FIGHTS[4]
    yield "magic", "a mage and 4 hobgoblins", [*five_fights.party(level), *foes]
    casters = ["add Warlock named class=mage level=5", "add Priest named class=cleric level=5"]
    yield "magic", "two casters and 4 ogres", [*five_fights.party(5), *casters, "add 4 ogre"]


def pairs_of_batches(sources, magic, lines):
    children = [
        subprocess.Popen(
            [sys.executable, __file__, magic, *lines],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"PYTHONPATH": str(source)},
        )
        for source in sources
    ]
    batches = [[], []]
    for _ in range(REPEATS):
        for child, found in zip(children, batches, strict=True):
            print(file=child.stdin, flush=True)
            found.append(tuple(map(float, child.stdout.readline().split())))
    for child in children:
        child.communicate()
    return list(zip(*batches, strict=True))


def compare(sources, magic, title, lines):
    pairs = [pair for _ in range(STARTS) for pair in pairs_of_batches(sources, magic, lines)]
    batches = zip(*pairs, strict=True)
    a_fight = median(now[0] / then[0] for then, now in pairs)
    rounds_then, rounds_now = (mean(rounds for _, rounds in each) / RUNS for each in batches)
    a_round = a_fight * rounds_then / rounds_now
    print(
        f"{magic:9}{title:30} a round {a_round:.2f}×  a fight {a_fight:.2f}×"
        f"  rounds {rounds_then:.1f} → {rounds_now:.1f}"
    )


def main():
    project = Path(__file__).parents[1]
    with TemporaryDirectory() as scratch:
        os.environ["WINDED_HOME"] = scratch
        archive = ["git", "archive", "--prefix=winded/", RELEASE, "engine", "saves"]
        source = subprocess.run(archive, cwd=project, stdout=subprocess.PIPE, check=True).stdout
        subprocess.run(["tar", "-x", "-C", scratch], input=source, check=True)
        for fight in fights():
            compare([scratch, project / ".dev"], *fight)


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(*sys.argv[1:])
    else:
        main()
