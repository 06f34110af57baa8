"""What each key does at the table. Most only fill in the command line."""

from typing import TYPE_CHECKING

from winded.engine.history import corrections
from winded.engine.language.words import quote
from winded.engine.refusal import Refusal
from winded.engine.rules import reminders
from winded.engine.rules.hp_models import MODELS
from winded.engine.rules.steps import morale
from winded.engine.rules.steps.spending import on_offer
from winded.tui.input import key_table
from winded.tui.input.selection import names
from winded.tui.screens.table.command_line import CommandLine
from winded.tui.screens.table.openers import OPENERS
from winded.tui.widgets import footer

if TYPE_CHECKING:
    from winded.tui.screens.table.screen import TableScreen

_ACTIONS = key_table.by_key(key_table.TABLE)
_AT_ONCE = ("undo", "redo", "wait", "reword")
_STEPS = {"up": -1, "down": 1, "far_up": -1, "far_down": 1}


def press(table: "TableScreen", key: str) -> None:
    models = {str(number): name for number, name in enumerate(MODELS, 1)}
    if key in models and not table.state.combatants:  # The choice on the welcome screen.
        table.run(f"rules {models[key]}")
    elif key in _ACTIONS:
        do(table, _ACTIONS[key], key)
    elif len(key) == 1 or key == "ctrl+c":
        raise Refusal(f"{key} does nothing here. A command starts with : and q quits; ? is help.")


def do(table: "TableScreen", action: str, key: str = "") -> None:
    state, dispatcher = table.state, table.dispatcher
    if action == "begin":
        dispatcher.open(CommandLine(table, key, short=True))
    elif action.startswith(":"):
        who = names(table.selection.chosen(state)) if "{who}" in action else ""
        dispatcher.open(CommandLine(table, action[1:].replace("{who}", who)))
    elif action in _AT_ONCE:
        table.run(action)
    elif action in _STEPS:
        (table.move_far if action.startswith("far") else table.move)(_STEPS[action])
    elif action in OPENERS:
        OPENERS[action](table)
    else:
        _others(table, action, key)


def _others(table: "TableScreen", action: str, key: str) -> None:
    state, selection, history = table.state, table.selection, table.campaign.history

    def start(text: str) -> None:
        table.dispatcher.open(CommandLine(table, text))

    match action:
        case "next":
            table.run("next" if state.fight else "fight")
        case "morale" if sides := morale.due(state):
            table.run(f"morale {quote(next(iter(sides)))}")
        case "morale":
            start("morale foes ")
        case "boost" if offer := footer.boost_offer(history):
            table.run(f"boost {quote(history.name_of(offer.who))} {offer.dice}")
        case "boost":
            offers = (
                spend for combatant in state.combatants.values() for spend in on_offer(combatant)
            )
            if not any(spend.key == "boost" for spend in offers):
                raise Refusal(f"Nobody here has reserves to boost a roll with under {state.model}.")
            actors = history.actions[corrections.last_action(history)].commands[0].who
            actor = (actors.get("by") or actors.get("who") or ("",))[0]
            start(f"boost {quote(history.name_of(actor))} " if actor else "boost ")
        case "end" if state.fight:
            start("end ")
        case "end":
            start(f"aftermath {names(reminders.recoverers(state))}".strip() + " ")
        case "recover":
            able = [] if selection.picked else reminders.recoverers(state)
            start(f"recover {names(able or selection.chosen(state))} ")
        case "aid":
            chosen = selection.chosen(state)
            down = [
                combatant
                for combatant in state.combatants.values()
                if combatant.down and not combatant.aided
            ]
            start(f"aid {names(chosen if chosen[0].down or not down else down[:1])} ")
        case "fix":
            number = selection.action(history)
            start(f"fix {number} {corrections.as_typed(history, number)}")
        case "strike":
            start(f"strike {selection.action(history)} ")
        case "pick":
            table.turn_to("combatants")
            selection.pick()
            table.move(1)
        case "other_pane":
            panes = ("combatants", "log", "rolls")
            table.turn_to(panes[(panes.index(table.focus) + (1 if key == "tab" else -1)) % 3])
        case "back":
            selection.picked = []
            table.turn_to("combatants")
        case "theme":
            table.dispatcher.toggle_theme()
        case "quit":
            table.dispatcher.close()
