"""Spells and counterspells (B13, I6, P7, P8, W13, W14)."""

from bisect import bisect_left
from functools import partial

from winded.engine.dice.amount import D100
from winded.engine.model.events import Cast, Countered, Declared, Fizzled, Hexed
from winded.engine.model.sheet import Sheet
from winded.engine.refusal import Refusal
from winded.engine.rules.lookups import classes, effects
from winded.engine.rules.lookups.spell_slots import slots_left
from winded.engine.rules.options import model_of
from winded.engine.rules.play import Play, dead, not_up
from winded.engine.rules.steps import payment, spending, status
from winded.engine.rules.verbs.checks import BEST_CHANCE


def cast(play: Play) -> None:
    command = play.command
    combatant = play.pick_one("who", should_not=partial(status.out_of_action, play))
    sheet, model, caster_level = (
        combatant.sheet,
        model_of(combatant),
        classes.level_of(combatant.sheet),
    )
    talent = command.values["level"] == "talent"
    if talent and not sheet.talent:
        play.forbid(f"{combatant.name} has no wild talent. `set` one with talent=NAME.")
    level = caster_level // 2 if talent else command.number("level")
    slot = bool(sheet.slots and level) and not talent and not model.pays_for_spells
    if slot and not sum(slots_left(combatant)[level - 1 : level]):
        play.forbid(
            f"{combatant.name} has no spell of level {level} left. `sleep` brings them back."
        )
    bought, cost = spending.bargain(play, combatant, ("fplevel", "fpsave", "keep"), level)
    cost += model.spell_cost(play, combatant, level)
    spending.afford(play, combatant, cost)
    targets = play.pick("at", should_not=dead)
    if bought.get("fpsave") and not targets:
        raise Refusal("fpsave= needs targets: add at=WHO.")

    if effects.hurt(combatant, "skull"):
        ability = "wis" if classes.class_of(sheet) == "cleric" else "int"
        if not payment.ability_check(play, combatant.id, ability).success:
            play.emit(Fizzled(combatant.id))
            return
    payment.pay(play, combatant.id, cost, "the spell")
    name, kept = command.values.get("name", sheet.talent * talent), "keep" in bought
    caster_level += bought.get("fplevel", 0)
    play.emit(Cast(combatant.id, name, level, caster_level, kept, slot and not kept))
    for turn, target in enumerate(targets):
        if penalty := len(range(turn, bought.get("fpsave", 0), len(targets))):
            play.emit(Hexed(target.id, play[target.id].hex + penalty))


def chance_to_learn(sheet: Sheet) -> int:
    if sheet.learn is not None:
        return sheet.learn
    return 35 + 10 * bisect_left((9, 12, 14, 16, 17), sheet.score("int"))


def declare(play: Play) -> None:
    now = play.state.rounds
    for combatant in play.pick("who", should_not=not_up):
        spending.allowed(play, combatant, "counter")
        play.emit(
            Declared(combatant.id, (now, now + 1) if now in combatant.declared else (now + 1,))
        )


def counter(play: Play) -> None:
    command, now = play.command, play.state.rounds
    combatant, level = play.pick_one("who", should_not=not_up), command.number("level")
    spending.allowed(play, combatant, "counter")
    if now not in combatant.declared:
        play.forbid(
            f"{combatant.name} has no counterspell ready. `declare` one before a round starts."
        )
    guess = "fp" in command.values and not command.flag("known")
    if combatant.guessing and not guess:
        play.forbid(f"{combatant.name} could not identify the spell, and must guess: add fp=N.")
    cost = command.number("fp") if guess else level
    spending.afford(play, combatant, cost)
    if not guess and not command.flag("known"):
        identified = payment.saving_throw(play, combatant.id, "spells").success
        if not identified:
            play.emit(Countered(combatant.id, "unidentified", combatant.declared))
            return
    payment.pay(play, combatant.id, cost, "the counterspell")
    later = tuple(each for each in combatant.declared if each > now)
    if cost < level:
        play.emit(Countered(combatant.id, "too little", later))
        return
    chance = min(BEST_CHANCE, chance_to_learn(combatant.sheet) - 5 * level)
    roll = play.roll("check", combatant.id, D100, target=chance, under=True, label="counterspell")
    play.emit(Countered(combatant.id, "stopped" if roll.success else "failed", later))
