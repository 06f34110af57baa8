"""The moments at which house rules, zero rules, conditions and powers act by themselves."""

from functools import lru_cache

from msgspec.structs import replace

from winded.engine import limits
from winded.engine.dice.amount import amount
from winded.engine.dice.cup import Cup, NeedRoll, Roller
from winded.engine.model.events import Answered, Event, Unmarked, Used
from winded.engine.model.power import ITEM, Condition, Power
from winded.engine.model.sheet import Id
from winded.engine.model.state import Combatant, State
from winded.engine.refusal import Refusal
from winded.engine.rules.combat import damage, defences
from winded.engine.rules.conditions import scores
from winded.engine.rules.options import zero_of
from winded.engine.rules.play import Play
from winded.engine.rules.powers import (
    own_powers,
    regeneration,
    situation,
    standing,
    syntax,
    targets,
)
from winded.engine.rules.powers.house_rules import zero_rule
from winded.engine.rules.powers.situation import Situation
from winded.engine.rules.powers.standing import Held
from winded.engine.rules.powers.working import Working

_FIGHTING = frozenset({"fighting"})
_HAND_TO_HAND = frozenset({"melee", "melee each round"})


def rules_at(state: State, combatant: Combatant, moment: str) -> list[Held]:
    """With those of its zero rule, which come last."""
    found = standing.rules_at(combatant, moment) if combatant.has_rules else []
    zero = zero_of(state, combatant)
    if not (state.house and any(zero is each for each in state.house)):
        found += _usual_rules_at(zero.file, moment)
    return found


@lru_cache(maxsize=256)
def _usual_rules_at(zero: str, moment: str) -> tuple[Held, ...]:
    house = zero_rule(zero)
    return tuple(Held(rule, house) for rule in house.rules if moment in rule.when)


def happen(play: Play, moment: str, owner: Id, about: Situation | None = None) -> None:
    """Run the owner's rules for this moment. With no situation, they are about the owner alone."""
    # A condition's rule for its own end is gone by then.
    has_them = about.was if about and about.was and moment.endswith(" ends") else play[owner]
    if due := rules_at(play.state, has_them, moment):
        run(play, due, owner, about or Situation(play[owner], play[owner]), moment)


def run(play: Play, rules: list[Held], owner: Id, about: Situation, moment: str = "") -> None:
    """With no `moment` the referee has called for them, and `use` has counted that."""
    if play.state.fight:
        about.words |= _FIGHTING
    who, due = about.who.id, []
    for held in rules:
        # A rule never sets itself off, and a power's `hit` is only for the attack that carries it.
        if (id(held.rule), owner) in play.running or (moment == "hit" and held.is_power):
            continue
        if moment and held.rule.uses and own_powers.uses_left(play[owner], held.rule) == 0:
            continue
        working = Working(play, held, owner, about)
        if working.passes(held.rule.tests, who):  # All are tested before any acts.
            due.append(working)
    for working in due:
        if not play.runs_powers and working.held.is_power:
            play.remind(who, _due(working.rule, play[owner], who))
        elif play[who].status != "dead" and _is_chosen(play, working, who):
            if moment and working.rule.uses:
                play.emit(Used(owner, working.rule.name, counts=True))
            play.running.add((id(working.rule), owner))
            limits.within(len(play.running), limits.CHAIN, "rules that set each other off")
            working.apply(working.rule.effects, who)
            play.running.remove((id(working.rule), owner))


def _is_chosen(play: Play, working: Working, who: Id) -> bool:
    if not working.rule.ask:
        return True
    yes = working.is_chosen(who)
    play.emit(Answered(working.owner, working.rule.name, yes))
    return yes


def happen_to_all(play: Play, moment: str) -> None:
    for combatant in play.everyone():
        now = play[combatant.id]
        if now.down or (now.has_rules and now.standing):
            happen(play, moment, combatant.id)


def would_act(state: State, combatant: Combatant, moment: str) -> bool:
    """Whether a rule would change anything for it at this moment, or roll to see."""
    due = rules_at(state, combatant, moment)
    if not due:
        return False
    about = Situation(combatant, combatant, _FIGHTING if state.fight else frozenset())
    due = [held for held in due if not situation.first_to_fail(held.rule.tests, about)]
    try:
        if due:
            run(_Trial(state, Cup(Roller(None)), happen), due, combatant.id, about)
    except (_Acts, NeedRoll, Refusal):
        return True
    return False


class _Acts(Exception):
    """A rule on trial has done something."""


class _Trial(Play):
    """It goes no further than its first event."""

    def emit(self, event: Event) -> None:
        raise _Acts


def outlook(state: State, combatant: Combatant) -> str:
    """What the rules have in store for one who is down, to follow its name."""
    about = Situation(combatant, combatant, _FIGHTING if state.fight else frozenset())
    for moment in ("round", "turn", "fight ends", "aid"):
        for held in rules_at(state, combatant, moment):
            if held.rule.about and not situation.first_to_fail(held.rule.tests, about):
                words = situation.filled(held.rule.about, about)
                return syntax.with_names(words, combatant.name, combatant.name)
    if would_act(state, combatant, "aid"):
        return f"is {combatant.status}: needs `aid`"
    return "is dying" if combatant.status == "dying" else ""


# Powers that reach others


class Riders:
    """The riders of one attacker's hits on one victim in one round (rule M2)."""

    def __init__(self, play: Play, attacker: Id, lent: tuple[Power, ...] = ()):
        """`lent` are the powers of a weapon that it does not carry, such as a flask of oil."""
        self.play, self.attacker, self.lent = play, attacker, lent
        self._hits: dict[str, int] = {}

    def hit(self, blow: Situation, only_remind: bool = False) -> None:
        play, victim = self.play, blow.who.id
        assert blow.attack
        for name in blow.attack.riders:
            lent = next((power for power in self.lent if power.name.casefold() == name), None)
            power = lent or own_powers.named(play[self.attacker].sheet, name)
            self._hits[name] = self._hits.get(name, 0) + 1
            numbers = blow.numbers | {"hits": self._hits[name]}
            about = replace(blow, who=play[victim], numbers=numbers)
            if power is None or not targets.can_afflict(power, about):
                continue
            # Burning oil is no monster's power, so it always runs.
            if only_remind or not (play.runs_powers or ITEM in power.tags):
                play.remind(victim, _due(power, play[self.attacker], victim))
            else:
                targets.work(play, power, self.attacker, [victim], 0, blow.attack, about)


def _due(power: Power, user: Combatant, victim: Id) -> str:
    """What is due from a power, to follow its victim's name."""
    if victim == user.id:
        return f"has its {power.name}"
    what = f"{user.name}'s {power.name}"
    if chance := next((each for each in power.tests if syntax.test(each)[0].chance), ""):
        return f"has a {chance} chance of {what}"
    save = next((effect.save for effect in power.effects if effect.save), "")
    return f"must save against {save} ({what})" if save else f"suffers {what}"


def blows_are_traded(play: Play, one: Id, other: Id) -> None:
    """A stench or a fierce heat acts on whoever fights its owner hand to hand."""
    for owner, victim in ((one, other), (other, one)):
        for power in play[owner].sheet.powers:
            if _HAND_TO_HAND.isdisjoint(power.when) or play[owner].status != "up":
                continue
            fight = play.state.fight
            last_time = fight.affected.get((victim, power.name)) if fight else None
            if last_time is None or ("melee" not in power.when and last_time < play.state.rounds):
                _act(play, power, owner, [victim])


def answer_blows(play: Play) -> None:
    """Once a command is done: a troll quails at fire, and a mould puffs at whoever struck it."""
    for owner, striker, kinds in dict.fromkeys(play.blows_to_answer):
        for power in play[owner].sheet.powers:
            target = owner if power.on == "self" else striker
            if "struck" in power.when and play[owner].status == "up" and target:
                _act(play, power, owner, [target], defences.with_plain(kinds))


def enters_the_fight(play: Play, who: Id) -> None:
    """As a fight begins, or as it joins one: a mummy's dread, or a pixie's vanishing."""
    owner = play[who]
    if not (owner.has_rules and owner.standing):
        return
    met = play.state.fight.affected if play.state.fight else {}
    for held in standing.rules_at(owner, "fight"):
        power = held.rule
        if held.is_power:
            everyone = targets.usual_targets(play, power, who)
            _act(play, power, who, [each for each in everyone if (each, power.name) not in met])
        else:
            run(play, [held], who, Situation(play[who], play[who]), "fight")


def _act(
    play: Play, power: Power, owner: Id, victims: list[Id], words: frozenset[str] = frozenset()
) -> None:
    user = play[owner]
    victims = [
        each for each in victims if targets.can_afflict(power, Situation(play[each], user, words))
    ]
    if not play.runs_powers:
        for who in victims:
            play.remind(who, _due(power, user, who))
    elif victims:
        targets.work(play, power, owner, victims, trigger=Situation(user, user, words))


# Time


def round_starts(play: Play) -> None:
    """Before conditions run out, so that oil that burns for one more round does so."""
    for combatant in play.everyone():
        for condition in combatant.borne:
            if condition.each_round and play[combatant.id].status != "dead":
                _suffer(play, combatant.id, condition)
        if combatant.sheet.regen:
            regeneration.regenerate(play, combatant.id, turn_passed=False)


def _suffer(play: Play, who: Id, condition: Condition) -> None:
    if condition.held_by and _is_let_go(play, play[who], condition):
        return
    try:
        blow = damage.roll_damage(play, None, amount(condition.each_round))
    except NeedRoll as need:
        raise need.about(f"{play[who].name} is {condition.name}") from None
    source = damage.Source(weapon=condition.name, kinds=frozenset({condition.kind}))
    damage.deal_damage(play, who, blow, source, named_power=True)


def release_the_held(play: Play) -> None:
    """Called once someone has fallen or left."""
    for combatant in play.everyone():
        for condition in combatant.conditions:
            is_held = condition.held_by and condition in play[combatant.id].conditions
            if is_held and _is_let_go(play, combatant, condition):
                holders = {
                    each.held_by
                    for each in play[combatant.id].conditions
                    if each.name == condition.name
                }
                one_of_several = condition.held_by if len(holders) > 1 else ""
                play.emit(Unmarked(combatant.id, condition.name, one_of_several))


def _is_let_go(play: Play, bearer: Combatant, condition: Condition) -> bool:
    holder = play.state.combatants.get(condition.held_by)
    return holder is None or not scores.able(holder) or not bearer.standing
