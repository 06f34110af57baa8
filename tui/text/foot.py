"""The foot of the screen: what is due, the preview, the command line and what could follow."""

from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING

from msgspec import Struct

from winded.engine.history.attempt import Outcome
from winded.engine.history.history import History
from winded.engine.language.verbs import VERBS
from winded.engine.model.entries import Action
from winded.engine.model.events import Event, Unmarked
from winded.engine.model.state import State
from winded.engine.rules.advice import power_reminders, reminders
from winded.engine.rules.rooms.lurking import lurkers
from winded.engine.views.replies import told
from winded.engine.views.sentences import clauses
from winded.engine.wording import counted, listed
from winded.saves.rules import shelf
from winded.tui.text.lines import Line, Span, hints, joined, spread, width_of, wrap, wrap_all

if TYPE_CHECKING:
    from winded.engine.language.completion import Suggestion

# For each verb that answers a reminder: its key, and what the key does.
_ANSWERS = {
    "morale": ("m", "rolls it"),
    "end": ("e", "ends the fight"),
    "aftermath": ("e", "starts the aftermath"),
    "rest": ("r", "rests"),
    "wait": ("t", "passes it"),
    "attack": ("I", "has oil"),
    "kill": ("K*⏎", "slays them"),
    "level": ("V", "does it"),
    "encounter": ("E", "rolls it"),
    "show": ("y", "shows them"),
}
_MOST_DUE = 4  # lines
_LOOK_BACK = 200  # actions, to learn whether a monster's note has been shown
_MOST_SUGGESTIONS = 40
_FEW_ITEMS = 3
_KEPT_FROM_PREVIEW = 9  # lines of the screen that a long preview's items may not take


class Foot(Struct, frozen=True):
    """What a prompt shows at the foot of the table."""

    line: Line
    hints: Line = []  # A click on a span with the role "key" presses that key.
    above: Sequence[Line] = ()
    hides_reminders: bool = False


def report(history: History, outcome: Outcome) -> Span | None:
    """What an undo or a correction did. A new action gets only its warnings."""
    if not isinstance(outcome.entry, Action):
        return told(outcome, history.name_of), "warn" if outcome.dropped else ""
    urgent = [event for event in outcome.entry.events if _is_urgent(event)]
    parts = [outcome.message, *clauses(urgent, history.name_of)]
    warning = "; ".join(part for part in parts if part)
    return (warning[:1].upper() + warning[1:], "warn") if warning else None


def _is_urgent(event: Event) -> bool:
    """A timer that runs out is too easily missed in the Log."""
    return isinstance(event, Unmarked) and event.who is None


def boost_offer(history: History) -> reminders.Offer | None:
    """The boost, if any, that could turn the roll of the latest action."""
    last = history.actions[-1] if history.actions else None
    if last is None or len(last.commands) != 1:
        return None
    before = history.state_at(len(history.actions) - 1)
    return reminders.boost_offer(before, history.state, last.commands[0], last.events)


def powers_due(history: History) -> str:
    """What the latest action left undone, if taking it again with `apply` would do it."""
    last = history.actions[-1] if history.actions else None
    if last is None or len(last.commands) != 1:
        return ""
    if "apply" not in VERBS[last.commands[0].verb].flags:
        return ""
    return power_reminders.left_undone(history.state, last)


def reminder_lines(history: History, width: int, room: int) -> list[Line]:
    """What is due, the most urgent first, and then monsters' notes. Each starts a line.

    What is due takes more than `room` lines if it must. A note does not.
    """
    due, notes = reminders_and_notes(history)
    room = max(room, min(len(due), _MOST_DUE), 0)
    items = [*due, *notes]
    shown = items[:room]
    spare = room - len(shown)
    lines: list[Line] = []
    is_cut = False
    for item in shown:
        whole = wrap(item, width, 3)
        taken = min(len(whole), 1 + min(1, spare))
        spare -= taken - 1
        is_cut = is_cut or taken < len(whole)
        lines += wrap(item, width, 3, most=taken)
    if lines and (is_cut or len(items) > room):
        more = f" shows {len(items) - room} more " if len(items) > room else " shows all "
        lines[-1] = spread(lines[-1], [(" S", "key"), (more, "dim")], width)
    return lines


def reminders_and_notes(history: History) -> tuple[list[Line], list[Line]]:
    """Each thing that is due, with the key that deals with it, and the notes of monsters."""
    items: list[Line] = []
    if offer := boost_offer(history):
        missed = f"{history.name_of(offer.who)} missed by {offer.short}: "
        price = f" adds {offer.dice}d6 for {offer.cost} of {counted(offer.reserves, 'reserve')}"
        items.append([(missed, "warn"), ("b", "key"), (price, "warn")])
    if undone := powers_due(history):  # The key comes first, since the rest may be cut short.
        items.append([("y", "key"), (f" does it: {undone}", "warn")])
    for due in reminders.due(history.state):
        item = [(due.text, "warn")]
        if due.verb in _ANSWERS:
            key, does = _ANSWERS[due.verb]
            item += [(": ", "warn"), (key, "key"), (f" {does}", "warn")]
        items.append(item)
    if not (undone or lurkers(history.state)):  # They share a key.
        items += _edits(history.state)
    newest_first = (history.actions[at] for at in reversed(range(len(history.actions))))
    notes = power_reminders.first_notes(history.state, islice(newest_first, _LOOK_BACK))
    return [[(" ! ", "warn"), *item] for item in items], [[(f" · {note}", "")] for note in notes]


def _edits(state: State) -> list[Line]:
    """About the house rules whose files have changed since they were put in force."""
    edited = shelf.edited(state.house)
    if broken := [each for each in edited if not each.rule]:
        return [[(f"{each.mistake} The old rule holds.", "bad")] for each in broken]
    names = listed(each.path.name for each in edited)
    return [[("y", "key"), (f" takes up the change to {names}", "warn")]] if edited else []


def with_preview(line: Line, items: Sequence[Span], width: int, height: int) -> Foot:
    """The command line with its preview: beside it, or above it, or as a list if it is long."""
    items = [(text, role) for text, role in items if text]
    preview = joined(items, (" · ", "dim"))
    if width_of(line) + width_of(preview) + 3 <= width:
        return Foot(spread(line, [*preview, (" ", "")], width))
    # A list covers much of the Log, which a few items are not worth.
    if len(items) <= _FEW_ITEMS or width_of(preview) < width:
        return Foot(line, above=_packed(items, width))
    room = max(1, height - _KEPT_FROM_PREVIEW)
    rows = wrap_all(([(" ", ""), item] for item in items[: room + 1]), width - 2, 3)
    if len(rows) > room:  # Too many for a line each: run them together.
        rows = wrap([(" ", ""), *preview], width - 2, 1, most=room)
    title = [("── ", "edge"), ("If you press Enter", "title"), (" ".ljust(width - 21, "─"), "edge")]
    return Foot(line, above=[title, *rows])


def _packed(items: Sequence[Span], width: int) -> list[Line]:
    """As many items on each line as fit it whole."""
    lines: list[Line] = []
    for item in items:
        if lines and width_of(longer := [*lines[-1], (" · ", "dim"), item]) <= width:
            lines[-1] = longer
        else:
            lines += wrap([(" ", ""), item], width, 1, most=4)
    return lines


def suggestions(found: Sequence["Suggestion"], width: int) -> Line:
    """The words that Tab could complete, the first in bold. With none, the usual keys."""
    if not found:
        return hints([("Enter", "do it"), ("↑", "earlier"), ("Esc", "back")], width)
    line = [(" Tab ", "key")]
    for index, suggestion in enumerate(found[:_MOST_SUGGESTIONS]):
        details = []
        if len(found) == 1 and suggestion.hint:
            details.append(suggestion.hint)
        if suggestion.most:
            details.append(f"up to {suggestion.most}")
        line.append((f" {suggestion.word}", "title" if index == 0 else ""))
        line.append((f" {', '.join(details)}".rstrip() + " ", "dim"))
    return line
