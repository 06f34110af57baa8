"""`winded list`, `new` and `rename`."""

from argparse import Namespace

from winded.saves import campaign_folder
from winded.tui.cli.output import say


def list_campaigns(args: Namespace) -> int:
    last = campaign_folder.last().resolve()
    for path in campaign_folder.campaigns():
        marker = "*" if path.resolve() == last else " "
        say(f"{marker} {campaign_folder.played(path)}  {path.stem}")
    say(f"Campaigns are kept in {campaign_folder.folder()}. `winded NAME` opens one.")
    return 0


def new(args: Namespace) -> int:
    party_from = campaign_folder.find(args.party) if args.party else None
    path = campaign_folder.start(args.name, party_from)
    campaign_folder.note_last(path)
    say(f"Started {path.stem}, in {path}. `winded` opens it.")
    return 0


def rename(args: Namespace) -> int:
    path = campaign_folder.rename(campaign_folder.find(args.old), args.name)
    say(f"It is now {path}.")
    return 0
