"""`wounds`: wound points and fatigue points (W1–W15)."""

from types import MappingProxyType

from winded.engine.model.events import Aided, Bled
from winded.engine.model.state import Combatant
from winded.engine.rules.hp_models.model import Gauge, Harm, Model, Spend
from winded.engine.rules.lookups import classes
from winded.engine.rules.play import Play
from winded.engine.rules.steps import points, status
from winded.engine.rules.steps.payment import saving_throw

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

    def measure(self, combatant: Combatant) -> tuple[int, int]:
        return combatant.fp or 0, combatant.max_hp

    def gauge(self, combatant: Combatant) -> Gauge:
        return Gauge(combatant.hp, combatant.max_hp, inner=combatant.fp)

    def absorb(self, play: Play, combatant: Combatant, harm: Harm) -> tuple[int, int]:
        return harm.total if harm.crit else harm.least, harm.total

    def allowance(self, combatant: Combatant) -> int:
        return classes.level_of(combatant.sheet)

    def turn_passes(self, play: Play, combatant: Combatant, resting: bool, tended: bool) -> None:
        if self.in_peril(combatant):
            if not tended:
                self._hang_on(play, combatant)
                return
            play.emit(Aided(combatant.id))
        if resting:
            breath = max(1, classes.modifier(combatant.sheet.score("con")))
            points.refresh_fp(
                play, combatant.id, combatant.hp if tended else (combatant.fp or 0) + breath
            )

    def rest_helps(self, combatant: Combatant) -> bool:
        return (combatant.fp or 0) < combatant.hp

    def in_peril(self, combatant: Combatant) -> bool:
        return (
            combatant.status == "unconscious"
            and combatant.fp == 0
            and combatant.hp > 0
            and not combatant.aided
        )

    def due(self, combatant: Combatant, fresh: bool) -> str:
        if self.in_peril(combatant):
            return "needs `aid`, or saves against death each turn"
        return "can be bandaged, this turn only" if fresh and self.rest_helps(combatant) else ""

    def night(self, play: Play, combatant: Combatant, quality: str) -> None:
        points.refresh_fp(play, combatant.id, combatant.hp)

    def _hang_on(self, play: Play, combatant: Combatant) -> None:
        """W6."""
        save = saving_throw(play, combatant.id, "death")
        if save.shown == 1 or (save.target or 0) - save.total >= 10:
            play.emit(Bled(combatant.id, combatant.hp - 1))
        elif save.success:
            status.wake(play, combatant.id)
