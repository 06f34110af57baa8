"""Saves and checks (B5, B6), and the points that can be paid to better them (P5)."""

from winded.engine.dice.amount import D20, amount
from winded.engine.model.events import Hexed, Rolled, Spent
from winded.engine.model.sheet import Id
from winded.engine.model.state import Combatant
from winded.engine.refusal import Refusal
from winded.engine.rules.lookups import classes
from winded.engine.rules.play import Play, not_up

BOOST_ROLLS = {"boost": "extra", "dmgboost": "dmgextra"}
# The purposes of a `Spent` that other rules look for.
AVOIDING, BOOSTING = "avoiding damage", "a boost"


def purse(combatant: Combatant) -> int:
    """The reserves or FP that it has left."""
    return combatant.fp or combatant.reserves or 0


def pay(play: Play, who: Id, cost: int, purpose: str) -> None:
    """A forced overspend stops at 0."""
    combatant = play[who]
    cost = min(cost, purse(combatant))
    if not cost:
        return
    if combatant.fp is None:
        play.emit(Spent(who, cost, purpose, reserves=purse(combatant) - cost))
    else:
        play.emit(Spent(who, cost, purpose, fp=combatant.fp - cost))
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
    combatant = play[who]
    die = play.throw("save", who, D20)
    modifiers = [(mark.name, mark.save) for mark in combatant.conditions]
    modifiers += [("mod", mod), ("boost", boost(play, who))]
    if save == "spells" and combatant.hex:
        modifiers.append(("caster's FP", -combatant.hex))
        play.emit(Hexed(who, 0))
    return play.report(
        die, D20, modifiers, target=classes.save_number(combatant.sheet, save), label=save
    )


def ability_check(play: Play, who: Id, ability: str, mod: int = 0) -> Rolled:
    """Low is good, so what helps is taken off the roll."""
    die = play.throw("check", who, D20)
    modifiers = [("mod", -mod), ("boost", -boost(play, who))]
    score = play[who].sheet.score(ability)
    return play.report(die, D20, modifiers, target=score, under=True, label=ability)
