"""A fight from start to end: its rounds, its turns and its XP (B7, B11, P11)."""

from winded.engine.model.events import FightBegan, FightEnded, Left, RoundBegan, TurnBegan
from winded.engine.model.sheet import PARTY
from winded.engine.model.state import Combatant
from winded.engine.refusal import Refusal
from winded.engine.rules.lookups import classes
from winded.engine.rules.options import option, zero_of
from winded.engine.rules.play import Play, not_up
from winded.engine.rules.steps import conditions, initiative, injuries
from winded.engine.rules.steps.initiative import fight_on


def fight(play: Play) -> None:
    if play.state.fight:
        raise Refusal(f"A fight is on, in round {play.state.round}. `end` it first.")
    if not any(combatant.status == "up" for combatant in play.everyone()):
        raise Refusal("Nobody is up to fight. Try `pc Brand fighter 1` and `add 3 goblin`.")
    absent = tuple(combatant.id for combatant in play.everyone() if not combatant.present)
    play.emit(FightBegan(option(play.state, "initiative") == "individual", absent))
    _start_round(play)
    for combatant in play.pick("surprised", not_up):
        conditions.put_on(play, combatant.id, "surprised")
    _first_turn(play)
    injuries.fight_begins(play)


def next_turn(play: Play) -> None:
    if not initiative.pass_turn(play, fight_on(play).at + 1):
        next_round(play)


def next_round(play: Play) -> None:
    _start_round(play)
    if play.state.fight:
        _first_turn(play)


def _start_round(play: Play) -> None:
    play.emit(RoundBegan(play.state.round + 1 if play.state.fight else 0))
    conditions.expire(play, turn_passed=False)
    for combatant in play.everyone():
        if combatant.down:
            zero_of(play.state, combatant).round_starts(play, combatant)


def _first_turn(play: Play) -> None:
    initiative.seat_everyone(play, new_round=True)
    if not initiative.pass_turn(play, 0):
        play.emit(TurnBegan(len(fight_on(play).order)))


def worth(combatant: Combatant) -> int:
    """The XP that the party has earned from it and not yet been given."""
    beaten = combatant.sheet.side != PARTY and combatant.status != "up" and not combatant.counted
    return classes.xp_of(combatant.sheet) if beaten else 0


def end(play: Play) -> None:
    everyone = play.everyone()
    earned = {combatant.id: worth(combatant) for combatant in everyone}
    xp = fight_on(play).xp + sum(earned.values())
    # A retainer has half a share, and the dead have none.
    halves = sum(
        2 if combatant.sheet.kind == "pc" else 1
        for combatant in everyone
        if combatant.sheet.side == PARTY and combatant.status != "dead"
        if combatant.sheet.kind == "pc" or combatant.present
    )
    beaten = tuple(filter(earned.get, earned))
    play.emit(FightEnded(xp, 2 * xp // halves if halves else 0, play.state.xp + xp, beaten))
    injuries.calm(play)
    for combatant in everyone:
        if combatant.down:
            zero_of(play.state, combatant).fight_ends(play, play[combatant.id])
        elif not combatant.present and combatant.sheet.kind == "extra":
            play.emit(Left(combatant.id))
