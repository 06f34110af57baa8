"""What only clerics do: turning undead (B12) and channelling FP (W12)."""

from functools import partial

from winded.engine.dice.amount import TWO_D6
from winded.engine.model.events import Channelled, Damaged, Turned
from winded.engine.model.state import Combatant
from winded.engine.refusal import Refusal
from winded.engine.rules.lookups import classes
from winded.engine.rules.play import Play, dead, not_up
from winded.engine.rules.steps import payment, points, spending, status

_NEEDS = (7, 9, 11)
_DESTROYS = -3
_PAST_THE_TABLE = 10  # hit dice


def _column(combatant: Combatant) -> int:
    count = max(1, classes.level_of(combatant.sheet))
    if count <= 2:
        return count + (count == 2 and classes.dice_of(combatant.sheet).stars > 0)
    return min(count + 1, 8)


def turn(play: Play) -> None:
    cleric = play.pick_one("who", should_not=partial(status.out_of_action, play))
    if classes.class_of(cleric.sheet) != "cleric":
        play.forbid(f"Only clerics turn undead, and {cleric.name} is none.")
    level, swept = classes.level_of(cleric.sheet), set(play.command.swept)
    # Nobody has to flag the undead. Where some are flagged, a side or pattern means those.
    flagged = any(combatant.sheet.undead and combatant.id in swept for combatant in play.everyone())

    def unfit(combatant: Combatant) -> str:
        return "cannot turn itself" if combatant.id == cleric.id else not_up(combatant)

    def beyond(combatant: Combatant) -> str:
        if flagged and combatant.id in swept and not combatant.sheet.undead:
            return "is not undead"
        too_strong = _column(combatant) - level >= len(_NEEDS)
        if too_strong or classes.level_of(combatant.sheet) >= _PAST_THE_TABLE:
            return f"is too strong for a cleric of level {level}"
        return ""

    def needs(combatant: Combatant) -> int:
        gap = _column(combatant) - level
        return _NEEDS[min(gap, len(_NEEDS) - 1)] if gap >= 0 else 0

    targets = play.pick("target", unfit, beyond)
    targets.sort(key=lambda combatant: (classes.level_of(combatant.sheet), _column(combatant)))
    bought = spending.buy(play, cleric, ("fproll", "fphd"), "turning")
    if numbers := [needs(combatant) for combatant in targets if needs(combatant)]:
        bonuses = [("FP", bought.get("fproll", 0)), ("mod", play.command.number("mod"))]
        total = play.roll("turn", cleric.id, TWO_D6, bonuses, target=min(numbers)).total
        targets = [combatant for combatant in targets if needs(combatant) <= max(total, 0)]
    affected: list[Combatant] = []
    if targets:
        dice = play.roll("affect", cleric.id, TWO_D6, [("FP", bought.get("fphd", 0))]).total
        for combatant in targets:
            dice -= max(1, classes.level_of(combatant.sheet))
            if dice < 0 and affected:
                break
            affected.append(combatant)
    play.emit(Turned(cleric.id, len(affected)))
    for combatant in affected:
        destroyed = _column(combatant) - level <= _DESTROYS
        if destroyed:
            play.emit(Damaged(combatant.id, combatant.hp, 0, combatant.fp and 0, cleric.id))
        status.fall(play, combatant.id, "dead" if destroyed else "fled")


def channel(play: Play) -> None:
    cleric, target = play.pick_one("who", not_up), play.pick_one("target", dead)
    spending.allowed(play, cleric, "channel")
    if target.fp is None or target.id == cleric.id:
        raise Refusal(f"FP are channelled to another who has them, so not to {target.name}.")
    wanted, room = play.command.number("points"), max(0, target.hp - target.fp)
    this_round = max(0, classes.level_of(cleric.sheet) - cleric.channelled)
    most = min(room, this_round, payment.purse(cleric))
    if wanted > room:
        play.forbid(f"{target.name} has room for {room} FP: channel {most} at most.")
    if wanted > this_round:
        play.forbid(f"{cleric.name} may channel the level in a round: {most} more at most.")
    spending.afford(play, cleric, wanted)
    moved = min(wanted, room, payment.purse(cleric))
    payment.pay(play, cleric.id, moved, "channelling")
    play.emit(Channelled(cleric.id, target.id, moved))
    points.refresh_fp(play, target.id, target.fp + moved)
