"""Carrying out a list of effects, whether of a power, a spell, an item or a house rule."""

from collections.abc import Sequence
from functools import partial
from typing import cast

from msgspec.structs import replace

from winded.engine import limits
from winded.engine.dice.amount import D20, D100, Amount, amount
from winded.engine.dice.cup import NeedRoll
from winded.engine.model.events import Affected, Manner, Said, Unchanged, Unmarked
from winded.engine.model.power import (
    DISPEL,
    GRIP,
    ITEM,
    MOVES_ON,
    POISON,
    SITUATIONAL,
    SPELL,
    TOUCH,
    UNSEEN,
    Condition,
    Effect,
    Table,
)
from winded.engine.model.sheet import ABILITIES, SAVES, Id
from winded.engine.model.state import Combatant
from winded.engine.rules.combat import damage
from winded.engine.rules.conditions import injuries, marking
from winded.engine.rules.health import healing, status
from winded.engine.rules.hp_models.model import Damage
from winded.engine.rules.options import option
from winded.engine.rules.party import classes, levels
from winded.engine.rules.play import Play
from winded.engine.rules.powers import numbers, regeneration, situation, standing, syntax
from winded.engine.rules.powers.situation import Roll, Situation, filled
from winded.engine.rules.powers.standing import Held
from winded.engine.rules.powers.syntax import NEXT_SAVE, roll_name
from winded.engine.rules.rolls.saves_and_checks import ability_check, saving_throw
from winded.engine.rules.spending import buying
from winded.engine.rules.spending.spends import Choices, Purchase

_ADDS_UP = ("ab", "ac", "save", "dmg", "ml", "strength")  # of a condition that stacks
_NOT_A_KIND = (DISPEL, ITEM, TOUCH, UNSEEN, GRIP, MOVES_ON, SITUATIONAL)  # of tags
_PERCENT_A_LEVEL = 5  # that a dispelling fails, against a higher caster
_WHAT_FOR = {"gain": "added to", "lose": "taken off", "set": "its"}  # when dice are asked for


class Working:
    """One use of a rule. A power's damage and length are rolled once, for all its targets."""

    def __init__(self, play: Play, held: Held, owner: Id, about: Situation) -> None:
        """The `owner` has the rule, and rolls its dice."""
        self.play, self.owner, self.about = play, owner, about
        self.held, self.rule = held, held.rule
        self.choices: Choices = play.choices
        self.untold: Id | None = None  # one whom a power has reached, until its `Affected`
        self.rolled: dict[tuple[int, Amount], Damage | int] = {}  # by the effect and its dice
        self.saved = False  # whether the latest save was made
        self._user = about.user.id
        self._is_power = held.is_power

    def look_at(self, who: Id) -> Situation:
        """The situation as it now stands, with that one on the receiving end."""
        play, about = self.play, self.about
        words = about.words | {"saved"} if self.saved else about.words
        was = about.was if who == about.who.id else None
        # A dragon that is caught in its own breath has breathed with all its hit points.
        user = about.user if self._is_power else play[self._user]
        target, numbers = play.state.combatants[who], about.numbers
        if target.status == "dead":
            numbers = numbers | situation.time_dead(play.state, target)
        return Situation(target, user, words, numbers, about.attack, was)

    def passes(self, tests: Sequence[str], who: Id) -> bool:
        """Dice are rolled only once all the other tests hold."""
        if not tests:
            return True
        about = self.look_at(who)
        if situation.first_to_fail(tests, about):
            return False
        for text in filter(situation.needs_dice, tests):
            alternatives = syntax.test(text)
            if not any(situation.holds(each, about, self._roll_for(each)) for each in alternatives):
                return False
        return True

    def _roll_for(self, test: syntax.Test) -> Roll:
        if test.chance:
            return partial(self._chance, test.chance[0])
        return self.roller("roll")

    def _chance(self, times: int, die: Amount) -> int:
        name = self.held.name
        return self.play.roll("chance", self.owner, die, target=times, under=True, label=name).total

    def is_chosen(self, who: Id) -> bool:
        """The answer to its question, if it has one."""
        if not self.rule.ask:
            return True
        about = self.look_at(who)
        usually = bool(self.rule.usually) and not situation.first_to_fail(self.rule.usually, about)
        question = syntax.with_names(filled(self.rule.ask, about), about.who.name, about.user.name)
        return self.play.cup.yes_or_no(roll_name(self.rule.name), self.owner, question, usually)

    def apply(self, effects: Sequence[Effect], who: Id, outer: Effect | None = None) -> None:
        """`outer` is the effect that rolled on the table whose row these are."""
        save: tuple[str, Id] | None = None
        saved = False
        for own in effects:
            target = self._user if own.on_user else who
            if own.what in standing.NUMBERS or not self._is_for(own, target):
                continue
            effect = _inheriting(own, outer) if outer else own
            if effect.what == NEXT_SAVE:
                self._change(effect, target)
                continue
            # Its dice are thrown before anyone saves.
            blow = self._damage(own, effect, target) if effect.do == "damage" else None
            if effect.save and save != (effect.save, target):
                saved = self.saved = self._saves(target, effect, blow)
            save = (effect.save, target)
            saved = saved and bool(effect.save)
            if self.untold:
                self.tell(self.untold, "saves" if saved else "")
            if saved and not (effect.half and blow):
                continue
            if effect.one_in and self._chance(1, amount(f"d{effect.one_in}")) > 1:
                continue
            events_before = len(self.play.events)
            if blow:
                self._hurt(target, damage.halved(blow) if saved else blow, effect.kind)
            else:
                self._do(own, effect, target)
            if effect.say:
                self.play.emit(Said(target, self._user, filled(effect.say, self.look_at(target))))
            if effect.instead and len(self.play.events) > events_before:
                return

    def _is_for(self, effect: Effect, who: Id) -> bool:
        target = self.play.state.combatants[who]
        if target.status == "dead" and not _reaches_the_dead(effect, target):
            return False
        return not effect.tests or self.passes(effect.tests, who)

    def tell(self, who: Id, unless: str) -> None:
        power, self.untold = self.rule, None
        kind = next((tag for tag in power.tags if tag not in _NOT_A_KIND), power.name)
        self.play.emit(Affected(who, self._user, power.name, kind, unless))

    def _do(self, own: Effect, effect: Effect, who: Id) -> None:
        """`own` is the effect as it is written, by which its dice are remembered."""
        play = self.play
        match effect.do:
            case "cure":
                healing.heal(play, who, self._cure(effect, who), magical=True)
            case "condition" if _is_fatal(effect) and self._is_a_hazard(who, effect):
                self._kill(who, effect)
            case "condition":
                condition = self._condition(effect, who)
                time = self._time(own, effect, who)
                marking.apply_condition(play, who, condition, time, effect.stacks and effect.holds)
            case "timer":
                timer = Condition(f"{self.held.name} ({play[self._user].name})")
                marking.apply_condition(play, None, timer, self._time(own, effect, who))
            case "end":
                self._end(effect, who)
            case "injure":
                self._injure(effect, who)
            case "drain":
                levels.drain(
                    play,
                    who,
                    max(0, self._total(effect, who, "affect", "how many levels it drains")),
                )
            case "die":
                self._kill(who, effect)
            case "flee" if play[who].status == "up":
                status.fall(play, who, "fled")
            case "raise" if play[who].status == "dead":
                status.wake(play, who)
            case "fall":
                self.about.numbers[status.SPARED] = 1
                status.fall(play, who, effect.status)
                if time := self._time(own, effect, who):
                    marking.knock_out(play, who, time)
            case "wake":
                self.about.numbers[status.SPARED] = 1
                hp = min(self._total(effect, who, "heal", "hit points"), play[who].max_hp)
                if play[who].down or play[who].hp < max(1, hp):
                    status.wake(play, who, hp)
            case "gain" | "lose" | "set":
                self._change(effect, who)
            case "roll":
                self._roll_on(cast(Table, effect.table), effect, who)

    # Dice

    def roller(self, name: str, about: str = "", who: Id | None = None, label: str = "") -> Roll:
        def roll(dice: Amount) -> int:
            try:
                return self.play.roll(name, who or self.owner, dice, label=label).total
            except NeedRoll as need:
                words = f"{self.held.name}: {about}" if about else self.held.name
                raise need.about(words) from None

        return roll

    def _name_of_dice(self, effect: Effect, in_a_power: str) -> str:
        return effect.roll or ("roll" if self.held.house else in_a_power)

    def _level(self, who: Id) -> int:
        return self.about.numbers.get("caster level") or max(
            1, classes.level_of(self.play[who].sheet)
        )

    def _dice(self, effect: Effect, who: Id, roll: Roll) -> Amount:
        terms, about = syntax.terms(effect.amount or "1"), self.look_at(who)
        if not effect.per_level:
            return situation.as_dice(terms, about, roll)
        if self.held.house:  # Its dice are given one level at a time.
            points = sum(situation.total(terms, about, roll) for _ in range(self._level(who)))
            return replace(amount("0"), bonus=points)
        dice, level = situation.as_dice(terms, about, roll), self._level(who)
        groups = "".join(f"+{each.count * level}d{each.sides}" for each in dice.groups)
        return replace(amount(f"0{groups}"), times=dice.times, bonus=dice.bonus * level)

    def _total(self, effect: Effect, who: Id, name: str, about: str) -> int:
        roll = self.roller(self._name_of_dice(effect, name), about)
        dice = self._dice(effect, who, roll)
        return roll(dice) if dice.count else dice.bonus

    def _cure(self, effect: Effect, who: Id) -> int:
        if not effect.amount:
            return healing.roll_cure(self.play, who)
        roll = self.roller(self._name_of_dice(effect, "heal"), who=who)
        dice = self._dice(effect, who, roll)
        if self._is_power:
            dice = healing.cure_dice(self.play.state, self.play[who], dice)
        return max(0, roll(dice) if dice.count else dice.bonus)

    def _time(self, own: Effect, effect: Effect, who: Id) -> str:
        """As in "3t", or "" if it lasts for good."""
        if not effect.lasts:
            return ""
        time = syntax.time(effect.lasts)
        roll = self.roller(effect.roll or "lasts", f"how many {time.word}s it lasts")
        dice = situation.as_dice(time.length, self.look_at(who), roll)
        if (id(own), dice) not in self.rolled:
            self.rolled[id(own), dice] = roll(dice) if dice.count else dice.bonus
        unit, each = syntax.UNITS[time.word]
        return f"{max(1, cast(int, self.rolled[id(own), dice])) * each}{unit}"

    def _roll_on(self, table: Table, effect: Effect, who: Id) -> None:
        result = 0
        if table.roll:
            # The label tells a referee's own roll from one of ours that has the same name.
            is_ours = self.held.house and self.held.house not in self.play.state.house
            roll = self.roller(roll_name(table.name), label="" if is_ours else self.held.name)
            result = situation.total(syntax.terms(table.roll), self.look_at(who), roll)
        if not self._is_power:  # Only a power's dice are shared, among its targets.
            self.rolled.clear()
        before = self._progress()
        for row in table.rows:
            if row.covers(result):
                self.apply(row.effects, who, effect)
        if table.roll and self._progress() == before:
            self.play.emit(Unchanged(who, table.name))

    def _progress(self) -> tuple[int | None, ...]:
        """What changes if an effect does anything, even to what has yet to land."""
        pending = self.about.numbers.get
        return len(self.play.events), pending("damage"), pending("healing"), pending(NEXT_SAVE)

    def _saves(self, who: Id, effect: Effect, blow: Damage | None) -> bool:
        play = self.play

        def boost() -> Sequence[Purchase]:
            return buying.buy(play, play[who], self.choices.boosts.pop(who, []), "the save")

        mod = self.about.numbers.get(NEXT_SAVE, 0)
        if effect.save_mod:
            terms = syntax.terms(effect.save_mod)
            mod += situation.total(terms, self.look_at(who), self.roller("roll"))
        if effect.save in ABILITIES:
            return bool(ability_check(play, who, effect.save, mod).success)
        if effect.save not in SAVES:
            score, added = situation.number(effect.save, self.look_at(who)), [("mod", -mod)]
            roll = play.roll(
                "check", who, D20, added=added, target=score, under=True, label=effect.save
            )
            return bool(roll.success)
        against = frozenset({effect.kind, *self.rule.tags})
        buy = boost if who in self.choices.boosts else None
        try:
            roll = saving_throw(play, who, effect.save, mod, (), buy, self._cause(), against)
        except NeedRoll as need:
            if blow is None:
                raise
            less = damage.halved(blow).total if effect.half else "none"
            stakes = f"{blow.total} damage, or {less} with a save"
            raise NeedRoll(replace(need.question, stakes=stakes)) from None
        return bool(roll.success)

    def _cause(self) -> str:
        """A rider goes by the attack that brought it, since a basilisk's bite and gaze do alike."""
        if not self._is_power:
            return f"({self.held.name})"
        attack = self.about.attack
        what = attack.name if attack and attack.name else self.rule.name
        return f"from {self.play[self._user].name}'s {what}"

    # Harm

    def _damage(self, own: Effect, effect: Effect, who: Id) -> Damage:
        name = self._name_of_dice(effect, "dmg")
        dice = self._dice(effect, who, self.roller(name))
        if (id(own), dice) not in self.rolled:
            try:
                blow = damage.roll_damage(self.play, self.owner, dice, name=name)
            except NeedRoll as need:
                raise need.about(self.held.name) from None
            if syntax.terms(effect.amount)[0].name == "hp":
                # For rule W2, hit points are hit dice, each of which could have shown 1.
                hit_dice = classes.dice_of(self.play[self._user].sheet).count
                blow = Damage(max(1, blow.total), max(1, min(blow.total, hit_dice)))
            self.rolled[id(own), dice] = blow
        return cast(Damage, self.rolled[id(own), dice])

    def _hurt(self, who: Id, blow: Damage, kind: str) -> None:
        if self._is_power:
            manner: Manner = "other" if self.about.attack or self.about.was else "spell"
            source = damage.Source(self._user, self.rule.name, manner, frozenset({kind, "magic"}))
        else:
            by = self._user if self._user != who else None
            source = damage.Source(by, self.held.name, kinds=frozenset({kind}))
        damage.deal_damage(self.play, who, blow, source, self.choices.avoid, named_power=True)

    def _is_a_hazard(self, who: Id, effect: Effect) -> bool:
        """Whether it would kill, at once or in time, at a table where that need not be (rule M2).

        A house rule's own save against death, such as one at 0 hit points, means what it says.
        """
        is_deadly = POISON in self.rule.tags or (bool(effect.save) and self._is_power)
        if effect.on_user or not is_deadly:
            return False
        return option(self.play.state, "poison", self.play[who].model) == "hazard"

    def _kill(self, who: Id, effect: Effect) -> None:
        if self._is_a_hazard(who, effect):
            kind = POISON if POISON in self.rule.tags else effect.kind
            self._hurt(who, damage.roll_hazard(self.play, who), kind)
        else:
            status.fall(self.play, who, "dead")

    def _injure(self, effect: Effect, who: Id) -> None:
        play, house = self.play, self.held.house
        injury = injuries.rolled_side(play, who, cast(Condition, effect.condition))
        old = injuries.same_one(play[who], injury)
        if old and house and (again := house.same_injury):
            limit = self._time(effect, Effect(lasts=again.for_good_over), who)
            left = play.state.days_left(old)
            lasts = "" if left is None or left > injuries.in_days(limit) else again.lasts
            effect = Effect(lasts=effect.lasts and lasts, roll=again.roll)
            old = None
        self.rolled.clear()
        injuries.inflict(play, who, injury, self._time(effect, effect, who), old)

    def _end(self, effect: Effect, who: Id) -> None:
        itself = (self.held.condition.name,) if self.held.condition else ()
        for name in effect.ends or itself:
            for condition in self.play[who].conditions:
                is_named = condition.answers_to(name) and self.play[who].has(condition.name)
                if is_named and not self._withstands(condition):
                    self.play.emit(Unmarked(who, condition.name))

    def _withstands(self, condition: Condition) -> bool:
        """Whether a dispelling fails. One that was put on with `mark` may have been a spell's."""
        if DISPEL not in self.rule.tags:
            return False
        if condition.source not in ("", SPELL):
            return True
        levels_higher = condition.caster_level - self._level(self._user)
        chance = max(0, 100 - _PERCENT_A_LEVEL * levels_higher)
        return levels_higher > 0 and self._chance(chance, D100) > chance

    def _condition(self, effect: Effect, who: Id) -> Condition:
        bearer = self.play[who]
        condition = cast(Condition, effect.condition or self.held.condition)
        if self.rule.levels:
            condition = replace(condition, source=SPELL, caster_level=self._level(self._user))
        elif self._is_power and not condition.source:
            condition = replace(condition, source="power")
        if condition.each_round:
            terms = syntax.terms(condition.each_round)
            dice = situation.as_dice(terms, self.look_at(who), self.roller("roll"))
            condition = replace(condition, each_round=str(dice) if dice.most > 0 else "0")
        if condition.decoys:
            for earlier in bearer.conditions:
                if earlier.decoys:
                    self.play.emit(Unmarked(who, earlier.name))
            count = replace(effect, amount=effect.amount or str(condition.decoys))
            left = max(0, self._total(count, who, "affect", "how many images it makes"))
            condition = marking.with_decoys(condition, left)
        if effect.holds:
            return replace(condition, held_by=self._user)
        for earlier in bearer.conditions:
            if effect.stacks and earlier.name == condition.name:
                sums = {
                    name: getattr(earlier, name) + getattr(condition, name) for name in _ADDS_UP
                }
                condition = replace(condition, **sums)
        return condition

    def _change(self, effect: Effect, who: Id) -> None:
        about, what = self.look_at(who), effect.what
        now = situation.number(what, about)
        if not (effect.amount or effect.per_level):
            points = 1
        elif effect.amount != syntax.ALL:
            points = self._total(effect, who, "roll", f"{_WHAT_FOR[effect.do]} {what}")
        else:
            points = max(0, now) if effect.do == "lose" else numbers.highest(about.who, what, now)
        least = None
        if effect.least:
            least = situation.total(syntax.terms(effect.least), about, self.roller("roll"))
        after = min(limits.NUMBER, standing.changed(effect, now, points, least))
        if what in ("damage", "healing", NEXT_SAVE):
            self.about.numbers[what] = after if what == NEXT_SAVE else max(0, after)
        elif after != now:
            numbers.put(self.play, who, what, after, outright=effect.do == "set")


def _inheriting(effect: Effect, outer: Effect) -> Effect:
    if not (outer.amount or outer.lasts or outer.roll):
        return effect
    return replace(
        effect,
        amount=effect.amount or outer.amount,
        lasts=effect.lasts or outer.lasts,
        roll=effect.roll or outer.roll,
    )


def _is_fatal(effect: Effect) -> bool:
    return effect.condition is not None and effect.condition.fatal


def _reaches_the_dead(effect: Effect, body: Combatant) -> bool:
    if effect.do == "damage":  # A troll that is going to rise can still be burnt.
        return regeneration.will_rise(body)
    return effect.do in ("raise", "timer") or "dead" in effect.tests
