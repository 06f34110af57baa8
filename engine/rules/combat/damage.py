"""Rolling damage and dealing it (rules B4, B5, D7, W2–W4 and Z4)."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from winded.engine.dice.amount import Amount
from winded.engine.dice.cup import TOTAL
from winded.engine.model.events import Damaged, Manner, Modifier, Stopped, Struck, Unharmed
from winded.engine.model.sheet import Attack, Id
from winded.engine.model.state import Blow, Combatant
from winded.engine.rules.combat import defences, weapons
from winded.engine.rules.health import healing, status, tracks
from winded.engine.rules.health.zones import zone
from winded.engine.rules.hp_models.model import Damage
from winded.engine.rules.options import model_of, zero_of
from winded.engine.rules.play import Play
from winded.engine.rules.powers import regeneration, standing
from winded.engine.rules.powers.situation import Situation
from winded.engine.rules.spending import buying, payment
from winded.engine.rules.spending.spends import Purchase, Request, Use


class Source(Struct, frozen=True, gc=False):
    """Where a blow comes from."""

    by: Id | None = None
    weapon: str = ""
    manner: Manner = "other"
    kinds: frozenset[str] = frozenset()  # such as "fire", "silver" or "magic" (rule M3)
    attack: Attack | None = None
    is_a_natural_20: bool = False


def kinds_of(attack: Attack, dealer: Combatant, ranged: bool) -> frozenset[str]:
    """What a blow with this weapon counts as."""
    kinds = weapons.damage_types(attack.name, attack.kind)
    if attack.silver:
        kinds |= {"silver"}
    if attack.magic or standing.value(dealer, "magic"):
        return kinds | {"magic"}
    return kinds | {"missiles"} if ranged else kinds


def roll_damage(
    play: Play,
    by: Id | None,
    dice: Amount,
    modifiers: Sequence[Modifier] = (),
    purchases: Sequence[Purchase] = (),
    crit: bool = False,
    name: str = "dmg",
    doubled_by: str = "",
) -> Damage:
    """Roll damage, or for a critical hit take its maximum."""
    bonus = sum([value for _, value in modifiers])
    least, most = dice.least + bonus, dice.most + bonus
    if by and purchases:
        purchases = payment.bought_for(Use.DAMAGE_ROLL, purchases)
        payment.settle(play, by, purchases)
        for purchase in purchases:
            least += sum(purchase.units)
            most += sum(purchase.units) * max(1, purchase.spend.sides)
    # Damage is at least 1, unless it is a plain 0, such as a touch's.
    floor = 1 if dice.most > 0 or dice.count else 0
    times = 2 if doubled_by else 1
    if crit:
        total = times * max(floor, most)
    else:
        die = None
        if dice.count:
            die = play.throw_or_total(name, by, dice, modifiers)
        if die and die.dice == TOTAL:  # The player has added its own modifiers already.
            modifiers, floor = (), 0
        if by and purchases:
            modifiers = [*modifiers, *(payment.roll_bonus(play, by, each) for each in purchases)]
        if die:
            if doubled_by:  # As a modifier, so that the roll's working comes to what is dealt.
                rolled = die.shown if die.dice == TOTAL else dice.total(die.shown)
                once = rolled + sum(value for _, value in modifiers)
                modifiers = [*modifiers, (doubled_by, 2 * max(floor, once) - once)]
            total = play.report(die, dice, modifiers, least=floor).total
        else:
            total = times * max(floor, dice.bonus + sum(value for _, value in modifiers))
    return Damage(total, min(total, times * max(1, least)), crit, times * most)


def roll_hazard(play: Play, victim: Id) -> Damage:
    """Danger that fighting skill does not blunt: a roll of the victim's own hit dice."""
    dice = model_of(play[victim]).hazard_dice(play.state, play[victim].sheet)
    return Damage(play.roll("dmg", victim, dice).total, dice.least)


def halved(damage: Damage) -> Damage:
    def half(points: int) -> int:
        return max(1, points // 2) if points else 0

    return Damage(half(damage.total), half(damage.least), damage.crit, half(damage.most))


def with_total(damage: Damage, total: int) -> Damage:
    return Damage(total, min(total, max(1, damage.least)), damage.crit, damage.most)


def _struck(victim: Id, blow: Blow, source: Source) -> Struck:
    types = () if source.by else tuple(sorted(filter(None, source.kinds)))
    return Struck(victim, blow, source.by, source.weapon, source.manner, types)


def miss(play: Play, victim: Id, source: Source) -> None:
    play.emit(_struck(victim, "miss", source))


def deal_damage(
    play: Play,
    victim: Id,
    damage: Damage,
    source: Source,
    avoid: Sequence[Request] = (),
    named_power: bool = False,
) -> bool:
    """Take it from the victim under its model, and follow it down if it falls.

    `avoid` is the victim's own choice of how much to avoid, if it has made one. Defences always
    hold against a `named_power`. Returns whether the blow touched the victim.
    """
    before = play[victim]
    sheet = before.sheet
    if sheet.powers:
        striker = source.by if source.manner == "melee" else None
        play.blows_to_answer.append((victim, striker, source.kinds))
    if defences.HOLY in source.kinds or defences.has_any(before):
        past_defences = _past_defences(play, before, damage, source, named_power)
        if past_defences is None:
            return False
        damage = past_defences
    if before.status == "dead":  # It is going to rise, and this may stop it.
        regeneration.burn_the_fallen(play, before, source.kinds)
        if regeneration.will_rise(play[victim]):
            miss(play, victim, source)
        else:
            play.emit(_struck(victim, "serious", source))
        return False
    blow = _situation(play, before, damage, source) if before.has_rules else None
    if blow and damage.total:
        play.happen("blow", victim, blow)
        left = blow.numbers["damage"]
        if is_ended_by_rules(play, before, damage.total, left, source):
            return False
        damage, before = with_total(damage, left), play[victim]
    touched, model = True, model_of(before)
    if model.spends and (avoided := buying.avoid_damage(play, before, damage.total, avoid)):
        damage = with_total(damage, damage.total - avoided)
        touched = damage.total > 0
    _lose_points(play, before, damage, source, blow)
    if sheet.regen:
        regeneration.note_damage(play, before, source.kinds)
    after = play[victim]
    serious = after.status != before.status or zone(after) != zone(before)
    play.emit(_struck(victim, "serious" if serious else "minor", source))
    return touched


def is_ended_by_rules(play: Play, victim: Combatant, was: int, left: int, source: Source) -> bool:
    """Whether rules have killed the victim before a blow lands, or left none of its damage."""
    if play[victim.id].status == "dead" and victim.status != "dead":
        play.emit(_struck(victim.id, "serious", source))
        return True
    if left >= was:
        return False
    play.emit(Stopped(victim.id, was - left, left))
    if not left:
        miss(play, victim.id, source)
    return not left


def _situation(play: Play, victim: Combatant, damage: Damage, source: Source) -> Situation:
    words = defences.with_plain(source.kinds) | {source.manner}
    if damage.crit or source.is_a_natural_20:
        words |= {"crit"}
    dealer = play.state.combatants.get(source.by or "", victim)
    return Situation(victim, dealer, words, numbers_of(damage), source.attack, victim)


def numbers_of(damage: Damage) -> dict[str, int]:
    return {"damage": damage.total, "least": damage.least, "most": max(damage.total, damage.most)}


def _lose_points(
    play: Play, before: Combatant, damage: Damage, source: Source, blow: Situation | None
) -> None:
    victim = before.id
    soaked = tracks.soak(play, blow, damage.total) if blow and before.house else 0
    past_tracks = with_total(damage, damage.total - soaked) if soaked else damage
    hp_lost, fp_lost = model_of(before).absorb(play, before, past_tracks)
    hp = before.hp - hp_lost
    if hp < 0 and not zero_of(play.state, before).below_zero:
        hp = 0
    fp = None if before.fp is None else max(0, min(hp, play[victim].fp or 0, before.fp - fp_lost))
    play.emit(Damaged(victim, max(hp_lost, fp_lost) + soaked, hp, fp, source.by, damage.crit))
    # What a rule deals as it falls is part of the same fall, and does not drop it a second time.
    is_falling = victim in play.dropping and before.hp <= 0 and not before.down
    is_dropped = hp <= 0 and hp_lost and not is_falling
    if is_dropped:
        play.dropping.add(victim)
    if (blow and damage.total) or is_dropped:
        blow = blow or _situation(play, before, damage, source)
        numbers = numbers_of(damage) | {"excess": max(0, hp_lost - max(0, before.hp))}
        if before.has_rules:
            play.happen("hurt", victim, replace(blow, who=play[victim], numbers=numbers))
        if is_dropped and play[victim].hp <= 0:
            status.drop(play, before, numbers, blow)
    if is_dropped:
        play.dropping.discard(victim)
    if fp == 0:
        status.drop_if_spent(play, victim)


def _past_defences(
    play: Play, victim: Combatant, damage: Damage, source: Source, named_power: bool
) -> Damage | None:
    """What is left of a blow, or None if it does no harm (rule M3)."""
    kinds = source.kinds
    why_not = defences.against_blow(victim, kinds, is_dealt=source.by is not None)
    heals, halves = defences.is_healed_by(victim, kinds), defences.halves(victim, kinds)
    if play.force or not (why_not or heals or halves):
        return damage
    if heals:
        why_not = "is healed by it"
    if not (play.runs_powers or named_power or defences.HOLY in kinds):
        play.remind(victim.id, why_not or "takes only half of that")
        return damage
    if not why_not:
        return halved(damage)
    play.emit(Unharmed(victim.id, why_not))
    miss(play, victim.id, source)
    if heals:
        healing.heal(play, victim.id, damage.total)
    return None
