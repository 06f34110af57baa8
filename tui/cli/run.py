"""`winded run`: commands from standard input."""

import io
import sys
from argparse import Namespace
from collections.abc import Iterator

from winded.engine import limits
from winded.engine.language.words import is_blank
from winded.engine.model.events import Narrated
from winded.engine.refusal import Refusal
from winded.saves.campaign import Campaign
from winded.tui.cli.output import say, say_json, warn


def main(args: Namespace) -> int:
    with Campaign(args.file, args.seed) as campaign:
        for message in filter(None, (campaign.warning, campaign.log.fault)):
            warn(str(message))
        refused = campaign.log.fault is not None
        for number, line in enumerate(_lines(), 1):
            if len(line) <= limits.LINE and is_blank(line):
                continue
            done = _as_json(campaign, line) if args.json else _as_text(campaign, line, number)
            _pass_on_notice(campaign)
            refused = refused or not done
            if refused and not args.keep_going:
                break
    _pass_on_notice(campaign)
    return int(refused)


def _pass_on_notice(campaign: Campaign) -> None:
    if notice := campaign.log.notice:
        campaign.log.notice = ""
        warn(notice)


def _lines() -> Iterator[str]:
    """A line over the limit is passed on just long enough to be refused, and never held whole."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape", newline=None)
    while sys.stdin and (line := sys.stdin.readline(limits.LINE + 1)):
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
    say(f"{action.number if action else '':>4} {outcome.told(campaign.history.name_of)}")
    for event in action.events if action else ():
        if isinstance(event, Narrated):
            say(f"     “{event.line.text}”")
    return True
