"""A monster as it was read, and the ways in which it goes on: to the table, a bestiary, JSON."""

from msgspec import Struct

from winded.engine.language.words import quote
from winded.engine.rules.lookups import armour
from winded.saves.bestiary.bestiary import round_of
from winded.saves.bestiary.plurals import singular

_JSON = ("name", "ac", "hd", "weapon", "ab", "ml", "xp", "count", "hp", "note", "warnings")


def quoted(text: str) -> str:
    """For a warning, which has more room than a refusal."""
    return f"“{text}”" if len(text) <= 120 else f"“{text[:119]}…”"


class StatBlock(Struct):
    """What the text does not give is None."""

    name: str  # as printed
    ac: int | None = None  # ascending
    hd: str | None = None
    weapon: str | None = None  # a whole round, in bare dice
    ab: int | None = None
    ml: int | None = None
    xp: int | None = None
    count: int | str | None = None  # a number, or dice
    hp: list[int] | None = None  # of individuals
    note: str | None = None
    warnings: list[str] = []
    attacks: str | None = None  # `weapon`, with each attack's name
    saves: tuple[int, ...] = ()
    speed: int | None = None
    instead: dict[str, str] = {}  # keys of `add`, for what the table cannot take as printed

    def json(self) -> dict[str, object]:
        """What `winded import --json` prints."""
        return {key: getattr(self, key) for key in _JSON}

    @property
    def hit_points_fit(self) -> bool:
        return self.hp is not None and (len(self.hp) == 1 or self.count in (None, len(self.hp)))

    @property
    def number(self) -> str:
        """How many join the table."""
        return str(self.count or len(self.hp or ()) or 1)

    def entry(self) -> dict[str, str]:
        """One of them, in the keys of `add`. A group's hit points are its own, and stay out."""
        name = self.name.replace("*", "").strip() or self.name
        stats = {
            "name": name if self.number == "1" else singular(name),
            "hd": self.hd,
            **self._armour(),
            "hp": self.hp[0] if self.hp and self.number == "1" and self.hit_points_fit else None,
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
        return {k: str(v).replace('"', "″") for k, v in stats.items() if v is not None}

    def _armour(self) -> dict[str, int]:
        """A bare 9 or less would be read as descending (B3)."""
        return {} if self.ac is None else {"ac" if self.ac > 9 else "aac": self.ac}

    def command(self) -> str:
        """The `add` that puts them on the table."""
        stats = self.entry()
        name, note = stats.pop("name"), stats.pop("note", None)
        if self.hp and self.hit_points_fit:
            stats["hp"] = ",".join(map(str, self.hp))
        words = [f"{k}={v if k in ('hp', 'saves') else quote(v)}" for k, v in stats.items()]
        return " ".join(
            ("add", self.number, f'"{name}"', *words, *([f'note="{note}"'] if note else ()))
        )

    def summary(self) -> str:
        """What was understood, in a line."""
        parts = (
            self.name if self.count is None else f"{self.count} {self.name}",
            self.hd and f"HD {self.hd}",
            self.hp and f"hp {', '.join(map(str, self.hp))}",
            self.ac is not None and f"AC {armour.both_ways(self.ac)}",
            self.attacks and round_of(self.attacks),
            self.ab is not None and f"{self.ab:+} to hit",
            self.ml is not None and f"ML {self.ml}",
            self.xp is not None and f"{self.xp:,} XP",
        )
        return " · ".join(part for part in parts if isinstance(part, str))
