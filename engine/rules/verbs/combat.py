"""`attack`, `damage` and `hazard` (rules B4, B5, D7 and W3)."""

from functools import partial

from winded.engine.dice.amount import Amount, amount
from winded.engine.model.command import Command
from winded.engine.model.sheet import Attack, attacks
from winded.engine.model.state import Combatant
from winded.engine.refusal import Refusal
from winded.engine.rules.hp_models.model import Damage
from winded.engine.rules.lookups.obstacles import Obstacle, dead, out_of_action
from winded.engine.rules.lookups.spends import Request, Use
from winded.engine.rules.play import Play
from winded.engine.rules.steps import spending
from winded.engine.rules.steps.attacks import AttackTerms, make_attacks
from winded.engine.rules.steps.damage import (
    Source,
    deal_damage,
    halved,
    miss,
    roll_damage,
    roll_hazard,
)
from winded.engine.rules.steps.saves_and_checks import saving_throw
from winded.engine.rules.verbs.reading import asked_keys, pick, pick_one, requests

_PLAIN_ATTACK = AttackTerms()


def attack(play: Play, command: Command) -> None:
    target = pick_one(play, command, "target", dead, _fled_from_a_sweep(command))

    def is_the_target(attacker: Combatant) -> str:
        return "cannot attack itself" if attacker.id == target.id else ""

    terms, chosen = _PLAIN_ATTACK, command.values.get("with")
    if command.values:
        avoid = _avoidance(play, command, target)
        ranged, spell, crit = map(command.flag, ("ranged", "spell", "crit"))
        terms = AttackTerms(ranged, spell, crit, command.number("mod"), avoid)
    for attacker in pick(play, command, "who", is_the_target, partial(out_of_action, play.state)):
        asked = requests(command, attacker.id, Use.ATTACK_ROLL, Use.DAMAGE_ROLL)
        purchases = spending.buy(play, attacker, asked, "the attack", terms.spell)
        routine = _attacks_of(attacker, terms.ranged, chosen)
        make_attacks(play, attacker.id, target.id, routine, terms, purchases)
        if play[target.id].status != target.status:
            return


def _attacks_of(attacker: Combatant, ranged: bool, chosen: str | None) -> tuple[Attack, ...]:
    sheet = attacker.sheet
    usual = attacks(sheet.missile if ranged and sheet.missile else sheet.weapon)
    if chosen is None:
        return usual
    (single,) = attacks(chosen)
    if not single.name:  # Bare dice take the name of the usual attack that has them.
        single = next((each for each in usual if each.damage == single.damage), single)
    return (single,)


def damage(play: Play, command: Command) -> None:
    victims = pick(play, command, "who", dead, _fled_from_a_sweep(command))
    dealer = pick_one(play, command, "by") if "by" in command.who else None
    by = dealer.id if dealer else None
    dice, spell = amount(command.values["amount"]), command.flag("spell")
    asked = requests(command, by, Use.DAMAGE_ROLL)
    if dealer is None and asked_keys(asked):
        raise Refusal("Say who spends the points, with by=WHO.")
    purchases = spending.buy(play, dealer, asked, "the blow", spell) if dealer else ()
    rolled = roll_damage(play, by, dice, purchases=purchases, crit=command.flag("crit"))
    typed_least = command.number("wp") if "wp" in command.values else None
    blow = _with_least(play, rolled, dice, typed_least)
    _expose(play, command, victims, blow, _source(dealer, spell))


def _with_least(play: Play, rolled: Damage, dice: Amount, typed: int | None) -> Damage:
    """The damage with the least that it could have been, which wounds take (rule W3)."""
    least = rolled.least
    if typed is not None:
        if typed > rolled.total:
            play.forbid(f"wp= is the least that the blow could do, so {rolled.total} at most here.")
        least = typed
    elif not dice.count:  # A bare number is the total of one die, which could have shown 1.
        least = rolled.least - dice.bonus + 1
    return Damage(rolled.total, min(rolled.total, least), rolled.crit)


def _source(dealer: Combatant | None, spell: bool) -> Source:
    if spell:
        return Source(dealer.id if dealer else None, manner="spell")
    if dealer is None:
        return Source()
    # Of several different attacks, nobody has said which one this was.
    names = {each.name for each in attacks(dealer.sheet.weapon)}
    return Source(dealer.id, names.pop() if len(names) == 1 else "", "melee")


def hazard(play: Play, command: Command) -> None:
    victims = pick(play, command, "who", dead, _fled_from_a_sweep(command))
    _expose(play, command, victims, None, Source())


def _expose(
    play: Play, command: Command, victims: list[Combatant], blow: Damage | None, source: Source
) -> None:
    """Each victim's save, if `vs=` allows one, then its damage. With no `blow` it is a hazard."""
    save, mod, half = command.values.get("vs"), command.number("mod"), command.flag("half")
    typed_for_the_save = asked_keys(requests(command, None, Use.SAVE))
    for who in (victim.id for victim in victims):
        avoid = _avoidance(play, command, play[who])
        saved = False
        if save:
            purchases = spending.buy(play, play[who], requests(command, who, Use.SAVE), "the save")
            saved = bool(saving_throw(play, who, save, mod, purchases).success)
        elif typed_for_the_save:
            raise Refusal(
                f"{typed_for_the_save[0]}= is for the victim's save, so it needs vs=."
                " For damage, dmgboost=."
            )
        if saved and not half:
            miss(play, who, source)
            continue
        taken = blow or roll_hazard(play, who)
        # With no save to earn it, `half` means that the referee has already ruled so.
        if half and (saved or not save):
            taken = halved(taken)
        deal_damage(play, who, taken, source, avoid)


def _avoidance(play: Play, command: Command, victim: Combatant) -> list[Request]:
    """Of those in a side or pattern, only whoever can avoid damage is held to it."""
    asked = requests(command, victim.id, Use.AVOIDING_DAMAGE)
    if asked and victim.id not in command.swept:
        for key in asked_keys(asked):
            spending.require_spend(play, victim, key)
    return asked


def _fled_from_a_sweep(command: Command) -> Obstacle | None:
    """Those who fled are out of a blast's way, but a captive can still be named outright."""
    if not command.swept:
        return None
    swept = set(command.swept)
    return lambda victim: "has fled" if victim.status == "fled" and victim.id in swept else ""
