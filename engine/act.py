"""The engine's front door: a typed line in, an outcome out. The history is not changed."""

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
    """Raises a Refusal, or NeedRoll if the roller asks the referee and has no answer yet."""
    command = parsed.command
    match command.verb:
        case "undo" | "redo":
            return _step(history, command.verb, command.number("steps", 1), services)
        case "reword":
            return _reword(history, services)
        case "boost":
            return corrections.boost(history, parsed, services)
        case "strike":
            at = corrections.numbered(history, command.number("action"))
            return corrections.strike(history, at, command.text, services)
        case "amend" | "fix":
            number = command.number("action")
            at = (
                corrections.numbered(history, number)
                if number
                else corrections.last_action(history)
            )
            return corrections.fix(history, at, command.text, command.values["changes"], services)
        case "rules" if not command.values:
            return Outcome(
                None, message=" ".join(row[0] for row in options.in_force(history.state))
            )
    attempt = Attempt(history.state, len(history.made) + 1, services)
    spare = attempt.play(command, parsed.given)
    attempt.dice += spare
    if "calling" in command.values and "like" not in command.values:
        return replace(_outcome(attempt), message=classes.if_unknown(command.values["calling"]))
    return _outcome(attempt)


def act_together(history: History, lines: Sequence[str], services: Services) -> Outcome:
    """Several commands as one action, and so one undo step: all of them, or none."""
    numbered = [(number, line) for number, line in enumerate(lines, 1) if not is_blank(line)]
    if not limits.within(len(numbered), limits.COMMANDS, "commands in one action"):
        raise Refusal("There is no command in it.")
    attempt, spare = Attempt(history.state, len(history.made) + 1, services), []
    for number, line in numbered:
        try:
            parsed = parse(attempt.state, line, services.bestiary)
            spare += attempt.play(parsed.command, parsed.given)
        except Refusal as refusal:
            raise Refusal(f"Line {number}: {refusal}") from None
        if attempt.need:
            break
    attempt.dice += spare
    return _outcome(attempt)


def _outcome(attempt: Attempt) -> Outcome:
    action = attempt.finish()
    needs = ((action.number, attempt.need),) if attempt.need else ()
    return Outcome(action, action, attempt.state, needs)


def _step(history: History, verb: str, steps: int, services: Services) -> Outcome:
    entry = Undo(steps) if verb == "undo" else Redo(steps)
    history.check(entry)
    cause = (history.done if verb == "undo" else history.undone)[-steps].cause
    if isinstance(cause, Correction):
        what = f"`{cause.text}`"
    else:
        what = f"{cause.number}: {sentence(cause, history.name_of)}"
    how_many = f"{counted(steps, 'step')}, as far as " if steps > 1 else ""
    done = verb.title() if services.previewing else "Undid" if verb == "undo" else "Redid"
    return Outcome(entry, message=f"{done} {how_many}{what}")


def _reword(history: History, services: Services) -> Outcome:
    for at in reversed(range(len(history.actions))):
        action = history.actions[at]
        events = [event for event in action.events if not isinstance(event, Narrated)]
        if len(events) < len(action.events) and services.narrator:
            lines = tuple(services.narrator(history.state_at(at), events, action.draws + 1))
            return Outcome(Reword(action.number, lines), message="Drew another line.")
    raise Refusal("There is no line to draw again yet.")
