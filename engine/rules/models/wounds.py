"""`wounds`: wound points and fatigue points (W1–W15)."""

from types import MappingProxyType

from winded.engine.events import Aided, Bled
from winded.engine.rules import classes, points, status
from winded.engine.rules.models.model import Gauge, Harm, Model, Spend
from winded.engine.rules.play import Play
from winded.engine.rules.throws import saving_throw
from winded.engine.state import Combatant

_FIGHTERS = ("fighter", "dwarf", "halfling", "elf")
_MAGES = ("mage", "elf")


class Wounds(Model):
    idea = "wound points and fatigue points"
    defaults = MappingProxyType({"zero": "save"})
    currency = "FP"
    hp_name = "WP"
    tires = True
    crits = True
    spends = (
        Spend("fphit", ("attack",), "+1 to hit", _FIGHTERS, step=2),
        Spend("fpdmg", ("attack", "damage"), "+1 damage", _FIGHTERS),
        Spend("fproll", ("turn",), "+1 on the turning roll", ("cleric",), step=2),
        Spend("fphd", ("turn",), "+1 hit die turned", ("cleric",)),
        Spend("channel", (), "1 FP for another", ("cleric",)),
        Spend("fplevel", ("cast",), "+1 caster level, times the spell's level", _MAGES),
        Spend("fpsave", ("cast",), "−1 on a target's save", _MAGES, step=2),
        Spend("keep", ("cast",), "the spell stays memorised, times its level", _MAGES, price=3),
        Spend("counter", (), "a counterspell, times the spell's level", _MAGES),
        Spend("fp", ("skill",), "+1d6% on a skill", ("thief",)),
    )

    def measure(self, one: Combatant) -> tuple[int, int]:
        return one.fp or 0, one.max_hp

    def gauge(self, one: Combatant) -> Gauge:
        return Gauge(one.hp, one.max_hp, inner=one.fp)

    def absorb(self, play: Play, one: Combatant, harm: Harm) -> tuple[int, int]:
        return harm.total if harm.crit else harm.least, harm.total

    def allowance(self, one: Combatant) -> int:
        return classes.level_of(one.sheet)

    def turn_passes(self, play: Play, one: Combatant, resting: bool, tended: bool) -> None:
        if self.in_peril(one):
            if not tended:
                self._hang_on(play, one)
                return
            play.emit(Aided(one.id))
        if resting:
            breath = max(1, classes.modifier(one.sheet.score("con")))
            points.refresh_fp(play, one.id, one.hp if tended else (one.fp or 0) + breath)

    def rest_helps(self, one: Combatant) -> bool:
        return (one.fp or 0) < one.hp

    def in_peril(self, one: Combatant) -> bool:
        return one.status == "unconscious" and one.fp == 0 and one.hp > 0 and not one.aided

    def due(self, one: Combatant, fresh: bool) -> str:
        if self.in_peril(one):
            return "needs `aid`, or saves against death each turn"
        return "can be bandaged, this turn only" if fresh and self.rest_helps(one) else ""

    def night(self, play: Play, one: Combatant, quality: str) -> None:
        points.refresh_fp(play, one.id, one.hp)

    def _hang_on(self, play: Play, one: Combatant) -> None:
        """W6."""
        save = saving_throw(play, one.id, "death")
        if save.shown == 1 or (save.target or 0) - save.total >= 10:
            play.emit(Bled(one.id, one.hp - 1))
        elif save.success:
            status.wake(play, one.id)
