"""Morale, and when to remind the referee of it (B8)."""

from winded.engine.dice.amount import TWO_D6
from winded.engine.model.events import MoraleChecked, MoraleDue
from winded.engine.model.state import Combatant, MoraleState, State
from winded.engine.rules.play import Play, not_up
from winded.engine.rules.steps import status

FEARLESS = 12


def _has_none(combatant: Combatant) -> str:
    return "is a PC, and has no morale" if combatant.sheet.kind == "pc" else ""


def morale(play: Play) -> None:
    tested = play.pick("who", not_up, _has_none)
    scores = {combatant.sheet.ml for combatant in tested}
    die, mod = play.throw("morale", None, TWO_D6), play.command.number("mod")
    broken = {
        combatant.id for combatant in tested if die.shown - mod > combatant.sheet.ml < FEARLESS
    }
    play.report(die, TWO_D6, [("mod", -mod)], target=min(scores), under=True, success=not broken)
    for side in dict.fromkeys(combatant.sheet.side for combatant in tested):
        held = any(
            combatant.sheet.side == side and combatant.id not in broken for combatant in tested
        )
        play.emit(MoraleChecked(side, held))
    for combatant in tested:
        if combatant.id in broken:
            status.fall(play, combatant.id, "fled")


def remind(play: Play) -> None:
    """Called once an action has felled someone."""
    fight = play.state.fight
    if fight is None:
        return
    sides: dict[str, list[Combatant]] = {}
    for combatant in play.state.combatants.values():
        if combatant.id not in fight.absent or combatant.present:
            sides.setdefault(combatant.sheet.side, []).append(combatant)
    for side, members in sides.items():
        nerve = fight.nerve.get(side, MoraleState())
        if nerve.passes >= 2 or not any(map(_can_flee, members)):
            continue
        statuses = [combatant.status for combatant in members]
        signs = {
            "first death": "dead" in statuses,
            "half down": 2 * statuses.count("up") <= len(members),
        }
        causes = tuple(cause for cause, seen in signs.items() if seen and cause not in nerve.raised)
        if causes:
            play.emit(MoraleDue(side, causes))


def _can_flee(combatant: Combatant) -> bool:
    return combatant.status == "up" and combatant.sheet.kind != "pc"


def _can_break(state: State, side: str) -> bool:
    return any(
        combatant.sheet.side == side and _can_flee(combatant)
        for combatant in state.combatants.values()
    )


def due(state: State) -> dict[str, str]:
    """The sides that should check morale now, and why."""
    nerves = state.fight.nerve if state.fight else {}
    return {side: n.due for side, n in nerves.items() if n.due and _can_break(state, side)}
