"""One simulated run. It gives commands to `decide` as a referee would, and holds no rule itself."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from random import Random
from typing import Literal

from winded.engine import limits
from winded.engine.dice.cup import Cup, Roller
from winded.engine.model.command import Command
from winded.engine.model.events import Event, Fell, Joined, Left, Reckoned
from winded.engine.model.evolve import replay
from winded.engine.model.sheet import PARTY, Id
from winded.engine.model.state import Combatant, State
from winded.engine.rules import reminders
from winded.engine.rules.decide import decide
from winded.engine.rules.lookups import turn_order
from winded.engine.rules.options import zero_of
from winded.engine.rules.steps import morale, time

ROUNDS = 100  # A fight that lasts this long is a draw (rule O3).

Result = Literal["win", "loss", "draw"]
# Called with the events of each command. It may raise an exception to cancel the run.
Watch = Callable[[Sequence[Event]], None]

_FIGHT, _NEXT, _END = Command("fight"), Command("next"), Command("end")
# `force` lets the turn pass over those who bleed with nobody to help them.
_FORCE = {"force": "yes"}
_WAIT = Command("wait", values=_FORCE)


@lru_cache(maxsize=4096)
def _attack(who: Id, target: Id) -> Command:
    return Command("attack", {"who": (who,), "target": (target,)})


def standing(state: State) -> tuple[list[Id], list[Id]]:
    """Who is up: of the party, and of all other sides, which fight as one (rule O2)."""
    party: list[Id] = []
    foes: list[Id] = []
    for combatant in state.combatants.values():
        if combatant.status == "up":
            if combatant.sheet.side == PARTY:
                party.append(combatant.id)
            else:
                foes.append(combatant.id)
    return party, foes


def encounter(state: State) -> list[Combatant]:
    """The foes to meet again: those who are up, and those who have fallen in this fight."""
    return [
        combatant
        for combatant in state.combatants.values()
        if combatant.sheet.side != PARTY
        if combatant.status == "up" or (state.fight and combatant.id not in state.fight.absent)
    ]


class Run:
    """A state being played on by itself, with everyone attacking a random enemy."""

    def __init__(self, state: State, rng: Random, watch: Watch | None = None) -> None:
        self.state, self.rng, self.watch = state, rng, watch
        self.roller = Roller(rng)  # With no answers to draw on, it asks nobody.
        # Everyone who was not up at the start, or has fallen since.
        self.dropped = {
            combatant.id for combatant in state.combatants.values() if combatant.status != "up"
        }

    def do(self, command: Command) -> bool:
        """Carry out a command, and return whether anyone fell."""
        events, self.state = decide(self.state, command, Cup(self.roller))
        if self.watch:
            self.watch(events)
        fell = False
        for event in events:
            if type(event) is Fell:
                self.dropped.add(event.who)
                fell = True
        return fell

    def convert(self, model: str) -> None:
        """Switch to another hit point model."""
        if model != self.state.model:
            self.do(Command("rules", values={"model": model}))

    def fight(self) -> tuple[Result, int]:
        """Play a fight to its end. Returns the result, and the rounds from the present one on."""
        if self.state.fight is None:
            self.do(_FIGHT)
        first = self.state.round
        self._test_morale()
        while (result := self._take_turn()) is None:
            before = self.state
            self.do(_NEXT)
            if self.state.round - first == ROUNDS:
                self.state, result = before, "draw"
                break
        rounds = self.state.round - first + 1
        self.do(_END)
        return result, rounds

    def _take_turn(self) -> Result | None:
        """Have everyone attack whose turn it is. Returns the result, if the fight is over.

        The whole turn is played before it is judged, since in a tie the fallen strike back.
        """
        assert self.state.fight is not None
        acted = set(self.state.fight.acted)
        someone_fell = True
        while someone_fell:  # A fall changes who can act and be attacked, so look again.
            someone_fell = False
            party, foes = standing(self.state)
            for attacker in turn_order.acting(self.state):
                targets = foes if attacker.sheet.side == PARTY else party
                if attacker.id in acted or not targets:
                    continue
                acted.add(attacker.id)
                target = targets[int(self.rng.random() * len(targets))]
                someone_fell = self.do(_attack(attacker.id, target))
                if someone_fell:
                    self._test_morale()
                    break
        if not party:
            return "loss"
        if not foes:
            return "win"
        return None

    def _test_morale(self) -> None:
        # Those who flee may leave the rest half down, which calls for another roll.
        while side := next((side for side in morale.due(self.state) if side != PARTY), None):
            who = tuple(
                combatant.id
                for combatant in self.state.combatants.values()
                if combatant.sheet.side == side
            )
            self.do(Command("morale", {"who": who}, swept=who))

    def play_out_the_dying(self, won: bool) -> None:
        """Pass turns until the fate of all who are down is settled (rule O4).

        They get first aid only if the party won.
        """
        for _ in range(limits.TURNS):
            state = self.state
            if not any(
                time.in_peril(state, combatant) or zero_of(state, combatant).cannot_wait(combatant)
                for combatant in state.combatants.values()
                if combatant.down
            ):
                return
            self.do(self._aftermath() if won else _WAIT)

    def rest(self) -> None:
        """Rest between fights: at least a turn, and then for as long as reserve dice help."""
        while self.state.clock == self.state.fought_at or reminders.recoverers(self.state):
            self.do(self._aftermath())

    def _aftermath(self) -> Command:
        who = tuple(combatant.id for combatant in reminders.recoverers(self.state))
        return Command("aftermath", {"who": who} if who else {}, _FORCE)

    def meet(self, foes: Iterable[Combatant]) -> None:
        """Clear away the beaten, and bring these in unhurt."""
        events: list[Event] = [
            Left(combatant.id)
            for combatant in self.state.combatants.values()
            if combatant.sheet.side != PARTY
        ]
        for foe in foes:
            events.append(Joined(foe.id, foe.sheet))
            events.append(
                Reckoned(
                    foe.id,
                    foe.model,
                    hp=foe.max_hp,
                    max_hp=foe.max_hp,
                    fp=None if foe.fp is None else foe.max_hp,
                    reserves=foe.max_reserves,
                    max_reserves=foe.max_reserves,
                    hp_dice=foe.hp_dice,
                )
            )
        self.state = replay(self.state, events)
