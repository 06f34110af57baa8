"""Healing, cures and first aid (B10, D6, I4, P11, W6, W9)."""

from winded.engine.dice.amount import D6, amount
from winded.engine.model.state import Combatant
from winded.engine.rules.lookups import classes
from winded.engine.rules.options import option, zero_of
from winded.engine.rules.play import Play, dead


def heal(play: Play, magical: bool = False) -> None:
    for combatant in play.pick("who", dead):
        zero_of(play.state, combatant).heal(
            play, combatant.id, _points(play, combatant), magical, None
        )


def cure(play: Play) -> None:
    heal(play, magical=True)


def _points(play: Play, combatant: Combatant) -> int:
    if "amount" in play.command.values:
        dice = amount(play.command.values["amount"])
        return play.roll("heal", combatant.id, dice, least=0).total if dice.count else dice.bonus
    by_hit_dice = option(play.state, "cure", combatant.model) == "hd"
    bonus = ("hit dice", classes.dice_of(combatant.sheet).count) if by_hit_dice else ("", 1)
    return play.roll("heal", combatant.id, D6, [bonus]).total


def aid(play: Play) -> None:
    def needs_none(combatant: Combatant) -> str:
        return dead(combatant) or (
            "" if combatant.down else "needs no first aid: it is for those who are down"
        )

    for combatant in play.pick("who", needs_none):
        zero_of(play.state, combatant).aid(play, combatant.id)
