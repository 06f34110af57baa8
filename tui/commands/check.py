"""`winded check`: whether a log is whole."""

from argparse import Namespace

from winded.engine.refusal import counted
from winded.saves import log
from winded.tui.commands.output import say


def main(args: Namespace) -> int:
    reader = log.read(args.file)
    if reader.fault:
        say(f"{args.file}: {reader.fault}")
        return 1
    say(f"{args.file} is whole: {counted(len(reader.history.made), 'action')}.")
    return 0
