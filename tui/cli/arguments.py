"""The `winded` command: reads its arguments, runs a subcommand, and reports what goes wrong."""

import argparse
import io
import os
import sys
from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from winded.engine.refusal import Refusal
from winded.saves import garbage_collection
from winded.tui.cli.output import warn

Subcommand = Callable[[argparse.Namespace], int]


class _Version(argparse.Action):
    """Looks the version up only when asked, since that takes longer than most commands."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object) -> None:
        from importlib.metadata import version

        print(f"winded {version('winded')}")
        parser.exit()


def _parser() -> tuple[argparse.ArgumentParser, list[str]]:
    """The parser, and the names of its subcommands."""
    parser = argparse.ArgumentParser(
        prog="winded",
        usage="winded [FILE] | winded COMMAND …",
        description="A combat tracker for referees of old-school fantasy games. "
        "With no command it opens the app, on FILE or on the last campaign.",
        epilog="WINDED_HOME overrides the folder that holds your campaigns and bestiary.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", prog="winded")
    parser.set_defaults(function=None, takes_campaign_name=False)

    def command(
        name: str, function: str, about: str, among: Any = commands
    ) -> argparse.ArgumentParser:
        """Its function is imported only if it is run, so `show` never waits for Textual."""
        sub: argparse.ArgumentParser = among.add_parser(name, help=about, description=about)
        sub.set_defaults(function=function)
        return sub

    def log_command(name: str, function: str, about: str) -> argparse.ArgumentParser:
        """A subcommand that only reads a log, which may be given by its campaign's name."""
        sub = command(name, function, about)
        sub.add_argument("file", type=Path, metavar="FILE", help="a log, or a campaign's name")
        sub.set_defaults(takes_campaign_name=True)
        return sub

    def flag(sub: argparse.ArgumentParser, name: str, about: str) -> None:
        sub.add_argument(name, action="store_true", help=about)

    sub = command("play", "launch:play", "open the app (the default)")
    sub.add_argument("file", nargs="?", metavar="FILE", help="a log, or a campaign's name")

    sub = command("demo", "launch:demo", "open a scratch copy of a fight in progress")
    sub.add_argument("model", nargs="?", metavar="MODEL", help="a model, caves, crypt or adventure")

    log_command("replay", "launch:replay", "step through a log; never writes")

    sub = command("run", "run:main", "apply commands from standard input to a log")
    sub.add_argument("file", type=Path, metavar="FILE", help="a log, created if need be")
    flag(sub, "--json", "print a line of JSON for each command")
    flag(sub, "--keep-going", "do not stop at a refusal")
    sub.add_argument("--seed", type=int, metavar="N", help="make the rolls repeatable")

    sub = log_command("show", "show:main", "print the state; never writes")
    flag(sub, "--json", "as JSON")
    flag(sub, "--players", "only what the players may know")

    sub = log_command("check", "check:main", "say whether a log is whole")
    sub.add_argument("--copy", type=Path, metavar="NEW", help="write its good part to a new log")
    flag(sub, "--edited", "with --copy: accept lines that you edited on purpose")

    log_command("watch", "launch:watch", "the players' view, live, in this terminal")

    sub = log_command("serve", "serve:main", "the players' view, live, as a web page")
    flag(sub, "--lan", "open it to the room, under an unguessable address")
    flag(sub, "--new-key", "with --lan: change the address, so that the old one stops working")
    sub.add_argument("--port", type=int, metavar="N", help="the port to listen on")

    sub = log_command("export", "export:main", "print the story of a log")
    flag(sub, "--players", "without secrets")
    about = "by default, as the name of --output says, or else markdown"
    sub.add_argument("--format", choices=("markdown", "html", "csv"), help=about)
    sub.add_argument("--fight", type=int, metavar="N", help="only the Nth fight; -1 is the last")
    sub.add_argument("--output", type=Path, metavar="FILE", help="write it to a new file, in UTF-8")

    sub = command("import", "importing:main", "read stat blocks into your bestiary")
    sub.add_argument("files", type=Path, nargs="+", metavar="FILE", help="stat blocks, or a folder")
    flag(sub, "--json", "print a line of JSON for each monster")
    flag(sub, "--dry-run", "show what is understood, and save nothing")
    flag(sub, "--replace", "let a monster take the place of ours of the same name")

    sub = command("adventure", "adventure:main", "say what is read from an adventure; never writes")
    sub.add_argument("file", type=Path, metavar="FILE", help="Markdown or text, or a folder")
    flag(sub, "--json", "print a line of JSON for each room and table")
    sub.add_argument("--odds", type=Path, metavar="CAMPAIGN", help="each room's danger to a party")
    sub.add_argument("--runs", type=int, default=200, metavar="N", help="for a room; default 200")

    sub = command("odds", "odds:main", "play the fight many times, and give its odds")
    sub.usage = "winded odds FILE [--compare [NAME,NAME]] [OPTION…]"
    sub.add_argument("file", type=Path, nargs="?", metavar="FILE", help="a log, or a campaign")
    sub.set_defaults(takes_campaign_name=True)
    sub.add_argument("--runs", type=int, default=2000, metavar="N", help="default 2000")
    sub.add_argument(
        "--compare",
        nargs="?",
        const=True,
        metavar="NAME,NAME",
        help="beside the book: house rules, zero rules, models, or a+b; with no name, each model",
    )
    sub.add_argument("--fights", type=int, default=1, metavar="N", help="N times, with rests")
    sub.add_argument(
        "--abreast", type=int, default=3, metavar="N", help="N of a side in melee; default 3"
    )
    flag(sub, "--json", "as JSON")
    sub.add_argument("--seed", type=int, metavar="N", help="make the result repeatable")
    sub.add_argument("--workers", type=int, metavar="N", help="processes; default one a core")

    command("list", "campaigns:list_campaigns", "list your campaigns")

    sub = command("new", "campaigns:new", "start a campaign")
    sub.add_argument("name", metavar="NAME")
    sub.add_argument("--party", metavar="CAMPAIGN", help="take the party and rules from this one")

    sub = command("rename", "campaigns:rename", "rename a campaign")
    sub.add_argument("old", metavar="CAMPAIGN")
    sub.add_argument("name", metavar="NAME")

    sub = command("completion", "completion:print_script", "print a shell's script for Tab")
    sub.add_argument("shell", choices=("bash", "zsh", "fish", "powershell"))

    sub = command("house", "house:list_rules", "list house rules, start one, or check one")
    deeds = sub.add_subparsers(title="commands", metavar="COMMAND")
    sub = command("new", "house:new", "start a house rule, and print its path", deeds)
    sub.add_argument("name", metavar="NAME")
    about = "copy this house rule, or dead, table, bleed or save"
    sub.add_argument("--from", dest="source", metavar="RULE", help=about)
    sub = command("check", "house:check", "say what a house rule does, or its mistake", deeds)
    sub.add_argument("name", metavar="NAME", help="a house rule's name, or a path")
    return parser, list(commands.choices)


def _arguments(words: list[str]) -> argparse.Namespace:
    is_completing = "_ARGCOMPLETE" in os.environ  # The shell sets this when Tab is pressed.
    is_a_file = len(words) == 1 and not words[0].isalpha() and not words[0].startswith("-")
    if (is_a_file or not words) and not is_completing:  # The parser is slow to build.
        file = words[0] if words else None
        return argparse.Namespace(function="launch:play", file=file, takes_campaign_name=False)
    parser, commands = _parser()
    if is_completing:
        from winded.tui.cli.completion import answer_the_shell

        answer_the_shell(parser)
    if words[0] not in commands and not words[0].startswith("-"):
        words = ["play", *_as_one_name(words)]
    args = parser.parse_args(words)
    if args.function is None:
        parser.error("name a command or a file")
    if args.takes_campaign_name and args.file is None:  # Only `odds` gets this far without one.
        if not isinstance(args.compare, str):
            parser.error("odds needs a FILE")
        args.file, args.compare = Path(args.compare), True  # as in `odds --compare FILE`
    return args


def _as_one_name(words: list[str]) -> list[str]:
    """`winded Tuesday Night` needs no quotes."""
    if len(words) == 1:
        return words
    from winded.saves import campaign_folder  # `winded --help` need not wait for the engine.

    name = " ".join(words)
    return [name] if campaign_folder.named(name) else words


def main(argv: list[str] | None = None) -> int:
    args = _arguments(sys.argv[1:] if argv is None else argv)
    _use_utf8()
    try:
        if args.takes_campaign_name:
            args.file = _log_path(args.file)
        with garbage_collection.frozen():
            subcommand: Subcommand = resolve_name(f"winded.tui.cli.{args.function}")
        return subcommand(args)
    except Refusal as refusal:
        warn(str(refusal))
        return 1
    except KeyboardInterrupt:
        return 130  # What a shell reports for a program that Ctrl+C has stopped.
    except BrokenPipeError:  # As in `winded show FILE | head`.
        # Python flushes standard output as it exits, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:  # Even asking whether a file exists can fail, as can printing.
        warn(f"{error.filename}: {error.strerror}." if error.filename else f"{error}.")
        return 1


def _use_utf8() -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8", errors="surrogateescape")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")


def _log_path(file: Path) -> Path:
    """That file if it exists and is no folder, or else the log of a campaign with that name."""
    if os.path.lexists(file) and not file.is_dir():
        return file
    from winded.saves import campaign_folder  # `winded --help` need not wait for the engine.

    return campaign_folder.named(str(file)) or file
