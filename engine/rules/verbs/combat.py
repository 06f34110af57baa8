"""Attacks, damage and hazards (B4, B5, D7, W2–W4, Z4)."""

from collections.abc import Sequence
from functools import partial

from winded.engine.dice.amount import D20, Amount, amount
from winded.engine.model.events import Damaged, Manner, Modifier, Struck
from winded.engine.model.sheet import Attack, Id, attacks
from winded.engine.model.state import Combatant
from winded.engine.refusal import Refusal
from winded.engine.rules.hp_models.model import Harm
from winded.engine.rules.lookups import effects
from winded.engine.rules.options import model_of, option, zero_of
from winded.engine.rules.play import Obstacle, Play, dead
from winded.engine.rules.steps import injuries, payment, spending, status
from winded.engine.rules.zones import zone


def attack(play: Play) -> None:
    command = play.command
    target = play.pick_one("target", dead, _swept_past(play))

    def itself(combatant: Combatant) -> str:
        return "cannot attack itself" if combatant.id == target.id else ""

    _check_avoid(play, target)
    ranged = command.flag("ranged")
    manner: Manner = "spell" if command.flag("spell") else "ranged" if ranged else "melee"
    for combatant in play.pick("who", itself, partial(status.out_of_action, play)):
        spending.order_boosts(play, combatant, ("boost", "dmgboost"))
        bought = spending.buy(play, combatant, ("fphit", "fpdmg"), "the attack")
        if manner == "melee" and (combatant.injuries or target.injuries):
            injuries.plunge(play, combatant.id)
            injuries.plunge(play, target.id)
        for each in _round_of(play, combatant, ranged):
            _strike(play, combatant.id, target.id, each, manner, bought)
            if play[target.id].status != target.status:
                return
            # What was bought goes to the first of several attacks (P5).
            bought = {}
            play.boosts.pop((combatant.id, "dmgboost"), None)


def _swept_past(play: Play) -> Obstacle | None:
    """Those who fled are out of a blast's way, but a captive can still be named outright."""
    if not play.command.swept:
        return None
    swept = set(play.command.swept)
    return lambda combatant: (
        "has fled" if combatant.status == "fled" and combatant.id in swept else ""
    )


def _round_of(play: Play, combatant: Combatant, ranged: bool) -> tuple[Attack, ...]:
    usual = attacks(
        combatant.sheet.missile if ranged and combatant.sheet.missile else combatant.sheet.weapon
    )
    if "with" not in play.command.values:
        return usual
    (chosen,) = attacks(play.command.values["with"])
    same = [each for each in usual if each.damage == chosen.damage and not chosen.name]
    return (same[0] if same else chosen,)


def _strike(
    play: Play, who: Id, target: Id, weapon: Attack, manner: Manner, bought: dict[str, int]
) -> None:
    combatant, victim, command = play[who], play[target], play.command
    crit = command.flag("crit")
    if not crit:
        die = play.throw("hit", who, D20)
        modifiers = effects.attack_modifiers(combatant, command.flag("ranged"))
        if command.values or play.boosts:
            modifiers += [("mod", command.number("mod")), ("FP", bought.get("fphit", 0))]
            modifiers.append(("boost", payment.boost(play, who)))
        natural = True if die.shown == 20 else False if die.shown == 1 else None
        ac = effects.armour_class(victim)
        if not play.report(die, D20, modifiers, target=ac, success=natural).success:
            play.emit(Struck(target, "miss", who, weapon.name, manner))
            return
        crit = die.shown == 20 and model_of(victim).crits and option(play.state, "crit") == "20"
    might = effects.strength(combatant) if manner == "melee" else 0
    bonuses = (("str", might), ("FP", bought.get("fpdmg", 0)))
    _land(play, target, _harm(play, who, weapon.damage, bonuses, crit), who, weapon.name, manner)


def _harm(play: Play, by: Id | None, dice: Amount, bonuses: Sequence[Modifier], crit: bool) -> Harm:
    """Roll damage, or for a critical hit take its maximum (W4)."""
    lots = payment.take_boost(play, by, "dmgboost") if by and play.boosts else []
    bonus, floor = sum([value for _, value in bonuses]), 1 if dice.most or dice.count else 0
    if crit:
        total = max(floor, dice.most + bonus + 6 * sum(lots))
    else:
        die = play.throw("dmg", by, dice) if dice.count else None
        extra = payment.roll_boost(play, by, "dmgboost", lots) if by and lots else 0
        if die:
            total = play.report(die, dice, (*bonuses, ("boost", extra)), least=1).total
        else:
            total = max(floor, dice.bonus + bonus + extra)
    return Harm(total, min(total, max(1, dice.least + bonus + sum(lots))), crit)


def damage(play: Play) -> None:
    command, dice = play.command, amount(play.command.values["amount"])
    victims = play.pick("who", dead, _swept_past(play))
    dealer = play.pick_one("by") if "by" in command.who else None
    bought: dict[str, int] = {}
    if dealer:
        spending.order_boosts(play, dealer, ("dmgboost",))
        bought = spending.buy(play, dealer, ("fpdmg",), "the blow")
    elif command.number("dmgboost") or command.number("fpdmg"):
        raise Refusal("Say who spends the points, with by=WHO.")
    by = dealer.id if dealer else None
    harm = _harm(play, by, dice, (("FP", bought.get("fpdmg", 0)),), command.flag("crit"))
    if "wp" in command.values:
        if command.number("wp") > harm.total:
            play.forbid(f"wp= is the least that the blow could do, so {harm.total} at most here.")
        harm = Harm(harm.total, min(harm.total, command.number("wp")), harm.crit)
    elif not dice.count:  # W3: the total of an ordinary one-die blow
        harm = Harm(harm.total, min(harm.total, harm.least - dice.bonus + 1), harm.crit)
    manner: Manner = "spell" if command.flag("spell") else "melee" if dealer else "other"
    # Of several attacks, nobody has said which one this was.
    arms = attacks(dealer.sheet.weapon) if dealer and manner == "melee" else ()
    weapon = arms[0].name if len({each.name for each in arms}) == 1 else ""
    for victim in victims:
        _expose(play, victim.id, harm, by, weapon, manner)


def hazard(play: Play) -> None:
    for victim in play.pick("who", dead, _swept_past(play)):
        _expose(play, victim.id, None, None, "", "other")


def _expose(
    play: Play, who: Id, harm: Harm | None, by: Id | None, weapon: str, manner: Manner
) -> None:
    """One victim's share of a blow that may allow a save. With no `harm` it is a hazard."""
    command, victim, saved = play.command, play[who], False
    _check_avoid(play, victim)
    if "vs" in command.values:
        spending.order_boosts(play, victim, ("boost",))
        save = payment.saving_throw(play, who, command.values["vs"], command.number("mod"))
        saved = bool(save.success)
    elif command.number("boost"):
        raise Refusal("boost= is for the victim's save, so it needs vs=. For damage, dmgboost=.")
    if saved and not command.flag("half"):
        play.emit(Struck(who, "miss", by, weapon, manner))
        return
    if harm is None:
        dice = model_of(victim).hazard_dice(victim.sheet)
        harm = Harm(play.roll("dmg", who, dice).total, dice.least)
    # With no save to earn it, `half` means that the referee has already ruled so.
    if command.flag("half") and (saved or "vs" not in command.values):
        harm = Harm(_half(harm.total), _half(harm.least), harm.crit)
    _land(play, who, harm, by, weapon, manner)


def _half(points: int) -> int:
    return max(1, points // 2) if points else 0


def _check_avoid(play: Play, victim: Combatant) -> None:
    if play.command.number("avoid") and victim.id not in play.command.swept:
        spending.allowed(play, victim, "avoid")


def _land(play: Play, who: Id, harm: Harm, by: Id | None, weapon: str, manner: Manner) -> None:
    before = play[who]
    zero = zero_of(play.state, before)
    hp_lost, fp_lost = model_of(before).absorb(play, before, harm)
    hp = before.hp - hp_lost if zero.below_zero else max(0, before.hp - hp_lost)
    fp = None if before.fp is None else max(0, min(hp, before.fp - fp_lost))
    play.emit(Damaged(who, max(hp_lost, fp_lost), hp, fp, by, harm.crit))
    if hp <= 0 and hp_lost:
        zero.fall(play, who)
    elif fp == 0:
        status.drop_if_spent(play, who)
    after = play[who]
    serious = after.status != before.status or zone(after) != zone(before)
    play.emit(Struck(who, "serious" if serious else "minor", by, weapon, manner))
