"""Who may spend what, and how much (P5, W10). Models list what is for sale."""

from collections.abc import Iterable

from winded.engine import limits
from winded.engine.command import BoostKey
from winded.engine.refusal import Refusal, listed
from winded.engine.rules import classes
from winded.engine.rules.models import MODELS
from winded.engine.rules.models.model import Spend
from winded.engine.rules.options import model_of
from winded.engine.rules.play import Play, not_up
from winded.engine.rules.throws import pay, purse
from winded.engine.state import Combatant


def on_offer(one: Combatant) -> list[Spend]:
    """What this class can buy under this model."""
    calling = classes.class_of(one.sheet)
    return [s for s in model_of(one).spends if not s.classes or calling in s.classes]


def budget(one: Combatant) -> int:
    """The most that it could spend in one action."""
    cap = model_of(one).allowance(one)
    return 0 if one.status != "up" else purse(one) if cap is None else min(cap, purse(one))


def most_of(one: Combatant, spend: Spend) -> int:
    """The highest N that it could type for this key."""
    return budget(one) // spend.price // spend.step * spend.step


def allowed(play: Play, one: Combatant, key: str) -> Spend:
    """The terms on which it can spend on `key`."""
    spend = next((each for each in model_of(one).spends if each.key == key), None)
    if spend is None:
        owners = [name for name, m in MODELS.items() if any(s.key == key for s in m.spends)]
        raise Refusal(
            f"`{key}` belongs to {listed(owners)}, and {one.name} is under {one.model}:"
            " the most that can be spent on it is 0."
        )
    if spend not in on_offer(one):
        play.forbid(
            f"`{key}` is for a {listed(spend.classes, 'or')}:"
            f" the most that {one.name} can spend on it is 0."
        )
    return spend


def afford(play: Play, one: Combatant, cost: int, hint: str = "") -> None:
    """Refuse what one action cannot pay for."""
    if cost <= budget(one):
        return
    if why := not_up(one):
        raise Refusal(f"{one.name} {why}, and only those who are up can spend.")
    currency = model_of(one).currency
    why = "has only" if budget(one) == purse(one) else "may spend the level in one action:"
    most = f" ({hint})" if hint else ""
    play.forbid(f"That costs {cost} {currency}, and {one.name} {why} {budget(one)} at most{most}.")


def bargain(
    play: Play, one: Combatant, keys: Iterable[str], level: int = 1
) -> tuple[dict[str, int], int]:
    """The bonus that each of the command's keys would buy, and the cost of all.

    `level` is that of the spell, for what is priced by it.
    """
    bought, cost = {}, 0
    for key in keys:
        value = play.command.values.get(key, "0")
        if value in ("0", "no"):
            continue
        spend = allowed(play, one, key)
        number = level if value == "yes" else int(value)
        step = spend.step * (level if key == "fplevel" else 1)
        if not step:
            raise Refusal(f"A spell of level 0 cannot take `{key}`.")
        if number % step:
            most = min(number, budget(one)) // step * step
            play.forbid(f"{key}={number} would waste FP: it goes in {step}s. Try {key}={most}.")
        bought[key] = number // step
        cost += number * spend.price
    return bought, cost


def buy(play: Play, one: Combatant, keys: Iterable[str], purpose: str) -> dict[str, int]:
    """Pay for the bonuses that the command declares, before its dice."""
    if not play.command.values:
        return {}
    bought, cost = bargain(play, one, keys)
    afford(play, one, cost)
    pay(play, one.id, cost, purpose)
    return bought


def order_boosts(play: Play, one: Combatant, keys: Iterable[BoostKey]) -> None:
    """Set aside the boosts that it declares, or adds afterwards (P6). Each is paid when rolled."""
    command = play.command
    if not (command.values or command.boosts):
        return
    cost, hint = 0, ""
    for key in keys:
        late = [b.dice for b in command.boosts if (b.who, b.key) == (one.id, key)]
        lots = [lot for lot in (command.number(key), *late) if lot]
        if not lots:
            continue
        spend = allowed(play, one, key)
        limits.within(sum(lots), limits.DICE, "dice")
        victim = command.verb != "attack" and key == "boost"
        if command.flag("spell") and not victim:
            play.forbid("A roll that is part of a spell cannot be boosted; a save against it can.")
        play.boosts[one.id, key] = lots, spend.price
        cost, hint = cost + sum(lots) * spend.price, f"{most_of(one, spend)}d6"
    afford(play, one, cost, hint)


def spend(play: Play) -> None:
    def penniless(one: Combatant) -> str:
        if model_of(one).currency:
            return not_up(one)
        return f"has no reserves or FP under {one.model}: the most that can be spent is 0"

    cost = play.command.number("points")
    for one in play.pick("who", penniless):
        afford(play, one, cost)
        pay(play, one.id, cost, play.command.values.get("label", ""))
