"""Opening other screens over the table.

To add one, write its function here and name it in BY_NAME. A binding whose action is `open('name')`
then gives it a key, a row in help and a place in the palette.
Each is imported when it is first opened, so that the first frame does not wait for it.
"""

from collections.abc import Callable
from functools import partial

from winded.engine.refusal import Refusal
from winded.tui.screens.table.prompt import Table
from winded.tui.text import entry, foot
from winded.tui.text.lines import Line, wrap


def open_selected(table: Table) -> None:
    """Open the action selected in the Log, or else the selected combatant's sheet."""
    game = table.game
    number = game.selection.log_number
    if game.selection.focus == "log" and number:
        _read(table, f"Action {number}", partial(entry.entry_page, game.history, number))
    elif combatant := game.selection.combatant(game.state):
        from winded.tui.screens.form.sheet import SheetScreen

        table.app.push_screen(SheetScreen(table, combatant.id))


def open_latest(table: Table) -> None:
    """What the Log, the reminders and the last notice may have had no room for."""
    history = table.game.history
    if not (history.made or table.long_notice):
        raise Refusal("Nothing has happened yet.")
    number = entry.last_spoken(history, len(history.made))
    due, notes = foot.reminders_and_notes(history)

    def page(width: int) -> list[Line]:
        lines = [*wrap([(" ", ""), table.long_notice], width, 1), []] if table.long_notice else []
        return lines + (entry.entry_page(history, number, width, [*due, *notes]) if number else [])

    _read(table, f"Action {number}" if number else "In full", page)


def _read(table: Table, title: str, page: Callable[[int], list[Line]]) -> None:
    from winded.tui.screens.reading import ReadingScreen

    table.app.push_screen(ReadingScreen[None](title, page))


def open_form(table: Table) -> None:
    """For a new PC, who is the heir of the one selected if that one is dead."""
    from winded.tui.input.form_fields import inherited_from
    from winded.tui.screens.form.screen import open_filled_in

    selected = table.game.selection.combatant(table.game.state)
    if selected and selected.sheet.kind == "pc" and selected.status == "dead":
        open_filled_in(table, inherited_from(selected))
    else:
        open_filled_in(table, {})


def open_help(table: Table) -> None:
    from winded.tui.screens import help

    help.open_help(table)


def open_rules(table: Table) -> None:
    from winded.tui.screens.rules import RulesScreen

    def preview(command: str | None) -> None:
        if command:  # The command line shows what it would do to everyone.
            table.start_line(f"{command} ")

    table.app.push_screen(RulesScreen(table), preview)


def open_rules_in_force(table: Table) -> None:
    from winded.tui.screens import help

    help.open_rules_in_force(table)


def open_palette(table: Table) -> None:
    from winded.tui.screens import palette

    palette.open_palette(table)


def open_players(table: Table) -> None:
    from winded.engine.views.players import players_view
    from winded.tui.screens.players import PlayersScreen

    table.app.push_screen(PlayersScreen(lambda: players_view(table.game.state)))


def open_replay(table: Table) -> None:
    from winded.tui.screens.replay.screen import ReplayScreen

    history = table.game.history
    table.app.push_screen(ReplayScreen(history, table.game.title, len(history.actions)))


def open_campaigns(table: Table) -> None:
    from winded.tui.screens.campaigns import CampaignsScreen

    table.app.push_screen(CampaignsScreen(table.game.campaign, bool(table.game.demo_title)))


def open_odds(table: Table) -> None:
    from winded.tui.screens.odds import OddsScreen

    table.app.push_screen(OddsScreen(table.game.state))


def open_rooms(table: Table) -> None:
    from winded.tui.screens.rooms import RoomsScreen

    if table.game.state.adventure:
        table.app.push_screen(RoomsScreen(table))
    else:
        table.start_line("adventure ")


def open_room_text(table: Table) -> None:
    from winded.tui.screens import rooms

    rooms.open_text(table)


def open_encounter(table: Table) -> None:
    from winded.tui.screens.encounter import EncounterScreen

    table.app.push_screen(EncounterScreen(table))


def open_foes_turn(table: Table) -> None:
    from winded.tui.screens.table.foes_turn import FoesTurn

    table.set_prompt(FoesTurn(table))


def open_page_address(table: Table) -> None:
    table.app.call_later(table.app.run_action, "serve")


def leave(table: Table) -> None:
    table.app.exit()


# Words that the command line takes besides the engine's commands. None of them reaches the log.
BY_WORD: dict[str, Callable[[Table], None]] = {
    "help": open_help,
    "rules": open_rules_in_force,
    "odds": open_odds,
    "replay": open_replay,
    "campaigns": open_campaigns,
    "players": open_players,
    "serve": open_page_address,
    "quit": leave,
    "exit": leave,
}
# For the action `open`.
BY_NAME = BY_WORD | {
    "selected": open_selected,
    "latest": open_latest,
    "form": open_form,
    "choose rules": open_rules,
    "palette": open_palette,
    "foes turn": open_foes_turn,
    "rooms": open_rooms,
    "room text": open_room_text,
    "encounter": open_encounter,
}
