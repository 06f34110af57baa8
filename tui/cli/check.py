"""`winded check`: whether a log is whole, and a copy to go on in if it is not."""

from argparse import Namespace

from winded.engine.history.history import History
from winded.engine.refusal import Refusal
from winded.engine.wording import counted
from winded.saves import log
from winded.saves.log import copies
from winded.tui.cli.output import say


def main(args: Namespace) -> int:
    if args.edited:
        if not args.copy:
            raise Refusal("--edited needs --copy NEW, since a log is never rewritten.")
        history = copies.copy_edited(args.file, args.copy)
        say(f"{args.copy} holds the edited log: {_actions(history)}.")
        return 0
    reader = log.read(args.file)
    good = _actions(reader.history)
    fault = reader.fault
    say(f"{args.file}: {fault}" if fault else f"{args.file} is whole: {good}.")
    if args.copy:
        copies.copy_good_part(reader, args.copy)
        say(f"{args.copy} holds the good part: {good}.")
    elif fault and fault.kind == "torn":
        say(f"Before it: {good}. Opening the log moves that line aside, and play goes on.")
    elif fault:
        say(f"Before it: {good}. --copy NEW writes those to a new log.")
        say("If you changed the log on purpose, add --edited to keep all of it.")
    return 1 if fault else 0


def _actions(history: History) -> str:
    return counted(len(history.made), "action")
