"""Who is on the table: `pc`, `add`, `set` and `remove`."""

import re
from typing import cast

from msgspec.structs import replace

from winded.engine import limits
from winded.engine.dice.amount import amount
from winded.engine.model.events import Adjusted, Joined, Left, Revised
from winded.engine.model.sheet import PARTY, Id, Sheet
from winded.engine.model.state import TAGS, Status
from winded.engine.refusal import Refusal
from winded.engine.rules.lookups import turn_order
from winded.engine.rules.options import zero_of
from winded.engine.rules.play import Play
from winded.engine.rules.steps import initiative, max_points, status
from winded.engine.rules.verbs import fights, stats

_POINTS = ("hp", "fp", "reserves", "status")


def pc(play: Play) -> None:
    name = play.command.values["name"]
    _check_free(play, name, None)
    _bring_in(play, stats.revise(Sheet(name, "pc", PARTY, level=1), play.command), [name])


def add(play: Play) -> None:
    command = play.command
    dice = amount(command.values.get("number", str(len(command.numbers("hp")) or 1)))
    limits.within(dice.most, limits.COUNT, "to add at once")
    count = play.roll("count", None, dice, least=1).total if dice.count else dice.bonus
    if not count:
        raise Refusal("Add at least one.")
    sheet = stats.revise(Sheet(""), command)
    _bring_in(play, sheet, _numbered(play, sheet.name, count))


def _numbered(play: Play, name: str, count: int) -> list[str]:
    """Names for newcomers. In a fight, no number is ever given out twice."""
    used = [combatant.name for combatant in play.everyone()]
    used += play.state.fight.gone if play.state.fight else ()
    same = re.compile(rf"^{re.escape(name.casefold())}(?: (\d+))?$", re.ASCII | re.MULTILINE)
    numbers = [int(number or 1) for number in same.findall("\n".join(used).casefold())]
    if count == 1 and not numbers:
        return [name]
    first = max(numbers, default=0) + 1
    return [f"{name} {number}" for number in range(first, first + count)]


def _check_free(play: Play, name: str, but: Id | None) -> None:
    for combatant in play.everyone():
        if combatant.name.casefold() == name.casefold() and combatant.id != but:
            raise Refusal(f"The name {combatant.name} is taken. Choose another, or `set` that one.")


def _bring_in(play: Play, sheet: Sheet, names: list[str]) -> None:
    command = play.command
    limits.within(len(play.state.combatants) + len(names), limits.COMBATANTS, "combatants")
    listed_hp = command.numbers("hp")
    if len(listed_hp) not in (0, 1, len(names)):
        raise Refusal(
            f"hp= lists {len(listed_hp)} for {len(names)}. Give one for each, or for all."
        )
    has_max = bool(command.values.get("max"))
    if min(listed_hp, default=1) < 1 and not has_max:
        raise Refusal("hp= is the maximum for a newcomer, so it is at least 1.")
    taken = {combatant.tag for combatant in play.everyone()}
    tags = (tag for tag in TAGS if tag not in taken)
    action, part = play.origin
    for place, name in enumerate(names):
        # Each command of an action has its own run of places, so that no correction shifts an id.
        who = f"{action}.{part * limits.COUNT + place + 1}"
        hp = listed_hp[place % len(listed_hp)] if listed_hp else None
        typed = command.number("max") if has_max else hp
        own = max_points.with_typed_maximum(play.state, replace(sheet, name=name), typed)
        play.emit(Joined(who, own, next(tags, "")))
        max_points.convert(play, who)
        _set_points(play, who, hp if has_max else None)
    if play.state.fight:
        initiative.seat_everyone(play)


def set_stats(play: Play) -> None:
    command, chosen = play.command, play.pick("who")
    values = command.values
    changes = tuple(f"{k}={v}" for k, v in values.items() if k not in ("who", "force", *_POINTS))
    if not changes and not any(key in values for key in _POINTS):
        raise Refusal("Say what to set, as in `set Brand hp=3` or `set Brand ac=4 helmet`.")
    if len(command.numbers("hp")) > 1:
        raise Refusal("`set` takes one hp=. Set each in turn.")
    hp = command.number("hp") if "hp" in values else None
    for combatant in chosen:
        if "name" in values:
            _check_free(play, values["name"], combatant.id)
        if changes:
            sheet = stats.revise(combatant.sheet, command)
            if "max" in values:
                sheet = max_points.with_typed_maximum(
                    play.state, sheet, int(values["max"] or 0) or None
                )
            play.emit(Revised(combatant.id, sheet, changes))
            max_points.rework(play, combatant)
            max_points.floor_hit_points(play, combatant.id)
        _set_points(play, combatant.id, hp)
    if play.state.fight:
        initiative.seat_everyone(play)


def _set_points(play: Play, who: Id, hp: int | None) -> None:
    """The referee's word on current points. Unless it gives a status, that follows from them."""
    command, before, hp_given = play.command, play[who], hp is not None
    if hp_given or "fp" in command.values or "reserves" in command.values:
        if hp is not None and hp > before.max_hp:
            play.forbid(f"{before.name}'s maximum is {before.max_hp}. To raise it, add max={hp}.")
            sheet = max_points.with_typed_maximum(play.state, before.sheet, hp)
            play.emit(Revised(who, sheet, (f"max={hp}",)))
            max_points.rework(play, before)
        combatant = play[who]
        hp = combatant.hp if hp is None else hp
        if hp < 0 and not zero_of(play.state, combatant).below_zero:
            raise Refusal("Hit points stop at 0, except under zero=bleed.")
        fp = _current(play, "fp", combatant.fp, max(0, hp))
        play.emit(
            Adjusted(
                who, hp, fp, _current(play, "reserves", combatant.reserves, combatant.max_reserves)
            )
        )
    combatant, wanted = play[who], cast(Status | None, command.values.get("status"))
    if wanted == "up":
        if combatant.status != "up" or combatant.hp <= 0 or combatant.fp == 0:
            status.wake(play, who)
    elif wanted:
        status.fall(play, who, wanted)
    elif combatant.hp <= 0 and combatant.hp < before.hp and combatant.status != "dead":
        zero_of(play.state, combatant).fall(play, who)
    elif hp_given and combatant.hp > 0 and (before.hp <= 0 or combatant.status == "dead"):
        status.wake(play, who)
    elif combatant.fp != before.fp:
        status.wake_if_able(play, who)
        status.drop_if_spent(play, who)


def _current(play: Play, key: str, now: int | None, most: int | None) -> int | None:
    if now is None or most is None:
        if key in play.command.values:
            raise Refusal(f"There is no {key}= under that combatant's model.")
        return None
    if play.command.number(key) > most:
        play.forbid(f"{key}={play.command.number(key)} is over the maximum: {most} at most.")
    return min(play.command.number(key, now), most)


def remove(play: Play) -> None:
    leaving, fight = play.pick("who"), play.state.fight
    for combatant in leaving:
        play.emit(Left(combatant.id, fights.worth(combatant) if fight else 0))
    had_the_turn = fight and any(
        turn_order.seat(fight, o) in turn_order.members_now(fight) for o in leaving
    )
    if had_the_turn and not turn_order.acting(play.state):
        fights.next_turn(play)
