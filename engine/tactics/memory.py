"""What the chooser has worked out before. Runs from one start keep asking it the same things."""

from msgspec import Struct, json
from msgspec.structs import replace

from winded.engine.model.power import Effect, Power
from winded.engine.model.sheet import Id, Sheet
from winded.engine.model.state import Combatant
from winded.engine.rules.magic import repertoire
from winded.engine.rules.powers import targets
from winded.engine.tactics import worth

_MOST_ENTRIES = 10_000
_NO_SHEET = Sheet("")


class Nature(Struct, frozen=True):
    is_hostile: bool
    is_a_blessing: bool
    on_targets: list[Effect]
    on_its_user: list[Effect]


class Estimates(Struct, frozen=True):
    """What one user's power is worth and how many it reaches, by its target's likeness."""

    power: Power
    gains: dict[int, float] = {}
    counts: dict[int, dict[str, float]] = {}


class Memory:
    """Sheets and powers are known by their `id`. Each is kept, so that no other can get its id."""

    def __init__(self) -> None:
        self._likenesses: dict[tuple[int, int, bytes], tuple[int, Combatant]] = {}
        self._latest: dict[Id, tuple[Combatant, int]] = {}
        self._natures: dict[int, tuple[Power, Nature]] = {}
        self._estimates: dict[tuple[int, int, int, bool], Estimates] = {}

    def likeness(self, combatant: Combatant) -> int:
        """A number that changes with all that bears on the worth of a power."""
        latest = self._latest.get(combatant.id)
        if latest is None or latest[0] is not combatant:
            latest = self._latest[combatant.id] = combatant, self._likeness(combatant)
        return latest[1]

    def _likeness(self, combatant: Combatant) -> int:
        rest = replace(
            combatant, sheet=_NO_SHEET, house=(), spells_cast=(), spells_spent=(),
            blow=None, last_damage=0, attackers=(), hurt_at=None, fell_at=0,
        )  # fmt: skip
        has_cast = combatant.spells_cast or combatant.spells_spent
        is_spent = bool(has_cast) and not repertoire.has_a_spell_left(combatant)
        key = id(combatant.sheet), id(combatant.house), json.encode((rest, is_spent))
        return self._likenesses.setdefault(key, (len(self._likenesses), combatant))[0]

    def nature(self, power: Power) -> Nature:
        if id(power) not in self._natures:
            on_its_user = [effect for effect in power.effects if effect.on_user]
            is_hostile, is_a_blessing = worth.is_hostile(power), worth.is_a_blessing(power)
            nature = Nature(is_hostile, is_a_blessing, targets.on_targets(power), on_its_user)
            self._natures[id(power)] = power, nature
        return self._natures[id(power)][1]

    def estimates(self, power: Power, user: Combatant, targets: int, in_a_fight: bool) -> Estimates:
        """Those made so far, which the caller adds to."""
        key = id(power), self.likeness(user), targets, in_a_fight
        if key not in self._estimates:
            self._estimates[key] = Estimates(power)
        return self._estimates[key]

    @property
    def is_full(self) -> bool:
        return len(self._likenesses) + len(self._natures) + len(self._estimates) > _MOST_ENTRIES
