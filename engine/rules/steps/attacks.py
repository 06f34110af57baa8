"""Attack rolls (rule B4)."""

from collections.abc import Sequence

from msgspec import Struct

from winded.engine.dice.amount import D20
from winded.engine.dice.cup import TOTAL
from winded.engine.model.events import Manner, Rolled
from winded.engine.model.sheet import Attack, Id
from winded.engine.rules.lookups import effects
from winded.engine.rules.lookups.spends import Purchase, Request, Use
from winded.engine.rules.options import model_of, option
from winded.engine.rules.play import Play
from winded.engine.rules.steps import injuries, payment
from winded.engine.rules.steps.damage import Source, deal_damage, miss, roll_damage

_NATURAL_RESULTS = {20: True, 1: False}  # These hit or miss whatever the modifiers.


class AttackTerms(Struct, frozen=True, gc=False):
    """How an attack is made, whoever makes it."""

    ranged: bool = False
    spell: bool = False
    crit: bool = False  # the referee has ruled it a critical hit, so there is no roll
    mod: int = 0
    avoid: Sequence[Request] = ()  # the target's choice of how much to avoid

    @property
    def manner(self) -> Manner:
        if self.spell:
            return "spell"
        return "ranged" if self.ranged else "melee"


def make_attacks(
    play: Play,
    attacker: Id,
    target: Id,
    attacks: Sequence[Attack],
    terms: AttackTerms,
    purchases: Sequence[Purchase] = (),
) -> None:
    """One attacker's whole round, in order, until the target falls."""
    manner, before = terms.manner, play[target]
    if manner == "melee" and (before.injuries or play[attacker].injuries):
        injuries.plunge_into_melee(play, attacker)
        injuries.plunge_into_melee(play, target)
    for attack in attacks:
        _make_attack(play, attacker, target, attack, manner, terms, purchases)
        if play[target].status != before.status:
            return
        purchases = ()  # What was bought goes to the first of several attacks (rule P5).


def _make_attack(
    play: Play,
    attacker: Id,
    target: Id,
    attack: Attack,
    manner: Manner,
    terms: AttackTerms,
    purchases: Sequence[Purchase],
) -> None:
    source, crit = Source(attacker, attack.name, manner), terms.crit
    if not crit:
        roll = _roll_to_hit(play, attacker, target, terms, purchases)
        if not roll.success:
            miss(play, target, source)
            return
        if roll.natural == 20 and model_of(play[target]).crits:
            crit = option(play.state, "crit") == "20"
    modifiers = [("str", effects.strength(play[attacker]))] if manner == "melee" else []
    damage = roll_damage(play, attacker, attack.damage, modifiers, purchases, crit)
    deal_damage(play, target, damage, source, terms.avoid)


def _roll_to_hit(
    play: Play, attacker: Id, target: Id, terms: AttackTerms, purchases: Sequence[Purchase]
) -> Rolled:
    modifiers = effects.attack_modifiers(play[attacker], terms.ranged)
    die = play.throw_d20("hit", attacker, modifiers)
    natural = die.shown
    if die.dice == TOTAL:  # The player has added its own modifiers already.
        modifiers, natural = [], die.faces[0] if die.faces else 0
    if terms.mod:
        modifiers.append(("mod", terms.mod))
    if purchases:
        modifiers += payment.bonuses(play, attacker, Use.ATTACK_ROLL, purchases)
    ac = effects.armour_class(play[target])
    return play.report(die, D20, modifiers, target=ac, success=_NATURAL_RESULTS.get(natural))
