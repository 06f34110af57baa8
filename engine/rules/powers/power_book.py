"""The powers, spells and items that can be named: ours, and any that the user adds."""

import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import Any

from msgspec.structs import replace

from winded.engine import limits
from winded.engine.model.power import BREATH, ITEM, TOUCH, UNSEEN, Power
from winded.engine.refusal import Refusal
from winded.engine.rules import data
from winded.engine.rules.conditions.usual_conditions import usual_conditions
from winded.engine.rules.powers import vocabulary
from winded.engine.rules.powers.reading import Fields, Reader
from winded.engine.wording import quoted

# By name, in lower case.
PowerBook = Mapping[str, Power]

SECTIONS = ("power", "spell", "item")  # of a file, each a list of entries
SHARED = ("table", "condition")  # what its entries can name
_FEET = re.compile(r"(?<=\d)[ -]?(ft|foot|feet)\b")
_MOMENTS = (*vocabulary.MOMENTS, *vocabulary.OF_POWERS_ONLY)


@cache
def shipped() -> PowerBook:
    book: dict[str, Power] = {}
    for section in SECTIONS:
        document = data.load(f"{section}s", dict[str, Any])
        reader = reader_of({key: document.get(key, {}) for key in SHARED})
        for fields in document[section]:
            power = _read_entry(section, fields, book, reader)
            book[power.name.casefold()] = power
    return book


def reader_of(shared: Fields) -> Reader:
    """For the entries of a file that has these tables and conditions."""
    return Reader(shared, usual_conditions(), strict=False)


def add_own(book: dict[str, Power], section: str, fields: Fields, reader: Reader) -> None:
    """Put a user's entry in the book, in place of any of that name, however it is spelled."""
    power = _read_entry(section, fields, book, reader)
    if old := called(book, power.name):
        if bool(old.levels) != bool(power.levels):
            raise Refusal(
                f"That is the name of {'a spell' if old.levels else 'a power or an item'}. "
                "Only its like can replace it, so choose another name."
            )
        power = replace(power, name=old.name)  # Monsters know it by that spelling.
    book[power.name.casefold()] = power


def called(book: PowerBook, name: str) -> Power | None:
    if name.casefold() in book:
        return book[name.casefold()]
    closed_up = "".join(_words(name))
    return next((each for key, each in book.items() if "".join(_words(key)) == closed_up), None)


def _read_entry(section: str, fields: Fields, book: PowerBook, reader: Reader) -> Power:
    """With `like`, it starts from that entry of the book, and adds to its tags."""
    fields, start = dict(fields), Power()
    if like := fields.pop("like", None):
        model = called(book, str(like))
        if model is None:
            raise Refusal(f"like: there is no earlier entry called {quoted(str(like))}.")
        tags = tuple(tag for tag in model.tags if tag != ITEM)
        if all(tag in (TOUCH, UNSEEN) for tag in tags):
            tags = (model.name.casefold(), *tags)
        start = replace(model, tags=tags, levels=model.levels if section == "spell" else {})
    power = reader.for_entry(fields).rule(fields, _MOMENTS, start)
    own = [tag for tag in power.tags if tag != BREATH]  # The first tag is what it is called.
    tags = (*own, *start.tags, *power.tags, *([ITEM] if section == "item" else []))
    if (section == "spell") != bool(power.levels):
        raise Refusal("A spell, and nothing else, has its levels, as in levels = {mage = 1}.")
    if not power.name.strip() or len(power.name) > limits.NAME or re.search('[",+/]', power.name):
        raise Refusal(f'A name has up to {limits.NAME} characters, and none of " , + /.')
    if any(name not in ("mage", "cleric") or not 0 <= n <= 9 for name, n in power.levels.items()):
        raise Refusal("levels: give `mage` or `cleric`, with a level from 0 to 9.")
    counts = (power.uses, power.caster_level, power.most, *power.slots)
    if not all(0 <= number <= limits.DICE for number in counts):
        raise Refusal(f"A count is from 0 to {limits.DICE:,}.")
    return replace(power, tags=tuple(dict.fromkeys(tags)))


def starting_with(powers: PowerBook, text: str) -> list[Power]:
    """Those that the text could mean, by the strictest reading that finds any."""
    if text.casefold() in powers:
        return [powers[text.casefold()]]
    typed = _words(text)
    closed_up = "".join(typed)  # So that "fire ball" is "fireball".
    if not closed_up:
        return []
    readings: tuple[Callable[[tuple[str, ...]], bool], ...] = (
        lambda name: "".join(name).removesuffix("s") == closed_up.removesuffix("s"),
        lambda name: "".join(name).startswith(closed_up),
        lambda name: set(name) - {"of"} == set(typed),
        lambda name: all(any(word.startswith(each) for word in name) for each in typed),
    )
    for fits in readings:
        if found := [power for name, power in powers.items() if fits(_words(name))]:
            return found
    return _with_initials(powers, closed_up)


def _with_initials(powers: PowerBook, initials: str) -> list[Power]:
    found = [
        power
        for name, power in powers.items()
        if "".join(word[0] for word in _words(name)) == initials
    ]
    # `clw` is never meant for cause light wounds.
    cures = [power for power in found if any(effect.do == "cure" for effect in power.effects)]
    return cures if cures and len(initials) > 2 else found


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    """Without its marks, and with one spelling of "10 ft" and of "neutralize"."""
    name = _FEET.sub(" ", name.casefold()).replace("'", "").replace("z", "s")
    return tuple(re.findall(r"[^\W_]+", name))
