"""The foot of the screen: what is due, the preview, the command line and what could follow."""

from collections.abc import Sequence

from winded.engine.history.history import History
from winded.engine.language.completion import Suggestion
from winded.engine.rules import reminders
from winded.engine.wording import counted
from winded.tui.widgets.text import Line, Span, box, hints, spread, width_of, wrap, wrap_all

_ANSWERS = {
    "morale": ("m", "rolls it"),
    "end": ("e", "ends the fight"),
    "aftermath": ("e", "starts the aftermath"),
    "rest": ("r", "rests"),
}
_DUE_LINES = 3


def boost_offer(history: History) -> reminders.Offer | None:
    last = history.actions[-1] if history.actions else None
    if last is None or len(last.commands) != 1:
        return None
    return reminders.boost_offer(history.state, last.commands[0], last.events)


def reminder_lines(history: History, width: int) -> list[Line]:
    items: list[Line] = []
    if offer := boost_offer(history):
        price = f" adds {offer.dice}d6 for {offer.cost} of {counted(offer.reserves, 'reserve')}"
        missed = f"{history.name_of(offer.who)} missed by {offer.short}: "
        items.append([(missed, "warn"), ("b", "key"), (price, "warn")])
    for each in reminders.due(history.state):
        key, does = _ANSWERS.get(each.verb, ("", ""))
        answer = [(": ", "warn"), (key, "key"), (f" {does}", "warn")] * bool(key)
        items.append([(each.text, "warn"), *answer])
    if len(items) <= _DUE_LINES:
        return [line for item in items for line in wrap([(" ! ", "warn"), *item], width, 3, most=2)]
    joined = [span for item in items for span in ((" ! ", "warn"), *item)]
    return wrap(joined, width, 1, most=_DUE_LINES)


def with_preview(line: Line, items: Sequence[Span], width: int, height: int) -> list[Line]:
    """Beside the command line if it fits, above it if not, and in a box if it is a list."""
    items = [item for item in items if item[0]]
    joined = [span for item in items for span in ((" · ", "dim"), item)][1:]
    if width_of(line) + width_of(joined) + 3 <= width:
        return [spread(line, [*joined, (" ", "")], width)]
    if len(items) < 2 or width_of(joined) < width:
        return [*wrap([(" ", ""), *joined], width, 1, most=4), line]
    room = max(1, height - 9)
    rows = wrap_all(([(" ", ""), item] for item in items[: room + 1]), width - 2, 3)
    if len(rows) > room:  # Too many for a line each: run them together.
        rows = wrap([(" ", ""), *joined], width - 2, 1, most=room)
    return [*box("If you press Enter", rows, width, len(rows) + 2), line]


def suggestions(found: Sequence[Suggestion], width: int) -> Line:
    if not found:
        return hints([("Enter", "do it"), ("↑", "earlier"), ("Esc", "back")], width)
    line = [(" Tab ", "key")]
    for at, each in enumerate(found[:40]):
        about = [each.hint] * (len(found) == 1) + [f"up to {each.most}"] * bool(each.most)
        line += [
            (f" {each.word}", "" if at else "title"),
            (f" {', '.join(filter(None, about))}".rstrip() + " ", "dim"),
        ]
    return line
