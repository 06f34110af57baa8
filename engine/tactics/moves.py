"""What a combatant could do besides striking a blow, and what each would be worth."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import inf
from operator import itemgetter
from random import Random

from msgspec import Struct

from winded.engine.model.command import Command
from winded.engine.model.power import BREATH, ITEM, SITUATIONAL, TOUCH, Power
from winded.engine.model.sheet import PARTY, Id, Sheet
from winded.engine.model.state import Combatant, State
from winded.engine.rules import data
from winded.engine.rules.combat import defences
from winded.engine.rules.magic import declaring, repertoire, spell_slots, turning
from winded.engine.rules.options import model_of, option
from winded.engine.rules.party import classes
from winded.engine.rules.powers import own_powers, power_book, syntax, targets
from winded.engine.rules.powers.situation import Situation, first_to_fail
from winded.engine.rules.spending.spends import points_left
from winded.engine.tactics import blows, worth
from winded.engine.tactics.habits import Habits
from winded.engine.tactics.memory import Estimates, Memory, Nature
from winded.engine.tactics.ranks import Team

# There is no map. These are how many are caught by an area with a save, and by one with none.
_IN_A_BLAST, _IN_A_SNARE = 8, 3
_MONSTERS_IN_A_SNARE = 12  # hit dice, which stand for size: three ogres, two trolls or a giant
_A_SPELL_LEVEL = 0.4  # What a slot is worth keeping for, so that the least that serves is cast.
_OVERWHELMING = 6  # times the enemy's strength


class Move(Struct, frozen=True):
    worth: float
    command: Command


class Outlook(Struct, frozen=True):
    """The fight as one combatant sees it."""

    state: State
    me: Combatant
    friends: Team
    enemies: Team
    threats: list[Combatant]
    memory: Memory

    def these(self, ids: Sequence[Id]) -> list[Combatant]:
        return [self.state.combatants[who] for who in ids]


def threats(state: State, enemies: Team) -> list[Combatant]:
    """The enemies who can fight, or will be free to in a few rounds."""
    up = [state.combatants[who] for who in enemies.up]
    if len(up) == len(enemies.able):
        return up
    return [each for each in up if each.id in enemies.able or _is_soon_free(each)]


def _is_soon_free(combatant: Combatant) -> bool:
    stopped_by = [each for each in combatant.conditions if each.loses_turns]
    return bool(stopped_by) and all(each.unit == "r" for each in stopped_by)


@cache
def _usual_spells() -> set[str]:
    by_class = data.load("usual-spells", dict[str, list[str]])
    return {name for names in by_class.values() for name in names}


def spells_in_mind(sheet: Sheet, habits: Habits) -> list[tuple[int, Power]]:
    """Those that it has memorised, or else the usual ones with any that the user has added."""
    if not spell_slots.is_caster(sheet):
        return []
    if own_powers.breath(sheet) and not sheet.spells:  # Most dragons cast nothing.
        return []
    ours = power_book.shipped()
    usual = {
        name: spell
        for name, spell in habits.powers.items()
        if sheet.spells or name in _usual_spells() or name not in ours
    }
    return repertoire.known_spells(sheet, usual)


def spells(outlook: Outlook, in_mind: list[tuple[int, Power]], habits: Habits) -> Iterator[Move]:
    me = outlook.me
    left = repertoire.still_to_cast(me, in_mind)
    if not left or declaring.why_disrupted(outlook.state, me):
        return
    for intent in me.intents:
        declared = power_book.called(habits.powers, intent.spell)
        is_due = declared and intent.round == outlook.state.rounds
        if declared and is_due and (named := _aim(outlook, declared)[1]):
            yield Move(inf, _cast(me, declared, named))
    only_rescues = _is_in_hand(outlook) or _needs_its_points(outlook)
    for level, spell in left:
        if outlook.state.round > 1 and outlook.memory.nature(spell).is_a_blessing:
            continue
        value, named = _aim(outlook, spell, only_rescues)
        if named:
            yield Move(value - _A_SPELL_LEVEL * (level - 0.5), _cast(me, spell, named))


def _cast(caster: Combatant, spell: Power, at: tuple[Id, ...]) -> Command:
    return Command("cast", {"who": (caster.id,), "at": at}, {"level": spell.name}, powers=(spell,))


def _is_in_hand(outlook: Outlook) -> bool:
    """Whether weapons will soon finish the fight, so that a spell would be wasted."""
    if outlook.me.sheet.side != PARTY:  # A foe has no later fight to keep its spells for.
        return False
    enemies = outlook.threats
    is_two_to_one = 0 < 2 * len(enemies) <= len(outlook.friends.able)
    if not is_two_to_one or any(each.sheet.needs for each in enemies):
        return False
    if any(worth.health(each) < 0.5 for each in outlook.these(outlook.friends.front)):
        return False
    ours, theirs = (
        sum(worth.strength(each) * worth.health(each) for each in team)
        for team in (outlook.these(outlook.friends.able), enemies)
    )
    return _OVERWHELMING * theirs < ours


def _needs_its_points(outlook: Outlook) -> bool:
    """Where spells are paid for in reserves, one who trades blows keeps half to stay alive."""
    me = outlook.me
    is_in_melee = bool(outlook.enemies.able) and me.id in outlook.friends.front
    if not (is_in_melee and model_of(me).pays_for_spells):
        return False
    has_a_friend_to_fight = len(outlook.friends.able) > 1
    return has_a_friend_to_fight and 2 * points_left(me) <= (me.max_reserves or 0)


def powers(outlook: Outlook, rng: Random) -> Iterator[Move]:
    """A monster opens with its power, and after that uses it in one round of two."""
    me, state = outlook.me, outlook.state
    usable = repertoire.powers(me)
    if not usable or option(state, "powers") != "on":
        return
    if state.round > 1 and rng.random() < 0.5:
        return
    for power in usable:
        if SITUATIONAL in power.tags:
            continue
        if ITEM in power.tags and not power.uses:  # Nothing says how many it carries.
            continue
        value, named = _aim(outlook, power)
        if named and BREATH in power.tags and power == own_powers.breath(me.sheet):
            yield Move(value, Command("breathe", {"who": (me.id,), "target": named}))
        elif named:
            yield Move(value, Command("use", {"who": (me.id,), "at": named}, {"power": power.name}))


def house_rules(outlook: Outlook) -> Iterator[Move]:
    """A rule cannot say whom it is for. One that harms is for a foe, and a cure for any friend."""
    me = outlook.me
    for rule in own_powers.of_the_house(me):
        if own_powers.uses_left(me, rule) == 0:
            continue
        if worth.is_hostile(rule):
            choices = outlook.enemies.front if me.id in outlook.friends.front else []
        elif any(effect.do in ("cure", "wake") for effect in rule.effects):
            choices = outlook.friends.up + outlook.friends.fallen
        else:
            choices = [me.id]
        if gains := _gains(outlook, rule, outlook.these(choices), 1):
            value, target = gains[0]
            who: dict[str, tuple[Id, ...]] = {"who": (me.id,)}
            if target.id != me.id:
                who["at"] = (target.id,)
            value += _for_its_user(outlook, rule, outlook.memory.nature(rule))
            yield Move(value, Command("use", who, {"power": rule.name}))


def turnings(outlook: Outlook) -> Iterator[Move]:
    me = outlook.me
    level = classes.level_of(me.sheet)
    undead = [
        each
        for each in outlook.these(outlook.enemies.able)
        if each.sheet.undead and not turning.is_too_strong(each, level)
    ]
    if undead:
        reached = _weakest(undead, turning.HIT_DICE_TURNED.mean) or undead[:1]
        value = sum(worth.strength(each) * turning.chance(each, level) for each in reached)
        named = tuple(each.id for each in undead)
        yield Move(value, Command("turn", {"who": (me.id,), "target": named}))


def _weakest(victims: list[Combatant], hit_dice: float) -> list[Combatant]:
    covered = []
    for victim in sorted(victims, key=lambda each: classes.level_of(each.sheet)):
        hit_dice -= max(1, classes.level_of(victim.sheet))
        if hit_dice >= 0:
            covered.append(victim)
    return covered


def _aim(
    outlook: Outlook, power: Power, only_rescues: bool = False
) -> tuple[float, tuple[Id, ...]]:
    """What it is worth, and whom to name for that: nobody, if it would do no good."""
    nature = outlook.memory.nature(power)
    choices = _within_reach(outlook, power, nature, only_rescues)
    gains = _gains(outlook, power, choices, power.most or len(choices))
    if not gains and len(choices) > 1 and any("alone" in test for test in power.tests):
        gains = _gains(outlook, power, choices, 1)[:1]
    if not gains:
        return 0, ()
    named = gains[: _most_named(power, nature, gains[0][1])]
    counts = _counts(outlook, power, named[0][1], len(named)) if power.reach else {}
    reached = named[: max(1, round(counts["targets"]))] if "targets" in counts else named
    if "hit dice" in counts:
        covered = _weakest([each for _, each in named], counts["hit dice"])
        covered_ids = {each.id for each in covered}
        reached = [(gain, each) for gain, each in named if each.id in covered_ids]
    if "shots" in counts:
        reached = named = named[: max(1, round(counts["shots"]))]
    value = sum([gain for gain, _ in reached]) + _for_its_user(outlook, power, nature)
    if "shots" in counts:
        value *= counts["shots"] / len(named)
    if TOUCH in power.tags and nature.is_hostile:
        value *= blows.chance_to_hit(outlook.me, named[0][1])
    return value, tuple([each.id for _, each in named])


def _within_reach(
    outlook: Outlook, power: Power, nature: Nature, only_rescues: bool
) -> list[Combatant]:
    friends, enemies, me = outlook.friends, outlook.enemies, outlook.me
    if nature.is_hostile:
        is_close = TOUCH in power.tags or (BREATH in power.tags and power.most == 1)
        if only_rescues or (is_close and me.id not in friends.front):
            return []
        return outlook.these(enemies.front) if is_close else outlook.threats
    if not nature.is_a_blessing:
        ids = [who for who in friends.up if who not in friends.able] + friends.fallen
        ids += [] if only_rescues else friends.able
    else:  # A blessing is for those who trade blows, and while there are blows to trade.
        ids = friends.front if enemies.able and not only_rescues else []
        if power.on == "friends" and not power.most:  # It is given before battle is joined.
            ids = [each.id for each in outlook.these(ids) if not each.attackers]
    return outlook.these([who for who in ids if power.on != "self" or who == me.id])


def _most_named(power: Power, nature: Nature, first: Combatant) -> int | None:
    if power.most or power.on or power.reach:
        return power.most or None
    if not nature.is_hostile:
        return 1
    if any(effect.save for effect in power.effects):
        return _IN_A_BLAST
    if "person" in first.sheet.nature or first.sheet.kind == "pc":
        return _IN_A_SNARE
    room_for = _MONSTERS_IN_A_SNARE // max(1, classes.level_of(first.sheet))
    return max(1, min(_IN_A_SNARE, room_for))


def _about(outlook: Outlook, power: Power, target: Combatant, count: int) -> Situation:
    about = targets.situation_of(outlook.state, power, outlook.me, count)
    about.who = target
    return about


def _gains(
    outlook: Outlook, power: Power, choices: list[Combatant], count: int
) -> list[tuple[float, Combatant]]:
    """Those on whom it would do its user's side some good, and how much, the best first."""
    if not choices:
        return []
    memory, known = outlook.memory, _known(outlook, power, count).gains
    gains, about = [], None
    for target in choices:
        likeness = memory.likeness(target)
        if likeness not in known:
            about = about or _about(outlook, power, target, count)
            about.who = target
            known[likeness] = _gain(power, memory.nature(power), about)
        if known[likeness] > 0:
            gains.append((known[likeness], target))
    return sorted(gains, key=itemgetter(0), reverse=True)


def _gain(power: Power, nature: Nature, about: Situation) -> float:
    """The good that it would do its user's side, on `about.who`."""
    if defences.against_power(power, about):
        return 0
    change = worth.change(nature.on_targets, about)
    if not change:
        return 0
    if nature.is_hostile:
        return -change * worth.strength(about.who)
    # A blessing helps its bearer's blows, and adds nothing to its spells.
    strength = worth.hit_dice if nature.is_a_blessing else worth.strength
    return change * strength(about.who)


def _for_its_user(outlook: Outlook, power: Power, nature: Nature) -> float:
    if not nature.on_its_user:
        return 0
    about = _about(outlook, power, outlook.me, 1)
    return worth.change(nature.on_its_user, about) * worth.strength(outlook.me)


def _counts(outlook: Outlook, power: Power, first: Combatant, named: int) -> dict[str, float]:
    """How many hit dice, targets or shots it has on average."""
    known = _known(outlook, power, named).counts
    likeness = outlook.memory.likeness(first)
    if likeness not in known:
        counts = known[likeness] = {}
        about = _about(outlook, power, first, named)
        for reach in map(syntax.reach, power.reach):
            if reach.of not in counts and not first_to_fail(reach.tests, about):
                counts[reach.of] = worth.mean(reach.count, about)
    return known[likeness]


def _known(outlook: Outlook, power: Power, count: int) -> Estimates:
    return outlook.memory.estimates(power, outlook.me, count, outlook.state.fight is not None)
