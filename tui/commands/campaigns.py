"""`winded list`, `new` and `rename`."""

from argparse import Namespace

from winded.saves import shelf
from winded.tui.commands.output import say


def listing(args: Namespace) -> int:
    last = shelf.last().resolve()
    for path in shelf.campaigns():
        say(f"{'*' if path.resolve() == last else ' '} {shelf.played(path)}  {path.stem}")
    say(f"Campaigns are kept in {shelf.folder()}. `winded NAME` opens one.")
    return 0


def new(args: Namespace) -> int:
    path = shelf.start(args.name, shelf.find(args.party) if args.party else None)
    shelf.note_last(path)
    say(f"Started {path.stem}, in {path}. `winded` opens it.")
    return 0


def rename(args: Namespace) -> int:
    say(f"It is now {shelf.rename(shelf.find(args.old), args.name)}.")
    return 0
