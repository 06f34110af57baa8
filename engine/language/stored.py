"""Whether a command that comes out of a log is one that could have been typed."""

from contextlib import suppress

from winded.engine.language import values
from winded.engine.language.verbs import VERBS, Verb
from winded.engine.model.command import Command
from winded.engine.refusal import Refusal
from winded.engine.wording import quoted


def check(command: Command) -> None:
    """The rules trust the parser, and a log may have been edited behind its back."""
    verb = VERBS[command.verb]
    fields = (*verb.args, *verb.keys.values())
    for field in fields:
        given = command.values if field.read else command.who
        needed = field.name in command.who or (field in verb.args and not field.optional)
        if needed and not given.get(field.name):
            raise Refusal(f"Its `{verb.name}` has lost its {field}.")
    if any(len(set(ids)) < len(ids) for ids in command.who.values()):
        raise Refusal(f"Its `{verb.name}` names someone twice.")
    for name, value in command.values.items():
        if name not in command.who and not _spelled(verb, name, value):
            raise Refusal(f"Its `{verb.name}` cannot take {quoted(f'{name}={value}')}.")


def _spelled(verb: Verb, name: str, value: str) -> bool:
    """As some reader for that name would leave it. What was typed as `none` is stored empty."""
    readers = [each.read for each in (*verb.args, *verb.keys.values()) if each.name == name]
    for read in filter(None, [*readers, values.yes_or_no if name in verb.flags else None]):
        for typed in (value, "none"):
            with suppress(Refusal):
                if read(typed) == value:
                    return True
    return False
