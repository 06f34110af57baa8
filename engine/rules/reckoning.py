"""Working out maxima: on joining, on a change of level, and under another model (B9, B14)."""

from msgspec.structs import replace

from winded.engine.events import Adjusted, Reckoned, RulesSet
from winded.engine.rules import status
from winded.engine.rules.models import MODELS
from winded.engine.rules.models.model import Model
from winded.engine.rules.options import OPTIONS, model_for, model_of, zero_of
from winded.engine.rules.play import Play
from winded.engine.sheet import Id, Sheet
from winded.engine.state import Combatant, State


def with_typed_maximum(state: State, sheet: Sheet, maximum: int | None) -> Sheet:
    """B14. With None, the maximum is worked out again."""
    if maximum is not None and not MODELS[model_for(state, sheet)].book_hit_points:
        return replace(sheet, fixed_hp=maximum)
    return replace(sheet, book_hp=maximum, fixed_hp=None)


def _typed(model: Model, sheet: Sheet) -> int | None:
    return sheet.fixed_hp or (sheet.book_hp if model.uses_book_hp(sheet) else None)


def _maximum(play: Play, model: Model, one: Combatant) -> tuple[int, tuple[int, ...]]:
    if typed := _typed(model, one.sheet):
        return typed, one.hp_dice
    rolled = model.roll_hit_points(play, one)
    return model.maximum(play.state, one.sheet, rolled)[0], rolled


def explain_maximum(state: State, one: Combatant) -> str:
    model = model_of(one)
    if _typed(model, one.sheet):
        return "as typed"
    worked_out, why = model.maximum(state, one.sheet, one.hp_dice)
    return why if worked_out == one.max_hp else f"worked out earlier, and kept; today it is {why}"


def convert(play: Play, who: Id) -> None:
    """Put it under its model afresh, with the share of hit points that it had."""
    one = play[who]
    name = model_for(play.state, one.sheet)
    model = MODELS[name]
    maximum, rolled = _maximum(play, model, one)
    hp = -(-one.hp * maximum // one.max_hp) if one.hp > 0 else one.hp
    reserves = model.reserves(one.sheet)[0]
    fp = max(0, hp) if model.tires else None
    play.emit(Reckoned(who, name, hp, maximum, fp, reserves, reserves, rolled))
    if one.fp == 0 or (fp and one.down):  # It was only tiredness that kept it down.
        status.wake_if_able(play, who)


def rework(play: Play, before: Combatant) -> None:
    """Follow a change to its sheet: points rise with a gain, and are capped by a loss."""
    one, model = play[before.id], model_of(before)
    if model_for(play.state, one.sheet) != one.model:
        convert(play, one.id)
        return
    maximum, rolled = one.max_hp, one.hp_dice
    # A change that does not bear on the maximum leaves alone one that W5 has kept up.
    if _basis(play.state, model, one) != _basis(play.state, model, before):
        maximum, rolled = _maximum(play, model, one)
    full = model.reserves(one.sheet)[0]
    if (maximum, rolled, full) == (one.max_hp, one.hp_dice, one.max_reserves):
        return
    gain = max(0, maximum - one.max_hp) if one.hp > 0 else 0
    hp = min(maximum, one.hp + gain)
    fp = one.fp and min(hp, one.fp + gain)
    reserves = full and min(full, (one.reserves or 0) + max(0, full - (one.max_reserves or 0)))
    play.emit(Reckoned(one.id, one.model, hp, maximum, fp, reserves, full, rolled))


def _basis(state: State, model: Model, one: Combatant) -> object:
    return _typed(model, one.sheet) or model.maximum(state, one.sheet, one.hp_dice)


def floor_hit_points(play: Play, who: Id) -> None:
    """One who was bleeding may now be under a zero rule that stops at 0."""
    one = play[who]
    if one.hp < 0 and not zero_of(play.state, one).below_zero:
        play.emit(Adjusted(who, 0, one.fp, one.reserves))


def rules(play: Play) -> None:
    values = play.command.values
    options = {name: values[name].removeprefix("default") for name in OPTIONS if name in values}
    play.emit(RulesSet(values.get("model", play.state.model), options))
    for one in play.everyone():
        if model_for(play.state, one.sheet) != one.model:
            convert(play, one.id)
        floor_hit_points(play, one.id)
