"""Rolls made for their own sake: `save`, `check`, `skill`, `react` and `roll` (rules B5, B6)."""

from bisect import bisect_left

from winded.engine.dice.amount import TWO_D6, amount
from winded.engine.model.command import Command
from winded.engine.model.events import Reacted
from winded.engine.rules.lookups import effects
from winded.engine.rules.lookups.obstacles import dead, not_up
from winded.engine.rules.lookups.spends import Use
from winded.engine.rules.play import Play
from winded.engine.rules.steps import saves_and_checks, spending
from winded.engine.rules.verbs.reading import pick, pick_one, requests

_HIGHEST_REACTION_ROLLS = (2, 5, 8, 11)  # for each reaction but the last
_REACTIONS = (
    "they attack",
    "hostile, and may attack",
    "uncertain",
    "indifferent, and may talk",
    "friendly",
)


def save(play: Play, command: Command) -> None:
    against, mod = command.values["against"], command.number("mod")
    for roller in pick(play, command, "who", should_not=dead):
        purchases = spending.buy(play, roller, requests(command, roller.id, Use.SAVE), "the save")
        saves_and_checks.saving_throw(play, roller.id, against, mod, purchases)


def check(play: Play, command: Command) -> None:
    against, mod = command.values["against"], command.number("mod")
    for roller in pick(play, command, "who", should_not=not_up):
        purchases = spending.buy(play, roller, requests(command, roller.id, Use.CHECK), "the check")
        if against.isdigit():
            saves_and_checks.number_check(play, roller.id, int(against), mod, purchases)
        else:
            saves_and_checks.ability_check(play, roller.id, against, mod, purchases)


def skill(play: Play, command: Command) -> None:
    chance = command.number("percent") + command.number("mod")
    for roller in pick(play, command, "who", should_not=not_up):
        purchases = spending.buy(play, roller, requests(command, roller.id, Use.SKILL), "the skill")
        saves_and_checks.skill_check(play, roller.id, chance, purchases)


def react(play: Play, command: Command) -> None:
    who, scars = None, 0
    if command.who:
        speaker = pick_one(play, command, "who", should_not=not_up)
        who, scars = speaker.id, effects.count_injuries(speaker, "scars")
    rolled = play.roll("react", who, TWO_D6, [("scars", -scars), ("mod", command.number("mod"))])
    play.emit(Reacted(who, _REACTIONS[bisect_left(_HIGHEST_REACTION_ROLLS, rolled.total)]))


def roll(play: Play, command: Command) -> None:
    play.roll("roll", None, amount(command.values["amount"]), label=command.values.get("label", ""))
