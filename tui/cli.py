"""The `winded` command. Each subcommand is imported only when it is used."""

import argparse
import io
import os
import sys
from importlib import import_module
from pathlib import Path

from winded.engine.refusal import Refusal
from winded.tui.commands.output import warn


class _Version(argparse.Action):
    """Looks the version up only when asked, since that takes longer than most commands."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object) -> None:
        from importlib.metadata import version

        print(f"winded {version('winded')}")
        parser.exit()


def _parser() -> tuple[argparse.ArgumentParser, list[str]]:
    parser = argparse.ArgumentParser(
        prog="winded",
        usage="winded [FILE] | winded COMMAND …",
        description="A combat tracker for referees of old-school fantasy games. "
        "With no command it opens the app, on FILE or on the last campaign.",
        epilog="WINDED_HOME overrides the folder that holds your campaigns and bestiary.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", prog="winded")

    def command(name: str, entry: str, about: str, file: bool = True) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=about, description=about)
        sub.set_defaults(entry=entry)
        if file:
            sub.add_argument("file", type=Path, metavar="FILE", help="a campaign's log")
        return sub

    def flag(sub: argparse.ArgumentParser, name: str, about: str) -> None:
        sub.add_argument(name, action="store_true", help=about)

    sub = command("play", "launch:play", "open the app (the default)", file=False)
    sub.add_argument("file", nargs="?", metavar="FILE", help="a log, or a campaign's name")

    sub = command("demo", "launch:demo", "open a scratch copy of a fight in progress", file=False)
    sub.add_argument("model", nargs="?", metavar="MODEL", help="the hit point model to show off")

    command("replay", "launch:replay", "step through a log; never writes")

    sub = command("run", "commands.run:main", "apply commands from standard input to a log")
    flag(sub, "--json", "print a line of JSON for each command")
    flag(sub, "--keep-going", "do not stop at a refusal")
    sub.add_argument("--seed", type=int, metavar="N", help="make the rolls repeatable")

    sub = command("show", "commands.show:main", "print the state; never writes")
    flag(sub, "--json", "as JSON")

    command("check", "commands.check:main", "say whether a log is whole")
    return parser, list(commands.choices)


def main(argv: list[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    parser, commands = _parser()
    if not words or (words[0] not in commands and not words[0].startswith("-")):
        words = ["play", *words]
    args = parser.parse_args(words)
    for stream, errors in ((sys.stdin, "surrogateescape"), (sys.stdout, "replace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=errors)
    module, _, function = getattr(args, "entry", "").partition(":")
    if not module:
        parser.error("name a command or a file")
    try:
        return int(getattr(import_module(f"winded.tui.{module}"), function)(args))
    except Refusal as refusal:
        warn(str(refusal))
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # As in `winded show FILE | head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
