"""Healing, cures and first aid (B10, D6, I4, P11, W6, W9)."""

from winded.engine.dice.amount import D6, amount
from winded.engine.rules import classes
from winded.engine.rules.options import option, zero_of
from winded.engine.rules.play import Play, dead
from winded.engine.state import Combatant


def heal(play: Play, magical: bool = False) -> None:
    for one in play.pick("who", dead):
        zero_of(play.state, one).heal(play, one.id, _points(play, one), magical, None)


def cure(play: Play) -> None:
    heal(play, magical=True)


def _points(play: Play, one: Combatant) -> int:
    if "amount" in play.command.values:
        dice = amount(play.command.values["amount"])
        return play.roll("heal", one.id, dice, least=0).total if dice.count else dice.bonus
    by_hit_dice = option(play.state, "cure", one.model) == "hd"
    bonus = ("hit dice", classes.dice_of(one.sheet).count) if by_hit_dice else ("", 1)
    return play.roll("heal", one.id, D6, [bonus]).total


def aid(play: Play) -> None:
    def needs_none(one: Combatant) -> str:
        return dead(one) or ("" if one.down else "needs no first aid: it is for those who are down")

    for one in play.pick("who", needs_none):
        zero_of(play.state, one).aid(play, one.id)
