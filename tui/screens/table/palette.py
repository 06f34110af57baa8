"""What the command palette offers at the table: every verb, and the other screens."""

from functools import partial

from winded.engine.language.verbs import GROUPS
from winded.tui.input.mode import PaletteCommand
from winded.tui.screens.table.command_line import start_line
from winded.tui.screens.table.game import Game
from winded.tui.screens.table.other_screens import APP_COMMANDS

_SCREENS = {
    "help": "the keys, this table's rules and the verbs",
    "odds": "the odds of this fight",
    "replay": "step through the campaign",
    "players": "hide every secret, to turn the laptop round",
    "serve": "start the players' page, for phones or a TV",
    "campaigns": "switch, start or rename campaigns",
    "quit": "all is saved already",
}


def commands(game: Game) -> list[PaletteCommand]:
    """A verb is only put on the command line, where it is previewed before Enter."""
    verbs = [
        PaletteCommand(verb.name, verb.about, partial(start_line, game, f"{verb.name} "))
        for group in GROUPS.values()
        for verb in group
    ]
    screens = [
        PaletteCommand(name, about, partial(APP_COMMANDS[name], game))
        for name, about in _SCREENS.items()
    ]
    return [*verbs, *screens]
