"""One command being decided: the events so far, the state that they lead to, and the dice."""

from collections.abc import Callable, Collection, Sequence
from operator import itemgetter

from msgspec.structs import replace

from winded.engine import limits
from winded.engine.dice.amount import D20, Amount
from winded.engine.dice.cup import TOTAL, Cup, Die, NeedRoll
from winded.engine.model.events import Event, Modifier, PowerDue, Rolled
from winded.engine.model.evolve import CHANGES, Draft
from winded.engine.model.sheet import PARTY, Id
from winded.engine.model.state import Combatant, State
from winded.engine.refusal import Forbidden, Refusal
from winded.engine.rules.powers.situation import Situation
from winded.engine.rules.spending.spends import Choices

# Runs someone's rules for a moment. Rules call the steps that call this, so it is handed in.
RunRules = Callable[["Play", str, Id, Situation | None], None]
_NO_CHOICES = Choices()


class Unfinished(NeedRoll):
    """A roll is needed, and this is what is certain to happen before it."""

    def __init__(self, need: NeedRoll, events: list[Event], state: State) -> None:
        super().__init__(need.question)
        self.events = events
        self.state = state


class Play(Draft):
    """All that a step is given. It holds no command, so any rule can call any step."""

    def __init__(
        self,
        state: State,
        cup: Cup,
        run_rules: RunRules,
        origin: tuple[int, int] = (0, 0),
    ) -> None:
        Draft.__init__(self, state)
        self.cup = cup
        self._run_rules = run_rules
        self.running: set[tuple[int, Id]] = set()  # the rules now at work, and whose they are
        self.dropping: set[Id] = set()  # brought to 0 by a blow whose rules are still at work
        self.choices = _NO_CHOICES
        self.origin = origin  # the action's number, and this command's batch of ids
        self.force = False  # the referee overrides the rules' refusals
        self.waived: Collection[str] = ()  # the reasons of refusals that are not to hold
        self.runs_powers = state.options.get("powers") != "remind"  # rule M1
        self.attacks = False  # If so, `nat=` is for an attack roll, and not for a save.
        self.events: list[Event] = []
        self.spenders: list[Id] = []
        self.someone_fell_or_is_helpless = False  # To flee counts as a fall.
        # Who took a blow that may set off a power, from whom if hand to hand, and its kinds.
        self.blows_to_answer: list[tuple[Id, Id | None, frozenset[str]]] = []

    def __getitem__(self, who: Id) -> Combatant:
        return self.state.combatants[who]

    def everyone(self) -> list[Combatant]:
        return list(self.state.combatants.values())

    def emit(self, event: Event) -> None:
        self.events.append(event)
        if len(self.events) > limits.EVENTS:
            raise Refusal(f"That is over {limits.EVENTS:,} events in one action. Do it in parts.")
        if type(event) in CHANGES:  # `apply`, without the call
            self.state = CHANGES[type(event)](self.state, event) or self.state

    def happen(self, moment: str, owner: Id, about: Situation | None = None) -> None:
        """Run the rules that it has for this moment, which may change the situation's numbers."""
        self._run_rules(self, moment, owner, about)

    def remind(self, who: Id, text: str) -> None:
        """Say what a power would have done to it."""
        self.emit(PowerDue(who, text))

    def forbid(self, reason: str, missing_key: str = "") -> None:
        """Refuse by a rule, unless the referee has overridden it."""
        if not self.force and reason not in self.waived:
            raise Forbidden(reason, missing_key)

    def throw(
        self, name: str, who: str | None, amount: Amount, modifiers: Sequence[Modifier] = ()
    ) -> Die:
        """Take a roll without recording it, for a rule that then calls `report` itself.

        `modifiers` are those known so far, to show if the referee is asked.
        """
        return self.cup.take(name, who, amount, self._may_ask(who), modifiers)

    def throw_or_total(
        self, name: str, who: Id | None, amount: Amount, modifiers: Sequence[Modifier]
    ) -> Die:
        """As `throw`, for a roll whose total a player may call out (rule B16)."""
        if self.cup.only_rolls:
            return self.cup.take(name, who, amount)
        wants_total = self.state.options.get("totals") == "on" and self._is_a_players(who)
        return self.cup.take(name, who, amount, self._may_ask(who), modifiers, wants_total)

    def throw_d20(self, name: str, who: Id, modifiers: Sequence[Modifier]) -> Die:
        """An attack roll or save. For a total, `faces` has what `nat=` says that the die showed."""
        if self.cup.only_rolls:
            return self.cup.take(name, who, D20)
        natural = None if self.attacks and name != "hit" else self.cup.take_natural(who)
        if natural and not self.cup.has_typed(name, who):
            return replace(natural, name=name)
        die = self.throw_or_total(name, who, D20, modifiers)
        return replace(die, faces=(natural.shown,)) if natural and die.dice == TOTAL else die

    def _is_a_players(self, who: str | None) -> bool:
        """Whether it is a PC or a retainer, for whom a player rolls."""
        roller = self.state.combatants.get(who or "")
        return roller is not None and (roller.sheet.kind == "pc" or roller.sheet.side == PARTY)

    def _may_ask(self, who: str | None) -> bool:
        return self.cup.roller.answers is not None and self.is_rolled_on_the_table(who)

    def is_rolled_on_the_table(self, who: str | None) -> bool:
        asking = self.state.options.get("dice")
        if asking != "pcs":
            return asking == "ask"
        return who == PARTY or self._is_a_players(who)

    def roll(
        self,
        name: str,
        who: str | None,
        amount: Amount,
        modifiers: Sequence[Modifier] = (),
        *,
        added: Sequence[Modifier] = (),
        target: int | None = None,
        under: bool = False,
        least: int | None = None,
        label: str = "",
    ) -> Rolled:
        """Take a roll and record it.

        A total that a player calls out has the roller's own `modifiers` in it, but not those
        `added` by the referee or bought with points.
        """
        if not amount.count:
            die = Die(name, who, "", 0)
        elif amount.bonus or amount.times != 1 or any(map(itemgetter(1), modifiers)):
            die = self.throw_or_total(name, who, amount, modifiers)
        else:  # The dice are their own total, and one that they could not show is a slip.
            die = self.throw(name, who, amount)
        applied = added if die.dice == TOTAL else (*modifiers, *added)
        return self.report(
            die, amount, applied, target=target, under=under, least=least, label=label
        )

    def report(
        self,
        die: Die,
        amount: Amount,
        modifiers: Sequence[Modifier] = (),
        *,
        target: int | None = None,
        under: bool = False,
        least: int | None = None,
        success: bool | None = None,
        label: str = "",
    ) -> Rolled:
        """Record a throw. Unless `success` is given, the total and the target decide it."""
        applied: tuple[Modifier, ...] = ()
        total, dice = die.shown, die.dice
        if dice != TOTAL:
            total = amount.total(die.shown)
            if amount.bonus:
                applied = (("", amount.bonus),)
            if amount.times != 1:
                dice = f"{dice}x{amount.times}"
        for modifier in modifiers:
            if modifier[1]:
                applied += (modifier,)
                total += modifier[1]
        if least is not None and total < least:
            total = least
        if target is not None and success is None:
            success = total <= target if under else total >= target
        rolled = Rolled(
            die.name, die.who, dice, die.shown, total, die.faces,
            applied, target, success, under, label,
        )  # fmt: skip
        self.emit(rolled)
        return rolled
