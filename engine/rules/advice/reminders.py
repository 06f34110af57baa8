"""What the referee should not have to remember."""

from collections import Counter
from collections.abc import Sequence
from itertools import count, pairwise
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from winded.engine.dice.amount import D6
from winded.engine.model.command import Command
from winded.engine.model.events import Affected, Event, Rolled, Struck
from winded.engine.model.sheet import ABILITIES, PARTY, Id
from winded.engine.model.state import Combatant, State
from winded.engine.rules.advice import power_reminders
from winded.engine.rules.conditions import marking, scores
from winded.engine.rules.fights import morale
from winded.engine.rules.health import healing
from winded.engine.rules.options import model_of, option
from winded.engine.rules.party import experience
from winded.engine.rules.powers import moments
from winded.engine.rules.rolls.saves_and_checks import BEST_CHANCE
from winded.engine.rules.rooms.lurking import lurkers
from winded.engine.rules.spending import buying
from winded.engine.rules.spending.spends import avoidances, points_left
from winded.engine.rules.time import passing
from winded.engine.wording import listed

TURNS_BETWEEN_RESTS = 5


class Due(Struct, frozen=True):
    text: str
    verb: str = ""  # what answers it


class Offer(Struct, frozen=True):
    """A boost that could turn the roll just made (rule P6)."""

    who: Id
    short: int  # by how much the roll failed
    dice: int
    cost: int
    reserves: int


def due(state: State) -> list[Due]:
    """The most urgent first."""
    plights = _plights(state)
    found = [*plights, *map(Due, power_reminders.doomed(state))]
    found += [Due(text, "attack") for text in power_reminders.rising(state)]
    for side, why in morale.due(state).items():
        found.append(Due(f"Morale for {side}: {why}", "morale"))
    if state.wandered_at == state.clock:
        found.append(Due("A wandering monster comes", "encounter"))
    if lurkers(state):
        found.append(Due("The players have not seen these foes", "show"))
    if state.fight:
        if _one_team_is_left(state) and state.fight.falling - state.fight.acted:
            found.append(Due("Those who fell in this tied turn may still strike"))
        elif _one_team_is_left(state):
            found.append(Due("One side is left standing", "end"))
        elif _every_foe_is_helpless(state):
            found.append(Due("Every foe is helpless", "kill"))
    elif state.fought_at == state.clock and (plights or recoverers(state)):
        found.append(Due("The fight is over", "aftermath"))
    elif option(state, "breather") == "on" and state.clock - state.rested_at >= TURNS_BETWEEN_RESTS:
        found.append(Due("The party should rest this turn", "rest"))
    elif state.fought_at == state.clock:
        found.append(Due("A fight takes a turn", "wait"))
    return found + _ending_next_turn(state) + _levels_due(state)


def ready_to_level(state: State) -> list[Combatant]:
    """Those in play who have the XP for another level."""
    everyone = state.combatants.values()
    return [each for each in everyone if each.present and experience.level_due(each)]


def _levels_due(state: State) -> list[Due]:
    """Not in a fight, where there are more urgent things to say."""
    ready = [] if state.fight else ready_to_level(state)
    if not ready:
        return []
    text = f"{ready[0].name} reaches level {experience.level_due(ready[0])}"
    if others := [each.name for each in ready[1:]]:
        text += f" (then {listed(others, most=4)})"
    return [Due(text, "level")]


def _plights(state: State) -> list[Due]:
    """Who is dying or needs tending, those who are down first. Those alike share a reminder."""
    names_by_plight: dict[str, list[str]] = {}
    for combatant in sorted(state.combatants.values(), key=lambda each: not each.down):
        if not combatant.present:
            continue
        plight = moments.outlook(state, combatant) if combatant.down else ""
        if not plight:
            just_hurt = state.fight is None and passing.is_just_hurt(state, combatant)
            plight = model_of(combatant).due(combatant, just_hurt)
        if plight:
            names_by_plight.setdefault(plight, []).append(combatant.name)
    found = []
    for plight, names in names_by_plight.items():
        subject = names[0] if len(names) == 1 else f"{listed(names, most=4)}: each"
        found.append(Due(f"{subject} {plight}"))
    return found


def _one_team_is_left(state: State) -> bool:
    standing = {each.sheet.side for each in state.combatants.values() if each.standing}
    return PARTY not in standing or standing == {PARTY}


def _every_foe_is_helpless(state: State) -> bool:
    everyone = state.combatants.values()
    foes = (each for each in everyone if each.standing and each.sheet.side != PARTY)
    return all(map(scores.defenceless, foes))


def _ending_next_turn(state: State) -> list[Due]:
    named = [(timer.name, timer) for timer in state.timers]
    for combatant in state.combatants.values():
        named += [(f"{combatant.name}: {each.name}", each) for each in combatant.conditions]
    return [
        Due(f"{name} ends with the next turn")
        for name, condition in named
        if condition.unit == "t" and condition.ends == state.clock + 1 and not condition.fatal
    ]


def assumption(state: State, command: Command) -> str:
    """What the rules take for granted in this command, and the referee may not (rule W3)."""
    if command.verb != "damage" or not command.values["amount"].isdigit():
        return ""
    if "wp" in command.values or "crit" in command.values:
        return ""
    victims = map(state.combatants.get, command.who.get("who", ()))
    if not any(victim and victim.fp is not None for victim in victims):
        return ""
    if command.who.get("by") and not command.flag("spell"):
        return "it costs as many WP as the weapon's least; wp=N for another"
    return "a bare number costs 1 WP; wp=N for more"


def another_light(state: State, name: str, time: str = "") -> str:
    """The command that starts a timer of this kind beside any that are running."""
    running = {timer.name.casefold() for timer in state.timers}
    if name.casefold() not in running:
        return f"timer {name}"
    free = next(f"{name} {n}" for n in count(2) if f"{name} {n}".casefold() not in running)
    return f'timer "{free}" {time or marking.usual_terms(name).time}'.strip()


def recoverers(state: State) -> list[Combatant]:
    """Those of the party who could spend a reserve die now."""
    return [
        combatant
        for combatant in state.combatants.values()
        if combatant.sheet.side == PARTY
        and not (healing.cannot_recover(combatant) or healing.should_not_recover(combatant))
    ]


def boost_offer(
    before: State, state: State, command: Command, events: Sequence[Event]
) -> Offer | None:
    """The first failed roll of this command that its roller has the reserves to turn.

    `state` is the one after the command.
    """
    avoided = Counter[Id]()
    if "avoid" not in command.values:
        for spent in avoidances(events).values():
            avoided[spent.who] += spent.amount
    attackers = command.who["who"] if command.verb == "attack" else ()
    for save in _failed_saves_against_powers(events):
        # An attacker's boost goes to its attack roll, and one who was down could buy none.
        was = before.combatants.get(save.who or "")
        if was is None or was.status != "up" or was.id in attackers:
            continue
        # It was up when it rolled, whatever the power then did to it.
        saver = replace(state.combatants[was.id], status="up")
        if avoided[saver.id] and command.verb != "attack":  # A rider follows its blow's damage.
            saver = replace(saver, reserves=points_left(saver) + avoided[saver.id])
        if offer := _offer(saver, save, command):
            return offer
    have_rolled: set[Id | None] = set()
    for roll in events:
        if isinstance(roll, Struck) and roll.by in attackers:  # That blow may have needed no roll.
            have_rolled.add(roll.by)
        if not isinstance(roll, Rolled) or roll.name not in ("hit", "save", "check"):
            continue
        if roll.who in have_rolled:  # A boost goes to the first roll of several.
            continue
        have_rolled.add(roll.who)
        roller = state.combatants.get(roll.who or "")
        if roller is None or not _could_be_turned(roll, command):
            continue
        # A save comes before its damage, so what went on avoiding that could buy a boost instead.
        if avoided[roller.id]:
            roller = replace(roller, status="up", reserves=points_left(roller) + avoided[roller.id])
        if offer := _offer(roller, roll, command):
            return offer
    return None


def _failed_saves_against_powers(events: Sequence[Event]) -> list[Rolled]:
    """The first of each combatant's, which is the one that a boost goes to."""
    first: dict[str | None, Rolled] = {}
    for roll, result in pairwise(events):
        if not (isinstance(roll, Rolled) and isinstance(result, Affected)):
            continue
        if roll.name == "save" and not roll.success:
            first.setdefault(roll.who, roll)
    return list(first.values())


def _could_be_turned(roll: Rolled, command: Command) -> bool:
    if roll.success or roll.target is None or roll.dice == str(D6):
        return False
    if roll.name == "hit":
        return roll.natural != 1 and not command.flag("spell")
    if roll.name == "save":  # The save that a blow forces at zero is none of the command's own.
        return command.verb == "save" or "vs" in command.values
    if command.verb not in ("check", "skill"):  # Nor is a check that a house rule asks for.
        return False
    if roll.label in ABILITIES:
        return roll.natural != 20
    return command.verb != "skill" or roll.total <= BEST_CHANCE


def _offer(roller: Combatant, roll: Rolled, command: Command) -> Offer | None:
    spend = next((each for each in buying.on_offer(roller) if each.key == "boost"), None)
    if spend is None or command.verb not in spend.verbs:
        return None
    assert roll.target is not None
    short = abs(roll.target - roll.total)
    best_of_a_die = spend.sides * spend.percent if command.verb == "skill" else spend.sides
    dice = ceil(short / best_of_a_die)
    # A damage boost declared with a miss must be paid for too if that becomes a hit.
    owed = command.number("dmgboost") if roll.name == "hit" else 0
    if dice + owed > buying.most_of(roller, spend):
        return None
    return Offer(roller.id, short, dice, dice * spend.price, points_left(roller))
