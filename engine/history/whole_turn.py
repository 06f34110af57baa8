"""A side's turn as one action, in which one command's ill luck does not stop the others."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from winded.engine.dice.cup import BadAnswer
from winded.engine.history.attempt import Attempt
from winded.engine.model.command import Command
from winded.engine.model.entries import Action
from winded.engine.refusal import Refusal
from winded.engine.rules.conditions import scores


class Turn(tuple[str, ...]):
    """The lines of a turn, where other lines that make one action are all done or none."""


def play_turn(attempt: Attempt, lines: Turn) -> None:
    from winded.engine.language.parse import parse  # Opening a campaign need not wait for this.

    services = attempt.services
    for line in lines:
        parsed = parse(attempt.before, line, services.bestiary, services.powers)
        command = replace(parsed.command, optional=len(lines) > 1)
        with_its_dice = partial(attempt.play_typed, given=parsed.given)
        play_or_pass_over(attempt, command, with_its_dice)
    require_something_done(attempt)


def play_or_pass_over(attempt: Attempt, command: Command, play: Callable[[Command], None]) -> None:
    """One that is passed over stays in the action, since a correction may make it possible."""
    if not command.optional:
        play(command)
        return
    try:
        _require_its_target(attempt, command)
        play(command)
    except BadAnswer:
        raise
    except Refusal:
        attempt.commands.append(command)


def _require_its_target(attempt: Attempt, command: Command) -> None:
    """Nobody strikes one whom this turn has already felled, or made helpless."""
    if command.verb != "attack":
        return
    before, now = attempt.before.combatants, attempt.state.combatants
    targets = [who for who in command.who["target"] if who in before and who in now]
    if all(scores.able(before[who]) and not scores.able(now[who]) for who in targets):
        raise Refusal("Its target has fallen.")


def require_something_done(attempt: Attempt) -> None:
    if attempt.commands[0].optional and not (attempt.events or attempt.need):
        raise Refusal("None of them can do it.")


def with_command(action: Action, new: Command) -> tuple[list[Command], int]:
    """The commands of a corrected action, and the new one's place. In a turn, the others stay."""
    if not action.is_a_turn:
        return [new], 0
    actors = new.who.get("who", ())
    commands: list[Command] = []
    place = None
    for old in action.commands:
        others = tuple(who for who in old.who.get("who", ()) if who not in actors)
        if others == old.who.get("who", ()):
            commands.append(old)
            continue
        if place is None:
            place = len(commands)
        if others:
            text = f"{old.text} (in part)"
            commands.append(replace(old, who=old.who | {"who": others}, text=text))
    if place is None:
        place = len(commands)
    commands.insert(place, replace(new, optional=True))
    return commands, place
