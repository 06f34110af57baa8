"""The `winded` command: its arguments, and a module for each subcommand."""

from winded.tui.cli.arguments import main

__all__ = ["main"]
