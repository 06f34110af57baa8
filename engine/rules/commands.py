"""Reading a command: whom it names, and what it asks to spend."""

from functools import cache

from winded.engine.model.command import Command
from winded.engine.model.sheet import Id
from winded.engine.model.state import Combatant
from winded.engine.refusal import Refusal
from winded.engine.rules.health.obstacles import Obstacle, away, helpless, prevented
from winded.engine.rules.play import Play
from winded.engine.rules.spending.buying import all_spends
from winded.engine.rules.spending.spends import Request, Use
from winded.engine.wording import listed

# The verbs that may name outright someone who is away (rule C4).
_FOR_THE_AWAY_TOO = (
    "set", "remove", "heal", "cure", "level", "drain", "mark", "unmark", "injure", "mend", "away",
)  # fmt: skip
# What the helpless cannot do (rule B11).
_DEEDS = ("attack", "cast", "use", "breathe", "turn", "channel", "counter", "skill")


def pick(
    play: Play,
    command: Command,
    role: str,
    cannot: Obstacle | None = None,
    should_not: Obstacle | None = None,
) -> list[Combatant]:
    """Those that the command names. A side or pattern skips whom the verb does not fit.

    `force` gets one named outright past `should_not`, but never past `cannot`.
    """
    picked, skipped = [], []
    swept = set(command.swept) if command.swept else ()
    is_a_deed = role == "who" and command.verb in _DEEDS
    for who in command.who.get(role, ()):
        combatant = play.state.combatants.get(who)
        if combatant is None:
            if who in swept:
                continue
            raise Refusal("Someone that it names is not on the table.")
        impossible = cannot(combatant) if cannot else ""
        why = impossible or (should_not(combatant) if should_not else "")
        if is_a_deed and (combatant.conditions or combatant.injuries):
            why = why or helpless(combatant) or prevented(combatant, command.verb)
        if combatant.away and not _reaches_the_away(command, who in swept):
            why = impossible or away(combatant)
        if why and who in swept:
            skipped.append(f"{combatant.name} {why}")
            continue
        if impossible:
            raise Refusal(f"{combatant.name} {why}.")
        if why:
            play.forbid(f"{combatant.name} {why}.")
        picked.append(combatant)
    if not picked and role in command.who:
        raise Refusal(f"That applies to nobody: {listed(skipped, most=3) or 'they are gone'}.")
    return picked


def _reaches_the_away(command: Command, is_swept: bool) -> bool:
    return command.verb == "back" or (command.verb in _FOR_THE_AWAY_TOO and not is_swept)


def pick_one(
    play: Play,
    command: Command,
    role: str,
    cannot: Obstacle | None = None,
    should_not: Obstacle | None = None,
) -> Combatant:
    picked = pick(play, command, role, cannot, should_not)
    if len(picked) > 1:
        raise Refusal(f"Name just one: {listed((each.name for each in picked), 'or')}.")
    return picked[0]


def requests(command: Command, buyer: Id | None, *uses: Use) -> list[Request]:
    """What the command asks to spend on these uses, with any boosts that `buyer` added later."""
    if not command.boosts and _spend_keys().isdisjoint(command.values):
        return []
    found = {}
    for spend in all_spends():
        key = spend.key
        if not (key in command.values or command.boosts):
            continue
        if not any(use in spend.uses for use in uses):
            continue
        amounts = [boost.dice for boost in command.boosts if (boost.who, boost.key) == (buyer, key)]
        if key in command.values:
            amounts.insert(0, int(command.flag(key)) if spend.flag else command.number(key))
        if amounts:
            found[key] = Request(key, tuple(amounts))
    return list(found.values())


@cache
def _spend_keys() -> set[str]:
    return {spend.key for spend in all_spends()}


def asked_keys(asked: list[Request]) -> list[str]:
    """The keys of those that ask for more than 0."""
    return [request.key for request in asked if any(request.amounts)]
