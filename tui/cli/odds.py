"""`winded odds`: the fight, played many times over."""

import shutil
import sys
from argparse import Namespace
from contextlib import closing
from random import Random

from winded.engine.model.power import HouseRule
from winded.engine.model.state import State
from winded.engine.odds import variants
from winded.engine.odds.figures import figures, odds_json
from winded.engine.odds.left_out import left_out
from winded.engine.odds.trial import Trial
from winded.engine.refusal import Refusal
from winded.engine.tactics.habits import Habits
from winded.engine.wording import did_you_mean, quoted
from winded.saves import log
from winded.saves.bestiary import powers
from winded.saves.rules import house
from winded.tui.cli.output import say, say_json, warn
from winded.tui.odds_workers import Simulation
from winded.tui.text.lines import Line, bar, text_of, wrap, wrap_all
from winded.tui.text.odds import day_table, fight_tables, heading


def main(args: Namespace) -> int:
    reader = log.read(args.file)
    if reader.damaged:
        raise Refusal(str(reader.fault))
    if reader.fault:
        warn(f"{reader.fault} These are the odds before it.")
    seed = Random().randrange(1_000_000) if args.seed is None else args.seed
    state = reader.history.state
    if mistakes := powers.warning():
        warn(mistakes)
    compare = _to_compare(state, args.compare)
    habits = Habits(args.abreast, book=powers.own_book())
    trial = Trial(state, seed, args.runs, compare, args.fights, habits, tries_without_magic=True)
    with closing(Simulation(trial, args.workers)) as simulation:
        _run_showing_progress(simulation)
    if args.json:
        say_json(odds_json(trial, simulation.tallies))
    else:
        _print(simulation)
    return 0


def _to_compare(state: State, names: str | bool | None) -> tuple[variants.Variant, ...]:
    if not isinstance(names, str):
        return variants.each_model(state) if names else ()
    in_force, files = {each.file: each for each in state.house}, house.paths()

    def load(name: str) -> HouseRule:
        """The file as it now is, so that an edit can be tried before it is put in force."""
        if name in files:
            return house.load(name)
        if name in in_force:
            return in_force[name]
        hint = did_you_mean(name, (*variants.BUILT_IN, *files, *in_force))
        raise Refusal(
            f"There is no house rule, zero rule or model called {quoted(name)}."
            f"{hint or ' `winded house` lists the house rules.'}"
        )

    return variants.named(names, load)


def _run_showing_progress(simulation: Simulation) -> None:
    runs = simulation.trial.runs
    shown = ""
    simulation.head_start()
    try:
        while not simulation.finished:
            simulation.poll(timeout=0.2)
            if sys.stderr.isatty():
                shown = f"{bar(simulation.done, runs, 20)} {simulation.done:,} of {runs:,} runs"
                print(f"\r{shown}", end="", file=sys.stderr, flush=True)
    finally:
        if shown:  # Blank out the bar, and two more columns in case the terminal echoed a ^C.
            print(f"\r{' ' * (len(shown) + 2)}\r", end="", file=sys.stderr, flush=True)


def _print(simulation: Simulation) -> None:
    trial = simulation.trial
    width = shutil.get_terminal_size().columns
    odds = figures(trial, simulation.tallies)
    tables = fight_tables(odds, width)
    lines: list[Line] = [[(f" {heading(trial, trial.runs)} · seed {trial.seed}", "")], []]
    if trial.fights > 1:
        lines.append([(" The first fight", "")])
        tables.append(day_table(odds, width))
    for table in tables:
        lines += [*wrap_all(table.lines(), width, table.widths[0] + 1), []]
    for line in (*lines, *wrap([(f" {left_out(trial)}", "")], width, 1)):
        say(text_of(line).rstrip())
