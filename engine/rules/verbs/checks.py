"""Rolls made for their own sake: saves, checks, skills and reactions (B5, B6, I7)."""

from bisect import bisect_left

from winded.engine.dice.amount import D20, D100, TWO_D6, amount
from winded.engine.model.events import Noted, Reacted, Unmarked, Withdrew
from winded.engine.rules.lookups import effects
from winded.engine.rules.play import Play, dead, not_up
from winded.engine.rules.steps import payment, spending
from winded.engine.rules.steps.injuries import MELEE

BEST_CHANCE = 99  # W15
_REACTIONS = (
    "they attack",
    "hostile, and may attack",
    "uncertain",
    "indifferent, and may talk",
    "friendly",
)


def save(play: Play) -> None:
    for combatant in play.pick("who", should_not=dead):
        spending.order_boosts(play, combatant, ("boost",))
        payment.saving_throw(
            play, combatant.id, play.command.values["against"], play.command.number("mod")
        )


def check(play: Play) -> None:
    against, mod = play.command.values["against"], play.command.number("mod")
    for combatant in play.pick("who", should_not=not_up):
        spending.order_boosts(play, combatant, ("boost",))
        if against.isdigit():
            die = play.throw("check", combatant.id, D20)
            modifiers = [("mod", mod), ("boost", payment.boost(play, combatant.id))]
            play.report(die, D20, modifiers, target=int(against))
        else:
            payment.ability_check(play, combatant.id, against, mod)


def skill(play: Play) -> None:
    for combatant in play.pick("who", should_not=not_up):
        spending.order_boosts(play, combatant, ("boost",))
        chance = play.command.number("percent") + play.command.number("mod")
        if dice := spending.buy(play, combatant, ("fp",), "the skill").get("fp"):
            chance += play.roll("extra", combatant.id, amount(f"{dice}d6")).total
        die = play.throw("check", combatant.id, D100)
        chance += 5 * payment.boost(play, combatant.id)
        play.report(die, D100, target=min(chance, BEST_CHANCE), under=True, label="skill")


def withdraw(play: Play) -> None:
    """I7: only a berserker in melee has to check."""
    for combatant in play.pick("who", should_not=not_up):
        spending.order_boosts(play, combatant, ("boost",))
        if combatant.has(MELEE.name):
            if not payment.ability_check(
                play, combatant.id, "wis", play.command.number("mod")
            ).success:
                continue
            play.emit(Unmarked(combatant.id, MELEE.name))
        play.emit(Withdrew(combatant.id))


def react(play: Play) -> None:
    combatant = play.pick_one("who", should_not=not_up) if play.command.who else None
    who, scars = (combatant.id, effects.hurt(combatant, "scars")) if combatant else (None, 0)
    roll = play.roll("react", who, TWO_D6, [("scars", -scars), ("mod", play.command.number("mod"))])
    play.emit(Reacted(who, _REACTIONS[bisect_left((2, 5, 8, 11), roll.total)]))


def roll(play: Play) -> None:
    values = play.command.values
    play.roll("roll", None, amount(values["amount"]), label=values.get("label", ""))


def note(play: Play) -> None:
    play.emit(Noted(play.command.values["text"]))
