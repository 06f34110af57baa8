"""Pairing the items under Attacks with those under Damage, by their names or by their order."""

from itertools import chain
from typing import NamedTuple

from winded.saves.bestiary.importers.monster.attack_lists import (
    TOO_MANY_ATTACKS,
    AttackItem,
    key_words,
)

_MOST_PAIRED = 12  # kinds of attack; more than any book lists, and each is tried with every damage


class Blow(NamedTuple):
    """One attack of a round."""

    name: str  # may be empty
    dice: str
    text: str  # all that is printed about it, where its extra effects are looked for


def expand(items: list[AttackItem]) -> list[Blow]:
    """One for each attack that has damage: `2 claws (1d4)` and `claws (1d4/1d4)` both give two."""
    blows = []
    for item in items:
        each_dice = item.dice * item.times if len(item.dice) == 1 else item.dice
        blows += [Blow(item.name, dice, item.text) for dice in each_dice]
    return blows[:TOO_MANY_ATTACKS]


def _with_damage(attack: AttackItem, roll: Blow) -> Blow:
    return Blow(attack.name or roll.name, roll.dice, f"{attack.text}, {roll.text}")


def pair_with_damage(
    attacks: list[AttackItem], damages: list[AttackItem], damage_text: str
) -> tuple[list[Blow], bool]:
    """Each attack with its damage, and whether the two lists fitted together without doubt."""
    rolls = expand(damages)
    attacks = [attack for attack in attacks if attack.times > 0]
    if len(attacks) > _MOST_PAIRED:
        return rolls, False
    if not attacks:
        # Several rolls that all have names may be a choice of weapons, and not a routine.
        may_be_choices = len(rolls) > 1 and all(roll.name for roll in rolls)
        return rolls, not may_be_choices
    named = [_damages_that_name(attack, damages) for attack in attacks]
    if any(named):
        return _pair_by_name(attacks, damages, named, damage_text)

    # No names agree, so only the order can tell.
    each_attack = list(chain.from_iterable([attack] * attack.times for attack in attacks))
    if len(rolls) == len(each_attack):  # `2 claws, bite` with `1d4/1d4/1d8`
        return list(map(_with_damage, each_attack[:TOO_MANY_ATTACKS], rolls)), True
    if len(damages) == len(attacks):  # `2 claws, bite` with `1d4/1d8`
        return _pair_by_name(attacks, damages, named, damage_text)
    if len(rolls) == 1:  # `2 claws, bite` with `1d4`
        blows = [_with_damage(attack, rolls[0]) for attack in each_attack[:TOO_MANY_ATTACKS]]
        return blows, len(attacks) == 1
    return rolls[: len(each_attack)], False


def _damages_that_name(attack: AttackItem, damages: list[AttackItem]) -> list[AttackItem]:
    """Those that share most words with it. `sting` is a stinger's, and `bite` a snakebite's."""
    words = key_words(attack.name)
    shared = [
        sum(any(word in other or other in word for other in damage.words) for word in words)
        for damage in damages
    ]
    most = max(shared, default=0)
    return [damage for damage, count in zip(damages, shared, strict=True) if count == most > 0]


def _pair_by_name(
    attacks: list[AttackItem],
    damages: list[AttackItem],
    named: list[list[AttackItem]],
    damage_text: str,
) -> tuple[list[Blow], bool]:
    """An attack has the damages that name it, or else the unclaimed one at its own place."""
    paired: list[Blow] = []
    is_certain = True
    claimed = set(map(id, chain.from_iterable(named)))
    for place, (attack, its_damages) in enumerate(zip(attacks, named, strict=True)):
        if not its_damages and place < len(damages) and id(damages[place]) not in claimed:
            its_damages = [damages[place]]
        rolls = expand(its_damages)
        if not its_damages:
            # It is left out. That is expected only if Damage names it, as an alternative or remark.
            is_certain &= any(word in damage_text for word in key_words(attack.name))
        if not rolls and attack.name == "weapon":  # It is made, and its dice are not given.
            is_certain = False
        if len(rolls) != attack.times:
            is_certain &= len({roll.dice for roll in rolls}) <= 1
            rolls = rolls[:1] * attack.times
        paired += [_with_damage(attack, roll) for roll in rolls]
    return paired[:TOO_MANY_ATTACKS], is_certain
