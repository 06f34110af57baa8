"""What the referee should not have to remember."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from winded.engine.model.command import Command
from winded.engine.model.events import Event, Rolled, Spent
from winded.engine.model.sheet import PARTY, Id
from winded.engine.model.state import Combatant, State
from winded.engine.rules.options import model_of, option, zero_of
from winded.engine.rules.steps import morale, spending, time
from winded.engine.rules.steps.payment import AVOIDING, purse
from winded.engine.rules.verbs.checks import BEST_CHANCE
from winded.engine.wording import listed

TURNS_BETWEEN_RESTS = 5


class Due(Struct, frozen=True):
    text: str
    verb: str = ""  # what answers it


class Offer(Struct, frozen=True):
    """A boost that could turn the roll just made (P6)."""

    who: Id
    short: int
    dice: int
    cost: int
    reserves: int


def due(state: State) -> list[Due]:
    """The most urgent first."""
    everyone = list(state.combatants.values())
    plights: dict[str, list[str]] = {}
    for combatant in sorted(everyone, key=lambda combatant: not combatant.down):
        fresh = state.fight is None and time.fresh(state, combatant)
        text = zero_of(state, combatant).due(combatant) if combatant.down else ""
        if combatant.present and (text := text or model_of(combatant).due(combatant, fresh)):
            plights.setdefault(text, []).append(combatant.name)
    found = [
        Due(f"{listed(names, most=4)}{': each' * (len(names) > 1)} {text}")
        for text, names in plights.items()
    ]
    found += [Due(f"Morale for {side}: {why}", "morale") for side, why in morale.due(state).items()]
    if state.fight:
        if (
            len(
                {
                    combatant.sheet.side == PARTY
                    for combatant in everyone
                    if combatant.status == "up"
                }
            )
            < 2
        ):
            found.append(Due("One side is left standing", "end"))
    elif state.fought_at == state.clock and (plights or recoverers(state)):
        found.append(Due("The fight is over", "aftermath"))
    elif option(state, "breather") == "on" and state.clock - state.rested_at >= TURNS_BETWEEN_RESTS:
        found.append(Due("The party should rest this turn", "rest"))
    marks = [(timer.name, timer) for timer in state.timers]
    marks += [
        (f"{combatant.name}: {mark.name}", mark)
        for combatant in everyone
        for mark in combatant.conditions
    ]
    return found + [
        Due(f"{name} ends with the next turn") for name, mark in marks if state.left(mark) == "1t"
    ]


def assumption(state: State, command: Command) -> str:
    """What the rules take for granted in this command, and the referee may not (W3)."""
    values, victims = command.values, map(state.combatants.get, command.who.get("who", ()))
    bare = command.verb == "damage" and values["amount"].isdigit()
    if bare and not {"wp", "crit"} & set(values) and any(o and o.fp is not None for o in victims):
        return "a bare number costs 1 WP; wp=N for more"
    return ""


def recoverers(state: State) -> list[Combatant]:
    """Those of the party who could spend a reserve die now."""
    return [
        combatant
        for combatant in state.combatants.values()
        if combatant.sheet.side == PARTY
        and not (time.cannot_recover(combatant) or time.should_not_recover(combatant))
    ]


def boost_offer(state: State, command: Command, events: Sequence[Event]) -> Offer | None:
    """The first failed roll of this command that its roller has the reserves to turn.

    `state` is the one after the command.
    """
    seen, avoided = set(), Counter[Id]()
    for spent in events if "avoid" not in command.values else ():
        if isinstance(spent, Spent) and spent.purpose == AVOIDING:
            avoided[spent.who] += spent.amount
    for roll in events:
        if not isinstance(roll, Rolled) or roll.name not in ("hit", "save", "check"):
            continue
        combatant, first = state.combatants.get(roll.who or ""), roll.who not in seen
        seen.add(roll.who)
        hopeless = roll.name == "hit" and (roll.shown == 1 or command.flag("spell"))
        # The save that a blow forces at zero is none of the command's own.
        forced = roll.name == "save" and command.verb != "save" and "vs" not in command.values
        if (
            combatant is None
            or forced
            or not first
            or roll.success
            or roll.target is None
            or hopeless
        ):
            continue
        if roll.label == "skill" and roll.total > BEST_CHANCE:
            continue
        # A save comes before its damage, so what went on avoiding that could buy a boost instead.
        if avoided[combatant.id]:
            combatant = replace(
                combatant, status="up", reserves=purse(combatant) + avoided[combatant.id]
            )
        short, pip = abs(roll.target - roll.total), 5 if roll.label == "skill" else 1
        dice = -(-short // (6 * pip))
        # A damage boost declared with a miss falls due if it becomes a hit.
        owed = command.number("dmgboost") if roll.name == "hit" else 0
        for spend in spending.on_offer(combatant):
            fits = spend.key == "boost" and command.verb in spend.verbs
            if fits and dice + owed <= spending.most_of(combatant, spend):
                return Offer(combatant.id, short, dice, dice * spend.price, purse(combatant))
    return None
