"""The engine's entry point: from a parsed command to its outcome. The history is not changed."""

from collections.abc import Sequence

from msgspec.structs import replace

from winded.engine import limits
from winded.engine.history import corrections
from winded.engine.history.attempt import Attempt, Outcome, Services
from winded.engine.history.history import History
from winded.engine.language.parse import Parsed, parse
from winded.engine.language.words import is_blank
from winded.engine.model.entries import Correction, Redo, Reword, Undo
from winded.engine.model.events import Narrated
from winded.engine.refusal import Refusal
from winded.engine.rules import options
from winded.engine.rules.lookups import classes
from winded.engine.views.sentences import sentence
from winded.engine.wording import counted


def act(history: History, parsed: Parsed, services: Services) -> Outcome:
    """Work out what one command comes to.

    Raises a Refusal, or NeedRoll if the referee must be asked for a roll first.
    """
    command = parsed.command
    match command.verb:
        case "undo":
            return _undo_or_redo(history, Undo(command.number("steps", 1)), services)
        case "redo":
            return _undo_or_redo(history, Redo(command.number("steps", 1)), services)
        case "reword":
            return _reword(history, services)
        case "boost":
            return corrections.boost(history, parsed, services)
        case "strike":
            at = corrections.numbered(history, command.number("action"))
            return corrections.strike(history, at, command.text, services)
        case "amend" | "fix":
            if number := command.number("action"):
                at = corrections.numbered(history, number)
            else:
                at = corrections.last_action(history)
            return corrections.fix(history, at, command.text, command.values["changes"], services)
        case "rules" if not command.values:
            settings = [row[0] for row in options.in_force(history.state)]
            return Outcome(None, message=" ".join(settings))
    attempt = Attempt(history.state, len(history.made) + 1, services)
    spare_dice = attempt.play(command, parsed.given)
    attempt.dice += spare_dice
    outcome = _outcome(attempt)
    # "calling" is the log's key for a character's class. One that we do not know earns a warning.
    if "calling" in command.values and "like" not in command.values:
        return replace(outcome, message=classes.unknown_class_warning(command.values["calling"]))
    return outcome


def act_together(history: History, lines: Sequence[str], services: Services) -> Outcome:
    """Several commands as one action, and so one undo step: all of them, or none."""
    numbered = [(number, line) for number, line in enumerate(lines, 1) if not is_blank(line)]
    if not numbered:
        raise Refusal("There is no command in it.")
    limits.within(len(numbered), limits.COMMANDS, "commands in one action")
    attempt = Attempt(history.state, len(history.made) + 1, services)
    spare_dice = []
    for number, line in numbered:
        try:
            parsed = parse(attempt.state, line, services.bestiary)
            spare_dice += attempt.play(parsed.command, parsed.given)
        except Refusal as refusal:
            raise Refusal(f"Line {number}: {refusal}") from None
        if attempt.need:  # A preview cannot see past a roll that has not been made.
            break
    attempt.dice += spare_dice
    return _outcome(attempt)


def _outcome(attempt: Attempt) -> Outcome:
    action = attempt.finish()
    needs = ((action.number, attempt.need),) if attempt.need else ()
    return Outcome(action, action, attempt.state, needs)


def _undo_or_redo(history: History, entry: Undo | Redo, services: Services) -> Outcome:
    history.check(entry)
    if isinstance(entry, Undo):
        furthest = history.done[-entry.steps].cause
        verb = "Undo" if services.previewing else "Undid"
    else:
        furthest = history.undone[-entry.steps].cause
        verb = "Redo" if services.previewing else "Redid"
    if isinstance(furthest, Correction):
        what = f"`{furthest.text}`"
    else:
        what = f"{furthest.number}: {sentence(furthest, history.name_of)}"
    if entry.steps > 1:
        what = f"{counted(entry.steps, 'step')}, as far as {what}"
    return Outcome(entry, message=f"{verb} {what}")


def _reword(history: History, services: Services) -> Outcome:
    """Draw other lines to read aloud for the latest action that has any."""
    for at in reversed(range(len(history.actions))):
        action = history.actions[at]
        events = [event for event in action.events if not isinstance(event, Narrated)]
        was_narrated = len(events) < len(action.events)
        if was_narrated and services.narrator:
            lines = tuple(services.narrator(history.state_at(at), events, action.draws + 1))
            return Outcome(Reword(action.number, lines), message="Drew another line.")
    raise Refusal("There is no line to draw again yet.")
