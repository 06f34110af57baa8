"""Spells and counterspells (B13, I6, P7, P8, W13, W14)."""

from bisect import bisect_left
from functools import partial

from winded.engine.dice.amount import D100
from winded.engine.events import Cast, Countered, Declared, Fizzled, Hexed
from winded.engine.refusal import Refusal
from winded.engine.rules import classes, effects, spending, status, throws
from winded.engine.rules.checks import BEST_CHANCE
from winded.engine.rules.options import model_of
from winded.engine.rules.play import Play, dead, not_up
from winded.engine.sheet import Sheet
from winded.engine.state import Combatant


def slots_left(one: Combatant) -> list[int]:
    """By spell level, from the first."""
    slots = enumerate(one.sheet.slots, 1)
    return [max(0, count - one.spells_cast.count(level)) for level, count in slots]


def cast(play: Play) -> None:
    command = play.command
    one = play.pick_one("who", should_not=partial(status.out_of_action, play))
    sheet, model, caster_level = one.sheet, model_of(one), classes.level_of(one.sheet)
    talent = command.values["level"] == "talent"
    if talent and not sheet.talent:
        play.forbid(f"{one.name} has no wild talent. `set` one with talent=NAME.")
    level = caster_level // 2 if talent else command.number("level")
    slot = bool(sheet.slots and level) and not talent and not model.pays_for_spells
    if slot and not sum(slots_left(one)[level - 1 : level]):
        play.forbid(f"{one.name} has no spell of level {level} left. `sleep` brings them back.")
    bought, cost = spending.bargain(play, one, ("fplevel", "fpsave", "keep"), level)
    cost += model.spell_cost(play, one, level)
    spending.afford(play, one, cost)
    targets = play.pick("at", should_not=dead)
    if bought.get("fpsave") and not targets:
        raise Refusal("fpsave= needs targets: add at=WHO.")

    if effects.hurt(one, "skull"):
        ability = "wis" if classes.class_of(sheet) == "cleric" else "int"
        if not throws.ability_check(play, one.id, ability).success:
            play.emit(Fizzled(one.id))
            return
    throws.pay(play, one.id, cost, "the spell")
    name, kept = command.values.get("name", sheet.talent * talent), "keep" in bought
    caster_level += bought.get("fplevel", 0)
    play.emit(Cast(one.id, name, level, caster_level, kept, slot and not kept))
    for turn, target in enumerate(targets):
        if penalty := len(range(turn, bought.get("fpsave", 0), len(targets))):
            play.emit(Hexed(target.id, play[target.id].hex + penalty))


def chance_to_learn(sheet: Sheet) -> int:
    if sheet.learn is not None:
        return sheet.learn
    return 35 + 10 * bisect_left((9, 12, 14, 16, 17), sheet.score("int"))


def declare(play: Play) -> None:
    now = play.state.rounds
    for one in play.pick("who", should_not=not_up):
        spending.allowed(play, one, "counter")
        play.emit(Declared(one.id, (now, now + 1) if now in one.declared else (now + 1,)))


def counter(play: Play) -> None:
    command, now = play.command, play.state.rounds
    one, level = play.pick_one("who", should_not=not_up), command.number("level")
    spending.allowed(play, one, "counter")
    if now not in one.declared:
        play.forbid(f"{one.name} has no counterspell ready. `declare` one before a round starts.")
    guess = "fp" in command.values and not command.flag("known")
    if one.guessing and not guess:
        play.forbid(f"{one.name} could not identify the spell, and must guess: add fp=N.")
    cost = command.number("fp") if guess else level
    spending.afford(play, one, cost)
    if not guess and not command.flag("known"):
        identified = throws.saving_throw(play, one.id, "spells").success
        if not identified:
            play.emit(Countered(one.id, "unidentified", one.declared))
            return
    throws.pay(play, one.id, cost, "the counterspell")
    later = tuple(each for each in one.declared if each > now)
    if cost < level:
        play.emit(Countered(one.id, "too little", later))
        return
    chance = min(BEST_CHANCE, chance_to_learn(one.sheet) - 5 * level)
    roll = play.roll("check", one.id, D100, target=chance, under=True, label="counterspell")
    play.emit(Countered(one.id, "stopped" if roll.success else "failed", later))
