"""`winded run`: commands from standard input."""

import sys
from argparse import Namespace
from collections.abc import Iterator

from winded.engine import limits
from winded.engine.events import Narrated
from winded.engine.language.words import is_blank
from winded.engine.refusal import Refusal
from winded.saves.campaign import Campaign
from winded.tui.commands.output import say, say_json, warn


def main(args: Namespace) -> int:
    refused = False
    with Campaign(args.file, args.seed) as campaign:
        if campaign.warning:
            warn(campaign.warning)
        for number, line in enumerate(_lines(), 1):
            if is_blank(line):
                continue
            done = _as_json(campaign, line) if args.json else _as_text(campaign, line, number)
            refused = refused or not done
            if refused and not args.keep_going:
                break
    return int(refused)


def _lines() -> Iterator[str]:
    """A line over the limit is passed on just long enough to be refused, and never held whole."""
    while line := sys.stdin.readline(limits.LINE + 2):
        yield line.removesuffix("\n")
        while line and not line.endswith("\n"):
            line = sys.stdin.readline(limits.LINE)


def _as_json(campaign: Campaign, line: str) -> bool:
    reply = campaign.run(line)
    say_json(reply)
    return bool(reply["ok"])


def _as_text(campaign: Campaign, line: str, number: int) -> bool:
    try:
        outcome = campaign.do(line)
    except Refusal as refusal:
        warn(f"line {number}: {refusal}")
        return False
    action = outcome.action
    say(f"{action.number if action else '':>4} {campaign.tell(outcome)}")
    for event in action.events if action else ():
        if isinstance(event, Narrated):
            say(f"     “{event.line.text}”")
    return True
