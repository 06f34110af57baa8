"""Attack rolls (rule B4)."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from winded.engine.dice.amount import D20, Amount, amount
from winded.engine.dice.cup import TOTAL, NeedRoll
from winded.engine.model.events import Manner, Modifier, Rolled, SureHit
from winded.engine.model.power import Power
from winded.engine.model.sheet import Attack, Id
from winded.engine.model.state import Combatant, State
from winded.engine.rules.combat import habits, wards
from winded.engine.rules.combat.damage import (
    Source,
    deal_damage,
    is_ended_by_rules,
    kinds_of,
    miss,
    numbers_of,
    roll_damage,
    with_total,
)
from winded.engine.rules.conditions import injuries, marking, scores
from winded.engine.rules.health import obstacles
from winded.engine.rules.hp_models import MODELS
from winded.engine.rules.hp_models.model import Damage
from winded.engine.rules.options import option
from winded.engine.rules.play import Play
from winded.engine.rules.powers import moments, standing
from winded.engine.rules.powers.situation import Situation
from winded.engine.rules.spending import payment
from winded.engine.rules.spending.spends import Purchase, Use

_NATURAL_RESULTS = {20: True, 1: False}  # These hit or miss whatever the modifiers.
# The ways of attacking that are flags of `attack`, and what each adds to its roll (rule B22).
TACTICS = {"short": 1, "long": -1, "backstab": 4, "charge": 0}
RANGES = ("short", "long")
_DO_DOUBLE = ("backstab", "charge")


class AttackTerms(Struct, frozen=True, gc=False):
    """How an attack is made, whoever makes it."""

    ranged: bool = False
    spell: bool = False
    crit: bool = False  # the referee has ruled it a critical hit, so there is no roll
    mod: int = 0
    lent: tuple[Power, ...] = ()  # the riders of a weapon that is not on the attacker's sheet
    tactic: str = ""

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
    made: int = 0,
) -> None:
    """One attacker's blows, in order, until the target falls. It has `made` so many already."""
    table = play.state.combatants  # Events change it in place, so it stays up to date.
    manner, before, striker = terms.manner, table[target], table[attacker]
    has_rules = striker.has_rules or before.has_rules
    if has_rules and not _closes_in(play, striker, before, manner, made):
        return
    riders, told_why = None, ""
    for blow, attack in enumerate(attacks, made):
        if attack.riders and _is_newly_spared(striker, attack, before, table[target]):
            return
        play.cup.begin_blow(attacker, blow)
        if before.conditions and marking.lose_a_decoy(play, target):
            continue
        about = roll = None
        if has_rules or riders or attack.riders:  # Most that the odds make have no rule to ask.
            about = _situation(table[attacker], table[target], attack, terms)
        if why := _cannot_be_missed(table[target], manner, about):
            if why != told_why:
                play.emit(SureHit(target, why))
            told_why = why
        elif not terms.crit:
            roll = _roll_to_hit(
                play, table[attacker], table[target], attack, terms, purchases, about
            )
            if about:
                about.numbers = {
                    "natural": roll.natural or 0,
                    "margin": roll.total - (roll.target or 0),
                }
        if roll and not roll.success:
            miss(play, target, Source(attacker, attack.name, manner))
            if about and about.user.has_rules:
                _tell_rules(play, "miss", about)
                if roll.natural == 1:
                    _tell_rules(play, "fumble", about)
        else:
            touched = _hit(play, attacker, target, attack, roll, terms, purchases, about)
            if touched and about and attack.riders:
                riders = riders or moments.Riders(play, attacker, terms.lent)
                riders.hit(about)
        if table[target].status != before.status:
            return
        if about and _is_stopped(striker, table[attacker]):
            return
        purchases = ()  # What was bought goes to the first of several attacks (rule P5).


def _closes_in(
    play: Play, striker: Combatant, victim: Combatant, manner: Manner, made: int
) -> bool:
    """What wards, injuries and powers do before the first blow. False if there is to be none."""
    attacker, target = striker.id, victim.id
    play.cup.begin_blow(attacker, made)
    if manner == "melee" and (victim.conditions or striker.conditions):
        if wards.keep_off(play, attacker, target):
            return False
        wards.break_by_striking(play, attacker, target)
    if manner == "melee" and (victim.injuries or striker.injuries):
        injuries.plunge_into_melee(play, attacker)
        injuries.plunge_into_melee(play, target)
    if manner == "melee" and (victim.sheet.powers or striker.sheet.powers):
        moments.blows_are_traded(play, attacker, target)
        if _is_stopped(striker, play[attacker]) or play[target].status != victim.status:
            return False
    marking.acts_openly(play, attacker)
    return True


def _is_newly_spared(striker: Combatant, attack: Attack, was: Combatant, now: Combatant) -> bool:
    return habits.passes_over(striker, attack, now) and not scores.defenceless(was)


def _is_stopped(was: Combatant, now: Combatant) -> bool:
    if now is was:
        return False
    return now.status != was.status or (scores.helpless(now) and not scores.helpless(was))


def _situation(
    attacker: Combatant, target: Combatant, attack: Attack, terms: AttackTerms
) -> Situation:
    return Situation(target, attacker, _kinds(attack, attacker, terms) | {terms.manner}, {}, attack)


def _kinds(attack: Attack, attacker: Combatant, terms: AttackTerms) -> frozenset[str]:
    return frozenset({"magic"}) if terms.spell else kinds_of(attack, attacker, terms.ranged)


def _tell_rules(play: Play, moment: str, about: Situation, damage: Damage | None = None) -> int:
    """Run the attacker's rules, and give the damage that they leave."""
    numbers = {"natural": 0, "margin": 0, **about.numbers, **(numbers_of(damage) if damage else {})}
    play.happen(moment, about.user.id, replace(about, who=play[about.who.id], numbers=numbers))
    return numbers.get("damage", 0)


def _cannot_be_missed(target: Combatant, manner: Manner, blow: Situation | None) -> str:
    """Why not, in words that follow its name; or ""."""
    if target.status == "dead":  # It is one that will rise, and oil is poured on it.
        return "lies still"
    if blow and habits.is_unmissable(target):
        return "cannot be missed"
    if blow and habits.is_unerring(blow):
        return f"cannot evade {blow.user.name}"
    return obstacles.helpless(target) if manner == "melee" and scores.defenceless(target) else ""


def touches(play: Play, caster: Id, target: Id) -> bool:
    """The attack roll that a harmful touch needs. The willing and the helpless need none."""
    if play[caster].sheet.side == play[target].sheet.side:
        return True
    if why := obstacles.not_up(play[target]) or _cannot_be_missed(play[target], "melee", None):
        play.emit(SureHit(target, why))
        return True
    if marking.lose_a_decoy(play, target):
        return False
    touch = Attack("touch", amount("0"))
    about = _situation(play[caster], play[target], touch, AttackTerms())
    if _roll_to_hit(play, about.user, about.who, touch, AttackTerms(), (), about).success:
        return True
    miss(play, target, Source(caster, touch.name, "melee"))
    return False


def _hit(
    play: Play,
    attacker: Id,
    target: Id,
    attack: Attack,
    roll: Rolled | None,
    terms: AttackTerms,
    purchases: Sequence[Purchase],
    about: Situation | None,
) -> bool:
    """Deal a hit's damage, and say whether it touched the target."""
    crit, striker, manner = terms.crit, play[attacker], terms.manner
    is_a_20 = terms.crit or bool(roll and roll.natural == 20)
    if roll and is_a_20 and _takes_crits(play.state, play[target]):
        crit = option(play.state, "crit") == "20"
    dice, modifiers = attack.damage, scores.damage_modifiers(striker, manner == "melee", about)
    if about:
        dice = _with_rules(dice, about)
    doubled_by = terms.tactic if terms.tactic in _DO_DOUBLE else ""
    try:
        damage = roll_damage(
            play, attacker, dice, modifiers, purchases, crit, doubled_by=doubled_by
        )
    except NeedRoll as need:
        raise need.about(_blow(attack, play[target])) from None
    source = Source(attacker, attack.name, manner, _kinds(attack, striker, terms), attack, is_a_20)
    if about and is_a_20:
        about.words |= {"crit"}
    if about and striker.has_rules:
        rolled = damage.total
        for moment in ("hit", "crit") if is_a_20 else ("hit",):
            damage = with_total(damage, _tell_rules(play, moment, about, damage))
        if is_ended_by_rules(play, about.who, rolled, damage.total, source):
            return False
    return deal_damage(play, target, damage, source, play.choices.avoid)


def _takes_crits(state: State, target: Combatant) -> bool:
    """An extra does as the table's model says, though it keeps book hit points (rule W4)."""
    return MODELS[target.sheet.rules or state.model].crits


def _with_rules(dice: Amount, about: Situation) -> Amount:
    """A weapon's dice, with any that its wielder's rules add, and multiplied as they say."""
    for _, more in standing.dice(about.user, "dmg", about):
        dice = amount(f"{dice}+{more.dice}")
    times = standing.value(about.user, "multiplier", about, start=1)
    if times <= 1:
        return dice
    return replace(dice, times=times * dice.times, bonus=times * dice.bonus)


def _roll_to_hit(
    play: Play,
    attacker: Combatant,
    target: Combatant,
    attack: Attack,
    terms: AttackTerms,
    purchases: Sequence[Purchase],
    about: Situation | None,
) -> Rolled:
    modifiers = scores.attack_modifiers(attacker, terms.ranged, about)
    if attack.plus:
        modifiers.append((attack.name or "magic", attack.plus))
    ac = scores.armour_class_against(target, attacker, about)
    added: list[Modifier] = []  # by the referee, so that even a total lacks them
    if terms.mod:
        added.append(("mod", terms.mod))
    if terms.tactic:
        added.append((terms.tactic, TACTICS[terms.tactic]))
    if about:
        added += standing.modifiers(target, "exposed", about)
    try:
        die = play.throw_d20("hit", attacker.id, modifiers)
    except NeedRoll as need:
        needed = None if purchases else ac - sum(value for _, value in added)
        raise need.about(_blow(attack, target), needed) from None
    natural = die.shown
    if die.dice == TOTAL:  # The player has added its own modifiers already.
        modifiers, natural = [], die.faces[0] if die.faces else 0
    modifiers += added
    if purchases:
        modifiers += payment.bonuses(play, attacker.id, Use.ATTACK_ROLL, purchases)
    return play.report(die, D20, modifiers, target=ac, success=_NATURAL_RESULTS.get(natural))


def _blow(attack: Attack, target: Combatant) -> str:
    return f"{attack.label} at {target.name}".strip()
