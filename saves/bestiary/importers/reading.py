"""From a printed block to a monster. What is not understood becomes a note or a warning."""

import re
import unicodedata

from winded.engine import limits
from winded.engine.dice.amount import amount
from winded.engine.language import values
from winded.engine.refusal import Refusal
from winded.saves.bestiary.importers import attacks, fields, names
from winded.saves.bestiary.importers.block import StatBlock, quoted
from winded.saves.bestiary.importers.damage import dice_for
from winded.saves.bestiary.importers.gaps import trimmed
from winded.saves.bestiary.importers.layout import Field, Printed

_NOTE = 1_000  # characters
_NAME = limits.NAME - 10  # leaves room for a number
_ATTACKS = 400  # characters
_WEAPONS = "bite|claw|sting|touch|slam|peck|beak|gore|kick|fist|tail|horn|butt|sword|spear|club"
_LOOSE_ATTACK = re.compile(rf"(?<![\w/])\d?d\d|\b(?=\w\w\w)(?:{_WEAPONS})s?\s\(?\d", re.IGNORECASE)
_SAYS_SOMETHING = re.compile(r"[^\W_]")


def understand(printed: Printed) -> StatBlock:
    block = StatBlock("")
    first: dict[str, Field] = {}  # Of two fields with one label, the first counts.
    leftovers: dict[Field, str] = {}  # what no reader has used of each
    for field in printed.fields:
        if not field.value:
            continue
        is_first = first.setdefault(field.key, field) is field
        if is_first and field.key in fields.READERS:
            leftovers[field] = _read(block, field)
        elif not (is_first and field.key in ("attacks", "damage", "name", "count")):
            leftovers[field] = field.value
    for field, left in leftovers.items():
        if field.key in ("ac", "hd", "ml", "speed") and block.hp is None:
            leftovers[field] = trimmed(fields.unlabelled_hit_points(block, left))
    riders = _round(block, first, leftovers)
    heading = printed.heading
    if "name" in first:
        heading = names.counted(first["name"].value.strip("\"'"))
    _name(block, heading.name)
    _number(block, first["count"].value if "count" in first else heading.count)
    rests = [field.rest for field in printed.fields]
    _note(block, [riders, *_asides(leftovers), *rests, trimmed(heading.about)])
    return block


def _read(block: StatBlock, field: Field) -> str:
    try:
        left = fields.READERS[field.key](block, field)
    except Refusal:  # One odd figure does not stop the other monsters.
        left = None
    if left is None:
        block.warnings.append(f"{field.label} {quoted(field.value)} is not understood.")
        return field.value
    return trimmed(left)


def _round(block: StatBlock, first: dict[str, Field], leftovers: dict[Field, str]) -> str:
    """Read the attacks, and return their text if it has more to tell."""
    given = [first[key] for key in ("attacks", "damage") if key in first]
    made, damage = (first[key].value if key in first else "" for key in ("attacks", "damage"))
    text = "; ".join(f"{field.label} {field.value}" for field in given)
    if not given:  # Attacks may stand among the fields with no label: `AC 8, bite 1, ML 5`.
        for field, left in leftovers.items():
            if left != field.value and _LOOSE_ATTACK.search(left):
                text, made, leftovers[field] = left, left, ""
                break
    if not text:
        return ""
    found = attacks.read_round(made[:_ATTACKS], damage[:_ATTACKS])
    if found.warning:
        block.warnings.append(found.warning)
    if found.to_hit and block.ab is None:
        block.ab = int(found.to_hit)
    if found.harmless is not None:
        block.instead["weapon"] = f"{found.harmless} 0".strip()
    if found.attacks:
        try:
            block.attacks = values.weapon("/".join(" ".join(each) for each in found.attacks))
            block.weapon = values.weapon("/".join(dice for _, dice in found.attacks))
        except Refusal as refusal:
            block.warnings.append(f"{quoted(text)} is not understood. {refusal}")
            return text
    return "" if found.whole and len(text) < _ATTACKS else text


def _name(block: StatBlock, printed: str) -> None:
    name = unicodedata.normalize("NFC", printed[:500])  # It is slow over a long run of accents.
    if not names.has_letters(name[:_NAME]):
        name = "Monster"
        block.warnings.append("No name stands before these figures, so it is called Monster.")
    elif len(name) > _NAME:
        block.warnings.append(f"The name {quoted(name)} is cut to {_NAME} characters.")
    block.name = name[:_NAME].strip()


def _number(block: StatBlock, printed: str) -> None:
    if printed:
        ends = re.fullmatch(r"(\d{1,4})-(\d{1,4})", printed)
        low, high = map(int, ends.groups()) if ends else (1, 0)
        try:
            dice = amount(dice_for(low, high) if low <= high else printed)
            values.whole(1, limits.COUNT)(str(dice.most))
            block.count = str(dice) if dice.count else dice.bonus
        except Refusal as refusal:
            block.warnings.append(f"The number {quoted(printed)} is left out. {refusal}")
    if block.hp and isinstance(block.count, int) and len(block.hp) == 1:
        block.hp *= block.count
    if block.hp and not block.hit_points_fit:
        listed = quoted(", ".join(map(str, block.hp)))
        block.warnings.append(
            f"The hit points {listed} are not one each for {block.count}, so they are rolled."
        )


def _asides(leftovers: dict[Field, str]) -> list[str]:
    """A field with more to tell is kept whole, since `(11 in water)` means nothing alone."""
    return [
        field.value if field.key == "note" else f"{field.label} {field.value}"
        for field, left in leftovers.items()
        if _SAYS_SOMETHING.search(left) and left.lower() not in ("none", "nil")
    ]


def _note(block: StatBlock, parts: list[str]) -> None:
    note = "; ".join(filter(_SAYS_SOMETHING.search, parts))
    block.note = (note if len(note) <= _NOTE else f"{note[: _NOTE - 1]}…") or None
