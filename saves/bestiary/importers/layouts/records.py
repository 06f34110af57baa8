"""A monster's fields from a record: a row of a table, or a mapping in JSON or YAML."""

import html
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from winded.saves.bestiary.importers.fields import (
    PrintedBlock,
    PrintedField,
    Skipped,
    in_quotes,
    make_a_stat_block,
    trimmed,
)
from winded.saves.bestiary.importers.label_kinds import key_of
from winded.saves.bestiary.importers.layouts import foundry, names, prose
from winded.saves.bestiary.importers.layouts.clean_text import even_out_spaces, without_markup
from winded.saves.bestiary.importers.layouts.documents import TOO_DEEP
from winded.saves.bestiary.importers.size_limits import (
    LONGEST_RULES,
    MAX_DEPTH,
    SEARCH_DISTANCE,
    Allowance,
)
from winded.saves.bestiary.plurals import singular

Record = dict[Any, Any]

# Words that are keys in data, but too common to be labels in running text.
_KEYS_IN_DATA = {
    "title": "name", "monster name": "name", "moral": "ml", "level": "level", "lvl": "level",
    "ac ascending": "aac", "ac descending": "dac", "move": "speed", "saving throw": "saves",
    "cr": "challenge", "challenge": "challenge", "challenge rating": "challenge",
    "traits": "rules", "abilities": "rules", "special abilities": "rules", "specials": "rules",
    "features": "rules", "notes": "rules", "note": "rules", "actions": "rules",
    "desc": "description", "description": "description", "intro": "description",
    "biography": "description", "text": "description", "flavor": "description", "extends": "like",
}  # fmt: skip
_GROUPS = ("stats", "statblock", "statistics", "system", "data", "attributes", "details", "combat")
_MAIN_PARTS = ("raw", "text", "max", "value", "base")  # of a value that is a mapping
_MOST_ITEMS = 100  # that are read of one list
_MOST_PARTS = 200  # that are read of one value, at all its depths
_OF_AN_ATTACK = {
    "times": ("count", "number", "times"),
    "damage": ("damage", "dmg", "dice", "fixed_damage", "desc"),
    "effects": ("effects", "effect", "special"),
}
_READ_OF_AN_ATTACK = ("name", *chain(*_OF_AN_ATTACK.values()))
_HAS_NO_MARKUP = re.compile("[A-Za-z0-9 ,]*")  # Most cells, which are spared a slow cleaning.
_SAVES = ("death", "wand", "paralysis", "breath", "spell")


def blocks_in(
    value: object, name: str, allowance: Allowance, depth: int = 0
) -> Iterator[PrintedBlock | Skipped]:
    """The monsters anywhere in a document. `name` is for one that has only its key to go by."""
    if isinstance(value, Skipped):
        yield value
    elif depth > MAX_DEPTH:
        yield TOO_DEEP
    elif isinstance(value, list):
        allowance.count_values(len(value))
        for each in value:
            yield from blocks_in(each, name, allowance, depth + 1)
    elif isinstance(value, dict):
        allowance.count_values(len(value))
        record, warnings = foundry.as_record(value) if foundry.is_actor(value) else (value, [])
        record = _flattened(record, allowance)
        for label in ("monster", "creature"):  # Beside a name, Obsidian's way to say `extends`.
            if "name" in record and isinstance(record.get(label), str):
                record["extends"] = record.pop(label)
        keys = {key_of_label(label) for label in record}
        if is_monster(record):
            yield block_of(record, name, allowance, warnings)
            return
        has_monsters = False
        for key, inner in value.items():
            for found in blocks_in(inner, key, allowance, depth + 1):
                if isinstance(found, PrintedBlock) or not keys & {"name", "ac", "hd"}:
                    has_monsters = True
                    yield found
        if not has_monsters and keys & {"name", "ac", "hd"} and "title" not in record:
            own_name = one_line(_text(record.get("name") or name))
            yield Skipped(f"{in_quotes(own_name)} has too few of AC, hit dice and attacks.")


def is_monster(record: Record) -> bool:
    keys = {key_of_label(label) for label in record}
    return make_a_stat_block(keys) or keys >= {"name", "like"}


def block_of(record: Record, name: str, allowance: Allowance, warnings: list[str]) -> PrintedBlock:
    fields: list[PrintedField] = []
    passages: dict[str, list[str]] = {"rules": [], "description": []}
    others: Record = {}
    for label, value in record.items():
        key = key_of_label(label)
        if key == "ac" and isinstance(value, dict):
            key, value = _armour_class(value)
        if key == "attacks" and isinstance(value, list):
            others[label] = _spelled_out(value, without=_READ_OF_AN_ATTACK)
        if key in passages:
            room = LONGEST_RULES - sum(map(len, passages[key]))
            passages[key] += prose.passages(_clean(_as_prose(value)[: max(room, 0)]))
        elif key:
            text = one_line(_as_printed(key, value)).removesuffix(".0")  # as programs write 14
            allowance.count_fields(1)
            allowance.count_characters(len(text))
            fields.append(PrintedField(key, one_line(_spaced(label)), text))
        else:
            others[label] = value
    fields += _other_fields(others)
    printed = PrintedBlock("", fields)
    name = printed.value("name") or one_line(name)
    heading = names.from_title(name)
    is_plural = singular(heading.name) != heading.name
    if heading.count == printed.value("hd").rstrip("*") and name[-1:] == ")" and not is_plural:
        heading = names.Heading(name)  # `Hydra (7)` is one of its sizes, and not seven of them.
    return PrintedBlock(
        heading.name, fields, heading.count, passages["rules"], passages["description"], warnings
    )


def _other_fields(record: Record) -> Iterator[PrintedField]:
    """Those whose labels we do not know, which are kept for the note."""
    room = LONGEST_RULES
    for label, value in islice(record.items(), _MOST_ITEMS):
        if room > 0 and (text := one_line(_spelled_out(value))):
            room -= len(text)
            yield PrintedField("other", one_line(_spaced(label)), text)


def _flattened(record: Record, allowance: Allowance, depth: int = 0) -> Record:
    """With the keys of groups such as `stats` among its own, which win."""
    flat = dict(record)
    for group in _GROUPS:
        if isinstance(record.get(group), dict) and depth < 2:
            allowance.count_values(len(flat.pop(group)))
            for key, value in _flattened(record[group], allowance, depth + 1).items():
                flat.setdefault(key, value)
    return flat


def _spaced(label: str) -> str:
    """`hit_dice` and `hitDice` are both two words."""
    return re.sub(r"_|(?<=[a-z])(?=[A-Z][a-z])", " ", label[:60]).strip(" :")


@lru_cache(maxsize=1024)
def key_of_label(label: str) -> str:
    """The key of the field that it stands for, or "" if it is of no use."""
    words = " ".join(_spaced(label).lower().replace("-", " ").split())
    return _KEYS_IN_DATA.get(words) or key_of(words)


def _armour_class(parts: Record) -> tuple[str, object]:
    """The key and value that `{"descending": 4, "ascending": 15}` comes to."""
    for key, word in (("aac", "ascending"), ("dac", "descending")):
        if number := _first(parts, word, word.title(), key):
            return key, number
    return "ac", parts


def _as_printed(key: str, value: object) -> str:
    """A value as a book would print it, where the data has it in parts."""
    if key == "attacks" and isinstance(value, list):
        routines = [each.get("attacks") for each in value[:_MOST_ITEMS] if isinstance(each, dict)]
        if routines and all(isinstance(routine, list) for routine in routines):
            return " or ".join(f"[{_attacks(routine or [])}]" for routine in routines)
        return _attacks(value)
    if isinstance(value, dict) and "raw" not in value:
        if key == "hd" and (dice := _first(value, "count", "number")):
            return _hit_dice(dice, value)
        if key == "saves":
            numbers = value["values"] if isinstance(value.get("values"), dict) else value
            if all(saves := [_first(numbers, save, f"{save}s") for save in _SAVES]):
                return " ".join(saves)
        main, rest = _text(value), _spelled_out(value, without=_MAIN_PARTS)
        return f"{main} ({rest})" if main and rest else main or rest
    if isinstance(value, list):
        return _text(value) or _spelled_out(value)
    return _text(value)


def _attacks(attacks: list[Any]) -> str:
    printed = []
    for attack in attacks[:_MOST_ITEMS]:
        if not isinstance(attack, dict):
            printed.append(_text(attack))
            continue
        times, damage, effects = (_first(attack, *keys) for keys in _OF_AN_ATTACK.values())
        outcome = " plus ".join(filter(None, (damage, effects.replace("_", " "))))
        printed.append(f"{times or 1} x {_first(attack, 'name')} ({outcome})".removesuffix(" ()"))
    return ", ".join(printed)


def _hit_dice(count: str, parts: Record) -> str:
    if count == "0" and (points := _first(parts, "fixed_hp")):
        return f"{points} hp"
    dice = "1/2" if (count, _first(parts, "die", "size").lstrip("d")) == ("1", "4") else count
    bonus = _first(parts, "modifier", "mod", "bonus")
    if bonus not in ("", "0"):
        dice += bonus if bonus[0] in "+-" else f"+{bonus}"
    stars = _first(parts, "asterisks", "stars")
    return dice + "*" * (int(stars) if re.fullmatch("[0-9]", stars) else 0)


def _first(parts: Record, *keys: str) -> str:
    return next((text for key in keys if (text := _text(parts.get(key)))), "")


def _text(value: object, depth: int = 0) -> str:
    """Of a mapping, its main value. Of a list, all of them."""
    if isinstance(value, str):
        return value[:LONGEST_RULES]
    if isinstance(value, list) and depth < 2:
        return ", ".join(filter(None, (_text(each, depth + 1) for each in value[:_MOST_ITEMS])))
    if isinstance(value, dict) and depth < 2:
        return next(filter(None, (_text(value.get(key), depth + 1) for key in _MAIN_PARTS)), "")
    return ""


def _spelled_out(value: object, without: tuple[str, ...] = ()) -> str:
    """All that it holds, each part after its own key: `fly 120, swim 30`."""
    parts = islice(_parts(value, "", without, 0), _MOST_PARTS)
    return ", ".join(filter(None, parts))


def _parts(value: object, label: str, without: tuple[str, ...], depth: int) -> Iterator[str]:
    yield ""  # Empty lists count towards `_MOST_PARTS` too.
    if depth > MAX_DEPTH:
        return
    if isinstance(value, dict):
        for key, inner in {"": value["raw"]}.items() if "raw" in value else value.items():
            if key not in without:
                yield from _parts(inner, f"{label} {_spaced(key)}", without, depth + 1)
    elif isinstance(value, list):
        for place, inner in enumerate(value):
            yield from _parts(inner, "" if place else label, without, depth + 1)
    elif text := "yes" if value is True else _text(value):
        yield f"{label} {text}".strip()


def _as_prose(value: object) -> str:
    """A paragraph for each item. One with a name is written as a trait: `Glide: It can glide`."""
    paragraphs = []
    for item in value[:_MOST_ITEMS] if isinstance(value, list) else [value]:
        if isinstance(item, dict) and "name" in item:
            about = one_line(_first(item, "desc", "description", "text", "prose"))
            paragraphs.append(f"{_first(item, 'name')}: {about}")
        elif isinstance(item, dict) and not _text(item) and len(paragraphs) < _MOST_ITEMS:
            for title, about in islice(item.items(), _MOST_ITEMS):
                paragraphs.append(f"{_spaced(title).capitalize()}: {_spelled_out(about)}")
        else:
            paragraphs.append(_text(item))
    return "\n\n".join(paragraphs)


def _clean(text: str) -> str:
    return even_out_spaces(without_markup(html.unescape(re.sub(r"&#\d{8,}", "", text))))


def one_line(text: str) -> str:
    text = text[:SEARCH_DISTANCE]
    return trimmed(text if _HAS_NO_MARKUP.fullmatch(text) else _clean(text))
