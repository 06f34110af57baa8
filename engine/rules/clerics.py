"""What only clerics do: turning undead (B12) and channelling FP (W12)."""

from functools import partial

from winded.engine.dice.amount import TWO_D6
from winded.engine.events import Channelled, Damaged, Turned
from winded.engine.refusal import Refusal
from winded.engine.rules import classes, points, spending, status, throws
from winded.engine.rules.play import Play, dead, not_up
from winded.engine.state import Combatant

_NEEDS = (7, 9, 11)
_DESTROYS = -3
_PAST_THE_TABLE = 10  # hit dice


def _column(one: Combatant) -> int:
    count = max(1, classes.level_of(one.sheet))
    if count <= 2:
        return count + (count == 2 and classes.dice_of(one.sheet).stars > 0)
    return min(count + 1, 8)


def turn(play: Play) -> None:
    cleric = play.pick_one("who", should_not=partial(status.out_of_action, play))
    if classes.class_of(cleric.sheet) != "cleric":
        play.forbid(f"Only clerics turn undead, and {cleric.name} is none.")
    level, swept = classes.level_of(cleric.sheet), set(play.command.swept)
    # Nobody has to flag the undead. Where some are flagged, a side or pattern means those.
    flagged = any(one.sheet.undead and one.id in swept for one in play.everyone())

    def unfit(one: Combatant) -> str:
        return "cannot turn itself" if one.id == cleric.id else not_up(one)

    def beyond(one: Combatant) -> str:
        if flagged and one.id in swept and not one.sheet.undead:
            return "is not undead"
        too_strong = _column(one) - level >= len(_NEEDS)
        if too_strong or classes.level_of(one.sheet) >= _PAST_THE_TABLE:
            return f"is too strong for a cleric of level {level}"
        return ""

    def needs(one: Combatant) -> int:
        gap = _column(one) - level
        return _NEEDS[min(gap, len(_NEEDS) - 1)] if gap >= 0 else 0

    targets = play.pick("target", unfit, beyond)
    targets.sort(key=lambda one: (classes.level_of(one.sheet), _column(one)))
    bought = spending.buy(play, cleric, ("fproll", "fphd"), "turning")
    if numbers := [needs(one) for one in targets if needs(one)]:
        bonuses = [("FP", bought.get("fproll", 0)), ("mod", play.command.number("mod"))]
        total = play.roll("turn", cleric.id, TWO_D6, bonuses, target=min(numbers)).total
        targets = [one for one in targets if needs(one) <= max(total, 0)]
    affected: list[Combatant] = []
    if targets:
        dice = play.roll("affect", cleric.id, TWO_D6, [("FP", bought.get("fphd", 0))]).total
        for one in targets:
            dice -= max(1, classes.level_of(one.sheet))
            if dice < 0 and affected:
                break
            affected.append(one)
    play.emit(Turned(cleric.id, len(affected)))
    for one in affected:
        destroyed = _column(one) - level <= _DESTROYS
        if destroyed:
            play.emit(Damaged(one.id, one.hp, 0, one.fp and 0, cleric.id))
        status.fall(play, one.id, "dead" if destroyed else "fled")


def channel(play: Play) -> None:
    cleric, target = play.pick_one("who", not_up), play.pick_one("target", dead)
    spending.allowed(play, cleric, "channel")
    if target.fp is None or target.id == cleric.id:
        raise Refusal(f"FP are channelled to another who has them, so not to {target.name}.")
    wanted, room = play.command.number("points"), max(0, target.hp - target.fp)
    this_round = max(0, classes.level_of(cleric.sheet) - cleric.channelled)
    most = min(room, this_round, throws.purse(cleric))
    if wanted > room:
        play.forbid(f"{target.name} has room for {room} FP: channel {most} at most.")
    if wanted > this_round:
        play.forbid(f"{cleric.name} may channel the level in a round: {most} more at most.")
    spending.afford(play, cleric, wanted)
    moved = min(wanted, room, throws.purse(cleric))
    throws.pay(play, cleric.id, moved, "channelling")
    play.emit(Channelled(cleric.id, target.id, moved))
    points.refresh_fp(play, target.id, target.fp + moved)
