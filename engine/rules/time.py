"""Turns, nights and days: waiting, resting and what they bring (B1, B10, D3, P9, W7, W8)."""

from winded.engine.dice.amount import D6
from winded.engine.events import Declared, Memorised, Rested, TimePassed, Wandered
from winded.engine.refusal import Refusal, listed
from winded.engine.rules import conditions, injuries
from winded.engine.rules.options import model_of, option, zero_of
from winded.engine.rules.play import Play, not_up
from winded.engine.rules.throws import pay
from winded.engine.state import TURNS_A_DAY, Combatant, State


def fresh(state: State, one: Combatant) -> bool:
    """Whether this is the first turn after a fight, or after its damage outside one (W7)."""
    return state.clock in (state.fought_at, one.hurt_at)


def in_peril(state: State, one: Combatant) -> bool:
    return one.down and (zero_of(state, one).in_peril(one) or model_of(one).in_peril(one))


def wait(play: Play) -> None:
    _check_time_can_pass(play)
    _explore(play, play.command.number("turns", 1), resting=False)


def rest(play: Play) -> None:
    _check_time_can_pass(play)
    turns = play.command.number("turns", 1)
    _explore(play, turns, resting=True)
    play.emit(Rested("rest", turns))


def cannot_recover(one: Combatant) -> str:
    """D3."""
    if model_of(one).recovery_die(one.sheet) is None:
        return f"has no reserve dice under {one.model}: the most that can be spent is 0"
    return not_up(one)


def should_not_recover(one: Combatant) -> str:
    return "has no reserve left" if not one.reserves else "is unhurt" * (one.hp >= one.max_hp)


def recover(play: Play) -> None:
    _check_time_can_pass(play)
    for one in play.pick("who", cannot_recover, should_not_recover):
        die = model_of(one).recovery_die(one.sheet)
        assert die is not None
        pay(play, one.id, 1, "recovering")
        zero_of(play.state, one).heal(
            play, one.id, play.roll("heal", one.id, die).total, False, None
        )
    _explore(play, 1, resting=True)
    play.emit(Rested("recover" if play.command.who else "rest"))


def aftermath(play: Play) -> None:
    """First aid for all who have a friend on their feet, then a turn of rest and recovery."""
    if play.state.fight:
        raise Refusal("The fight is still on. `end` it first.")
    standing = {one.sheet.side for one in play.everyone() if one.status == "up"}
    for one in play.everyone():
        zero = zero_of(play.state, one)
        if one.sheet.side in standing and (zero.cannot_wait(one) or model_of(one).in_peril(one)):
            zero.aid(play, one.id)
    recover(play)


def sleep(play: Play) -> None:
    _check_time_can_pass(play)
    command = play.command
    quality = command.values.get("quality", "")
    if "for" in command.who and not quality:
        raise Refusal("for= says who has the bad night: `sleep poor for=…` or `sleep none for=…`.")
    unlucky = {one.id for one in play.pick("for")}
    _until_dawn(play)
    for one in play.everyone():
        _wake_rested(play, one, quality if one.id in unlucky or not unlucky else "")
    play.emit(Rested("sleep", quality=quality))


def downtime(play: Play) -> None:
    _check_time_can_pass(play)
    days, treated = play.command.number("length"), play.command.flag("treated")
    last = play.state.day + days
    while play.state.day < last:
        _until_dawn(play)
        before = len(play.events)
        for one in play.everyone():
            if one.status != "dead" and one.hp < one.max_hp:
                healed, carried = model_of(one).day_of_rest(play, one, treated)
                zero_of(play.state, one).heal(play, one.id, healed, False, carried)
            _wake_rested(play, play[one.id], "")
        if len(play.events) == before and play.state.day < last:  # Every later day is the same.
            _advance(play, (last - play.state.day) * TURNS_A_DAY)
    play.emit(Rested("downtime", days, "treated" * treated))


def _check_time_can_pass(play: Play) -> None:
    if play.state.fight:
        play.forbid("Turns do not pass in a fight. `end` it first.")
    _check_nobody_bleeds(play)


def _check_nobody_bleeds(play: Play) -> None:
    bleeding = [one.name for one in play.everyone() if zero_of(play.state, one).cannot_wait(one)]
    if bleeding:
        play.forbid(f"{listed(bleeding)} would bleed to death. Give `aid` first.")


def _advance(play: Play, turns: int) -> None:
    play.emit(TimePassed(turns))
    conditions.expire(play, turn_passed=True)
    injuries.calm(play)
    for one in play.everyone():
        if one.declared:
            play.emit(Declared(one.id, ()))


def _one_turn(play: Play, resting: bool) -> bool:
    """Play one turn out for everyone. Says whether another could change anything more."""
    _check_nobody_bleeds(play)  # W6 can start it in the middle of a wait.
    state = play.state
    standing = {one.sheet.side for one in play.everyone() if one.status == "up"}
    tended = {
        one.id
        for one in play.everyone()
        if resting and fresh(state, one) and (one.sheet.side in standing or one.aided)
    }
    _advance(play, 1)
    more = False
    for one in play.everyone():
        model = model_of(one)
        if not one.down and not (resting and one.present and model.rest_helps(one)):
            continue
        zero = zero_of(play.state, one)
        if one.down:
            zero.turn_passes(play, one)
        if one.hp > 0 and play[one.id].status == one.status:
            model.turn_passes(play, one, resting, one.id in tended)
            if play[one.id].hp <= 0:
                zero.fall(play, one.id)
        now = play[one.id]
        more = more or in_peril(play.state, now) or now != one
    return more


def _explore(play: Play, turns: int, resting: bool) -> None:
    """Turns in the dungeon, one at a time only for as long as somebody is changing."""
    start = play.state.clock
    end = start + turns
    while play.state.clock < end and _one_turn(play, resting):
        pass
    if play.state.clock < end:
        _advance(play, end - play.state.clock)
    every = option(play.state, "wander")
    for clock in range(start + 1, end + 1) if every != "off" else ():
        due = clock % TURNS_A_DAY % int(every) == 0
        if due and play.roll("wander", None, D6, target=1, under=True).success:
            play.emit(Wandered())


def _until_dawn(play: Play) -> None:
    dawn = play.state.day * TURNS_A_DAY
    if any(one.down for one in play.state.combatants.values()):
        while _one_turn(play, resting=False):
            pass
    if play.state.clock < dawn:
        _advance(play, dawn - play.state.clock)


def _wake_rested(play: Play, one: Combatant, quality: str) -> None:
    if one.status != "dead":
        model_of(one).night(play, one, quality)
        if one.spells_cast:
            play.emit(Memorised(one.id))
