"""Morale, and when to remind the referee of it (B8)."""

from winded.engine.dice.amount import TWO_D6
from winded.engine.events import MoraleChecked, MoraleDue
from winded.engine.rules import status
from winded.engine.rules.play import Play, not_up
from winded.engine.state import Combatant, Nerve, State

FEARLESS = 12


def _has_none(one: Combatant) -> str:
    return "is a PC, and has no morale" if one.sheet.kind == "pc" else ""


def morale(play: Play) -> None:
    tested = play.pick("who", not_up, _has_none)
    scores = {one.sheet.ml for one in tested}
    die, mod = play.throw("morale", None, TWO_D6), play.command.number("mod")
    broken = {one.id for one in tested if die.shown - mod > one.sheet.ml < FEARLESS}
    play.report(die, TWO_D6, [("mod", -mod)], target=min(scores), under=True, success=not broken)
    for side in dict.fromkeys(one.sheet.side for one in tested):
        held = any(one.sheet.side == side and one.id not in broken for one in tested)
        play.emit(MoraleChecked(side, held))
    for one in tested:
        if one.id in broken:
            status.fall(play, one.id, "fled")


def remind(play: Play) -> None:
    """Called once an action has felled someone."""
    fight = play.state.fight
    if fight is None:
        return
    sides: dict[str, list[Combatant]] = {}
    for one in play.state.combatants.values():
        if one.id not in fight.absent or one.present:
            sides.setdefault(one.sheet.side, []).append(one)
    for side, members in sides.items():
        nerve = fight.nerve.get(side, Nerve())
        if nerve.passes >= 2 or not any(map(_can_flee, members)):
            continue
        statuses = [one.status for one in members]
        signs = {
            "first death": "dead" in statuses,
            "half down": 2 * statuses.count("up") <= len(members),
        }
        causes = tuple(cause for cause, seen in signs.items() if seen and cause not in nerve.raised)
        if causes:
            play.emit(MoraleDue(side, causes))


def _can_flee(one: Combatant) -> bool:
    return one.status == "up" and one.sheet.kind != "pc"


def _can_break(state: State, side: str) -> bool:
    return any(one.sheet.side == side and _can_flee(one) for one in state.combatants.values())


def due(state: State) -> dict[str, str]:
    """The sides that should check morale now, and why."""
    nerves = state.fight.nerve if state.fight else {}
    return {side: n.due for side, n in nerves.items() if n.due and _can_break(state, side)}
