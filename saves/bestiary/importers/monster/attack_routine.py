"""A monster's attack routine, which is all its attacks in a round, from Attacks and Damage."""

import re

from msgspec import Struct
from msgspec.structs import replace

from winded.engine.rules.lookups import weapons
from winded.saves.bestiary.importers.fields import in_quotes
from winded.saves.bestiary.importers.monster.attack_lists import (
    TOO_MANY_ATTACKS,
    AttackItem,
    key_words,
    split_list,
)
from winded.saves.bestiary.importers.monster.attack_pairing import Blow, expand, pair_with_damage
from winded.saves.bestiary.importers.monster.damage_dice import DICE, DICE_OR_RANGE, all_dice_in
from winded.saves.bestiary.importers.monster.riders import riders_in

_VARYING_NUMBER = re.compile(
    rf"(?:(?P<least>\d{{1,2}})(?:\s?-\s?|\sto\s)\d{{1,2}}|{DICE})"  # `1-4`, `1 to 4`, `1d6`
    r"\s?x?\s(?=[a-z])"  # before a name: `1-4 roots`
    r"|\d/\d$"  # or `3/2`, for three attacks in two rounds
)
# The bonus in `+4 bite`, `bite +2, 1d6` or `(+1 to hit, 1d8)`
_ATTACK_BONUS = re.compile(
    r"([+-](?:(?<=^.)|(?<=[a-z(]\s.)|(?<=\(.))\d{1,2})"  # first, or after a word or a bracket
    r"(?:\sto\shit)?(?=,?\s\(?(?:[a-z]|\d*d\d|\d+[\s)])|$)"  # and before a word, dice or a number
)
_MAGIC_WEAPON = re.compile(
    r"(?:1 )?\+([1-5]) ([a-z -]{3,30}) \(\d?d\d+ ?\+ ?\1\b"
)  # `+1 axe (1d8+1`
_DISTANCE = re.compile(r"\s?\((?:close|near|far|double|[ /])++\)")  # Shadowdark's `(close/far)`
_TIMES_TEN = re.compile(r"(?<=\d)\s?x\s?10\b")  # `1d4 x 10`
_EFFECT_IN_BRACKETS = re.compile(r"\((?!.*(?:weapon|see|varie))[a-z][a-z +]*\)")  # `(paralysis)`
# What is listed among the attacks, but takes no roll to hit.
_NOT_A_BLOW = re.compile("gaze|stare|breath|song|spell|magic|special|charm|swallow|hug|^$")
_EFFECT_ONLY_ATTACK = re.compile("touch|gaze|drain")
_HINT_OF_DAMAGE = re.compile(r"weapon|varie|\dd\d")  # `by weapon`, `varies`, `1d6`
_WEAPON_BONUS_OR_FOOTNOTE = re.compile(r"weapon\s?[+-]|\*")  # `by weapon +1`, `1d6*`
_NUMBER_WORDS = {"one": "1", "two": "2", "three": "3", "four": "4", "six": "6", "eight": "8"}
_NUMBER_WORD = re.compile(rf"\b({'|'.join(_NUMBER_WORDS)})\s")
_TOTAL_THEN_LIST = re.compile(r"(\d{1,2})\s?\(([^()]+)\)")  # `3 (2 claws, bite)`
_LETTER_BESIDES_D = re.compile("[a-ce-z]")
# `2 claws/bite (1d4/1d4/1d8)`
_NAMES_THEN_DICE = re.compile(
    r"(?P<names>[a-z\d /,]{1,80}?[a-z])[\s,:]\s?"
    r"\(?(?P<dice>(?:\d|d\d)[\dd+ -]*[/,][\dd+/, -]+)\)?"
)


class AttackRoutine(Struct, frozen=True):
    attacks: list[Blow]
    attack_bonus: str  # `+2`, or empty
    magic_plus: int  # of its weapon, which is no part of `attack_bonus`
    warning: str
    harmless_attack: str | None  # if the monster does no damage, its attack's name, maybe empty
    covers_text: bool  # False if the printed text says more than is kept here


def read_routine(printed_attacks: str, printed_damage: str) -> AttackRoutine:
    """From the two values as printed, of which either may be empty."""
    attacks_text, damage_text = _tidied(printed_attacks), _tidied(printed_damage)
    magic_plus, attacks_text = _take_magic_plus(attacks_text)
    attack_bonus, attacks_text = _take_attack_bonus(attacks_text)
    whole_text = f"{attacks_text} {damage_text}"
    attacks_text, damage_text, total = _separate_names_from_dice(attacks_text, damage_text)
    number_varies = bool(damage_text and _VARYING_NUMBER.match(attacks_text))
    if number_varies:
        attacks_text = _VARYING_NUMBER.sub(_least_number, attacks_text, count=1)

    items = split_list(attacks_text, under_attacks=True)
    if damage_text:
        damages = split_list(damage_text, under_attacks=False)
        attacks, is_certain = pair_with_damage(items, damages, damage_text)
        if not attacks and len(items) == 1 and riders_in(damage_text):  # `touch`, `paralysis`
            attacks = expand([replace(items[0], dice=["0"], text=f"+ {damage_text}")])
            is_certain = True
    else:
        items = [replace(item, dice=["0"]) if _has_only_an_effect(item) else item for item in items]
        attacks = expand(items)
        is_certain = all(item.dice or _NOT_A_BLOW.search(item.name) for item in items)
    if total and len(attacks) == 1:  # `2 (claws 1d4)`
        attacks *= total
    attacks = attacks[:TOO_MANY_ATTACKS]

    # A bite with no damage printed has lost its dice. A touch, or damage in words, never had any.
    is_harmless = False
    if not attacks and not _HINT_OF_DAMAGE.search(whole_text):
        effects_only = bool(items) and all(_EFFECT_ONLY_ATTACK.search(item.name) for item in items)
        is_harmless = bool(damage_text) or effects_only
    harmless_attack = None
    if is_harmless or attacks_text.startswith(("none", "nil")):
        harmless_attack = items[0].name if items else ""

    source = " with ".join(in_quotes(text) for text in (printed_attacks, printed_damage) if text)
    if is_harmless:
        warning = f"No damage dice in {source}, so it does none."
    elif not attacks:
        warning = f"No damage dice in {source}."
    elif number_varies or not is_certain:
        taken_as = "/".join(dice for _, dice, _ in attacks[:12])
        warning = f"Check the attacks: {source} is taken as {taken_as}."
    else:
        warning = ""
    covers_text = not warning and _covers_text(attacks, whole_text)
    return AttackRoutine(attacks, attack_bonus, magic_plus, warning, harmless_attack, covers_text)


def _tidied(text: str) -> str:
    """`- Two Claws -` becomes `2 claws`."""
    text = _TIMES_TEN.sub("x10", _DISTANCE.sub("", text.lower().removeprefix("- ")))
    return _NUMBER_WORD.sub(lambda found: f"{_NUMBER_WORDS[found[1]]} ", text).rstrip(" -")


def _has_only_an_effect(item: AttackItem) -> bool:
    """True of `6 x feeler (paralysis)`, which must hit, but does no damage."""
    if item.dice or _NOT_A_BLOW.search(item.name):
        return False
    return bool(_EFFECT_IN_BRACKETS.search(item.text))


def _take_magic_plus(text: str) -> tuple[int, str]:
    """A plus that is in a weapon's damage too is its enchantment, not the attack bonus."""
    found = _MAGIC_WEAPON.match(text)
    if found and any(name in found[2] for name in weapons.usual() if name != "fist"):
        return int(found[1]), f"magic {text[found.start(2) :]}"
    return 0, text


def _least_number(varying: re.Match[str]) -> str:
    return f"{varying['least'] or 1} "


def _take_attack_bonus(text: str) -> tuple[str, str]:
    """The first attack's bonus, if it has one, and the text without any attack's bonus."""
    bonus = ""
    found = _ATTACK_BONUS.search(text)
    if found and "," not in text[: found.start()]:
        bonus = found[1]
    return bonus, _ATTACK_BONUS.sub("", text).replace(" , ", " ").strip()


def _separate_names_from_dice(attacks: str, damage: str) -> tuple[str, str, int]:
    """Move a list of dice that is printed under Attacks to Damage.

    Returns the two texts, and the total before a list such as `3 (2 claws, bite)`, or else 0.
    """
    total = 0
    if found := _TOTAL_THEN_LIST.fullmatch(attacks):
        number, attacks = found.groups()
        if not damage and DICE_OR_RANGE.match(attacks) and not _LETTER_BESIDES_D.search(attacks):
            return number, attacks, 0  # `2 (1d4/1d4)`
        total = int(number)
    found = _NAMES_THEN_DICE.fullmatch(attacks)
    if found and not damage and not DICE_OR_RANGE.search(found["names"]):
        return found["names"], found["dice"], total
    return attacks, damage, total


def _covers_text(attacks: list[Blow], text: str) -> bool:
    """Whether the attacks hold every word and die of the text, so that no note is needed."""
    words_kept = key_words(" ".join({attack.name for attack in attacks})) | {"weapon"}
    return (
        key_words(text) <= words_kept
        and all_dice_in(text) <= {attack.dice for attack in attacks}
        and not _WEAPON_BONUS_OR_FOOTNOTE.search(text)
    )
