"""Who may spend what, and how much (P5, W10). Models list what is for sale."""

from collections.abc import Iterable

from winded.engine import limits
from winded.engine.model.command import BoostKey
from winded.engine.model.state import Combatant
from winded.engine.refusal import Refusal
from winded.engine.rules.hp_models import MODELS
from winded.engine.rules.hp_models.model import Spend
from winded.engine.rules.lookups import classes
from winded.engine.rules.options import model_of
from winded.engine.rules.play import Play, not_up
from winded.engine.rules.steps.payment import pay, purse
from winded.engine.wording import listed


def on_offer(combatant: Combatant) -> list[Spend]:
    """What this class can buy under this model."""
    calling = classes.class_of(combatant.sheet)
    return [s for s in model_of(combatant).spends if not s.classes or calling in s.classes]


def budget(combatant: Combatant) -> int:
    """The most that it could spend in one action."""
    cap = model_of(combatant).allowance(combatant)
    return (
        0
        if combatant.status != "up"
        else purse(combatant)
        if cap is None
        else min(cap, purse(combatant))
    )


def most_of(combatant: Combatant, spend: Spend) -> int:
    """The highest N that it could type for this key."""
    return budget(combatant) // spend.price // spend.step * spend.step


def allowed(play: Play, combatant: Combatant, key: str) -> Spend:
    """The terms on which it can spend on `key`."""
    spend = next((each for each in model_of(combatant).spends if each.key == key), None)
    if spend is None:
        owners = [name for name, m in MODELS.items() if any(s.key == key for s in m.spends)]
        raise Refusal(
            f"`{key}` belongs to {listed(owners)}, and {combatant.name} is under {combatant.model}:"
            " the most that can be spent on it is 0."
        )
    if spend not in on_offer(combatant):
        play.forbid(
            f"`{key}` is for a {listed(spend.classes, 'or')}:"
            f" the most that {combatant.name} can spend on it is 0."
        )
    return spend


def afford(play: Play, combatant: Combatant, cost: int, hint: str = "") -> None:
    """Refuse what one action cannot pay for."""
    if cost <= budget(combatant):
        return
    if why := not_up(combatant):
        raise Refusal(f"{combatant.name} {why}, and only those who are up can spend.")
    currency = model_of(combatant).currency
    why = (
        "has only"
        if budget(combatant) == purse(combatant)
        else "may spend the level in one action:"
    )
    most = f" ({hint})" if hint else ""
    play.forbid(
        f"That costs {cost} {currency}, and {combatant.name} {why} {budget(combatant)} at most{most}."
    )


def bargain(
    play: Play, combatant: Combatant, keys: Iterable[str], level: int = 1
) -> tuple[dict[str, int], int]:
    """The bonus that each of the command's keys would buy, and the cost of all.

    `level` is that of the spell, for what is priced by it.
    """
    bought, cost = {}, 0
    for key in keys:
        value = play.command.values.get(key, "0")
        if value in ("0", "no"):
            continue
        spend = allowed(play, combatant, key)
        number = level if value == "yes" else int(value)
        step = spend.step * (level if key == "fplevel" else 1)
        if not step:
            raise Refusal(f"A spell of level 0 cannot take `{key}`.")
        if number % step:
            most = min(number, budget(combatant)) // step * step
            play.forbid(f"{key}={number} would waste FP: it goes in {step}s. Try {key}={most}.")
        bought[key] = number // step
        cost += number * spend.price
    return bought, cost


def buy(play: Play, combatant: Combatant, keys: Iterable[str], purpose: str) -> dict[str, int]:
    """Pay for the bonuses that the command declares, before its dice."""
    if not play.command.values:
        return {}
    bought, cost = bargain(play, combatant, keys)
    afford(play, combatant, cost)
    pay(play, combatant.id, cost, purpose)
    return bought


def order_boosts(play: Play, combatant: Combatant, keys: Iterable[BoostKey]) -> None:
    """Set aside the boosts that it declares, or adds afterwards (P6). Each is paid when rolled."""
    command = play.command
    if not (command.values or command.boosts):
        return
    cost, hint = 0, ""
    for key in keys:
        late = [b.dice for b in command.boosts if (b.who, b.key) == (combatant.id, key)]
        lots = [lot for lot in (command.number(key), *late) if lot]
        if not lots:
            continue
        spend = allowed(play, combatant, key)
        limits.within(sum(lots), limits.DICE, "dice")
        victim = command.verb != "attack" and key == "boost"
        if command.flag("spell") and not victim:
            play.forbid("A roll that is part of a spell cannot be boosted; a save against it can.")
        play.boosts[combatant.id, key] = lots, spend.price
        cost, hint = cost + sum(lots) * spend.price, f"{most_of(combatant, spend)}d6"
    afford(play, combatant, cost, hint)


def spend(play: Play) -> None:
    def penniless(combatant: Combatant) -> str:
        if model_of(combatant).currency:
            return not_up(combatant)
        return f"has no reserves or FP under {combatant.model}: the most that can be spent is 0"

    cost = play.command.number("points")
    for combatant in play.pick("who", penniless):
        afford(play, combatant, cost)
        pay(play, combatant.id, cost, play.command.values.get("label", ""))
