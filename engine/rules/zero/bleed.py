"""`zero=bleed`: below zero, and losing a point a round (P11)."""

from winded.engine.events import Aided, Bled
from winded.engine.refusal import counted
from winded.engine.rules import status
from winded.engine.rules.play import Play
from winded.engine.rules.zero.rule import ZeroRule
from winded.engine.sheet import Id
from winded.engine.state import Combatant

DEATH = -10


class Bleed(ZeroRule):
    idea = "dying at 0, losing 1 a round until aided; dead at −10"
    below_zero = True

    def fall(self, play: Play, who: Id) -> None:
        status.fall(play, who, "dead" if play[who].hp <= DEATH else "dying")

    def heal(self, play: Play, who: Id, amount: int, magical: bool, mending: int | None) -> None:
        super().heal(play, who, amount, magical, mending)
        if amount and play[who].status == "dying":
            self.aid(play, who)

    def aid(self, play: Play, who: Id) -> None:
        play.emit(Aided(who))
        if play[who].status == "dying":
            status.fall(play, who, "unconscious")

    def round_starts(self, play: Play, one: Combatant) -> None:
        if self.cannot_wait(one):
            play.emit(Bled(one.id, one.hp - 1))
            self.fall(play, one.id)

    def turn_passes(self, play: Play, one: Combatant) -> None:
        if self.cannot_wait(one):
            play.emit(Bled(one.id, min(one.hp, DEATH)))
            self.fall(play, one.id)

    def cannot_wait(self, one: Combatant) -> bool:
        return one.status == "dying" and one.hp <= 0

    def plight(self, one: Combatant) -> str:
        return "bleeding" if self.cannot_wait(one) else one.status

    def due(self, one: Combatant) -> str:
        if not self.cannot_wait(one):
            return ""
        return f"bleeds out in {counted(one.hp - DEATH, 'round')}: needs `aid`"
