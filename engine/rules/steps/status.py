"""Falling, getting up, and who may act."""

from winded.engine.model.events import Fell, Woke
from winded.engine.model.sheet import Id
from winded.engine.model.state import Combatant, Status
from winded.engine.rules.lookups.turn_order import members_now, seat
from winded.engine.rules.play import Play, not_up


def out_of_action(play: Play, combatant: Combatant) -> str:
    """Why it cannot strike or cast. One who fell in a tied turn still can (B7)."""
    fight = play.state.fight
    return "" if fight and combatant.id in fight.falling else not_up(combatant)


def fall(play: Play, who: Id, status: Status) -> None:
    combatant, fight = play[who], play.state.fight
    if combatant.status == status:
        return
    tied = (
        fight is not None and len(now := members_now(fight)) > 1 and seat(fight, combatant) in now
    )
    play.emit(
        Fell(who, status, strikes_back=tied and combatant.status == "up" and status != "fled")
    )
    play.someone_fell = True


def wake(play: Play, who: Id) -> None:
    """Up again, with at least the one point that being up takes."""
    combatant = play[who]
    play.emit(
        Woke(who, max(combatant.hp, 1), None if combatant.fp is None else max(combatant.fp, 1))
    )


def wake_if_able(play: Play, who: Id) -> None:
    combatant = play[who]
    if combatant.down and combatant.hp > 0 and combatant.fp != 0:
        wake(play, who)


def drop_if_spent(play: Play, who: Id) -> None:
    """W6."""
    combatant = play[who]
    if combatant.fp == 0 and combatant.hp > 0 and combatant.status in ("up", "fled"):
        fall(play, who, "unconscious")
