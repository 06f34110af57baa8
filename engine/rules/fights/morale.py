"""Morale, and when to remind the referee of it (rule B8)."""

from collections.abc import Sequence

from winded.engine.dice.amount import TWO_D6
from winded.engine.model.events import MoraleChecked, MoraleDue
from winded.engine.model.sheet import FOLLOWER, LEADER, PARTY
from winded.engine.model.state import Combatant, MoraleState, State
from winded.engine.rules.conditions import scores
from winded.engine.rules.health import status
from winded.engine.rules.play import Play

FIRST_DEATH = "first death"
_PASSES_BEFORE_NO_MORE_REMINDERS = 2
_UNDER_A_LEADER = 2  # added to a follower's score
_CAUSES = 2  # A side is reminded once of a first death and once of half down, and then no more.


def fails_morale(roll: int, score: int) -> bool:
    return score <= scores.CRAVEN or (score < scores.FEARLESS and roll > score)


def check_morale(play: Play, tested: Sequence[Combatant], mod: int = 0) -> None:
    """One roll serves them all, and those who fail flee."""
    die = play.throw("morale", None, TWO_D6)
    # The helpless cannot flee, so they neither fail nor pass.
    able = [each for each in tested if not scores.out_of_the_fight(each)]
    tested = able or tested
    leaders = list(filter(_is_leading, play.everyone()))
    score = {each.id: _score(each, leaders) for each in tested}
    broken = {each.id for each in able if fails_morale(die.shown - mod, score[each.id])}
    lowest = min(score.values())
    play.report(die, TWO_D6, [("mod", -mod)], target=lowest, under=True, success=not broken)
    for side in dict.fromkeys(each.sheet.side for each in tested):
        held = any(each.sheet.side == side and each.id not in broken for each in tested)
        play.emit(MoraleChecked(side, held))
    for combatant in tested:
        if combatant.id in broken:
            status.fall(play, combatant.id, "fled")


def _is_leading(combatant: Combatant) -> bool:
    is_a_leader = LEADER in combatant.sheet.nature or combatant.sheet.kind == "named"
    return is_a_leader and combatant.standing and not scores.out_of_the_fight(combatant)


def _score(combatant: Combatant, leaders: list[Combatant]) -> int:
    score, sheet = scores.morale(combatant), combatant.sheet
    if FOLLOWER not in sheet.nature or sheet.ml == scores.CRAVEN:
        return score
    is_led = any(each.sheet.side == sheet.side and each.id != combatant.id for each in leaders)
    return min(scores.FEARLESS, score + _UNDER_A_LEADER) if is_led else score


def remind(play: Play) -> None:
    """Called once an action has felled someone, or left someone helpless."""
    fight = play.state.fight
    if fight is None:
        return
    sides: dict[str, list[Combatant]] = {}
    for combatant in play.state.combatants.values():
        if combatant.sheet.side == PARTY or combatant.away:
            continue
        if combatant.id not in fight.absent or combatant.present:
            sides.setdefault(combatant.sheet.side, []).append(combatant)
    for side, members in sides.items():
        so_far = fight.morale.get(side) or MoraleState()
        if so_far.passes >= _PASSES_BEFORE_NO_MORE_REMINDERS or len(so_far.causes) == _CAUSES:
            continue
        causes = [each for each in _causes(members) if each not in so_far.causes]
        if causes and any(map(_can_flee, members)):
            play.emit(MoraleDue(side, tuple(causes)))


def _causes(members: list[Combatant]) -> list[str]:
    """These words are stored in logs, which is how a side is reminded of each only once."""
    fighting, causes = 0, []
    for each in members:
        if each.status == "dead":
            causes = [FIRST_DEATH]
        elif each.status == "up" and not scores.out_of_the_fight(each):
            fighting += 1
    if 2 * fighting <= len(members):
        causes.append("half down")
    return causes


def _can_flee(combatant: Combatant) -> bool:
    """Retainers check only in extreme peril, which is for the referee to judge."""
    if combatant.sheet.kind == "pc" or combatant.sheet.side == PARTY or not combatant.standing:
        return False
    return not scores.out_of_the_fight(combatant) and scores.morale(combatant) < scores.FEARLESS


def due(state: State) -> dict[str, str]:
    """The sides that should check morale now, and why."""
    if state.fight is None:
        return {}
    everyone = state.combatants.values()
    found = {}
    for side, morale in state.fight.morale.items():
        if morale.due and any(each.sheet.side == side and _can_flee(each) for each in everyone):
            found[side] = morale.due
    return found
