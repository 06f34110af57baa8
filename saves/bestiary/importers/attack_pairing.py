"""Pairing the items under Attacks with those under Damage, by their names or by their order."""

from collections import Counter, defaultdict
from functools import cache
from itertools import chain

from winded.saves.bestiary.importers.attack_lists import TOO_MANY_ATTACKS, AttackItem, key_words

NamedDice = tuple[str, str]  # one attack: its name, which may be empty, and its damage


def expand(items: list[AttackItem]) -> list[NamedDice]:
    """One for each attack that has damage: `2 claws (1d4)` and `claws (1d4/1d4)` both give two."""
    attacks = []
    for item in items:
        if len(item.dice) == 1:
            attacks += [(item.name, item.dice[0])] * item.times
        else:
            attacks += [(item.name, dice) for dice in item.dice]
    return attacks


def pair_with_damage(
    attacks: list[AttackItem], damages: list[AttackItem], damage_text: str
) -> tuple[list[NamedDice], bool]:
    """Each attack with its damage, and whether the two lists fitted together without doubt."""
    rolls = expand(damages)
    attacks = [attack for attack in attacks if attack.times > 0]
    if not attacks:
        # Several rolls that all have names may be a choice of weapons, and not a routine.
        may_be_choices = len(rolls) > 1 and all(name for name, _ in rolls)
        return rolls, not may_be_choices
    mentions = _damages_by_word(attacks, damages)
    if any(mentions.values()):
        return _pair_by_name(attacks, damages, mentions, damage_text)

    # No names agree, so only the order can tell.
    names = list(chain.from_iterable([attack.name] * attack.times for attack in attacks))
    if len(rolls) == len(names):  # `2 claws, bite` with `1d4/1d4/1d8`
        in_order = zip(names[:TOO_MANY_ATTACKS], rolls, strict=False)
        return [(name or roll_name, dice) for name, (roll_name, dice) in in_order], True
    if len(damages) == len(attacks):  # `2 claws, bite` with `1d4/1d8`
        return _pair_by_name(attacks, damages, mentions, damage_text)
    if len(rolls) == 1:  # `2 claws, bite` with `1d4`
        roll_name, dice = rolls[0]
        return [(name or roll_name, dice) for name in names[:TOO_MANY_ATTACKS]], len(attacks) == 1
    return rolls[: len(names)], False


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
) -> tuple[list[NamedDice], bool]:
    """An attack has the damage that shares most words with it, or else the one at its own index."""

    @cache
    def dice_at(indexes: frozenset[int]) -> tuple[list[str], bool]:
        """The dice of those damages, as many as can matter, and whether they are all the same."""
        items = [damages[index] for index in sorted(indexes) if damages[index].deals_damage]
        rolls = [dice for _, dice in expand(items)[: TOO_MANY_ATTACKS + 1]]
        different_dice = {dice for item in items for dice in item.dice}
        return rolls, len(different_dice) <= 1

    paired: list[NamedDice] = []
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
        name = attack.name or damages[min(its_damages)].name
        rolls, all_the_same = dice_at(its_damages)
        if len(rolls) != attack.times:
            rolls = rolls[:1] * attack.times
            if not all_the_same:
                is_certain = False
        if len(paired) < TOO_MANY_ATTACKS:
            paired += [(name, dice) for dice in rolls]
    return paired, is_certain


def _most_common(sets: list[set[int]]) -> frozenset[int]:
    """The members that are in the greatest number of the sets."""
    if len(sets) < 2:
        return frozenset().union(*sets)
    counts = Counter(chain.from_iterable(sets))
    most = max(counts.values(), default=0)
    return frozenset([member for member, count in counts.items() if count == most])
