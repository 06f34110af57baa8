"""Monsters by name: the ones that come with Winded, under the user's own."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path

from winded.engine.language.parse import parse
from winded.engine.model.command import Command
from winded.engine.model.sheet import ABILITIES, Sheet
from winded.engine.model.state import State
from winded.engine.refusal import Refusal
from winded.engine.rules.lookups import armour
from winded.engine.rules.verbs import stats
from winded.engine.wording import listed, nearest
from winded.saves.bestiary import toml_file
from winded.saves.bestiary.plurals import singular
from winded.saves.bestiary.toml_file import MonsterEntry
from winded.saves.files import home, read_text

# What a printed stat block never says, and the models and the narration need.
_BODY = ("size", "con", "wis", "substance", "undead", "incorporeal", "bloodless")
_NEAR = 5
_NO_STATS = {"name", "number", "side", "named", "unseen", "force"}  # among the keys of `add`


class Bestiary:
    """Reads nothing until it is asked, and reads the user's file again whenever it has changed."""

    def __init__(self) -> None:
        self._stamp: object = None
        self._problems: list[str] = []
        self._index: dict[
            str, tuple[str, MonsterEntry]
        ] = {}  # by key: the name to offer, and the entry

    @property
    def path(self) -> Path:
        return home() / "bestiary.toml"

    @property
    def problems(self) -> list[str]:
        """What is wrong in the user's file. Its other entries still work."""
        self._refresh()
        return [f"{self.path}: {problem}" for problem in self._problems]

    def lookup(self, name: str) -> Mapping[str, str] | None:
        self._refresh()
        found = _find(self._index, name)
        return dict(found[1]) if found else None

    def search(self, text: str) -> list[str]:
        """Names that hold every word of the text: the very name, then those that start alike."""
        self._refresh()
        ranked = []
        wanted = dict.fromkeys((_key(text), _key(singular(text))))
        for key, (name, _) in self._index.items():
            if ranks := [_rank(key, w) for w in wanted if all(part in key for part in w.split())]:
                ranked.append((min(ranks), len(key) if text.strip() else 0, key, name))
        return [name for *_, name in sorted(ranked)]

    def near(self, name: str) -> list[str]:
        """What may have been meant by a name that is not here."""
        found = self.search(name)
        names = {key: shown for key, (shown, _) in self._index.items()}
        found += [names[key] for key in nearest(_key(name), names)]
        # The noun comes last: a cave troll is a troll.
        for word in reversed(_key(name).split()[:8]):
            word = singular(word)
            found += sorted((names[key] for key in names if word in key.split()), key=len)
        return list(dict.fromkeys(found))[:_NEAR]

    def warning(self, add: Command) -> str:
        """That a monster got the defaults, and any mistakes in the user's file."""
        name, said = add.values["name"], self.problems[:1]
        if not add.values.keys() - _NO_STATS and self.lookup(name) is None:
            near = listed(self.near(name), "or")
            kind, _, count = name.rpartition(" ")
            near = f"`add {count} {kind}`" if kind and count.isdigit() else near
            hint = f" Did you mean {near}?" if near else ""
            blank = Sheet(name)
            usual = f"{blank.hd} HD, AC {armour.both_ways(blank.ac)} and {blank.weapon}"
            said.append(f"{name} is in no bestiary, so it has {usual}.{hint}")
        return " ".join(said)

    def stat_line(self, name: str) -> str:
        """The entry in a line, or nothing if there is none."""
        entry = self.lookup(name)
        if entry is None:
            return ""
        sheet = stats.revise(Sheet(""), parse(State(), "add it", lambda _: entry).command)
        parts = [
            f"HD {sheet.hd}" if sheet.level is None else f"level {sheet.level}",
            f"hp {entry['hp']}" if "hp" in entry else "",
            f"AC {armour.both_ways(sheet.ac)}",
            round_of(sheet.weapon),
            f"ML {sheet.ml}",
            "undead" if sheet.undead else "",
        ]
        return " · ".join(filter(None, parts))

    def remember(self, sheet: Sheet) -> str:
        """Save a combatant under its name less its number, and say what was done."""
        entry = toml_file.checked(_entry_of(sheet))
        name = entry["name"]
        with toml_file.locked(self.path):
            text, own = self._for_writing()
            older = [each for each in own if _key(each["name"]) == _key(name)]
            if older and older[-1] == entry:
                return f"{name} is already in your bestiary, just so."
            toml_file.append(self.path, text, [entry])
        kept = f" The earlier one is kept as {_earlier(older[-1], len(older))}." if older else ""
        return f"{name} is saved in your bestiary.{kept}"

    def keep(self, monsters: Iterable[MonsterEntry]) -> list[str]:
        """Save imported monsters in one write, and say what became of each."""
        told, new = [], []
        with toml_file.locked(self.path):
            text, own = self._for_writing()
            held = {frozenset(entry.items()) for entry in own}
            counts = Counter(_key(entry["name"]) for entry in own)
            for monster in monsters:
                _, ours = _find(_shipped(), monster["name"]) or ("", {})
                body = {key: ours[key] for key in _BODY if key in ours}
                entry = toml_file.checked({**monster, **body, **monster})
                key = _key(entry["name"])
                if frozenset(entry.items()) in held:
                    told.append("already there")
                    continue
                older = counts[key]
                told.append(
                    f"saved; the earlier is now {_earlier(entry, older)}" if older else "saved"
                )
                counts[key] += 1
                held.add(frozenset(entry.items()))
                new.append(entry)
            if new:
                toml_file.append(self.path, text, new)
        return told

    def _text(self) -> str:
        return read_text(self.path) if self.path.exists() else ""

    def _for_writing(self) -> tuple[str, list[MonsterEntry]]:
        text = self._text()
        try:
            return text, toml_file.parse(text)[0]
        except Refusal as refusal:
            raise Refusal(
                f"Nothing is saved, and {self.path} is left as it is. {refusal}"
            ) from None

    def _refresh(self) -> None:
        stamp: object
        try:
            status = self.path.stat()
            stamp = (self.path, status.st_mtime_ns, status.st_size, status.st_ino)
        except OSError as error:
            stamp = (self.path, error.errno)
        if stamp == self._stamp:
            return
        try:
            own, self._problems = toml_file.parse(self._text())
        except (Refusal, OSError) as error:
            own, self._problems = [], [str(error).removeprefix(f"{self.path}").lstrip(": ")]
        self._stamp, self._index = stamp, _shipped() | _indexed(own)


def round_of(weapon: str) -> str:
    """A round's attacks in short: `2 × claw 1d4, bite 1d8`."""
    runs = [(attack, len(list(same))) for attack, same in groupby(weapon.split("/"))]
    return ", ".join(f"{times} × {attack}" if times > 1 else attack for attack, times in runs)


@cache
def _shipped() -> dict[str, tuple[str, MonsterEntry]]:
    return _indexed(toml_file.parse(read_text(Path(__file__).with_name("monsters.toml")))[0])


def _indexed(entries: Sequence[MonsterEntry]) -> dict[str, tuple[str, MonsterEntry]]:
    """The last of a name has it. Earlier ones go by their place: Ogre (1), Ogre (2)."""
    index: dict[str, tuple[str, MonsterEntry]] = {}
    seen: Counter[str] = Counter()
    for entry in entries:
        key = _key(entry["name"])
        if key in index:
            _, older = index[key]
            name = _earlier(older, seen[key])
            index.setdefault(_key(name), (name, older))
        index[key] = entry["name"], entry
        seen[key] += 1
    return index


def _earlier(entry: MonsterEntry, place: int) -> str:
    return f"{entry['name']} ({place})"


def _find(
    index: Mapping[str, tuple[str, MonsterEntry]], name: str
) -> tuple[str, MonsterEntry] | None:
    key = _key(name)
    spellings = (key, singular(key), _key(singular(name)), key.removesuffix("s"))
    if found := next((index[each] for each in spellings if each in index), None):
        return found
    joined = {each.replace(" ", "") for each in spellings}  # A hellhound is a hell hound.
    return next((index[each] for each in index if each.replace(" ", "") in joined), None)


def _key(name: str) -> str:
    """One spelling of a name: `Rat, Giant` and `giant-rat` are both `giant rat`."""
    name, bracket, aside = name.casefold().replace("’", "'").partition("(")
    key = " ".join(reversed(name.split(","))) + f" {bracket}{aside}"
    for american, british in (("gray", "grey"), ("mold", "mould"), ("armor", "armour")):
        key = key.replace(american, british)
    return " ".join(key.replace("-", " ").replace(",", " ").replace("specter", "spectre").split())


def _rank(key: str, wanted: str) -> int:
    tests = (key == wanted, key.startswith(wanted), f" {wanted}" in key, wanted in key, True)
    return tests.index(True)


def _entry_of(sheet: Sheet) -> dict[str, object]:
    """What differs from a blank sheet, less what belongs to this fight alone."""
    entry: dict[str, object] = {"name": re.sub(r" \d+$", "", sheet.name)}
    entry |= {"hd": sheet.hd} if sheet.level is None else {"level": sheet.level}
    descending = armour.other_way(sheet.ac)
    entry |= {"ac": descending} if descending <= 9 else {"dac": descending}  # B3
    if hp := sheet.fixed_hp or sheet.book_hp:
        entry["hp"] = hp
    blank = Sheet("")
    for field in _REMEMBERED:
        if (value := getattr(sheet, field)) != getattr(blank, field):
            entry["class" if field == "calling" else field] = (
                list(value) if isinstance(value, tuple) else value
            )
    entry |= {key: sheet.score(key) for key in ABILITIES if sheet.score(key) != blank.score(key)}
    return entry | ({"named": True} if sheet.kind != "extra" else {})


_REMEMBERED = [
    field
    for field in Sheet.__struct_fields__
    if field not in ("name", "kind", "side", "unseen", "hd", "level", "ac", "abilities")
    and not field.endswith("_hp")
]
