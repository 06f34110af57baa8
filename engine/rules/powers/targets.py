"""Using a power, a spell or an item on its targets (rules M2, M5 and S1)."""

from collections import deque
from collections.abc import Sequence

from winded.engine.model.power import Effect, Power
from winded.engine.model.sheet import Attack, Id
from winded.engine.model.state import Combatant, State
from winded.engine.rules.combat import defences
from winded.engine.rules.magic import spell_slots
from winded.engine.rules.party import classes
from winded.engine.rules.play import Play
from winded.engine.rules.powers import situation, standing, syntax
from winded.engine.rules.powers.situation import Situation
from winded.engine.rules.powers.standing import Held
from winded.engine.rules.powers.working import Working


def usual_targets(play: Play, power: Power, user: Id) -> list[Id]:
    """Whom it reaches when nobody is named."""
    if power.on in ("", "self"):
        return [user] if power.on else []
    side = play[user].sheet.side
    return [
        each.id
        for each in play.everyone()
        if each.present and (each.sheet.side == side) == (power.on == "friends")
    ]


def situation_of(
    state: State, power: Power, user: Combatant, targets: int, level: int = 0
) -> Situation:
    """What its tests and amounts are about, before it has come to any of so many targets."""
    words = set(power.tags)
    if power.levels:
        words.add(f"{spell_slots.list_for(user.sheet, power)} spell")
    if targets == 1:
        words.add("alone")
    if state.fight:
        words.add("fighting")
    numbers = {"caster level": level or max(1, classes.level_of(user.sheet)), "targets": targets}
    return Situation(user, user, frozenset(words), numbers)


def work(
    play: Play,
    power: Power,
    user: Id,
    targets: Sequence[Id],
    level: int = 0,
    attack: Attack | None = None,
    trigger: Situation | None = None,
) -> None:
    """`level` is the caster level. A power that acts by itself has a `trigger`."""
    about = situation_of(play.state, power, play[user], len(targets), level)
    about.attack = attack
    if trigger:
        about.words |= trigger.words
        about.numbers |= trigger.numbers
    working = Working(play, Held(power), user, about)

    able = _open_to_it(working, targets)
    is_by_chance = able and (trigger or "use" in power.when)
    rolled = tuple(filter(situation.needs_dice, power.tests))  # The rest have been tested.
    if is_by_chance and not (working.passes(rolled, able[0]) and working.is_chosen(able[0])):
        return
    counts = _counts(working, able)
    if "hit dice" in counts:
        able = _weakest(play, able, counts["hit dice"])
    able = able[: counts.get("targets")]
    if "shots" in counts:
        _shoot(working, able, counts["shots"])
    else:
        effects = on_targets(power)
        for who in able:
            _affect(working, effects, who)
    once = [each for each in power.effects if each.do == "timer" or (each.on_user and able)]
    working.apply(once, user)


def _open_to_it(working: Working, targets: Sequence[Id]) -> list[Id]:
    power, able = working.rule, []
    # Those whom it could do nothing more to must not use up its hit dice.
    is_scarce = working.about.attack or any("hit dice" in each for each in power.reach)
    for who in targets:
        if why := defences.against_power(power, working.look_at(who)):
            working.tell(who, why)
        elif not (is_scarce and _already_has(working.play[who], power)):
            able.append(who)
    return able


def _counts(working: Working, able: Sequence[Id]) -> dict[str, int]:
    """How many hit dice, targets or shots it has. For each, the first that applies counts."""
    counts: dict[str, int] = {}
    for reach in map(syntax.reach, working.rule.reach):
        is_needed = len(able) > (1 if reach.of == "targets" else 0) and reach.of not in counts
        if is_needed and working.passes(reach.tests, able[0]):
            what = "hit dice it affects" if reach.of == "hit dice" else "it affects"
            roll = working.roller("affect", f"how many {what}")
            counts[reach.of] = max(0, situation.total(reach.count, working.look_at(able[0]), roll))
    return counts


def _weakest(play: Play, victims: Sequence[Id], hit_dice: int) -> list[Id]:
    """As many as these hit dice cover. Under one counts as one, and a bonus is ignored."""
    costs = {who: max(1, classes.level_of(play[who].sheet)) for who in victims}
    covered = []
    for who in sorted(victims, key=lambda each: costs[each]):
        hit_dice -= costs[who]
        if hit_dice >= 0:
            covered.append(who)
    return covered


def _shoot(working: Working, targets: Sequence[Id], shots: int) -> None:
    """The shots are dealt out over the targets in turn, and each is rolled by itself."""
    play = working.play
    line = deque(play[who] for who in targets)
    for _ in range(shots):
        line = deque(each for each in line if play[each.id].status == each.status)
        if not line:
            return
        working.rolled.clear()
        _affect(working, on_targets(working.rule), line[0].id)
        line.rotate(-1)


def _affect(working: Working, effects: list[Effect], who: Id) -> None:
    if effects:
        working.untold, working.saved = who, False
        working.about.numbers[syntax.NEXT_SAVE] = 0
        working.apply(effects, who)
        if working.untold:
            working.tell(who, "is not affected")


def on_targets(power: Power) -> list[Effect]:
    """The effects that each target gets."""
    return [
        effect
        for effect in power.effects
        if not (effect.on_user or effect.do == "timer" or effect.what in standing.NUMBERS)
    ]


def _already_has(victim: Combatant, power: Power) -> bool:
    """Whether all that the power does is to put on conditions that the victim has."""
    return bool(power.effects) and all(
        effect.condition and not effect.stacks and victim.has(effect.condition.name)
        for effect in power.effects
    )


def can_afflict(power: Power, about: Situation) -> bool:
    if about.who.status == "dead" or _already_has(about.who, power):
        return False
    acts = any(effect.what not in standing.NUMBERS for effect in power.effects)
    return acts and not defences.against_power(power, about)
