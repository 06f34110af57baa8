"""From a command to its events. Every rule and every roll happens below this function."""

from collections.abc import Callable

from winded.engine.dice.cup import Cup, NeedRoll
from winded.engine.model.command import Command
from winded.engine.model.events import Event
from winded.engine.model.state import State
from winded.engine.rules.play import Play
from winded.engine.rules.steps import (
    conditions,
    initiative,
    injuries,
    max_points,
    morale,
    spending,
    status,
    time,
)
from winded.engine.rules.verbs import checks, clerics, combat, fights, healing, magic, roster

RULES: dict[str, Callable[[Play], None]] = {
    "rules": max_points.rules,
    "pc": roster.pc,
    "add": roster.add,
    "set": roster.set_stats,
    "remove": roster.remove,
    "fight": fights.fight,
    "next": fights.next_turn,
    "round": fights.next_round,
    "end": fights.end,
    "swap": initiative.swap,
    "attack": combat.attack,
    "damage": combat.damage,
    "hazard": combat.hazard,
    "heal": healing.heal,
    "cure": healing.cure,
    "aid": healing.aid,
    "save": checks.save,
    "check": checks.check,
    "skill": checks.skill,
    "react": checks.react,
    "roll": checks.roll,
    "note": checks.note,
    "morale": morale.morale,
    "cast": magic.cast,
    "declare": magic.declare,
    "counter": magic.counter,
    "turn": clerics.turn,
    "channel": clerics.channel,
    "spend": spending.spend,
    "mark": conditions.mark,
    "unmark": conditions.unmark,
    "timer": conditions.timer,
    "injure": injuries.injure,
    "mend": injuries.mend,
    "withdraw": checks.withdraw,
    "wait": time.wait,
    "rest": time.rest,
    "recover": time.recover,
    "aftermath": time.aftermath,
    "sleep": time.sleep,
    "downtime": time.downtime,
}


class Unfinished(NeedRoll):
    """A roll is needed, and this is what is certain to happen before it."""

    def __init__(self, need: NeedRoll, events: list[Event], state: State) -> None:
        super().__init__(need.question)
        self.events = events
        self.state = state


def decide(
    state: State, command: Command, cup: Cup, origin: tuple[int, int] = (0, 0)
) -> tuple[list[Event], State]:
    """The command's events, and the state that `evolve` makes of them.

    `origin` is the action's number and the command's place in it, which newcomers' ids come from.
    Raises a Refusal, or Unfinished.
    """
    play = Play(state, command, cup, origin)
    try:
        RULES[command.verb](play)
    except NeedRoll as need:
        raise Unfinished(need, play.events, play.state) from None
    # W10: whoever spends the last FP completes the action first.
    for who in play.spenders:
        status.drop_if_spent(play, who)
    if play.someone_fell:
        morale.remind(play)
    return play.events, play.state
