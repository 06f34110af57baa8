"""`attack`, `damage` and `hazard` (rules B4, B5, D7 and W3)."""

from collections import deque
from collections.abc import Sequence
from itertools import cycle, islice

from msgspec.structs import replace

from winded.engine import limits
from winded.engine.dice.amount import Amount, amount
from winded.engine.model.command import Command
from winded.engine.model.sheet import Attack, Id, Sheet
from winded.engine.model.state import Combatant
from winded.engine.refusal import Refusal
from winded.engine.rules.combat import habits, hands, weapons
from winded.engine.rules.combat.attacks import RANGES, TACTICS, AttackTerms, make_attacks
from winded.engine.rules.combat.damage import (
    Source,
    deal_damage,
    halved,
    kinds_of,
    miss,
    roll_damage,
    roll_hazard,
)
from winded.engine.rules.commands import asked_keys, pick, pick_one, requests
from winded.engine.rules.conditions import scores
from winded.engine.rules.conditions.marking import acts_openly
from winded.engine.rules.health.obstacles import Obstacle, dead, out_of_action
from winded.engine.rules.hp_models.model import Damage
from winded.engine.rules.options import model_of
from winded.engine.rules.party import classes
from winded.engine.rules.play import Play
from winded.engine.rules.powers import moments, regeneration, standing
from winded.engine.rules.powers.situation import Situation
from winded.engine.rules.powers.verbs import choices_of
from winded.engine.rules.rolls.saves_and_checks import saving_throw
from winded.engine.rules.spending import buying
from winded.engine.rules.spending.spends import Choices, Purchase, Request, Use

# Most attacks have no options, and `odds` makes so many that it pays not to look for any.
_PLAIN_ATTACK, _PLAIN_SHOT = AttackTerms(), AttackTerms(ranged=True)
_PLAIN_KEYS = frozenset({"ranged", "with"})
_BIGGEST_DIE = 12  # of damage


def attack(play: Play, command: Command) -> None:
    """Several attackers are dealt out over several targets (rule B17)."""
    play.attacks = True
    targets = pick(play, command, "target", _beyond_harm, _fled_from_a_sweep(command))
    ranged, chosen = command.flag("ranged"), command.values.get("with")
    is_plain = not (command.boosts or command.powers) and _PLAIN_KEYS.issuperset(command.values)

    def is_the_target(attacker: Combatant) -> str:
        return "cannot attack itself" if [attacker] == targets else ""

    def cannot_strike(attacker: Combatant) -> str:
        if not is_plain and command.flag("backstab") and not _is_a_thief(attacker):
            return "is no thief, and cannot back-stab"
        if (why := out_of_action(play.state, attacker)) or not attacker.has_rules:
            return why
        routine = _attacks_of(play, attacker, ranged, chosen)
        if not habits.free_attacks(play.state, attacker, routine):
            return "already has hold of its victim, which is hurt at each new round"
        return hands.cannot_hold(attacker, routine)

    attackers = pick(play, command, "who", is_the_target, cannot_strike)
    if is_plain:
        terms = _PLAIN_SHOT if ranged else _PLAIN_ATTACK
    else:
        terms = _terms(play, command, targets)
    if len(attackers) == len(targets) == 1 and not command.aims:
        routine = _whole_round(play, command, attackers[0], terms.ranged)
        _strike(play, command, attackers[0], targets[0].id, routine, terms)
    else:
        _deal_out(play, command, attackers, targets, terms)
    play.cup.end_blow()


def _terms(play: Play, command: Command, targets: list[Combatant]) -> AttackTerms:
    for target in targets:  # Each is checked, and one `avoid=` serves for all.
        avoid = _avoidance(play, command, target)
    # A `boost=` typed with an attack is the attacker's. Only a late one can be a target's.
    play.choices = Choices(avoid, _late_boosts(command, targets))
    ranged, spell, crit = map(command.flag, ("ranged", "spell", "crit"))
    tactic = _tactic(command)
    ranged = ranged or tactic in RANGES
    return AttackTerms(ranged, spell, crit, command.number("mod"), command.powers, tactic)


def _deal_out(
    play: Play,
    command: Command,
    attackers: list[Combatant],
    targets: list[Combatant],
    terms: AttackTerms,
) -> None:
    # The fallen are passed over, unless they are all that was named.
    line = deque([each for each in targets if each.status == "up"] or targets)
    for attacker, routine, made in _strikes(play, command, attackers, len(targets), terms.ranged):
        # An earlier blow may have felled a target.
        line = deque(each for each in line if play[each.id].status == each.status)
        if routine[0].riders and not _turn_from_the_helpless(play, line, attacker, routine[0]):
            continue
        if line and line[0].id == attacker.id:
            line.rotate(-1)
        if not line or line[0].id == attacker.id or play[attacker.id].status != attacker.status:
            continue
        aim = command.aims.get(attacker.id, line[0].id)
        if aim == line[0].id or any(each.id == aim for each in line):
            _strike(play, command, attacker, aim, routine, terms, made)
            line.rotate(-1)


def _strike(
    play: Play,
    command: Command,
    attacker: Combatant,
    target: Id,
    routine: tuple[Attack, ...],
    terms: AttackTerms,
    made: int = 0,
) -> None:
    purchases: Sequence[Purchase] = ()
    if not made and terms is not _PLAIN_ATTACK and terms is not _PLAIN_SHOT:
        asked = requests(command, attacker.id, Use.ATTACK_ROLL, Use.DAMAGE_ROLL)
        purchases = buying.buy(play, attacker, asked, "the attack", terms.spell)
    if "ranged" not in command.values and weapons.is_shot(attacker.sheet, routine):
        terms = replace(terms, ranged=True)
    if terms.ranged and terms.tactic == "charge":
        play.forbid("A charge ends hand to hand, and this is a shot.")
    make_attacks(play, attacker.id, target, routine, terms, purchases, made)


def _is_a_thief(attacker: Combatant) -> bool:
    return classes.class_of(attacker.sheet) == "thief"


def _turn_from_the_helpless(
    play: Play, line: deque[Combatant], attacker: Combatant, blow: Attack
) -> bool:
    """Bring the next whom it would strike to the head of the line. Says whether there is one.

    It falls on the helpless only if all were so when the referee named them.
    """
    if all(map(scores.defenceless, line)):
        return True
    for _ in range(len(line)):
        if not habits.passes_over(attacker, blow, play[line[0].id]):
            return True
        line.rotate(-1)
    return False


def _tactic(command: Command) -> str:
    first, *others = [each for each in TACTICS if command.flag(each)] or [""]
    if others:
        raise Refusal(f"An attack cannot be both `{first}` and `{others[0]}`.")
    return first


def _late_boosts(command: Command, savers: Sequence[Combatant]) -> dict[Id, list[Request]]:
    return choices_of(replace(command, values={}), [each.id for each in savers]).boosts


def _strikes(
    play: Play, command: Command, attackers: list[Combatant], targets: int, ranged: bool
) -> list[tuple[Combatant, tuple[Attack, ...], int]]:
    """What is dealt out: each attacker's whole round, or the attacks of one who is alone.

    With each goes how many of that attacker's blows come before it.
    """
    rounds = [(each, _whole_round(play, command, each, ranged), 0) for each in attackers]
    if targets == 1 or len(command.who["who"]) > 1 or attackers[0].id in command.swept:
        return rounds
    attacker, routine, _ = rounds[0]
    if len(routine) == 1:
        raise Refusal(f"Name just one target: {attacker.name} has only one attack.")
    return [(attacker, (each,), place) for place, each in enumerate(routine)]


def _whole_round(
    play: Play, command: Command, attacker: Combatant, ranged: bool
) -> tuple[Attack, ...]:
    routine = _attacks_of(play, attacker, ranged, command.values.get("with"))
    if not attacker.sheet.powers:
        return routine
    # With none free, it is here by `force`.
    return habits.free_attacks(play.state, attacker, routine) or routine


def _attacks_of(
    play: Play, attacker: Combatant, ranged: bool, chosen: str | None
) -> tuple[Attack, ...]:
    sheet = attacker.sheet
    if chosen is not None:
        return _chosen_attacks(sheet, ranged, chosen)
    routine = weapons.in_hand(sheet, ranged)
    if not standing.may_change(attacker, "attacks"):
        return routine
    count = standing.value(attacker, "attacks", None, len(routine), play.runs_powers)
    return tuple(islice(cycle(routine), max(1, min(count, limits.ATTACKS))))


def _chosen_attacks(sheet: Sheet, ranged: bool, chosen: str) -> tuple[Attack, ...]:
    """One attack of the weapon in hand, the whole of another weapon, or just those dice."""
    in_hand = weapons.in_hand(sheet, ranged)
    melee, missiles = weapons.carried(sheet), weapons.missiles(sheet)
    for weapon in (*missiles, *melee) if ranged else (*melee, *missiles):
        for each in weapon:
            if weapons.answers_to(each, chosen):
                return (each,) if weapon == in_hand else weapon
    single = weapons.read(chosen)[0][0]
    if not single.name and not single.riders:  # Bare dice are the usual attack that has them.
        single = next((each for each in in_hand if each.damage == single.damage), single)
    return (single,)


def damage(play: Play, command: Command) -> None:
    victims = pick(play, command, "who", _beyond_harm, _fled_from_a_sweep(command))
    dealer = pick_one(play, command, "by") if "by" in command.who else None
    by = dealer.id if dealer else None
    dice, spell = amount(command.values["amount"]), command.flag("spell")
    asked = requests(command, by, Use.DAMAGE_ROLL)
    if dealer is None and asked_keys(asked):
        raise Refusal("Say who spends the points, with by=WHO.")
    purchases = buying.buy(play, dealer, asked, "the blow", spell) if dealer else ()
    is_a_bare_total = not (dice.count or "wp" in command.values or command.flag("crit"))
    if is_a_bare_total and (spell or not dealer):
        _require_one_die(play, dice.bonus, victims)
    rolled = roll_damage(play, by, dice, purchases=purchases, crit=command.flag("crit"))
    typed_least = command.number("wp") if "wp" in command.values else None
    blow = _with_least(play, rolled, dice, typed_least, None if spell else dealer)
    # A boost goes to the save that the command calls for, or else to one that a rule does.
    savers = [] if "vs" in command.values else victims
    if dealer:
        acts_openly(play, dealer.id)
        if not (dealer in victims and "vs" in command.values):
            savers = [*savers, dealer]
    play.choices = Choices(
        requests(command, None, Use.AVOIDING_DAMAGE), _late_boosts(command, savers)
    )
    _expose(play, command, victims, blow, _source(command, dealer))


def _require_one_die(play: Play, total: int, victims: list[Combatant]) -> None:
    """Wounds go by the dice, and nothing says what they were (rule W3)."""
    if total > _BIGGEST_DIE and any(model_of(victim).tires for victim in victims):
        play.forbid(
            f"{total} is more than one die. Add wp=N, the least that it could have been,"
            f" or give the dice, as in {total // 4}d6 dmg={total}.",
            missing_key="wp",
        )


def _with_least(
    play: Play, rolled: Damage, dice: Amount, typed: int | None, dealer: Combatant | None
) -> Damage:
    """The damage with the least that it could have been, which wounds take (rule W3)."""
    least = rolled.least
    if typed is not None:
        if typed > rolled.total:
            play.forbid(f"wp= is the least that the blow could do, so {rolled.total} at most here.")
        least = typed
    elif not dice.count:
        # A bare number is a total: of the dealer's weapon, or else of a die that could show 1.
        least = rolled.least - dice.bonus + (scores.least_damage(dealer) if dealer else 1)
    return Damage(rolled.total, min(rolled.total, least), rolled.crit, rolled.most)


def _source(command: Command, dealer: Combatant | None) -> Source:
    typed = weapons.by_every_word(command.words("type"))
    if command.flag("spell"):
        return Source(dealer.id if dealer else None, manner="spell", kinds=typed | {"magic"})
    if dealer is None:
        return Source(kinds=typed)
    in_hand = weapons.in_hand(dealer.sheet)
    # Of several different attacks, nobody has said which one this was.
    name = in_hand[0].name if len({each.name for each in in_hand}) == 1 else ""
    ranged = weapons.is_shot(dealer.sheet, in_hand)
    kinds = typed or kinds_of(in_hand[0], dealer, ranged)
    return Source(dealer.id, name, "ranged" if ranged else "melee", kinds, in_hand[0])


def hazard(play: Play, command: Command) -> None:
    victims = pick(play, command, "who", dead, _fled_from_a_sweep(command))
    _expose(play, command, victims, None, Source())


def _expose(
    play: Play, command: Command, victims: list[Combatant], blow: Damage | None, source: Source
) -> None:
    """Each victim's save, if `vs=` allows one, then its damage. With no `blow` it is a hazard."""
    save, mod, half = command.values.get("vs"), command.number("mod"), command.flag("half")
    is_a_weapon = source.manner in ("melee", "ranged")
    typed_for_the_save = asked_keys(requests(command, None, Use.SAVE))
    for who in (victim.id for victim in victims):
        avoid = _avoidance(play, command, play[who])
        saved = False
        if save:
            purchases = buying.buy(play, play[who], requests(command, who, Use.SAVE), "the save")
            saved = bool(
                saving_throw(play, who, save, mod, purchases, against=source.kinds).success
            )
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
        if deal_damage(play, who, taken, source, avoid) and is_a_weapon and not save:
            _riders_of_unnamed_attack(play, command, source.by, who)


def _riders_of_unnamed_attack(play: Play, command: Command, dealer: Id | None, victim: Id) -> None:
    """`damage … by=` does not say which attack hit, so it only reminds (rule M2)."""
    assert dealer is not None
    attack = next((each for each in weapons.in_hand(play[dealer].sheet) if each.riders), None)
    if attack:
        blow = Situation(play[victim], play[dealer], attack=attack)
        moments.Riders(play, dealer).hit(blow, only_remind=not command.flag("apply"))


def _beyond_harm(victim: Combatant) -> str:
    """A troll that is going to rise can still be burnt."""
    return dead(victim) if victim.status == "dead" and not regeneration.will_rise(victim) else ""


def _avoidance(play: Play, command: Command, victim: Combatant) -> list[Request]:
    """Of those in a side or pattern, only whoever can avoid damage is held to it."""
    asked = requests(command, victim.id, Use.AVOIDING_DAMAGE)
    if asked and victim.id not in command.swept:
        for key in asked_keys(asked):
            buying.require_spend(play, victim, key)
    return asked


def _fled_from_a_sweep(command: Command) -> Obstacle | None:
    """Those who fled are out of a blast's way, but a captive can still be named outright."""
    if not command.swept:
        return None
    swept = set(command.swept)
    return lambda victim: "has fled" if victim.status == "fled" and victim.id in swept else ""
