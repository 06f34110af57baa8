"""Falling, getting up, and who may act."""

from winded.engine.events import Fell, Woke
from winded.engine.rules import effects
from winded.engine.rules.play import Play, not_up
from winded.engine.sheet import Id
from winded.engine.state import Combatant, Fight, State, Status


def seat(fight: Fight, one: Combatant) -> str:
    """What stands for it in the order of initiative."""
    return one.id if fight.individual else one.sheet.side


def in_order(state: State) -> list[Combatant]:
    """As they were added or, under individual initiative, as they act."""
    everyone = list(state.combatants.values())
    if state.fight and state.fight.individual:
        places = {place.members[0]: at for at, place in enumerate(state.fight.order)}
        everyone.sort(key=lambda one: places.get(one.id, len(places)))
    return everyone


def members_now(fight: Fight) -> tuple[str, ...]:
    return fight.order[fight.at].members if fight.at < len(fight.order) else ()


def acting(state: State) -> list[Combatant]:
    """Those whose turn it is, and who can take it (B7)."""
    fight = state.fight
    if fight is None:
        return []
    members = members_now(fight)
    return [
        one
        for one in state.combatants.values()
        if (one.status == "up" or one.id in fight.falling)
        and seat(fight, one) in members
        and not effects.helpless(one)
    ]


def out_of_action(play: Play, one: Combatant) -> str:
    """Why it cannot strike or cast. One who fell in a tied turn still can (B7)."""
    fight = play.state.fight
    return "" if fight and one.id in fight.falling else not_up(one)


def fall(play: Play, who: Id, status: Status) -> None:
    one, fight = play[who], play.state.fight
    if one.status == status:
        return
    tied = fight is not None and len(now := members_now(fight)) > 1 and seat(fight, one) in now
    play.emit(Fell(who, status, strikes_back=tied and one.status == "up" and status != "fled"))
    play.someone_fell = True


def wake(play: Play, who: Id) -> None:
    """Up again, with at least the one point that being up takes."""
    one = play[who]
    play.emit(Woke(who, max(one.hp, 1), None if one.fp is None else max(one.fp, 1)))


def wake_if_able(play: Play, who: Id) -> None:
    one = play[who]
    if one.down and one.hp > 0 and one.fp != 0:
        wake(play, who)


def drop_if_spent(play: Play, who: Id) -> None:
    """W6."""
    one = play[who]
    if one.fp == 0 and one.hp > 0 and one.status in ("up", "fled"):
        fall(play, who, "unconscious")
