"""Working out maxima: on joining, on a change of level, and under another model (B9, B14)."""

from msgspec.structs import replace

from winded.engine.model.events import Adjusted, Reckoned, RulesSet
from winded.engine.model.sheet import Id, Sheet
from winded.engine.model.state import Combatant, State
from winded.engine.rules.hp_models import MODELS
from winded.engine.rules.hp_models.model import Model
from winded.engine.rules.options import OPTIONS, model_for, model_of, zero_of
from winded.engine.rules.play import Play
from winded.engine.rules.steps import status


def with_typed_maximum(state: State, sheet: Sheet, maximum: int | None) -> Sheet:
    """B14. With None, the maximum is worked out again."""
    if maximum is not None and not MODELS[model_for(state, sheet)].book_hit_points:
        return replace(sheet, fixed_hp=maximum)
    return replace(sheet, book_hp=maximum, fixed_hp=None)


def _typed(model: Model, sheet: Sheet) -> int | None:
    return sheet.fixed_hp or (sheet.book_hp if model.uses_book_hp(sheet) else None)


def _maximum(play: Play, model: Model, combatant: Combatant) -> tuple[int, tuple[int, ...]]:
    if typed := _typed(model, combatant.sheet):
        return typed, combatant.hp_dice
    rolled = model.roll_hit_points(play, combatant)
    return model.maximum(play.state, combatant.sheet, rolled)[0], rolled


def explain_maximum(state: State, combatant: Combatant) -> str:
    model = model_of(combatant)
    if _typed(model, combatant.sheet):
        return "as typed"
    worked_out, why = model.maximum(state, combatant.sheet, combatant.hp_dice)
    return (
        why
        if worked_out == combatant.max_hp
        else f"worked out earlier, and kept; today it is {why}"
    )


def convert(play: Play, who: Id) -> None:
    """Put it under its model afresh, with the share of hit points that it had."""
    combatant = play[who]
    name = model_for(play.state, combatant.sheet)
    model = MODELS[name]
    maximum, rolled = _maximum(play, model, combatant)
    hp = -(-combatant.hp * maximum // combatant.max_hp) if combatant.hp > 0 else combatant.hp
    reserves = model.reserves(combatant.sheet)[0]
    fp = max(0, hp) if model.tires else None
    play.emit(Reckoned(who, name, hp, maximum, fp, reserves, reserves, rolled))
    if combatant.fp == 0 or (fp and combatant.down):  # It was only tiredness that kept it down.
        status.wake_if_able(play, who)


def rework(play: Play, before: Combatant) -> None:
    """Follow a change to its sheet: points rise with a gain, and are capped by a loss."""
    combatant, model = play[before.id], model_of(before)
    if model_for(play.state, combatant.sheet) != combatant.model:
        convert(play, combatant.id)
        return
    maximum, rolled = combatant.max_hp, combatant.hp_dice
    # A change that does not bear on the maximum leaves alone one that W5 has kept up.
    if _basis(play.state, model, combatant) != _basis(play.state, model, before):
        maximum, rolled = _maximum(play, model, combatant)
    full = model.reserves(combatant.sheet)[0]
    if (maximum, rolled, full) == (combatant.max_hp, combatant.hp_dice, combatant.max_reserves):
        return
    gain = max(0, maximum - combatant.max_hp) if combatant.hp > 0 else 0
    hp = min(maximum, combatant.hp + gain)
    fp = combatant.fp and min(hp, combatant.fp + gain)
    reserves = full and min(
        full, (combatant.reserves or 0) + max(0, full - (combatant.max_reserves or 0))
    )
    play.emit(Reckoned(combatant.id, combatant.model, hp, maximum, fp, reserves, full, rolled))


def _basis(state: State, model: Model, combatant: Combatant) -> object:
    return _typed(model, combatant.sheet) or model.maximum(
        state, combatant.sheet, combatant.hp_dice
    )


def floor_hit_points(play: Play, who: Id) -> None:
    """One who was bleeding may now be under a zero rule that stops at 0."""
    combatant = play[who]
    if combatant.hp < 0 and not zero_of(play.state, combatant).below_zero:
        play.emit(Adjusted(who, 0, combatant.fp, combatant.reserves))


def rules(play: Play) -> None:
    values = play.command.values
    options = {name: values[name].removeprefix("default") for name in OPTIONS if name in values}
    play.emit(RulesSet(values.get("model", play.state.model), options))
    for combatant in play.everyone():
        if model_for(play.state, combatant.sheet) != combatant.model:
            convert(play, combatant.id)
        floor_hit_points(play, combatant.id)
