"""What one combatant does with its turn. docs/odds.md lists its habits."""

from functools import lru_cache
from random import Random

from msgspec import Struct

from winded.engine.dice.cup import Cup, NeedRoll, Roller
from winded.engine.model.command import Command
from winded.engine.model.power import HouseRule, Power
from winded.engine.model.sheet import PARTY, Id, Sheet
from winded.engine.model.state import Combatant, State
from winded.engine.refusal import Refusal
from winded.engine.rules.combat import defences, weapons
from winded.engine.rules.combat.habits import victims_in_its_grip
from winded.engine.rules.combat.weapons import Weapon
from winded.engine.rules.conditions import scores
from winded.engine.rules.decide import decide
from winded.engine.rules.party import classes
from winded.engine.rules.powers import own_powers
from winded.engine.rules.time import passing
from winded.engine.tactics import blows, moves, spending, worth
from winded.engine.tactics.habits import Habits
from winded.engine.tactics.memory import Memory
from winded.engine.tactics.moves import Move, Outlook
from winded.engine.tactics.ranks import Ranks, Team

Blow = tuple[Combatant, Weapon]  # its target, and with what


def choose(state: State, who: Id, rng: Random, habits: Habits) -> Command | None:
    """None if it has nothing worth doing. The command has no text: `as_typed` gives that."""
    chooser = Chooser(habits)
    return chooser.choose(state, state.combatants[who], chooser.ranks.teams(state), rng)


class Means(Struct, frozen=True, gc=False):
    """What a sheet and the house rules give a combatant to fight with."""

    sheet: Sheet
    house: tuple[HouseRule, ...]
    spells: list[tuple[int, Power]]  # each with its level
    turns: bool
    has_powers: bool
    has_house_rules: bool  # that it can `use`
    shoots: bool
    in_hand: Weapon | None  # None if that is a bow


class Chooser:
    """One serves for any number of fights. What it remembers never changes a choice."""

    def __init__(self, habits: Habits) -> None:
        self.habits = habits
        self.ranks = Ranks(habits.abreast)
        self._means: dict[Id, Means] = {}
        self._memory = Memory()

    def choose(
        self, state: State, me: Combatant, teams: tuple[Team, Team], rng: Random
    ) -> Command | None:
        """The best that the rules allow. `teams` are those of `Ranks.teams`."""
        choices = self.choices(state, me, teams, rng)
        return next((command for command in choices if _is_allowed(state, command)), None)

    def choices(
        self, state: State, me: Combatant, teams: tuple[Team, Team], rng: Random
    ) -> list[Command]:
        """The best first. With no enemy left, it tends its friends."""
        friends, enemies = teams if me.sheet.side == PARTY else teams[::-1]
        if (me.conditions or me.injuries) and scores.out_of_the_fight(me):
            return []
        if state.fight and me.id in state.fight.lost_spells:
            return []
        if state.fight and state.fight.falling:
            friends = self._before_they_fell(state, friends, enemies, me)
        means = self._means_of(me)
        is_behind = me.id not in friends.front
        blow = _blow(state, me, means, enemies, is_behind, rng)
        found = []
        if means.spells or means.turns or means.has_powers or means.has_house_rules:
            if self._memory.is_full:
                self._memory = Memory()
            threats = moves.threats(state, enemies)
            outlook = Outlook(state, me, friends, enemies, threats, self._memory)
            found = self._better_than_a_blow(outlook, means, blow, rng)
        if is_behind and friends.fallen:
            found += _first_aid(state, friends)
        if blow:
            found.append(_attack(me, means, blow, is_behind))
        return found

    def _better_than_a_blow(
        self, outlook: Outlook, means: Means, blow: Blow | None, rng: Random
    ) -> list[Command]:
        me = outlook.me
        found: list[Move] = list(moves.spells(outlook, means.spells, self.habits))
        if means.turns:
            found += moves.turnings(outlook)
        if means.has_powers:
            found += moves.powers(outlook, rng)
        if means.has_house_rules:
            found += moves.house_rules(outlook)
        to_beat = _worth_of(me, blow) if found and blow else 0
        return [
            spending.on_magic(outlook.state, me, move.command)
            for move in sorted(found, key=lambda each: -each.worth)
            if move.worth > to_beat
        ]

    def has_magic(self, me: Combatant) -> bool:
        means = self._means_of(me)
        return bool(means.spells or means.has_powers or means.has_house_rules)

    def _means_of(self, me: Combatant) -> Means:
        means = self._means.get(me.id)
        if means is None or means.sheet is not me.sheet or means.house is not me.house:
            means = self._means[me.id] = self._read(me)
        return means

    def _read(self, me: Combatant) -> Means:
        sheet = me.sheet
        has_magic = self.habits.magic or sheet.side != PARTY
        held = weapons.in_hand(sheet)
        has_bow = any(weapons.is_shot(sheet, weapon) for weapon in weapons.carried(sheet))
        return Means(
            sheet,
            me.house,
            spells=moves.spells_in_mind(sheet, self.habits) if has_magic else [],
            turns=has_magic and classes.class_of(sheet) == "cleric",
            has_powers=has_magic and bool(own_powers.usable(sheet)),
            has_house_rules=bool(own_powers.of_the_house(me)),
            shoots=has_bow or bool(sheet.missile),
            in_hand=None if weapons.is_shot(sheet, held) else held,
        )

    def _before_they_fell(self, state: State, friends: Team, enemies: Team, me: Combatant) -> Team:
        """Those who fell in a tied turn strike from where they stood (rule B7)."""
        assert state.fight
        is_party = me.sheet.side == PARTY
        stood = [
            who
            for who, each in state.combatants.items()
            if who in friends.able
            or (who in state.fight.falling and (each.sheet.side == PARTY) == is_party)
        ]
        front = self.ranks.front_rank(state, stood, enemies.able)
        return Team(friends.up, friends.able, front, friends.fallen)


def _blow(
    state: State, me: Combatant, means: Means, enemies: Team, is_behind: bool, rng: Random
) -> Blow | None:
    """Whom it would strike, and with what. The helpless are left for last."""
    if (is_behind and not means.shoots) or not enemies.up:
        return None
    targets = (enemies.able if is_behind else enemies.front) or enemies.up
    has_rules = me.has_rules
    if has_rules:
        if not blows.can_strike(state, me):
            return None
        held = [each.id for each in victims_in_its_grip(state, me) if each.standing]
        targets = held or targets
    while targets:
        target = state.combatants[blows.pick_target(state, me, targets, rng)]
        is_hampered = me.injuries or me.conditions
        if means.in_hand and not (is_behind or is_hampered or defences.has_any(target)):
            return target, means.in_hand
        if weapon := blows.best_weapon(me, target, is_behind):
            return target, weapon
        targets = [who for who in targets if who != target.id]
    return None


def _attack(me: Combatant, means: Means, blow: Blow, is_behind: bool) -> Command:
    target, weapon = blow
    is_usual = weapon is means.in_hand and not is_behind
    keys = {} if is_usual else blows.keys_for(me, weapon, is_behind)
    if (me.fp or me.reserves) and me.sheet.kind != "extra":
        keys |= spending.on_a_blow(me, target, weapon, is_behind)
    if keys:
        return Command("attack", {"who": (me.id,), "target": (target.id,)}, keys)
    return _plain_attack(me.id, target.id)


@lru_cache(maxsize=4096)
def _plain_attack(who: Id, target: Id) -> Command:
    return Command("attack", {"who": (who,), "target": (target,)})


def _worth_of(me: Combatant, blow: Blow) -> float:
    target, weapon = blow
    share = min(1, blows.mean_damage(me, weapon) / worth.points(target))
    return blows.chance_to_hit(me, target) * share * worth.strength(target)


def _is_allowed(state: State, command: Command) -> bool:
    """The rules are asked, as far as the first roll."""
    try:
        decide(state, command, Cup(Roller(None)))
    except NeedRoll:
        return True
    except Refusal:
        return False
    return True


def _first_aid(state: State, friends: Team) -> list[Command]:
    for who in friends.fallen:
        patient = state.combatants[who]
        is_urgent = not patient.aided and passing.cannot_wait(state, patient)
        if is_urgent and passing.wants_aid(state, patient):
            return [Command("aid", {"who": (who,)})]
    return []
