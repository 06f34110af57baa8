"""One command being decided: the events so far, the state they lead to, and the dice."""

from collections.abc import Callable, Sequence

from winded.engine import limits
from winded.engine.dice.amount import Amount
from winded.engine.dice.cup import Cup, Die
from winded.engine.model.command import Command
from winded.engine.model.events import Event, Modifier, Rolled
from winded.engine.model.evolve import draft, evolve
from winded.engine.model.sheet import PARTY, Id
from winded.engine.model.state import Combatant, State
from winded.engine.refusal import Refusal
from winded.engine.wording import listed

# Why a verb cannot apply to someone ("is dead"), or "" if it can.
Obstacle = Callable[[Combatant], str]


class Play:
    def __init__(self, state: State, command: Command, cup: Cup, origin: tuple[int, int]) -> None:
        self.state = draft(state)
        self.command = command
        self.cup = cup
        self.origin = origin  # the action's number, and this command's place in it
        self.events: list[Event] = []
        # Dice bought and not yet rolled: (who, key) → how many in each lot, and the price of one.
        self.boosts: dict[tuple[Id, str], tuple[list[int], int]] = {}
        self.spenders: list[Id] = []
        self.someone_fell = False

    def __getitem__(self, who: Id) -> Combatant:
        return self.state.combatants[who]

    def everyone(self) -> list[Combatant]:
        return list(self.state.combatants.values())

    def emit(self, event: Event) -> None:
        self.events.append(event)
        if len(self.events) > limits.EVENTS:
            raise Refusal(f"That is over {limits.EVENTS:,} events in one action. Do it in parts.")
        self.state = evolve(self.state, event)

    def forbid(self, reason: str) -> None:
        """Refuse by a rule. The referee has the last word."""
        if not self.command.flag("force"):
            raise Refusal(f"{reason} `force` overrides this.")

    def pick(
        self, role: str, cannot: Obstacle | None = None, should_not: Obstacle | None = None
    ) -> list[Combatant]:
        """Those that the command names. A side or pattern skips whom the verb does not fit.

        `force` gets one named outright past `should_not`, but never past `cannot`.
        """
        picked, skipped, swept = [], [], set(self.command.swept)
        for who in self.command.who.get(role, ()):
            combatant = self.state.combatants.get(who)
            if combatant is None:
                if who in swept:
                    continue
                raise Refusal("Someone that it names is not on the table.")
            hard = cannot(combatant) if cannot else ""
            why = hard or (should_not(combatant) if should_not else "")
            if why and who in swept:
                skipped.append(f"{combatant.name} {why}")
                continue
            if hard:
                raise Refusal(f"{combatant.name} {hard}.")
            if why:
                self.forbid(f"{combatant.name} {why}.")
            picked.append(combatant)
        if not picked and role in self.command.who:
            raise Refusal(f"That applies to nobody: {listed(skipped, most=3) or 'they are gone'}.")
        return picked

    def pick_one(
        self, role: str, cannot: Obstacle | None = None, should_not: Obstacle | None = None
    ) -> Combatant:
        picked = self.pick(role, cannot, should_not)
        if len(picked) > 1:
            raise Refusal(
                f"Name just one: {listed((combatant.name for combatant in picked), 'or')}."
            )
        return picked[0]

    def throw(self, name: str, who: str | None, amount: Amount) -> Die:
        """Take a roll without recording it, for a rule that reports the roll in its own way."""
        ask = False
        if self.cup.roller.answers is not None:
            combatant = self.state.combatants.get(who or "")
            theirs = combatant.sheet.kind == "pc" if combatant else who == PARTY
            asking = self.state.options.get("dice")
            ask = asking == "ask" or (asking == "pcs" and theirs)
        return self.cup.take(name, who, amount, ask)

    def roll(
        self,
        name: str,
        who: str | None,
        amount: Amount,
        modifiers: Sequence[Modifier] = (),
        *,
        target: int | None = None,
        under: bool = False,
        least: int | None = None,
        label: str = "",
    ) -> Rolled:
        die = self.throw(name, who, amount) if amount.count else Die(name, who, "", 0)
        return self.report(
            die, amount, modifiers, target=target, under=under, least=least, label=label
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
        applied: tuple[Modifier, ...] = (("", amount.bonus),) if amount.bonus else ()
        total = amount.total(die.shown)
        for modifier in modifiers:
            if modifier[1]:
                applied += (modifier,)
                total += modifier[1]
        if least is not None and total < least:
            total = least
        if target is not None and success is None:
            success = total <= target if under else total >= target
        dice = die.dice if amount.times == 1 else f"{die.dice}x{amount.times}"
        rolled = Rolled(
            die.name, die.roller, dice, die.shown, total, die.faces,
            applied, target, success, under, label,
        )  # fmt: skip
        self.emit(rolled)
        return rolled


def dead(combatant: Combatant) -> str:
    return "is dead. To raise the dead, `set` their hp" if combatant.status == "dead" else ""


def not_up(combatant: Combatant) -> str:
    return (
        ""
        if combatant.status == "up"
        else "has fled"
        if combatant.status == "fled"
        else f"is {combatant.status}"
    )
