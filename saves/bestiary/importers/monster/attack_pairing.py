"""Pairing the items under Attacks with those under Damage, by their names or by their order."""

from collections import Counter, defaultdict
from functools import cache
from itertools import chain
from typing import NamedTuple

from winded.saves.bestiary.importers.monster.attack_lists import (
    TOO_MANY_ATTACKS,
    AttackItem,
    key_words,
)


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
    return blows


def _with_damage(attack: AttackItem, roll: Blow) -> Blow:
    return Blow(attack.name or roll.name, roll.dice, f"{attack.text}, {roll.text}")


def pair_with_damage(
    attacks: list[AttackItem], damages: list[AttackItem], damage_text: str
) -> tuple[list[Blow], bool]:
    """Each attack with its damage, and whether the two lists fitted together without doubt."""
    rolls = expand(damages)
    attacks = [attack for attack in attacks if attack.times > 0]
    if not attacks:
        # Several rolls that all have names may be a choice of weapons, and not a routine.
        may_be_choices = len(rolls) > 1 and all(roll.name for roll in rolls)
        return rolls, not may_be_choices
    mentions = _damages_by_word(attacks, damages)
    if any(mentions.values()):
        return _pair_by_name(attacks, damages, mentions, damage_text)

    # No names agree, so only the order can tell.
    each_attack = list(chain.from_iterable([attack] * attack.times for attack in attacks))
    if len(rolls) == len(each_attack):  # `2 claws, bite` with `1d4/1d4/1d8`
        return list(map(_with_damage, each_attack[:TOO_MANY_ATTACKS], rolls)), True
    if len(damages) == len(attacks):  # `2 claws, bite` with `1d4/1d8`
        return _pair_by_name(attacks, damages, mentions, damage_text)
    if len(rolls) == 1:  # `2 claws, bite` with `1d4`
        blows = [_with_damage(attack, rolls[0]) for attack in each_attack[:TOO_MANY_ATTACKS]]
        return blows, len(attacks) == 1
    return rolls[: len(each_attack)], False


def _damages_by_word(attacks: list[AttackItem], damages: list[AttackItem]) -> dict[str, set[int]]:
    """For each word in the attacks' names, the indexes of the damages that mention it.

    One word may be part of the other: `sting` is a stinger's damage, and `bite` a snakebite's.
    """
    indexes = defaultdict(list)
    for index, damage in enumerate(damages):
        for word in damage.words:
            indexes[word].append(index)
    # Most words are part of no other. One search of the joined words shows that more quickly than
    # trying each pair.
    all_names = " ".join(attack.name for attack in attacks)
    all_damage_words = " ".join(indexes)
    damage_words_in_names = [word for word in indexes if word in all_names]
    mentions = {}
    for word in key_words(all_names):
        candidates = indexes if word in all_damage_words else damage_words_in_names
        matching = [indexes[other] for other in candidates if word in other or other in word]
        mentions[word] = set().union(*matching)
    return mentions


def _pair_by_name(
    attacks: list[AttackItem],
    damages: list[AttackItem],
    mentions: dict[str, set[int]],
    damage_text: str,
) -> tuple[list[Blow], bool]:
    """An attack has the damage that shares most words with it, or else the one at its own index."""

    @cache
    def dice_at(indexes: frozenset[int]) -> tuple[list[Blow], bool]:
        """The dice of those damages, as many as can matter, and whether they are all the same."""
        items = [damages[index] for index in sorted(indexes) if damages[index].deals_damage]
        rolls = expand(items)[: TOO_MANY_ATTACKS + 1]
        different_dice = {dice for item in items for dice in item.dice}
        return rolls, len(different_dice) <= 1

    paired: list[Blow] = []
    is_certain = True
    claimed_by_name = set().union(*mentions.values())
    for index, attack in enumerate(attacks):
        words = key_words(attack.name)
        its_damages = _most_common([mentions[word] for word in words])
        if not its_damages and index < len(damages) and index not in claimed_by_name:
            its_damages = frozenset([index])
        if not its_damages:
            # It is left out. That is expected only if Damage names it, as an alternative or remark.
            if is_certain and not any(word in damage_text for word in words):
                is_certain = False
            continue
        rolls, all_the_same = dice_at(its_damages)
        if len(rolls) != attack.times:
            rolls = rolls[:1] * attack.times
            if not all_the_same:
                is_certain = False
        if len(paired) < TOO_MANY_ATTACKS:
            paired += [_with_damage(attack, roll) for roll in rolls]
    return paired, is_certain


def _most_common(sets: list[set[int]]) -> frozenset[int]:
    """The members that are in the greatest number of the sets."""
    if len(sets) < 2:
        return frozenset().union(*sets)
    counts = Counter(chain.from_iterable(sets))
    most = max(counts.values(), default=0)
    return frozenset([member for member, count in counts.items() if count == most])
