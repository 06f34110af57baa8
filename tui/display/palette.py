"""Textual's command palette, over the commands that the top mode offers."""

from collections.abc import Sequence

from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from winded.tui.input.mode import PaletteCommand


def palette_of(commands: Sequence[PaletteCommand]) -> CommandPalette:
    class Commands(Provider):
        async def discover(self) -> Hits:
            for command in commands:
                yield DiscoveryHit(_label(command), command.run, command.name)

        async def search(self, query: str) -> Hits:
            matcher = self.matcher(query)
            for command in commands:
                if command.name.casefold() == query.casefold():
                    score = float("inf")
                else:
                    score = matcher.match(command.name)
                if not score and query.casefold() in command.about.casefold():
                    score = 0.01  # after every match by name
                if score:
                    yield Hit(score, _label(command), command.run, command.name)

    return CommandPalette([Commands], placeholder="Search the verbs and screens…")


def _label(command: PaletteCommand) -> Content:
    return Content.assemble((f"{command.name:<11} ", "bold"), (command.about, "not bold dim"))
