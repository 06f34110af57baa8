"""`zero=table`: incapacitation, and an injury to remember it by (I1–I5)."""

from winded.engine.dice.amount import D6
from winded.engine.events import Aided, Healed, HelmetRuined
from winded.engine.rules import injuries, points, status
from winded.engine.rules.play import Play
from winded.engine.rules.zero.rule import ZeroRule
from winded.engine.sheet import Id
from winded.engine.state import Combatant


class Table(ZeroRule):
    idea = "at 0, a d6: unconscious or dying, and injured on waking"

    def fall(self, play: Play, who: Id) -> None:
        one, fate = play[who], play.roll("fate", who, D6).total
        helmet = fate == 3 and one.sheet.helmet
        if helmet:
            play.emit(HelmetRuined(who))
        lucky = (fate <= 2 or helmet) and one.status != "dying"
        status.fall(play, who, "unconscious" if lucky else "dying")

    def heal(self, play: Play, who: Id, amount: int, magical: bool, mending: int | None) -> None:
        one = play[who]
        if one.hp > 0:
            super().heal(play, who, amount, magical, mending)
        elif magical and amount:
            points.restore(play, who, amount, magical)
            self._come_round(play, one)
        else:
            play.emit(Healed(who, 0, one.hp, one.fp, magical))

    def aid(self, play: Play, who: Id) -> None:
        play.emit(Aided(who, helps=play[who].hp > 0))

    def fight_ends(self, play: Play, one: Combatant) -> None:
        if one.status == "unconscious" and one.hp <= 0:
            self._come_round(play, one)

    def turn_passes(self, play: Play, one: Combatant) -> None:
        if one.status == "dying":
            linger = play.roll("linger", one.id, D6).total
            if linger == 1:
                self._come_round(play, one)
            elif linger == 6:
                status.fall(play, one.id, "dead")
        elif play.state.fight is None:
            self.fight_ends(play, one)

    def in_peril(self, one: Combatant) -> bool:
        return one.status == "dying"

    def due(self, one: Combatant) -> str:
        if one.status == "dying":
            return "is dying: a d6 each turn (1 wakes, 6 dies) unless cured"
        return "wakes injured after the fight" if one.hp <= 0 else ""

    def _come_round(self, play: Play, one: Combatant) -> None:
        status.wake(play, one.id)
        injuries.inflict(play, one.id, weeks=one.status == "dying")
