"""A monster as it was read, and its forms: an `add` command, a bestiary entry, JSON."""

from msgspec import Struct

from winded.engine.language.words import quote
from winded.engine.rules.lookups import armour
from winded.saves.bestiary.bestiary import attacks_summary
from winded.saves.bestiary.plurals import singular

_JSON_KEYS = ("name", "ac", "hd", "weapon", "ab", "ml", "xp", "count", "hp", "note", "warnings")


def in_quotes(text: str) -> str:
    """Printed text as a warning quotes it, cut to 120 characters."""
    if len(text) > 120:
        text = f"{text[:119]}…"
    return f"“{text}”"


class StatBlock(Struct):
    """One monster, or a group of one kind. What the text does not give is None."""

    name: str  # as printed
    ac: int | None = None  # armour class, ascending
    hd: str | None = None  # hit dice: `2+1*`
    weapon: str | None = None  # the damage of every attack in a round: `1d4/1d4/1d8`
    ab: int | None = None  # attack bonus
    ml: int | None = None  # morale
    xp: int | None = None
    count: int | str | None = None  # a number, or dice
    hp: list[int] | None = None  # the hit points of each individual
    note: str | None = None
    warnings: list[str] = []
    attacks: str | None = None  # as `weapon`, but with each attack's name
    saves: tuple[int, ...] = ()
    speed: int | None = None
    # Values for `add` to use where it cannot take the printed one: `ml=12` for a morale of 15.
    instead: dict[str, str] = {}

    def json(self) -> dict[str, object]:
        """What `winded import --json` prints."""
        return {key: getattr(self, key) for key in _JSON_KEYS}

    @property
    def hit_points_fit(self) -> bool:
        """Whether the listed hit points can be used: one number for all, or one for each."""
        if self.hp is None:
            return False
        return len(self.hp) == 1 or self.count is None or self.count == len(self.hp)

    @property
    def number(self) -> str:
        """How many join the table."""
        if self.count:
            return str(self.count)
        return str(len(self.hp)) if self.hp else "1"

    def entry(self) -> dict[str, str]:
        """One of them for the bestiary, in the keys of `add`. A group's hit points stay out."""
        name = self.name.replace("*", "").strip() or self.name
        hp = None
        if self.number != "1":
            name = singular(name)
        elif self.hp and self.hit_points_fit:
            hp = self.hp[0]
        stats = {
            "name": name,
            "hd": self.hd,
            **self._armour_class(),
            "hp": hp,
            "weapon": self.attacks,
            "ab": self.ab,
            "saves": ",".join(map(str, self.saves)) or None,
            "speed": self.speed,
            "ml": self.ml,
            "xp": self.xp,
            **self.instead,
            "note": self.note,
        }
        # No value of a command can hold a double quote.
        return {
            key: str(value).replace('"', "″") for key, value in stats.items() if value is not None
        }

    def _armour_class(self) -> dict[str, int]:
        """As `aac` wherever `ac` would read our ascending number as descending (rule B3)."""
        if self.ac is None:
            return {}
        key = "aac" if armour.reads_as_descending(self.ac) else "ac"
        return {key: self.ac}

    def command(self) -> str:
        """The `add` that puts them on the table."""
        stats = self.entry()
        name = stats.pop("name")
        note = stats.pop("note", None)
        if self.hp and self.hit_points_fit:
            stats["hp"] = ",".join(map(str, self.hp))
        words = ["add", self.number, f'"{name}"']
        for key, value in stats.items():
            is_list_of_numbers = key in ("hp", "saves")
            words.append(f"{key}={value if is_list_of_numbers else quote(value)}")
        if note:
            words.append(f'note="{note}"')
        return " ".join(words)

    def summary(self) -> str:
        """What was understood, in a line."""
        parts = [self.name if self.count is None else f"{self.count} {self.name}"]
        if self.hd:
            parts.append(f"HD {self.hd}")
        if self.hp:
            parts.append(f"hp {', '.join(map(str, self.hp))}")
        if self.ac is not None:
            parts.append(f"AC {armour.both_ways(self.ac)}")
        if self.attacks:
            parts.append(attacks_summary(self.attacks))
        if self.ab is not None:
            parts.append(f"{self.ab:+} to hit")
        if self.ml is not None:
            parts.append(f"ML {self.ml}")
        if self.xp is not None:
            parts.append(f"{self.xp:,} XP")
        return " · ".join(parts)
