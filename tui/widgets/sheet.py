"""A combatant's sheet, with where each number comes from."""

from winded.engine.model.sheet import ABILITIES, SAVES
from winded.engine.model.state import Combatant, Condition, State
from winded.engine.rules import zones
from winded.engine.rules.lookups import armour, classes, effects, spell_slots
from winded.engine.rules.options import model_of, zero_name, zero_of
from winded.engine.rules.steps import max_points, spending
from winded.tui.widgets.text import Line, wrap

_LABEL = 12


def sheet_lines(state: State, combatant: Combatant, width: int) -> list[Line]:
    rows = [
        *_standing(state, combatant),
        *_fighting(combatant),
        *_troubles(state, combatant),
        *_powers(combatant),
    ]
    return [
        line
        for label, text in rows
        if text
        for line in wrap([(f" {label:<{_LABEL - 1}}", "dim"), (text, "")], width, _LABEL)
    ]


def _standing(state: State, combatant: Combatant) -> list[tuple[str, str]]:
    sheet, model, zero = combatant.sheet, model_of(combatant), zero_of(state, combatant)
    rank = (
        f"HD {sheet.hd}" if sheet.level is None else f"{sheet.calling} level {sheet.level}".strip()
    )
    kind = "PC" if sheet.kind == "pc" else sheet.kind
    flags = [f for f in ("helmet", "undead", "incorporeal", "unseen") if getattr(sheet, f)]
    true, told = zones.zone(combatant), zones.told_zone(state, combatant)
    zone = f", zone {true}" * bool(true)
    zone += f" (told {told}: its foe could finish it)" * (told != true)
    why = model.reserves(sheet)[1]
    return [
        ("Is", ", ".join((rank, kind, sheet.side, sheet.size, *flags))),
        ("Status", (zero.plight(combatant) if combatant.down else combatant.status) + zone),
        (
            model.hp_name.upper(),
            f"{combatant.hp} of {combatant.max_hp}: {max_points.explain_maximum(state, combatant)}",
        ),
        (
            "FP",
            f"{combatant.fp}, and never more than its {model.hp_name}" * (combatant.fp is not None),
        ),
        (
            "Reserves",
            f"{combatant.reserves} of {combatant.max_reserves}: {why}"
            * (combatant.reserves is not None),
        ),
        ("Rules", f"{combatant.model}; zero={zero_name(state, combatant)}: {zero.idea}"),
    ]


def _to_hit(combatant: Combatant, ranged: bool) -> str:
    modifiers = [
        (name, value) for name, value in effects.attack_modifiers(combatant, ranged) if value
    ]
    parts = ", ".join(f"{value:+} {name}" for name, value in modifiers)
    return f"{sum(value for _, value in modifiers):+} to hit" + f" ({parts})" * bool(parts)


def _fighting(combatant: Combatant) -> list[tuple[str, str]]:
    sheet, ac, speed = combatant.sheet, effects.armour_class(combatant), effects.speed(combatant)
    might = effects.strength(combatant)
    scores = zip(ABILITIES, sheet.abilities, map(classes.modifier, sheet.abilities), strict=True)
    return [
        ("AC", armour.both_ways(ac) + f", from {armour.both_ways(sheet.ac)}" * (ac != sheet.ac)),
        ("Melee", f"{sheet.weapon}{f' {might:+} str' * bool(might)}, {_to_hit(combatant, False)}"),
        ("Ranged", f"{sheet.missile or 'its weapon, thrown'}, {_to_hit(combatant, True)}"),
        ("Saves", "  ".join(f"{save} {classes.save_number(sheet, save)}" for save in SAVES)),
        ("Abilities", "  ".join(f"{a.title()} {n}{f'({m:+})' * bool(m)}" for a, n, m in scores)),
        ("Speed", f"{speed}′" + f", from {sheet.speed}′" * (speed != sheet.speed)),
        ("Morale", f"{sheet.ml}; worth {classes.xp_of(sheet):,} XP" * (sheet.kind != "pc")),
    ]


def _condition(state: State, mark: Condition) -> str:
    bonuses = (("to hit", mark.ab), ("AC", mark.ac), ("on saves", mark.save))
    parts = [f"{value:+} {what}" for what, value in bonuses if value]
    parts += ["loses its turns"] * mark.helpless
    parts.append(f"{state.left(mark)} left" if mark.unit else "until removed")
    return f"{mark.name}: {', '.join(parts)}"


def _troubles(state: State, combatant: Combatant) -> list[tuple[str, str]]:
    rows = [("Condition", _condition(state, mark)) for mark in combatant.conditions]
    for injury in combatant.injuries:
        days = state.days_left(injury)
        lasts = f"{days} days left" if days else "permanent"
        rows.append(
            ("Injury", f"{effects.injury_name(injury)} ({lasts}): {effects.INJURIES[injury.kind]}")
        )
    return [*rows, ("Next save", f"−{combatant.hex} against spells" * bool(combatant.hex))]


def _powers(combatant: Combatant) -> list[tuple[str, str]]:
    sheet, model = combatant.sheet, model_of(combatant)
    slots = enumerate(zip(spell_slots.slots_left(combatant), sheet.slots, strict=True), 1)
    rows = [
        ("Spells", ", ".join(f"level {level}: {left} of {most}" for level, (left, most) in slots)),
        ("Talent", sheet.talent),
    ]
    offers = spending.on_offer(combatant)
    if offers:
        rows.append(("Can spend", f"{spending.budget(combatant)} {model.currency} in one action"))
    rows += [(f" {s.key}", f"{s.buys}, for {s.price * s.step} {model.currency}") for s in offers]
    return [*rows, ("Note", sheet.note)]
