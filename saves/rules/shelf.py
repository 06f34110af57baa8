"""The house rules to choose from: listing them, starting a new one, and noticing an edit."""

import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from msgspec import Struct

from winded.engine import limits
from winded.engine.model.power import HouseRule
from winded.engine.refusal import Refusal
from winded.engine.rules import data
from winded.engine.rules.powers.house_rules import ZERO_RULES
from winded.engine.wording import did_you_mean, quoted
from winded.saves.files import create, read_text
from winded.saves.rules import house

_STARTER = Path(__file__).with_name("starter.toml")
_NOT_NAMES = ("none", "auto", "default")  # After `house=`, these mean no rule at all.


class Entry(Struct, frozen=True):
    """A file, with either its rule or its mistake."""

    name: str
    path: Path
    rule: HouseRule | None
    mistake: str = ""

    @property
    def about(self) -> str:
        return (self.rule.about or self.rule.name) if self.rule else self.mistake


def entries() -> list[Entry]:
    """Ours first."""
    return [_entry(name, path) for name, path in house.paths().items()]


def with_those_in_force(in_force: Iterable[HouseRule]) -> list[Entry]:
    """The user's first. One in force whose file has gone can still be turned off."""
    found = {each.name: each for each in entries()}
    for rule in in_force:
        found.setdefault(rule.file, Entry(rule.file, house.folder(), rule))
    return sorted(found.values(), key=lambda each: each.path.parent == house.READY)


def _entry(name: str, path: Path) -> Entry:
    try:
        return Entry(name, path, house.read(path))
    except Refusal as refusal:
        return Entry(name, path, None, str(refusal))


def path_of(name: str) -> Path:
    """Of a house rule, or of one of the rules that `zero=` chooses from."""
    zero = {each: Path(data.__file__).with_name(f"zero-{each}.toml") for each in ZERO_RULES}
    known = zero | house.paths()
    name = name.strip().casefold().removesuffix(".toml")
    if found := known.get(name) or zero.get(re.sub("^zero[-=]", "", name)):
        return found
    hint = did_you_mean(name, known) or " `winded house` lists them."
    raise Refusal(f"There is no house rule called {quoted(name)}.{hint}")


def start(name: str, source: str | None) -> Path:
    """A new file of the user's: a copy of that rule, or else of a small example."""
    name = "-".join(name.casefold().removesuffix(".toml").split())
    limits.within(len(name), limits.NAME, "characters in a name")
    if not re.fullmatch(r"[^\W\d_][\w-]*", name) or name in _NOT_NAMES:
        raise Refusal(
            f"{quoted(name)} could not be typed after house=. Start with a letter, use only"
            " letters, digits and hyphens, and do not call it none, auto or default."
        )
    text = read_text(path_of(source) if source else _STARTER)
    path = house.paths().get(name)  # One that is there may have capitals in its name.
    if path is None or path.parent == house.READY:
        path = house.folder() / f"{name}.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    create(path, text.encode())
    return path


def edited(in_force: Iterable[HouseRule]) -> list[Entry]:
    """The files that no longer say what is in force. Until one changes, this reads none."""
    found = []
    for rule in in_force:
        folder = house.folder()
        path = _paths(folder, _stamp(folder)).get(rule.file)
        if path and (stamp := _stamp(path)):
            entry = _entry_at(rule.file, path, stamp)
            if entry.rule != rule:
                found.append(entry)
    return found


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


@lru_cache(maxsize=1)
def _paths(folder: Path, stamp: object) -> dict[str, Path]:
    """The arguments are only what the cache goes by."""
    return house.paths()


@lru_cache(maxsize=2 * limits.HOUSE_RULES)
def _entry_at(name: str, path: Path, stamp: object) -> Entry:
    return _entry(name, path)
