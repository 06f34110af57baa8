"""Lasting injuries (I6–I9), and the berserk rage that a cracked skull brings (I7)."""

from typing import Literal

from winded.engine.dice.amount import D6, TWO_D6
from winded.engine.model.events import Injured, InjuryHealed, Marked, Unmarked
from winded.engine.model.sheet import Id
from winded.engine.model.state import Condition, Injury
from winded.engine.refusal import Refusal
from winded.engine.rules.lookups import effects
from winded.engine.rules.play import Play, dead
from winded.engine.rules.steps.payment import ability_check

MELEE = Condition("melee", ab=2, ac=-2)
PERMANENT_AFTER = 14  # days left


def inflict(play: Play, who: Id, weeks: bool) -> None:
    number = play.roll("injury", who, D6).total
    kind = list(effects.INJURIES)[number - 1]
    side: Literal["left", "right"] | None = None
    if number <= 3:
        side = "right" if play.roll("limb", who, D6).total % 2 else "left"
    for old in play[who].injuries:
        if (old.kind, old.side) == (kind, side):  # I8
            left = play.state.days_left(old)
            if left is None or left > PERMANENT_AFTER:
                play.emit(Injured(who, Injury(kind, side)))
                return
            weeks = True
    days = play.roll("weeks" if weeks else "days", who, TWO_D6).total * (7 if weeks else 1)
    play.emit(Injured(who, Injury(kind, side, play.state.day + days), days))


def injure(play: Play) -> None:
    weeks = play.cup.was_given("weeks")
    for combatant in play.pick("who", dead):
        inflict(play, combatant.id, weeks)


def mend(play: Play) -> None:
    """The referee takes an injury away, permanent or not."""
    combatant, wanted = play.pick_one("who"), play.command.values["injury"].casefold()
    found = [i for i in combatant.injuries if wanted in (i.kind, effects.injury_name(i))]
    if len(found) != 1:
        has = ", ".join(map(effects.injury_name, combatant.injuries)) or "none"
        raise Refusal(f"Name one of {combatant.name}'s injuries: {has}.")
    play.emit(InjuryHealed(combatant.id, found[0]))


def plunge(play: Play, who: Id) -> None:
    combatant = play[who]
    if (
        effects.hurt(combatant, "skull")
        and combatant.status == "up"
        and not combatant.has(MELEE.name)
    ):
        play.emit(Marked(who, MELEE))


def fight_begins(play: Play) -> None:
    for combatant in play.everyone():
        berserker = effects.hurt(combatant, "skull") and combatant.status == "up"
        if berserker and not ability_check(play, combatant.id, "wis").success:
            plunge(play, combatant.id)


def calm(play: Play) -> None:
    for combatant in play.everyone():
        if combatant.conditions and combatant.has(MELEE.name):
            play.emit(Unmarked(combatant.id, MELEE.name))
