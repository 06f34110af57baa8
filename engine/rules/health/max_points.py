"""Working out maxima: on joining, on a change of level, and under another model (rules B9, B14)."""

from math import ceil

from msgspec.structs import replace

from winded.engine.model.events import Adjusted, Reckoned
from winded.engine.model.power import FULL_DICE
from winded.engine.model.sheet import Id, Sheet
from winded.engine.model.state import Combatant, State
from winded.engine.rules.health import status
from winded.engine.rules.hp_models import MODELS
from winded.engine.rules.hp_models.model import Model
from winded.engine.rules.hp_models.reserve_pool import SIZES
from winded.engine.rules.options import model_for, model_of, zero_of
from winded.engine.rules.party import experience
from winded.engine.rules.party.classes import dice_of
from winded.engine.rules.play import Play
from winded.engine.rules.powers import standing


def with_typed_maximum(state: State, sheet: Sheet, maximum: int | None) -> Sheet:
    """The sheet with a maximum that the referee typed. With None, it is worked out again."""
    if maximum is not None and not MODELS[model_for(state, sheet)].book_hit_points:
        return replace(sheet, fixed_hp=maximum)
    return replace(sheet, book_hp=maximum, fixed_hp=None)


def are_book_hit_points(state: State, sheet: Sheet, hp: int) -> bool:
    """Whether a character has more than its model could give, so that they come off a book sheet.

    With those and reserves too, it would have its later hit dice twice over (rule B14).
    """
    model = MODELS[model_for(state, sheet)]
    is_character = sheet.kind == "pc" or experience.has_own_total(sheet)
    if not is_character or model.uses_book_hp(sheet):
        return False
    most, _ = model.maximum(state, sheet, ())
    return hp > most


def typed_maximum(model: Model, sheet: Sheet) -> int | None:
    if sheet.fixed_hp:
        return sheet.fixed_hp
    return sheet.book_hp if model.uses_book_hp(sheet) else None


def _unrolled_maximum(model: Model, sheet: Sheet) -> int | None:
    """One that was typed, or else a hydra's 8 for each head."""
    typed = typed_maximum(model, sheet)
    if typed is None and any(FULL_DICE in power.tags for power in sheet.powers):
        return dice_of(sheet).without_bonus.most
    return typed


def _at_its_size(combatant: Combatant) -> Sheet:
    """Its sheet, with the size to which its rules have grown or shrunk it (rule P1)."""
    sheet, sizes = combatant.sheet, list(SIZES)
    step = standing.value(combatant, "size", start=sizes.index(sheet.size))
    return replace(sheet, size=sizes[max(0, min(step, len(sizes) - 1))])


def follow_size(play: Play, before: Combatant) -> None:
    """After its conditions have changed: if it has grown or shrunk, it is as hurt as it was."""
    now = play.state.combatants.get(before.id)
    if now is None or (now.conditions, now.injuries) == (before.conditions, before.injuries):
        return
    if not (standing.may_change(now, "size") or standing.may_change(before, "size")):
        return
    as_it_was = replace(now, conditions=before.conditions, injuries=before.injuries)
    model = model_of(now)
    if _basis_of_maximum(play.state, model, now) == _basis_of_maximum(play.state, model, as_it_was):
        return
    maximum, rolled = _roll_maximum(play, model, now)
    hp = _same_share(now, maximum)
    play.emit(
        Reckoned(now.id, now.model, hp, maximum, now.fp, now.reserves, now.max_reserves, rolled)
    )


def _same_share(combatant: Combatant, maximum: int) -> int:
    return ceil(combatant.hp * maximum / combatant.max_hp) if combatant.hp > 0 else combatant.hp


def _roll_maximum(play: Play, model: Model, combatant: Combatant) -> tuple[int, tuple[int, ...]]:
    """Its maximum, and the hit dice that it has rolled so far."""
    if maximum := _unrolled_maximum(model, combatant.sheet):
        return maximum, combatant.hp_dice
    rolled = model.roll_hit_points(play, combatant)
    maximum, _ = model.maximum(play.state, _at_its_size(combatant), rolled)
    return maximum, rolled


def explain_maximum(state: State, combatant: Combatant) -> str:
    model = model_of(combatant)
    if typed_maximum(model, combatant.sheet):
        return "as typed"
    if _unrolled_maximum(model, combatant.sheet):
        return "the most that its hit dice give"
    worked_out, why = model.maximum(state, _at_its_size(combatant), combatant.hp_dice)
    if worked_out != combatant.max_hp:
        return f"worked out earlier, and kept; today it is {why}"
    return why


def put_under_model(play: Play, who: Id) -> None:
    """Work everything out afresh, keeping the share of its hit points that it had."""
    before = play[who]
    name = model_for(play.state, before.sheet)
    model = MODELS[name]
    maximum, rolled = _roll_maximum(play, model, before)
    hp = _same_share(before, maximum)
    reserves, _ = model.reserves(before.sheet)
    fp = max(0, hp) if model.tires else None
    play.emit(Reckoned(who, name, hp, maximum, fp, reserves, reserves, rolled))
    if before.fp == 0 or (fp and before.down):  # It was only tiredness that kept it down.
        status.wake_if_able(play, who)


def follow_sheet(play: Play, before: Combatant, keep_spare_dice: bool = True) -> None:
    """After a change to its sheet: points rise with a gain, and are capped by a loss.

    Spare dice are those rolled for levels that it has since lost.
    """
    now, model = play[before.id], model_of(before)
    if model_for(play.state, now.sheet) != now.model:
        put_under_model(play, now.id)
        return
    maximum, rolled = now.max_hp, now.hp_dice
    # Constitution lost at zero leaves the maximum as it was (rule W5), so that is worked out
    # again only if this change bears on it.
    if _basis_of_maximum(play.state, model, now) != _basis_of_maximum(play.state, model, before):
        kept = now.hp_dice if keep_spare_dice else now.hp_dice[: dice_of(before.sheet).count]
        maximum, rolled = _roll_maximum(play, model, replace(now, hp_dice=kept))
    max_reserves, _ = model.reserves(now.sheet)
    if (maximum, rolled, max_reserves) == (now.max_hp, now.hp_dice, now.max_reserves):
        return
    gain = max(0, maximum - now.max_hp) if now.hp > 0 else 0
    hp = min(maximum, now.hp + gain)
    fp = min(hp, now.fp + gain) if now.fp else now.fp
    reserves = max_reserves
    if max_reserves:
        reserves_gained = max(0, max_reserves - (now.max_reserves or 0))
        reserves = min(max_reserves, (now.reserves or 0) + reserves_gained)
    play.emit(Reckoned(now.id, now.model, hp, maximum, fp, reserves, max_reserves, rolled))


def _basis_of_maximum(state: State, model: Model, combatant: Combatant) -> object:
    unrolled = _unrolled_maximum(model, combatant.sheet)
    return unrolled or model.maximum(state, _at_its_size(combatant), combatant.hp_dice)


def floor_hit_points(play: Play, who: Id) -> None:
    """One who was bleeding may now be under a zero rule that stops at 0."""
    combatant = play[who]
    if combatant.hp < 0 and not zero_of(play.state, combatant).below_zero:
        play.emit(Adjusted(who, 0, combatant.fp, combatant.reserves))
