"""Declaring a spell, and losing it to a blow (rule B21)."""

from collections.abc import Iterable
from functools import partial

from winded.engine.model.events import Disrupted, Rolled, RoundBegan, SpellDeclared, Struck
from winded.engine.model.state import Combatant, Fight, Intent, State
from winded.engine.rules.fights import initiative, turn_order
from winded.engine.rules.magic import casting, repertoire, spell_slots
from winded.engine.rules.options import model_of, option
from winded.engine.rules.play import Play
from winded.engine.rules.spending import buying, payment
from winded.engine.rules.spending.spends import Use


def round_to_declare_for(state: State, caster: Combatant) -> int:
    """This one if nobody has acted, and otherwise the next to start."""
    is_open = state.fight and caster.id not in state.fight.disrupted
    return state.rounds if is_open and turn_order.nobody_has_acted(state) else state.rounds + 1


def intent_for(caster: Combatant, rounds: int) -> Intent | None:
    return next((each for each in caster.intents if each.round == rounds), None)


def has_declared(state: State, caster: Combatant) -> bool:
    return intent_for(caster, round_to_declare_for(state, caster)) is not None


def casters_among(state: State, some: Iterable[Combatant]) -> list[Combatant]:
    """Those who have a spell to declare, with any who have done so last."""
    able = (each for each in some if each.standing and repertoire.has_a_spell_left(each))
    return sorted(able, key=partial(has_declared, state))


def declare(play: Play, caster: Combatant, spell: casting.Spell) -> None:
    casting.price_spell(play, caster, spell)  # It refuses one that could not be cast.
    intent = Intent(round_to_declare_for(play.state, caster), spell.name, spell.level)
    play.emit(SpellDeclared(caster.id, intent, this_round=intent.round == play.state.rounds))
    initiative.reconsider_pace(play)


def can_counter(caster: Combatant) -> bool:
    """If so, `declare` with no spell readies a counterspell (rule W14)."""
    return any(Use.COUNTERSPELL in spend.uses for spend in buying.on_offer(caster))


def why_disrupted(state: State, caster: Combatant) -> str:
    if state.fight and caster.id in state.fight.disrupted:
        return "was hit or failed a save before its turn, and cannot cast this round"
    return ""


def disrupt_casters(play: Play, fight: Fight) -> None:
    """Called once a command is done."""
    shaken = []
    for event in play.events:
        if type(event) is Rolled:
            if event.name == "save" and not event.success:
                shaken.append(event.who or "")
        elif type(event) is Struck and event.blow != "miss":
            shaken.append(event.who)
        elif type(event) is RoundBegan:  # What a new round brings by itself is nobody's attack.
            return
    if not shaken:
        return
    for who in dict.fromkeys(shaken):
        victim = play.state.combatants.get(who)
        if victim is None or victim.status == "dead" or who in fight.disrupted:
            continue
        may_cast = victim.intents or spell_slots.is_caster(victim.sheet)
        if may_cast and turn_order.is_before_its_sides_turn(fight, victim):
            _disrupt(play, victim)


def _disrupt(play: Play, caster: Combatant) -> None:
    intent = intent_for(caster, play.state.rounds)
    if intent is None:
        is_by_the_book = option(play.state, "sequence") == "book"
        if is_by_the_book and caster.standing and repertoire.has_a_spell_left(caster):
            play.emit(Disrupted(caster.id))
        return
    spell = casting.Spell(intent.spell, intent.level, is_known=True)
    slot = casting.needs_slot(caster, spell) and spell_slots.has_left(
        caster, spell.name, spell.level
    )
    play.emit(Disrupted(caster.id, intent, slot))
    payment.pay(play, caster.id, model_of(caster).points_for_a_spell(intent.level), "the spell")
