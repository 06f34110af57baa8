"""`winded show`: the state, printed."""

from argparse import Namespace

from winded.engine.report import state_json
from winded.saves import log
from winded.tui.commands.output import say_json, warn


def main(args: Namespace) -> int:
    reader = log.read(args.file)
    if reader.fault:
        warn(f"{reader.fault} This is the state before it.")
    state = reader.history.state
    if args.json:
        say_json(state_json(state))
    return int(reader.fault is not None and reader.fault.kind == "damaged")
