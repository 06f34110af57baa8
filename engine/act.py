"""The engine's front door: a typed line in, an outcome out. The history is not changed."""

from collections.abc import Sequence

from msgspec.structs import replace

from winded.engine import corrections, limits
from winded.engine.attempt import Attempt, Means, Outcome
from winded.engine.entries import Correction, Redo, Reword, Undo
from winded.engine.events import Narrated
from winded.engine.history import History
from winded.engine.language.parse import Parsed, parse
from winded.engine.language.words import is_blank
from winded.engine.refusal import Refusal, counted
from winded.engine.rules import classes, options
from winded.engine.sentences import sentence


def act(history: History, parsed: Parsed, means: Means) -> Outcome:
    """Raises a Refusal, or NeedRoll if the roller asks the referee and has no answer yet."""
    command = parsed.command
    match command.verb:
        case "undo" | "redo":
            return _step(history, command.verb, command.number("steps", 1), means)
        case "reword":
            return _reword(history, means)
        case "boost":
            return corrections.boost(history, parsed, means)
        case "strike":
            at = corrections.numbered(history, command.number("action"))
            return corrections.strike(history, at, command.text, means)
        case "amend" | "fix":
            number = command.number("action")
            at = (
                corrections.numbered(history, number)
                if number
                else corrections.last_action(history)
            )
            return corrections.fix(history, at, command.text, command.values["changes"], means)
        case "rules" if not command.values:
            return Outcome(
                None, message=" ".join(row[0] for row in options.in_force(history.state))
            )
    attempt = Attempt(history.state, len(history.made) + 1, means)
    spare = attempt.play(command, parsed.given)
    attempt.dice += spare
    if "calling" in command.values and "like" not in command.values:
        return replace(_outcome(attempt), message=classes.if_unknown(command.values["calling"]))
    return _outcome(attempt)


def act_together(history: History, lines: Sequence[str], means: Means) -> Outcome:
    """Several commands as one action, and so one undo step: all of them, or none."""
    numbered = [(number, line) for number, line in enumerate(lines, 1) if not is_blank(line)]
    if not limits.within(len(numbered), limits.COMMANDS, "commands in one action"):
        raise Refusal("There is no command in it.")
    attempt, spare = Attempt(history.state, len(history.made) + 1, means), []
    for number, line in numbered:
        try:
            parsed = parse(attempt.state, line, means.bestiary)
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


def _step(history: History, verb: str, steps: int, means: Means) -> Outcome:
    entry = Undo(steps) if verb == "undo" else Redo(steps)
    history.check(entry)
    cause = (history.done if verb == "undo" else history.undone)[-steps].cause
    if isinstance(cause, Correction):
        what = f"`{cause.text}`"
    else:
        what = f"{cause.number}: {sentence(cause, history.name_of)}"
    how_many = f"{counted(steps, 'step')}, as far as " if steps > 1 else ""
    done = verb.title() if means.previewing else "Undid" if verb == "undo" else "Redid"
    return Outcome(entry, message=f"{done} {how_many}{what}")


def _reword(history: History, means: Means) -> Outcome:
    for at in reversed(range(len(history.actions))):
        action = history.actions[at]
        events = [event for event in action.events if not isinstance(event, Narrated)]
        if len(events) < len(action.events) and means.narrator:
            lines = tuple(means.narrator(history.state_at(at), events, action.draws + 1))
            return Outcome(Reword(action.number, lines), message="Drew another line.")
    raise Refusal("There is no line to draw again yet.")
