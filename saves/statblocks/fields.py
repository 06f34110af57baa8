"""What each field of a printed block says. What is not understood becomes a note or a warning."""

import re
import unicodedata
from collections.abc import Callable

from winded.engine import limits
from winded.engine.dice.amount import amount
from winded.engine.language import values
from winded.engine.refusal import Refusal, quoted
from winded.engine.rules import classes
from winded.engine.sheet import SAVES, Sheet
from winded.saves.statblocks import attacks, names
from winded.saves.statblocks.block import StatBlock
from winded.saves.statblocks.layout import Field, Printed, trimmed

NOTE = 1_000  # characters
_NAME = limits.NAME - 10  # leaves room for a number
_WHOLE = r"(?!\d|d\d|\.\d|\s?%)"  # The figure before this is not the start of something longer.

_AC = re.compile(rf"\[?([-+]?\d{{1,2}}){_WHOLE}\]?(?:\s?\[\s?([-+]?\d{{1,2}})\s?\])?")
_POINTS = re.compile(
    r"(?:1?d(\d)|1\s?-\s?(\d)|(\d{1,3}))\s?(?:hp|hit points?|points?)\b|1?d([1-4])\b", re.I
)
_HD = re.compile(
    rf"(?:1/(?P<part>[2-8])|(?P<half>0?\.5)|(?P<count>\d{{1,3}})(?:d(?P<sides>\d+))?){_WHOLE}(?P<early>\**)"
    rf"(?:\s?(?P<sign>[+-])\s?(?P<bonus>\d{{1,3}}){_WHOLE}(?!-\d))?(?P<stars>\s?\*+)?",
    re.IGNORECASE,
)
_AVERAGE = re.compile(r"\((?:\d{1,3}|1?d\d|1-\d)\s?(?:hp|hit points?)\)(\s?\*+)?", re.IGNORECASE)
_LIST = r"\d{1,4}(?:\s?x\s?\d{1,3})?(?:(?:\s?[,/&]\s?(?:and\s)?|\sand\s|\s)\d{1,4}(?:\s?x\s?\d{1,3})?(?![\d-]|d\d|\s(?!each|hp|and|hit)[a-z]))*"
_HP = re.compile(rf"\(?({_LIST}){_WHOLE}(?!-\d)(?:\s?(?:hp)?\s?(each|ea\b\.?))?\)?", re.IGNORECASE)
_HP_AFTER = re.compile(rf"\(?(?<![\d/d+-])({_LIST})\s?(?:hp|hit points)(\seach)?\)?", re.IGNORECASE)
_FIVE_SAVES = re.compile(
    r"[ ,/;]{0,2}".join([r"(?:[a-z]\s?:?\s?)?(\d{1,2})(?!\d)"] * 5) + r"(?:\s?\(\w{1,4}\))?", re.I
)
_SAVES_AS = re.compile(
    r"(?:as\s)?([a-z][a-z -]{0,11}?)\s?:?\s?(\d{1,2})(?!\d)|n[mh]\b|normal (?:man|human)", re.I
)
_INITIALS = {
    "f": "fighter",
    "c": "cleric",
    "t": "thief",
    "m": "mage",
    "d": "dwarf",
    "e": "elf",
    "h": "halfling",
}
_WEAPONS = (
    "bite|claw|sting|touch|slam|peck|beak|gore|kick|fist|tail|horn|butt|sword|spear|dagger|club"
)
_LOOSE_ATTACK = re.compile(rf"(?<![\w/])\d?d\d|\b(?:{_WEAPONS})s?\s\(?\d", re.IGNORECASE)


def understand(printed: Printed) -> StatBlock:
    return _Reading(printed).block


class _Reading:
    """Each reader takes a field's value, and returns what is left of it, or None if it failed."""

    def __init__(self, printed: Printed) -> None:
        self.block = StatBlock("")
        self.heading = printed.heading
        self.asides: list[tuple[Field, str]] = []
        first: dict[str, Field] = {}
        readers: dict[str, Callable[[Field], str | None]] = {
            "ac": self.armour, "aac": self.armour, "dac": self.armour, "hd": self.hit_dice,
            "hp": self.hit_points, "thac0": self.to_hit, "ab": self.to_hit, "ml": self.morale,
            "xp": self.experience, "speed": self.speed, "saves": self.saves, "name": self.name,
            "count": self.count,
        }  # fmt: skip
        for field in printed.fields:
            if not field.value:
                continue
            left: str | None = field.value
            if first.setdefault(field.key, field) is field:
                if field.key in ("attacks", "damage"):
                    continue
                left = readers[field.key](field) if field.key in readers else left
            if left is None:
                self.warn(f"{field.label} {quoted(field.value)} is not understood.")
            self.asides.append((field, field.value if left is None else trimmed(left)))
        self.unlabelled_hit_points()
        riders = self.round(first.get("attacks"), first.get("damage"))
        self.name_and_number()
        self.note(riders, printed)

    def warn(self, warning: str) -> None:
        self.block.warnings.append(warning)

    def armour(self, field: Field) -> str | None:
        found = _AC.match(field.value)
        if not found:
            return None
        figure, other = found.groups()
        read = {"aac": values.signed, "dac": values.descending}.get(field.key, values.armour)
        # B3 has the ascending figure in brackets, but `14 [5]` can only be the other way round.
        if other and not int(other) <= 9 < int(figure):
            figure, read = other, values.signed
        if self.block.ac is None or field.key == "aac":
            self.block.ac = int(read(figure))
        return field.value[found.end() :]

    def hit_dice(self, field: Field) -> str | None:
        block, value = self.block, field.value
        if points := _POINTS.match(value):
            most = int(next(figure for figure in points.groups() if figure))
            if most in (1, 2, 4) and (most == 1 or not points[3]):
                block.instead["hd"] = f"1/{8 // most}"
            elif points[3] and most:
                block.instead["hp"] = str(most)
            else:
                return None
            given = " ".join(f"{key}={text}" for key, text in block.instead.items())
            self.warn(f"{field.label} {quoted(value)} is hit points, so it joins with {given}.")
            return value[points.end() :]
        found = _HD.match(value)
        if not found:
            return None
        dice = (
            f"1/{found['part'] or 2}"
            if found["part"] or found["half"]
            else str(int(found["count"]))
        )
        bonus = f"{found['sign']}{int(found['bonus'])}" if found["sign"] else ""
        left = value[found.end() :]
        is_range = found["sign"] == "-" and int(found["bonus"]) > int(found["count"] or 0)
        if (
            is_range
            or found["sides"] not in (None, "8")
            or re.match(r"\s?(?:to\s|[+/-]\s?)\d|\s1/", left)
        ):
            bonus, left = "" if is_range else bonus, value
            self.warn(f"Check the hit dice: {quoted(value)} is taken as {dice}{bonus}.")
        stars = found["early"] + (found["stars"] or "").strip()
        if average := _AVERAGE.search(left):
            stars, left = stars + (average[1] or "").strip(), left.replace(average[0], "")
        if to_hit := re.search(r"\((\+\d{1,2})\)", left):  # The attack bonus, in Basic Fantasy.
            block.ab, left = int(to_hit[1]), left.replace(to_hit[0], "")
        block.hd = dice + bonus + stars[:9]
        return left

    def hit_points(self, field: Field) -> str | None:
        found = _HP.match(field.value)
        return field.value[found.end() :] if found and self.take_hit_points(found) else None

    def take_hit_points(self, found: re.Match[str]) -> bool:
        listed = re.findall(r"(\d+)(?:\s?x\s?(\d+))?", found[1], re.IGNORECASE)
        points = [int(each) for each, times in listed for _ in range(int(times or 1))]
        if not 0 < len(points) <= limits.COUNT or not min(points):
            return False
        self.block.hp = points
        return True

    def unlabelled_hit_points(self) -> None:
        """`HD 2, 9 hp` and `HD 1 (6, 4, 3 hp)`."""
        for at, (field, left) in enumerate(self.asides):
            if field.key in ("ac", "hd", "ml") and self.block.hp is None:
                found = _HP_AFTER.search(left[:100])
                if found and self.take_hit_points(found):
                    self.asides[at] = field, trimmed(left.replace(found[0], ""))

    def to_hit(self, field: Field) -> str | None:
        found = re.match(
            rf"([-+]?)\s?(\d{{1,2}}){_WHOLE}(?:\s?[\[(]([-+]?\d{{1,2}})[\])])?", field.value
        )
        if not found:
            return None
        figure = found[1] + found[2]
        if field.key == "thac0" and found[1] != "+":
            figure = found[3] if found[3] and "[" in found[0] else values.descending(figure)
        self.block.ab = int(figure)
        return field.value[found.end() :]

    def morale(self, field: Field) -> str | None:
        found = re.match(rf"([a-z]+\s\()?(\d{{1,2}}){_WHOLE}", field.value, re.IGNORECASE)
        if not found:
            return None
        self.block.ml = score = int(found[2])
        if found[1] or not 2 <= score <= 12:
            self.block.instead["ml"] = taken = str(min(max(score, 2), 12))
            self.warn(
                f"Morale {quoted(field.value)} is not on the 2-12 scale, so it joins with {taken}."
            )
            return field.value
        return field.value[found.end() :]

    def experience(self, field: Field) -> str | None:
        level = r"\w{1,4}\s?/\s?" if "/" in field.label else ""
        found = re.match(
            rf"{level}(\d{{1,3}}(?:[, ]\d{{3}}\b)|\d{{1,6}}){_WHOLE}(?!,\d{{3}})", field.value
        )
        if not found:
            return None
        self.block.xp = int(re.sub("[, ]", "", found[1]))
        return field.value[found.end() :]

    def speed(self, field: Field) -> str | None:
        """Speed and saves are worth no warning: where they are not understood, the note has them."""
        unit = r"""\s?(?:'|"|ft\b\.?|feet)?"""
        found = re.match(
            rf"((?:fly|swim)\w*\s)?\(?(\d{{1,4}})(?!\d){unit}\)?(?:\s?\(\d+{unit}\))?",
            field.value,
            re.I,
        )
        if found:
            self.block.speed = int(found[2])
        return field.value[found.end() :] if found and not found[1] else field.value

    def saves(self, field: Field) -> str | None:
        value = field.value
        if found := _FIVE_SAVES.match(value) or re.match(rf"(\d{{1,2}}){_WHOLE}\+?", value):
            numbers = tuple(map(int, found.groups()))
        elif found := _SAVES_AS.match(value):
            word = (found[1] or "fighter").lower()
            calling = _INITIALS.get(word) or classes.ALIASES.get(word, word)
            if calling not in classes.CLASSES:
                return value
            like = Sheet("", like=calling, level=int(found[2] or 0))
            numbers = tuple(classes.save_number(like, save) for save in SAVES)
        if not found or not min(numbers):
            return value
        self.block.saves = numbers
        return value[found.end() :]

    def name(self, field: Field) -> str | None:
        self.heading = names.counted(field.value.strip("\"'"))
        return ""

    def count(self, field: Field) -> str | None:
        found = names.counted(f"{field.value} of them")
        self.block.count = found.count or None
        return "" if found.name == "them" else field.value

    def round(self, made: Field | None, damage: Field | None) -> str:
        """Read the attacks, and return their text if it has more to tell."""
        given = [field for field in (made, damage) if field]
        text = "; ".join(f"{field.label} {field.value}" for field in given)
        words = made.value if made else ""
        if not given:  # `AC 8, bite 1, ML 5`
            for at, (field, left) in enumerate(self.asides):
                if (
                    field.key not in ("other", "note")
                    and left != field.value
                    and _LOOSE_ATTACK.search(left)
                ):
                    text = words = left
                    self.asides[at] = field, ""
                    break
            else:
                return ""
        found = attacks.read_round(words[:400], damage.value[:400] if damage else "")
        block = self.block
        if found.warning:
            self.warn(found.warning)
        if found.to_hit and block.ab is None:
            block.ab = int(found.to_hit)
        if found.harmless is not None:
            block.instead["weapon"] = f"{found.harmless} 0".strip()
        if found.attacks:
            try:
                block.attacks = values.weapon("/".join(" ".join(each) for each in found.attacks))
                block.weapon = values.weapon("/".join(dice for _, dice in found.attacks))
            except Refusal as refusal:
                self.warn(f"{quoted(text)} is not understood. {refusal}")
                return text
        return "" if found.whole and len(text) < 400 else text

    def name_and_number(self) -> None:
        block = self.block
        name = unicodedata.normalize("NFC", self.heading.name)
        if not any(map(str.isalpha, name)):
            name = "Monster"
            self.warn("No name stands before these figures, so it is called Monster.")
        elif len(name) > _NAME:
            self.warn(f"The name {quoted(name)} is cut to {_NAME} characters.")
        block.name = name[:_NAME].strip()
        printed = str(block.count or self.heading.count).lower()
        block.count = None
        if printed:
            low, dash, high = printed.partition("-")
            try:
                is_range = dash and low.isdigit() and int(low) <= int(high)
                dice = amount(attacks.dice_for(int(low), int(high)) if is_range else printed)
                limits.within(dice.most, limits.COUNT, "to add at once")
                values.positive(str(dice.most))
                block.count = str(dice) if dice.count else dice.bonus
            except Refusal as refusal:
                self.warn(f"The number {quoted(printed)} is left out. {refusal}")
        if block.hp and isinstance(block.count, int) and len(block.hp) == 1:
            block.hp *= block.count
        if block.hp and not block.hit_points_fit:
            listed = quoted(", ".join(map(str, block.hp)))
            self.warn(
                f"The hit points {listed} are not one each for {block.count}, so they are rolled."
            )

    def note(self, riders: str, printed: Printed) -> None:
        notes = [riders]
        for field, left in self.asides:
            if left == field.value and field.key == "note":
                notes.append(left)
            elif re.search(r"[^\W_]", left) and left.lower() not in ("none", "nil"):
                notes.append(f"{field.label} {field.value}")
        notes += [field.rest for field in printed.fields] + [trimmed(self.heading.about)]
        note = "; ".join(each for each in notes if re.search(r"[^\W_]", each))
        self.block.note = (note if len(note) <= NOTE else f"{note[: NOTE - 1]}…") or None
