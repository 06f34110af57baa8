"""A loader for each subcommand, which imports its function and returns it.

Only the subcommand that was asked for is loaded, so `winded show` never waits for Textual or
aiohttp to be imported.
"""

from argparse import Namespace
from collections.abc import Callable

# It takes the parsed arguments, and returns the exit status.
Subcommand = Callable[[Namespace], int]
Loader = Callable[[], Subcommand]


def load_play() -> Subcommand:
    from winded.tui.cli.launch import play

    return play


def load_demo() -> Subcommand:
    from winded.tui.cli.launch import demo

    return demo


def load_replay() -> Subcommand:
    from winded.tui.cli.launch import replay

    return replay


def load_watch() -> Subcommand:
    from winded.tui.cli.launch import watch

    return watch


def load_run() -> Subcommand:
    from winded.tui.cli.run import main

    return main


def load_show() -> Subcommand:
    from winded.tui.cli.show import main

    return main


def load_check() -> Subcommand:
    from winded.tui.cli.check import main

    return main


def load_serve() -> Subcommand:
    from winded.tui.cli.serve import main

    return main


def load_export() -> Subcommand:
    from winded.tui.cli.export import main

    return main


def load_import_monsters() -> Subcommand:
    from winded.tui.cli.importing import main

    return main


def load_odds() -> Subcommand:
    from winded.tui.cli.odds import main

    return main


def load_list_campaigns() -> Subcommand:
    from winded.tui.cli.campaigns import list_campaigns

    return list_campaigns


def load_new() -> Subcommand:
    from winded.tui.cli.campaigns import new

    return new


def load_rename() -> Subcommand:
    from winded.tui.cli.campaigns import rename

    return rename
