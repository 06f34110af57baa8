"""Conditions and timers (B11)."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import cast

import msgspec

from winded.engine.events import InjuryHealed, Marked, Unmarked
from winded.engine.refusal import Refusal, did_you_mean, listed, quoted
from winded.engine.rules import effects, injuries
from winded.engine.rules.play import Play, dead
from winded.engine.sheet import Id
from winded.engine.state import Combatant, Condition, Unit


class Usual(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    ab: int = 0
    ac: int = 0
    save: int = 0
    helpless: bool = False
    time: str = ""


@cache
def usual() -> dict[str, Usual]:
    text = files("winded.engine.rules").joinpath("conditions.toml").read_text("utf-8")
    return msgspec.convert(tomllib.loads(text), dict[str, Usual])


def put_on(play: Play, who: Id | None, name: str) -> None:
    """Mark someone, or with no `who` the table, as the command and the usual effects say."""
    command, base = play.command, usual().get(name.casefold(), Usual())
    if name.casefold() == injuries.MELEE.name:
        base = Usual(injuries.MELEE.ab, injuries.MELEE.ac)
    time = command.values.get("time", base.time)
    unit = cast(Unit, time[-1]) if time else None
    condition = Condition(
        name,
        unit,
        play.state.now(unit) + int(time[:-1]) if unit else 0,
        command.number("ab", base.ab),
        command.number("ac", base.ac),
        command.number("save", base.save),
        command.flag("helpless") if "helpless" in command.values else base.helpless,
    )
    play.emit(Marked(who, condition, time))


def mark(play: Play) -> None:
    name = play.command.values["name"]

    def unfit(one: Combatant) -> str:
        if name.casefold() == injuries.MELEE.name and not effects.hurt(one, "skull"):
            return "is no berserker, and only they get `melee`"
        return dead(one)

    for one in play.pick("who", should_not=unfit):
        put_on(play, one.id, name)


def unmark(play: Play) -> None:
    name = play.command.values["name"]

    def lacks(one: Combatant) -> str:
        has = listed(mark.name for mark in one.conditions) or "none"
        return "" if one.has(name) else f"is not marked {quoted(name)} (marks: {has})"

    for one in play.pick("who", lacks):
        play.emit(Unmarked(one.id, name))


def timer(play: Play) -> None:
    name, running = play.command.values["name"], [timer.name for timer in play.state.timers]
    if not play.command.flag("off"):
        put_on(play, None, name)
    elif name.casefold() in map(str.casefold, running):
        play.emit(Unmarked(None, name))
    else:
        raise Refusal(f"No timer is called {quoted(name)}.{did_you_mean(name, running)}")


def expire(play: Play, turn_passed: bool) -> None:
    """End whatever has run out (B11, I9)."""
    state = play.state

    def over(mark: Condition) -> bool:
        if mark.unit is None:
            return False
        return mark.ends <= state.now(mark.unit) or (turn_passed and mark.unit == "r")

    for one in play.everyone():
        for mark in one.conditions:
            if over(mark):
                play.emit(Unmarked(one.id, mark.name))
        for injury in one.injuries:
            if injury.ends is not None and injury.ends <= state.day:
                play.emit(InjuryHealed(one.id, injury))
    for mark in filter(over, state.timers):
        play.emit(Unmarked(None, mark.name))
