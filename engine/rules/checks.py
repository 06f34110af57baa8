"""Rolls made for their own sake: saves, checks, skills and reactions (B5, B6, I7)."""

from bisect import bisect_left

from winded.engine.dice.amount import D20, D100, TWO_D6, amount
from winded.engine.events import Noted, Reacted, Unmarked, Withdrew
from winded.engine.rules import effects, spending, throws
from winded.engine.rules.injuries import MELEE
from winded.engine.rules.play import Play, dead, not_up

BEST_CHANCE = 99  # W15
_REACTIONS = (
    "they attack",
    "hostile, and may attack",
    "uncertain",
    "indifferent, and may talk",
    "friendly",
)


def save(play: Play) -> None:
    for one in play.pick("who", should_not=dead):
        spending.order_boosts(play, one, ("boost",))
        throws.saving_throw(
            play, one.id, play.command.values["against"], play.command.number("mod")
        )


def check(play: Play) -> None:
    against, mod = play.command.values["against"], play.command.number("mod")
    for one in play.pick("who", should_not=not_up):
        spending.order_boosts(play, one, ("boost",))
        if against.isdigit():
            die = play.throw("check", one.id, D20)
            modifiers = [("mod", mod), ("boost", throws.boost(play, one.id))]
            play.report(die, D20, modifiers, target=int(against))
        else:
            throws.ability_check(play, one.id, against, mod)


def skill(play: Play) -> None:
    for one in play.pick("who", should_not=not_up):
        spending.order_boosts(play, one, ("boost",))
        chance = play.command.number("percent") + play.command.number("mod")
        if dice := spending.buy(play, one, ("fp",), "the skill").get("fp"):
            chance += play.roll("extra", one.id, amount(f"{dice}d6")).total
        die = play.throw("check", one.id, D100)
        chance += 5 * throws.boost(play, one.id)
        play.report(die, D100, target=min(chance, BEST_CHANCE), under=True, label="skill")


def withdraw(play: Play) -> None:
    """I7: only a berserker in melee has to check."""
    for one in play.pick("who", should_not=not_up):
        spending.order_boosts(play, one, ("boost",))
        if one.has(MELEE.name):
            if not throws.ability_check(play, one.id, "wis", play.command.number("mod")).success:
                continue
            play.emit(Unmarked(one.id, MELEE.name))
        play.emit(Withdrew(one.id))


def react(play: Play) -> None:
    one = play.pick_one("who", should_not=not_up) if play.command.who else None
    who, scars = (one.id, effects.hurt(one, "scars")) if one else (None, 0)
    roll = play.roll("react", who, TWO_D6, [("scars", -scars), ("mod", play.command.number("mod"))])
    play.emit(Reacted(who, _REACTIONS[bisect_left((2, 5, 8, 11), roll.total)]))


def roll(play: Play) -> None:
    values = play.command.values
    play.roll("roll", None, amount(values["amount"]), label=values.get("label", ""))


def note(play: Play) -> None:
    play.emit(Noted(play.command.values["text"]))
