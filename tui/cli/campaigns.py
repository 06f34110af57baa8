"""`winded list`, `new` and `rename`."""

from argparse import Namespace

from winded.saves import campaign_folder
from winded.tui.cli.output import say


def listing(args: Namespace) -> int:
    last = campaign_folder.last().resolve()
    for path in campaign_folder.campaigns():
        say(f"{'*' if path.resolve() == last else ' '} {campaign_folder.played(path)}  {path.stem}")
    say(f"Campaigns are kept in {campaign_folder.folder()}. `winded NAME` opens one.")
    return 0


def new(args: Namespace) -> int:
    path = campaign_folder.start(
        args.name, campaign_folder.find(args.party) if args.party else None
    )
    campaign_folder.note_last(path)
    say(f"Started {path.stem}, in {path}. `winded` opens it.")
    return 0


def rename(args: Namespace) -> int:
    say(f"It is now {campaign_folder.rename(campaign_folder.find(args.old), args.name)}.")
    return 0
