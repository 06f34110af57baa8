"""A combatant's sheet, with where each number comes from."""

from winded.engine.model.sheet import ABILITIES, SAVES
from winded.engine.model.state import Combatant, Condition, State
from winded.engine.rules import zones
from winded.engine.rules.lookups import armour, classes, effects, spell_slots
from winded.engine.rules.options import model_of, zero_name, zero_of
from winded.engine.rules.steps import max_points, spending
from winded.tui.widgets.text import Line, wrap

_LABEL_WIDTH = 12

# A label and its text. A row with no text is left out.
_Row = tuple[str, str]


def sheet_lines(state: State, combatant: Combatant, width: int) -> list[Line]:
    rows = [
        ("Is", _description(combatant)),
        ("Status", _status(state, combatant)),
        *_points(state, combatant),
        *_fighting(combatant),
        *_troubles(state, combatant),
        *_powers(combatant),
    ]
    lines: list[Line] = []
    for label, text in rows:
        if text:
            line = [(f" {label}".ljust(_LABEL_WIDTH), "dim"), (text, "")]
            lines += wrap(line, width, _LABEL_WIDTH)
    return lines


def _description(combatant: Combatant) -> str:
    sheet = combatant.sheet
    if sheet.level is None:
        rank = f"HD {sheet.hd}"
    else:
        rank = f"{sheet.calling} level {sheet.level}".strip()
    kind = "PC" if sheet.kind == "pc" else sheet.kind
    flags = [flag for flag in ("helmet", "undead", "incorporeal", "unseen") if getattr(sheet, flag)]
    return ", ".join((rank, kind, sheet.side, sheet.size, *flags))


def _status(state: State, combatant: Combatant) -> str:
    text = zero_of(state, combatant).plight(combatant) if combatant.down else combatant.status
    zone, told_zone = zones.zone(combatant), zones.told_zone(state, combatant)
    if zone:
        text += f", zone {zone}"
    if told_zone != zone:
        text += f" (told {told_zone}: its foe could finish it)"
    return text


def _points(state: State, combatant: Combatant) -> list[_Row]:
    """Its hit points, any FP or reserves, and the rules that govern them."""
    model = model_of(combatant)
    why = max_points.explain_maximum(state, combatant)
    rows = [(model.hp_name.upper(), f"{combatant.hp} of {combatant.max_hp}: {why}")]
    if combatant.fp is not None:
        rows.append(("FP", f"{combatant.fp}, and never more than its {model.hp_name}"))
    if combatant.reserves is not None:
        _, why = model.reserves(combatant.sheet)
        rows.append(("Reserves", f"{combatant.reserves} of {combatant.max_reserves}: {why}"))
    at_zero = f"zero={zero_name(state, combatant)}: {zero_of(state, combatant).idea}"
    return [*rows, ("Rules", f"{combatant.model}; {at_zero}")]


def _fighting(combatant: Combatant) -> list[_Row]:
    sheet = combatant.sheet
    ac = armour.both_ways(effects.armour_class(combatant))
    melee = sheet.weapon
    if strength := effects.strength(combatant):
        melee += f" {strength:+} str"
    missile = sheet.missile or "its weapon, thrown"
    scores = zip(ABILITIES, sheet.abilities, strict=True)
    rows = [
        ("AC", _now_and_usual(ac, armour.both_ways(sheet.ac))),
        ("Melee", f"{melee}, {_to_hit(combatant, ranged=False)}"),
        ("Ranged", f"{missile}, {_to_hit(combatant, ranged=True)}"),
        ("Saves", "  ".join(f"{save} {classes.save_number(sheet, save)}" for save in SAVES)),
        ("Abilities", "  ".join(_ability(name, score) for name, score in scores)),
        ("Speed", _now_and_usual(f"{effects.speed(combatant)}′", f"{sheet.speed}′")),
    ]
    if sheet.kind != "pc":
        rows.append(("Morale", f"{sheet.ml}; worth {classes.xp_of(sheet):,} XP"))
    return rows


def _now_and_usual(now: str, usual: str) -> str:
    return now if now == usual else f"{now}, from {usual}"


def _to_hit(combatant: Combatant, ranged: bool) -> str:
    """The attack bonus, with its parts in brackets."""
    modifiers = [
        (name, value) for name, value in effects.attack_modifiers(combatant, ranged) if value
    ]
    total = sum(value for _, value in modifiers)
    parts = ", ".join(f"{value:+} {name}" for name, value in modifiers)
    return f"{total:+} to hit ({parts})" if parts else f"{total:+} to hit"


def _ability(name: str, score: int) -> str:
    """As in "Str 16(+2)", or "Dex 10" when there is no modifier."""
    text = f"{name.title()} {score}"
    modifier = classes.modifier(score)
    return f"{text}({modifier:+})" if modifier else text


def _troubles(state: State, combatant: Combatant) -> list[_Row]:
    """Its conditions, its injuries, and any penalty on its next save."""
    rows = [("Condition", _condition(state, condition)) for condition in combatant.conditions]
    for injury in combatant.injuries:
        days = state.days_left(injury)
        lasts = f"{days} days left" if days else "permanent"
        effect = effects.INJURIES[injury.kind]
        rows.append(("Injury", f"{effects.injury_name(injury)} ({lasts}): {effect}"))
    if combatant.spell_save_penalty:
        rows.append(("Next save", f"−{combatant.spell_save_penalty} against spells"))
    return rows


def _condition(state: State, condition: Condition) -> str:
    bonuses = (("to hit", condition.ab), ("AC", condition.ac), ("on saves", condition.save))
    parts = [f"{value:+} {what}" for what, value in bonuses if value]
    if condition.helpless:
        parts.append("loses its turns")
    parts.append(f"{state.left(condition)} left" if condition.unit else "until removed")
    return f"{condition.name}: {', '.join(parts)}"


def _powers(combatant: Combatant) -> list[_Row]:
    """Its spells, its talent, what it can spend points on, and the referee's note."""
    sheet, model = combatant.sheet, model_of(combatant)
    slots = enumerate(zip(spell_slots.slots_left(combatant), sheet.slots, strict=True), 1)
    rows = [
        ("Spells", ", ".join(f"level {level}: {left} of {most}" for level, (left, most) in slots)),
        ("Talent", sheet.talent),
    ]
    offers = spending.on_offer(combatant)
    if offers:
        rows.append(("Can spend", f"{spending.budget(combatant)} {model.currency} in one action"))
    for spend in offers:
        price = f"{spend.price * spend.step} {model.currency}"
        rows.append((f" {spend.key}", f"{spend.buys}, for {price}"))
    return [*rows, ("Note", sheet.note)]
