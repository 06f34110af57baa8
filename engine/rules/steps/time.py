"""Turns, nights and days: waiting, resting and what they bring (B1, B10, D3, P9, W7, W8)."""

from winded.engine.dice.amount import D6
from winded.engine.model.events import Declared, Memorised, Rested, TimePassed, Wandered
from winded.engine.model.state import TURNS_A_DAY, Combatant, State
from winded.engine.refusal import Refusal
from winded.engine.rules.options import model_of, option, zero_of
from winded.engine.rules.play import Play, not_up
from winded.engine.rules.steps import conditions, injuries
from winded.engine.rules.steps.payment import pay
from winded.engine.wording import listed


def fresh(state: State, combatant: Combatant) -> bool:
    """Whether this is the first turn after a fight, or after its damage outside one (W7)."""
    return state.clock in (state.fought_at, combatant.hurt_at)


def in_peril(state: State, combatant: Combatant) -> bool:
    return combatant.down and (
        zero_of(state, combatant).in_peril(combatant) or model_of(combatant).in_peril(combatant)
    )


def wait(play: Play) -> None:
    _check_time_can_pass(play)
    _explore(play, play.command.number("turns", 1), resting=False)


def rest(play: Play) -> None:
    _check_time_can_pass(play)
    turns = play.command.number("turns", 1)
    _explore(play, turns, resting=True)
    play.emit(Rested("rest", turns))


def cannot_recover(combatant: Combatant) -> str:
    """D3."""
    if model_of(combatant).recovery_die(combatant.sheet) is None:
        return f"has no reserve dice under {combatant.model}: the most that can be spent is 0"
    return not_up(combatant)


def should_not_recover(combatant: Combatant) -> str:
    return (
        "has no reserve left"
        if not combatant.reserves
        else "is unhurt" * (combatant.hp >= combatant.max_hp)
    )


def recover(play: Play) -> None:
    _check_time_can_pass(play)
    for combatant in play.pick("who", cannot_recover, should_not_recover):
        die = model_of(combatant).recovery_die(combatant.sheet)
        assert die is not None
        pay(play, combatant.id, 1, "recovering")
        zero_of(play.state, combatant).heal(
            play, combatant.id, play.roll("heal", combatant.id, die).total, False, None
        )
    _explore(play, 1, resting=True)
    play.emit(Rested("recover" if play.command.who else "rest"))


def aftermath(play: Play) -> None:
    """First aid for all who have a friend on their feet, then a turn of rest and recovery."""
    if play.state.fight:
        raise Refusal("The fight is still on. `end` it first.")
    standing = {combatant.sheet.side for combatant in play.everyone() if combatant.status == "up"}
    for combatant in play.everyone():
        zero = zero_of(play.state, combatant)
        if combatant.sheet.side in standing and (
            zero.cannot_wait(combatant) or model_of(combatant).in_peril(combatant)
        ):
            zero.aid(play, combatant.id)
    recover(play)


def sleep(play: Play) -> None:
    _check_time_can_pass(play)
    command = play.command
    quality = command.values.get("quality", "")
    if "for" in command.who and not quality:
        raise Refusal("for= says who has the bad night: `sleep poor for=…` or `sleep none for=…`.")
    unlucky = {combatant.id for combatant in play.pick("for")}
    _until_dawn(play)
    for combatant in play.everyone():
        _wake_rested(play, combatant, quality if combatant.id in unlucky or not unlucky else "")
    play.emit(Rested("sleep", quality=quality))


def downtime(play: Play) -> None:
    _check_time_can_pass(play)
    days, treated = play.command.number("length"), play.command.flag("treated")
    last = play.state.day + days
    while play.state.day < last:
        _until_dawn(play)
        before = len(play.events)
        for combatant in play.everyone():
            if combatant.status != "dead" and combatant.hp < combatant.max_hp:
                healed, carried = model_of(combatant).day_of_rest(play, combatant, treated)
                zero_of(play.state, combatant).heal(play, combatant.id, healed, False, carried)
            _wake_rested(play, play[combatant.id], "")
        if len(play.events) == before and play.state.day < last:  # Every later day is the same.
            _advance(play, (last - play.state.day) * TURNS_A_DAY)
    play.emit(Rested("downtime", days, "treated" * treated))


def _check_time_can_pass(play: Play) -> None:
    if play.state.fight:
        play.forbid("Turns do not pass in a fight. `end` it first.")
    _check_nobody_bleeds(play)


def _check_nobody_bleeds(play: Play) -> None:
    bleeding = [
        combatant.name
        for combatant in play.everyone()
        if zero_of(play.state, combatant).cannot_wait(combatant)
    ]
    if bleeding:
        play.forbid(f"{listed(bleeding)} would bleed to death. Give `aid` first.")


def _advance(play: Play, turns: int) -> None:
    play.emit(TimePassed(turns))
    conditions.expire(play, turn_passed=True)
    injuries.calm(play)
    for combatant in play.everyone():
        if combatant.declared:
            play.emit(Declared(combatant.id, ()))


def _one_turn(play: Play, resting: bool) -> bool:
    """Play one turn out for everyone. Says whether another could change anything more."""
    _check_nobody_bleeds(play)  # W6 can start it in the middle of a wait.
    state = play.state
    standing = {combatant.sheet.side for combatant in play.everyone() if combatant.status == "up"}
    tended = {
        combatant.id
        for combatant in play.everyone()
        if resting
        and fresh(state, combatant)
        and (combatant.sheet.side in standing or combatant.aided)
    }
    _advance(play, 1)
    more = False
    for combatant in play.everyone():
        model = model_of(combatant)
        if not combatant.down and not (
            resting and combatant.present and model.rest_helps(combatant)
        ):
            continue
        zero = zero_of(play.state, combatant)
        if combatant.down:
            zero.turn_passes(play, combatant)
        if combatant.hp > 0 and play[combatant.id].status == combatant.status:
            model.turn_passes(play, combatant, resting, combatant.id in tended)
            if play[combatant.id].hp <= 0:
                zero.fall(play, combatant.id)
        now = play[combatant.id]
        more = more or in_peril(play.state, now) or now != combatant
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
    if any(combatant.down for combatant in play.state.combatants.values()):
        while _one_turn(play, resting=False):
            pass
    if play.state.clock < dawn:
        _advance(play, dawn - play.state.clock)


def _wake_rested(play: Play, combatant: Combatant, quality: str) -> None:
    if combatant.status != "dead":
        model_of(combatant).night(play, combatant, quality)
        if combatant.spells_cast:
            play.emit(Memorised(combatant.id))
