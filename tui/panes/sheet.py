"""A combatant's sheet, with where each number comes from."""

from winded.engine.rules import classes, effects, magic, reckoning, spending, zones
from winded.engine.rules.options import model_of, zero_name, zero_of
from winded.engine.sheet import ABILITIES, SAVES
from winded.engine.state import Combatant, Condition, State
from winded.tui.panes.text import Line, wrap

_LABEL = 12


def sheet_lines(state: State, one: Combatant, width: int) -> list[Line]:
    rows = [*_standing(state, one), *_fighting(one), *_troubles(state, one), *_powers(one)]
    return [
        line
        for label, text in rows
        if text
        for line in wrap([(f" {label:<{_LABEL - 1}}", "dim"), (text, "")], width, _LABEL)
    ]


def _standing(state: State, one: Combatant) -> list[tuple[str, str]]:
    sheet, model, zero = one.sheet, model_of(one), zero_of(state, one)
    rank = (
        f"HD {sheet.hd}" if sheet.level is None else f"{sheet.calling} level {sheet.level}".strip()
    )
    kind = "PC" if sheet.kind == "pc" else sheet.kind
    flags = [f for f in ("helmet", "undead", "incorporeal", "unseen") if getattr(sheet, f)]
    true, told = zones.zone(one), zones.told_zone(state, one)
    zone = f", zone {true}" * bool(true)
    zone += f" (told {told}: its foe could finish it)" * (told != true)
    why = model.reserves(sheet)[1]
    return [
        ("Is", ", ".join((rank, kind, sheet.side, sheet.size, *flags))),
        ("Status", (zero.plight(one) if one.down else one.status) + zone),
        (
            model.hp_name.upper(),
            f"{one.hp} of {one.max_hp}: {reckoning.explain_maximum(state, one)}",
        ),
        ("FP", f"{one.fp}, and never more than its {model.hp_name}" * (one.fp is not None)),
        ("Reserves", f"{one.reserves} of {one.max_reserves}: {why}" * (one.reserves is not None)),
        ("Rules", f"{one.model}; zero={zero_name(state, one)}: {zero.idea}"),
    ]


def _to_hit(one: Combatant, ranged: bool) -> str:
    modifiers = [(name, value) for name, value in effects.attack_modifiers(one, ranged) if value]
    parts = ", ".join(f"{value:+} {name}" for name, value in modifiers)
    return f"{sum(value for _, value in modifiers):+} to hit" + f" ({parts})" * bool(parts)


def _fighting(one: Combatant) -> list[tuple[str, str]]:
    sheet, ac, speed = one.sheet, effects.armour_class(one), effects.speed(one)
    might = effects.strength(one)
    scores = zip(ABILITIES, sheet.abilities, map(classes.modifier, sheet.abilities), strict=True)
    return [
        ("AC", classes.both_ways(ac) + f", from {classes.both_ways(sheet.ac)}" * (ac != sheet.ac)),
        ("Melee", f"{sheet.weapon}{f' {might:+} str' * bool(might)}, {_to_hit(one, False)}"),
        ("Ranged", f"{sheet.missile or 'its weapon, thrown'}, {_to_hit(one, True)}"),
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


def _troubles(state: State, one: Combatant) -> list[tuple[str, str]]:
    rows = [("Condition", _condition(state, mark)) for mark in one.conditions]
    for injury in one.injuries:
        days = state.days_left(injury)
        lasts = f"{days} days left" if days else "permanent"
        rows.append(
            ("Injury", f"{effects.injury_name(injury)} ({lasts}): {effects.INJURIES[injury.kind]}")
        )
    return [*rows, ("Next save", f"−{one.hex} against spells" * bool(one.hex))]


def _powers(one: Combatant) -> list[tuple[str, str]]:
    sheet, model = one.sheet, model_of(one)
    slots = enumerate(zip(magic.slots_left(one), sheet.slots, strict=True), 1)
    rows = [
        ("Spells", ", ".join(f"level {level}: {left} of {most}" for level, (left, most) in slots)),
        ("Talent", sheet.talent),
    ]
    offers = spending.on_offer(one)
    if offers:
        rows.append(("Can spend", f"{spending.budget(one)} {model.currency} in one action"))
    rows += [(f" {s.key}", f"{s.buys}, for {s.price * s.step} {model.currency}") for s in offers]
    return [*rows, ("Note", sheet.note)]
