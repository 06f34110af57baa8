"""One run: a referee with no imagination, who gives commands to `decide` and knows no rule."""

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

ROUNDS = 100  # and then it is a draw (O3)

Result = Literal["win", "loss", "draw"]
# Told the events of each command. It may raise, to cancel.
Watch = Callable[[Sequence[Event]], None]

_FIGHT, _NEXT, _END = Command("fight"), Command("next"), Command("end")
# `force` lets the turn pass over those who bleed with nobody to help them.
_FORCE = {"force": "yes"}
_WAIT = Command("wait", values=_FORCE)


@lru_cache(maxsize=4096)
def _attack(who: Id, target: Id) -> Command:
    return Command("attack", {"who": (who,), "target": (target,)})


def standing(state: State) -> tuple[list[Id], list[Id]]:
    """Who is up: of the party, and of all the other sides (O2)."""
    party: list[Id] = []
    foes: list[Id] = []
    for combatant in state.combatants.values():
        if combatant.status == "up":
            (party if combatant.sheet.side == PARTY else foes).append(combatant.id)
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
    def __init__(self, state: State, rng: Random, watch: Watch | None = None) -> None:
        self.state, self.rng, self.watch = state, rng, watch
        self.roller = Roller(rng)  # With no answers to draw on, it asks nobody.
        self.dropped = {
            combatant.id for combatant in state.combatants.values() if combatant.status != "up"
        }

    def do(self, command: Command) -> bool:
        """Says whether anyone fell."""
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
        if model != self.state.model:
            self.do(Command("rules", values={"model": model}))

    def fight(self) -> tuple[Result, int]:
        """Play it to its end. The rounds that it took count from the present one."""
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
        """The whole turn is played before it is judged, since in a tie the fallen strike back."""
        assert self.state.fight is not None
        acted = set(self.state.fight.acted)
        party, foes = standing(self.state)
        while True:
            for combatant in turn_order.acting(self.state):
                targets = foes if combatant.sheet.side == PARTY else party
                if combatant.id in acted or not targets:
                    continue
                acted.add(combatant.id)
                if self.do(_attack(combatant.id, targets[int(self.rng.random() * len(targets))])):
                    self._test_morale()
                    party, foes = standing(self.state)
                    break  # Who can act has changed too.
            else:
                return "loss" if not party else "win" if not foes else None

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
        """O4."""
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
        """A turn for bandages, unless the dying have had it, and reserve dice until none helps."""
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
        for combatant in foes:
            hp, reserves = combatant.max_hp, combatant.max_reserves
            fp = None if combatant.fp is None else hp
            events.append(Joined(combatant.id, combatant.sheet))
            events.append(
                Reckoned(
                    combatant.id, combatant.model, hp, hp, fp, reserves, reserves, combatant.hp_dice
                )
            )
        self.state = replay(self.state, events)
