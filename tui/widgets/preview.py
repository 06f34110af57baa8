"""What a command would do, before Enter."""

from msgspec.structs import replace

from winded.engine.history.attempt import Outcome
from winded.engine.history.history import History
from winded.engine.model.entries import Correction
from winded.engine.model.events import FightEnded, Rested, Rolled, RulesSet, TimePassed
from winded.engine.rules import reminders
from winded.engine.views import changes
from winded.engine.views.sentences import asking, clauses, names_in, roll_label, roll_working
from winded.engine.wording import listed
from winded.tui.widgets.text import Span

_WHOLE_TABLE = FightEnded | Rested | RulesSet


def preview(history: History, outcome: Outcome) -> list[Span]:
    """One item for each thing that would change."""
    action, after = outcome.action, outcome.state
    if action is None or after is None:
        return [(outcome.message, "")]
    name_of = names_in(action, history.name_of)
    if outcome.needs and not isinstance(outcome.entry, Correction):
        # A newcomer's hit points are not known until its dice are rolled.
        known = history.state.combatants
        after = replace(after, combatants={w: o for w, o in after.combatants.items() if w in known})
    told = changes.lines(history.state, *(outcome.span or (after,)))
    if isinstance(outcome.entry, Correction):
        told += filter(None, [changes.turn(history.state, after)])
        items = [(text, "") for text in told or ["nothing changes now"] * (not outcome.needs)]
        items += [(f"drops {a.number} ({a.text}): {a.dropped}", "warn") for a in outcome.dropped]
        needs = (f"{number} needs {asking(need, name_of)}" for number, need in outcome.needs)
        return items + [(f"action {text}", "key") for text in needs]

    events = action.events
    judged = (e for e in events if isinstance(e, Rolled) and e.target is not None)
    items = [(f"{roll_label(e.name, e.who, name_of)} {roll_working(e)}", "dim") for e in judged]
    headline = clauses([e for e in events if isinstance(e, _WHOLE_TABLE)], name_of)
    if any(isinstance(event, TimePassed) for event in events):
        kept = {timer.name for timer in after.timers}
        told += [f"{timer.name} ends" for timer in history.state.timers if timer.name not in kept]
    if not (told or headline or items):
        told = clauses(events, name_of) * (not outcome.needs)
    items += [(text, "") for text in (*headline, *told)]
    items += [(f"rolls {asking(need, name_of)}", "key") for _, need in outcome.needs]
    if spare := {f"{die.name}=": 1 for die in action.dice if die.roller is None and not die.dice}:
        items += [(f"{listed(spare)} not needed", "dim")] * (not outcome.needs)
    items.append((reminders.assumption(history.state, action.commands[0]), "dim"))
    return items + [(outcome.message, "warn")] * bool(outcome.message)
