"""The `winded` command. Each subcommand is imported only when it is used."""

import argparse
import io
import os
import sys
from importlib import import_module
from pathlib import Path

from winded.engine.refusal import Refusal
from winded.saves.garbage_collection import uncollected
from winded.tui.cli.output import warn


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
            sub.add_argument("file", type=Path, metavar="FILE", help="a log, or a campaign's name")
        return sub

    def flag(sub: argparse.ArgumentParser, name: str, about: str) -> None:
        sub.add_argument(name, action="store_true", help=about)

    sub = command("play", "cli.launch:play", "open the app (the default)", file=False)
    sub.add_argument("file", nargs="?", metavar="FILE", help="a log, or a campaign's name")

    sub = command(
        "demo", "cli.launch:demo", "open a scratch copy of a fight in progress", file=False
    )
    sub.add_argument("model", nargs="?", metavar="MODEL", help="the hit point model to show off")

    command("replay", "cli.launch:replay", "step through a log; never writes")

    sub = command("run", "cli.run:main", "apply commands from standard input to a log", False)
    sub.add_argument("file", type=Path, metavar="FILE", help="a log, created if need be")
    flag(sub, "--json", "print a line of JSON for each command")
    flag(sub, "--keep-going", "do not stop at a refusal")
    sub.add_argument("--seed", type=int, metavar="N", help="make the rolls repeatable")

    sub = command("show", "cli.show:main", "print the state; never writes")
    flag(sub, "--json", "as JSON")
    flag(sub, "--players", "only what the players may know")

    sub = command("check", "cli.check:main", "say whether a log is whole")
    sub.add_argument("--copy", type=Path, metavar="NEW", help="write its good part to a new log")
    flag(sub, "--edited", "with --copy: accept lines that you edited on purpose")

    command("watch", "cli.launch:watch", "the players' view, live, in this terminal")

    sub = command("serve", "web.server:main", "the players' view, live, as a web page")
    flag(sub, "--lan", "open it to the room, under an unguessable address")
    sub.add_argument("--port", type=int, metavar="N", help="the port to listen on")

    sub = command("export", "cli.export:main", "print the story of a log")
    flag(sub, "--players", "without secrets")
    sub.add_argument("--format", choices=("markdown", "html", "csv"), default="markdown")
    sub.add_argument("--fight", type=int, metavar="N", help="only the Nth fight; -1 is the last")

    sub = command("import", "cli.importing:main", "read stat blocks into your bestiary", False)
    sub.add_argument("files", type=Path, nargs="+", metavar="FILE", help="text with stat blocks")
    flag(sub, "--json", "print a line of JSON for each monster")
    flag(sub, "--dry-run", "show what is understood, and save nothing")

    sub = command("odds", "cli.odds:main", "play the fight many times, and give its odds")
    sub.add_argument("--runs", type=int, default=2000, metavar="N", help="default 2000")
    flag(sub, "--compare", "under each hit point model")
    sub.add_argument("--fights", type=int, default=1, metavar="N", help="N times, with rests")
    flag(sub, "--json", "as JSON")
    sub.add_argument("--seed", type=int, metavar="N", help="make the result repeatable")
    sub.add_argument("--workers", type=int, metavar="N", help="processes; default one a core")

    command("list", "cli.campaigns:listing", "list your campaigns", file=False)

    sub = command("new", "cli.campaigns:new", "start a campaign", file=False)
    sub.add_argument("name", metavar="NAME")
    sub.add_argument("--party", metavar="CAMPAIGN", help="take the party and rules from this one")

    sub = command("rename", "cli.campaigns:rename", "rename a campaign", file=False)
    sub.add_argument("old", metavar="CAMPAIGN")
    sub.add_argument("name", metavar="NAME")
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
        # Every command that only reads a log takes a campaign's name for it too.
        file = getattr(args, "file", None)
        if isinstance(file, Path) and module != "cli.run" and not os.path.lexists(file):
            args.file = import_module("winded.saves.campaign_folder").named(str(file)) or file
        with uncollected():
            entry = getattr(import_module(f"winded.tui.{module}"), function)
        return int(entry(args))
    except Refusal as refusal:
        warn(str(refusal))
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # As in `winded show FILE | head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:  # Even asking whether a file exists can fail, as can printing.
        warn(f"{error.filename}: {error.strerror}." if error.filename else f"{error}.")
        return 1
