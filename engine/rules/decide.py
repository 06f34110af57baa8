"""From a command to its events. Every rule and every roll happens below this function."""

from collections.abc import Callable, Collection

from winded.engine.dice.cup import Cup, NeedRoll
from winded.engine.model.command import Command
from winded.engine.model.events import Event, Injured, InjuryHealed, Marked, Unmarked
from winded.engine.model.state import State
from winded.engine.rules.combat import verbs as combat
from winded.engine.rules.conditions import verbs as conditions
from winded.engine.rules.fights import morale
from winded.engine.rules.fights import verbs as fights
from winded.engine.rules.health import max_points, status
from winded.engine.rules.health import verbs as health
from winded.engine.rules.magic import declaring
from winded.engine.rules.magic import verbs as magic
from winded.engine.rules.party import verbs as party
from winded.engine.rules.play import Play, Unfinished
from winded.engine.rules.powers import moments
from winded.engine.rules.powers import verbs as powers
from winded.engine.rules.rolls import verbs as rolls
from winded.engine.rules.rooms import verbs as rooms
from winded.engine.rules.roster import verbs as roster
from winded.engine.rules.spending import verbs as spending
from winded.engine.rules.spending.spends import Choices
from winded.engine.rules.table import verbs as table
from winded.engine.rules.time import verbs as time

RULES: dict[str, Callable[[Play, Command], None]] = {
    "rules": table.rules,
    "note": table.note,
    "pc": roster.pc,
    "add": roster.add,
    "set": roster.set_stats,
    "remove": roster.remove,
    "adventure": rooms.adventure,
    "room": rooms.room,
    "encounter": rooms.encounter,
    "xp": party.xp,
    "level": party.level,
    "drain": party.drain,
    "away": party.away,
    "back": party.back,
    "fight": fights.fight,
    "next": fights.next_turn,
    "round": fights.next_round,
    "end": fights.end,
    "swap": fights.swap,
    "move": fights.move,
    "surprise": fights.surprise,
    "morale": fights.check_morale,
    "withdraw": fights.withdraw,
    "retreat": fights.retreat,
    "attack": combat.attack,
    "damage": combat.damage,
    "hazard": combat.hazard,
    "heal": health.heal,
    "cure": health.cure,
    "aid": health.aid,
    "save": rolls.save,
    "check": rolls.check,
    "skill": rolls.skill,
    "react": rolls.react,
    "roll": rolls.roll,
    "cast": magic.cast,
    "declare": magic.declare,
    "counter": magic.counter,
    "use": powers.use,
    "breathe": powers.breathe,
    "wield": powers.wield,
    "kill": powers.kill,
    "turn": magic.turn,
    "channel": spending.channel,
    "spend": spending.spend,
    "mark": conditions.mark,
    "unmark": conditions.unmark,
    "timer": conditions.timer,
    "injure": conditions.injure,
    "mend": conditions.mend,
    "wait": time.wait,
    "rest": time.rest,
    "recover": time.recover,
    "aftermath": time.aftermath,
    "sleep": time.sleep,
    "downtime": time.downtime,
}
_CHANGE_WHAT_IS_BORNE = frozenset({Marked, Unmarked, Injured, InjuryHealed})


def decide(
    state: State,
    command: Command,
    cup: Cup,
    origin: tuple[int, int] = (0, 0),
    waived: Collection[str] = (),
) -> tuple[list[Event], State]:
    """The command's events, and the state that they lead to.

    `origin` is the action's number and the command's batch, which newcomers' ids come from.
    Raises a Refusal, or Unfinished.
    """
    play = Play(state, cup, moments.happen, origin)
    play.waived = waived
    if command.values:
        play.force = command.flag("force")
        play.runs_powers |= command.flag("apply")
    try:
        rooms.show_lurkers_if_met(play, command)
        RULES[command.verb](play, command)
        if play.blows_to_answer:
            play.choices = Choices(boosts=play.choices.boosts)  # `avoid=` was for the blow itself.
            moments.answer_blows(play)
        if not _CHANGE_WHAT_IS_BORNE.isdisjoint(map(type, play.events)):
            for before in state.combatants.values():
                max_points.follow_size(play, before)
    except NeedRoll as need:
        raise Unfinished(need, play.events, play.state) from None
    if play.state.fight:
        declaring.disrupt_casters(play, play.state.fight)
    # Whoever spends the last FP completes the action, and only then drops (rule W10).
    for who in play.spenders:
        status.drop_if_spent(play, who)
    if play.someone_fell_or_is_helpless:
        moments.release_the_held(play)
        morale.remind(play)
    return play.events, play.state
