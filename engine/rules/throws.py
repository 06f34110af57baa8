"""Saves and checks (B5, B6), and the points that can be paid to better them (P5)."""

from winded.engine.dice.amount import D20, amount
from winded.engine.events import Hexed, Rolled, Spent
from winded.engine.refusal import Refusal
from winded.engine.rules import classes
from winded.engine.rules.play import Play, not_up
from winded.engine.sheet import Id
from winded.engine.state import Combatant

BOOST_ROLLS = {"boost": "extra", "dmgboost": "dmgextra"}
# The purposes of a `Spent` that other rules look for.
AVOIDING, BOOSTING = "avoiding damage", "a boost"


def purse(one: Combatant) -> int:
    """The reserves or FP that it has left."""
    return one.fp or one.reserves or 0


def pay(play: Play, who: Id, cost: int, purpose: str) -> None:
    """A forced overspend stops at 0."""
    one = play[who]
    cost = min(cost, purse(one))
    if not cost:
        return
    if one.fp is None:
        play.emit(Spent(who, cost, purpose, reserves=purse(one) - cost))
    else:
        play.emit(Spent(who, cost, purpose, fp=one.fp - cost))
    play.spenders.append(who)


def take_boost(play: Play, who: Id, key: str) -> list[int]:
    """Pay for the dice that it bought for this roll, and say how many are in each lot."""
    if (who, key) not in play.boosts:
        return []
    lots, price = play.boosts.pop((who, key))
    if why := not_up(play[who]):
        raise Refusal(f"{play[who].name} {why} by then, and only those who are up can spend.")
    pay(play, who, sum(lots) * price, BOOSTING)
    return lots


def roll_boost(play: Play, who: Id, key: str, lots: list[int]) -> int:
    return sum(play.roll(BOOST_ROLLS[key], who, amount(f"{lot}d6")).total for lot in lots)


def boost(play: Play, who: Id) -> int:
    """What its boost adds to the attack roll, save or check just thrown."""
    return roll_boost(play, who, "boost", take_boost(play, who, "boost")) if play.boosts else 0


def saving_throw(play: Play, who: Id, save: str, mod: int = 0) -> Rolled:
    one = play[who]
    die = play.throw("save", who, D20)
    modifiers = [(mark.name, mark.save) for mark in one.conditions]
    modifiers += [("mod", mod), ("boost", boost(play, who))]
    if save == "spells" and one.hex:
        modifiers.append(("caster's FP", -one.hex))
        play.emit(Hexed(who, 0))
    return play.report(die, D20, modifiers, target=classes.save_number(one.sheet, save), label=save)


def ability_check(play: Play, who: Id, ability: str, mod: int = 0) -> Rolled:
    """Low is good, so what helps is taken off the roll."""
    die = play.throw("check", who, D20)
    modifiers = [("mod", -mod), ("boost", -boost(play, who))]
    score = play[who].sheet.score(ability)
    return play.report(die, D20, modifiers, target=score, under=True, label=ability)
