"""The words in a combatant's row: its attack, and all that is unusual about it."""

from collections import Counter
from functools import lru_cache
from itertools import groupby

from winded.engine.model.state import Combatant, State
from winded.engine.rules.advice import power_reminders
from winded.engine.rules.combat import armour, habits, weapons
from winded.engine.rules.conditions import scores
from winded.engine.rules.health import tracks, zones
from winded.engine.rules.hp_models.model import Gauge
from winded.engine.rules.magic import repertoire
from winded.engine.rules.powers import own_powers
from winded.tui.text.lines import Span

COMMA = (", ", "dim")
_IN_A_MELEE = ("hit", "melee", "melee each round")


def notes(state: State, combatant: Combatant) -> list[Span]:
    """What the referee must not miss, the gravest first. A row that lacks room counts the rest."""
    found: list[Span] = []
    if combatant.down:
        time = state.left(combatant.comes_round) if combatant.comes_round else ""
        found.append((f"{combatant.status.upper()} {time}".strip(), "bad"))
        if combatant.aided:
            found.append(("aided", "good"))
    if combatant.house:
        found += [(f"{name} {value}", "key") for name, value in tracks.notable(combatant).items()]
    if combatant.conditions:
        found += _conditions(state, combatant)
    found += [(f"on {one.name}", "warn") for one in habits.victims_in_its_grip(state, combatant)]
    found += [(name, "warn") for name in scores.implied_conditions(combatant)]
    for injury in combatant.injuries:
        days = state.days_left(injury)
        lasts = f"{days}d" if days else "for good"
        found.append((f"{scores.injury_name(injury)} {lasts}", "bad"))
    for intent in combatant.intents:
        if intent.round >= state.rounds:
            verb = "casting" if intent.round == state.rounds else "next:"
            found.append((f"{verb} {intent.spell or 'a spell'}", "key"))
    if state.fight and combatant.id in state.fight.disrupted:
        found.append(("disrupted", "warn"))
    if combatant.declared and max(combatant.declared) >= state.rounds:
        found.append(("counterspell", "key"))
    if combatant.sheet.unseen:
        found.append(("unseen", "key"))
    if combatant.first_weapon:
        held = weapons.in_hand(combatant.sheet)[0]
        found.append((held.label or str(held), "key"))
    return found


def _conditions(state: State, combatant: Combatant) -> list[Span]:
    conditions = sorted(  # What lasts only for this round is news.
        combatant.conditions, key=lambda each: (not each.loses_turns, state.left(each) != "1r")
    )
    marks = Counter(f"{each.name} {state.left(each)}".strip() for each in conditions)
    return [(mark if times == 1 else f"{mark} ×{times}", "warn") for mark, times in marks.items()]


def why_absent(combatant: Combatant) -> str:
    """Why one who is not present is not."""
    return "away" if combatant.away and combatant.status != "dead" else combatant.status


def asides(state: State, combatant: Combatant, roomy: bool) -> list[Span]:
    """Shown as far as there is room after the notes, with what one can act on first."""
    found = powers(combatant, roomy)
    if zones.told_zone(state, combatant) != zones.zone(combatant):
        found.append(("in danger", "bad"))
    if combatant.sheet.helmet:
        found.append(("helmet" if roomy else "helm", "dim"))
    return found


def powers(combatant: Combatant, roomy: bool) -> list[Span]:
    """Its spell slots and uses left, what its blows bring with them, and its defences."""
    sheet = combatant.sheet
    uses = {each.name: own_powers.uses_left(combatant, each) for each in own_powers.usable(sheet)}
    found = [f"{name} ×{left}" for name, left in uses.items() if left is not None]
    if slots := repertoire.slots_left(combatant):
        found.append(f"{'spells' if roomy else 'sp'} {'/'.join(map(str, slots))}")
    if sheet.spells:
        found += repertoire.memorised_left(combatant, in_full=roomy) or ["no spells"]
    if sheet.needs:
        found.append(f"needs {sheet.needs[0]}" if roomy else f"{sheet.needs[0]}!")
    if sheet.regen:
        found.append(f"regen {sheet.regen}")
    found += [
        each.name for each in sheet.powers if any(moment in _IN_A_MELEE for moment in each.when)
    ]
    found += [name for name, left in uses.items() if left is None]
    return [(text, "friend") for text in found]


def memorised(combatant: Combatant, roomy: bool) -> list[Span]:
    """Those of its `powers` that are spells in its memory."""
    return [(name, "friend") for name in repertoire.memorised_left(combatant, in_full=roomy)]


def absence(state: State, combatant: Combatant) -> Span:
    """The one note of someone who is not present."""
    if rounds := power_reminders.rounds_to_rise(state, combatant):
        return f"rises {rounds}r", "warn"
    if state.fight and combatant.id in state.fight.falling:  # rule B7
        return f"{why_absent(combatant)}, may strike", "warn"
    return why_absent(combatant), "dim"


def short_ac(ascending: int) -> str:
    """Armour class where there is no room for it both ways: descending, as B/X has it."""
    return str(armour.other_way(ascending))


def attack_text(combatant: Combatant) -> str:
    """Its attacks and their damage, with Strength: "2× claw 1d3, bite 1d6"."""
    return _attack_text(weapons.in_hand(combatant.sheet), scores.strength(combatant))


@lru_cache(maxsize=256)
def _attack_text(weapon: weapons.Weapon, strength: int) -> str:
    parts = []
    for attack, run in groupby(weapon):
        count = len(list(run))
        text = f"{attack}{strength:+}" if strength else str(attack)
        parts.append(f"{count}× {text}" if count > 1 else text)
    return ", ".join(parts)


def reserves(gauge: Gauge, width: int) -> str:
    """What a model keeps beside hit points: fatigue points, reserve dice or a reserve pool."""
    if gauge.inner is not None:
        return str(gauge.inner)
    left, most = gauge.pips or gauge.pool or (0, 0)
    if not most:
        return ""
    if not gauge.pips:
        return str(left)
    return "◆" * left + "◇" * (most - left) if most <= width else f"{left}◆"
