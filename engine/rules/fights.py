"""A fight from start to end: its rounds, its turns and its XP (B7, B11, P11)."""

from winded.engine.events import FightBegan, FightEnded, Left, RoundBegan, TurnBegan
from winded.engine.refusal import Refusal
from winded.engine.rules import classes, conditions, initiative, injuries
from winded.engine.rules.initiative import fight_on
from winded.engine.rules.options import option, zero_of
from winded.engine.rules.play import Play, not_up
from winded.engine.sheet import PARTY
from winded.engine.state import Combatant


def fight(play: Play) -> None:
    if play.state.fight:
        raise Refusal(f"A fight is on, in round {play.state.round}. `end` it first.")
    if not any(one.status == "up" for one in play.everyone()):
        raise Refusal("Nobody is up to fight. Try `pc Brand fighter 1` and `add 3 goblin`.")
    absent = tuple(one.id for one in play.everyone() if not one.present)
    play.emit(FightBegan(option(play.state, "initiative") == "individual", absent))
    _start_round(play)
    for one in play.pick("surprised", not_up):
        conditions.put_on(play, one.id, "surprised")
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
    for one in play.everyone():
        if one.down:
            zero_of(play.state, one).round_starts(play, one)


def _first_turn(play: Play) -> None:
    initiative.seat_everyone(play, new_round=True)
    if not initiative.pass_turn(play, 0):
        play.emit(TurnBegan(len(fight_on(play).order)))


def worth(one: Combatant) -> int:
    """The XP that the party has earned from it and not yet been given."""
    beaten = one.sheet.side != PARTY and one.status != "up" and not one.counted
    return classes.xp_of(one.sheet) if beaten else 0


def end(play: Play) -> None:
    everyone = play.everyone()
    earned = {one.id: worth(one) for one in everyone}
    xp = fight_on(play).xp + sum(earned.values())
    # A retainer has half a share, and the dead have none.
    halves = sum(
        2 if one.sheet.kind == "pc" else 1
        for one in everyone
        if one.sheet.side == PARTY and one.status != "dead"
        if one.sheet.kind == "pc" or one.present
    )
    beaten = tuple(filter(earned.get, earned))
    play.emit(FightEnded(xp, 2 * xp // halves if halves else 0, play.state.xp + xp, beaten))
    injuries.calm(play)
    for one in everyone:
        if one.down:
            zero_of(play.state, one).fight_ends(play, play[one.id])
        elif not one.present and one.sheet.kind == "extra":
            play.emit(Left(one.id))
