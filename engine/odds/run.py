"""One simulated run. It gives commands to `decide` as a referee would, and holds no rule itself."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Literal

from winded.engine import limits
from winded.engine.dice.cup import Cup, Roller
from winded.engine.model.command import Command
from winded.engine.model.events import (
    Affected,
    Cast,
    Damaged,
    Drained,
    Event,
    Fell,
    InitiativeSet,
    Injured,
    Joined,
    Left,
    Marked,
    Reckoned,
    Rolled,
    RoundBegan,
    Spent,
    Struck,
    SureHit,
    TurnBegan,
    Unharmed,
    XpSet,
)
from winded.engine.model.evolve import replay
from winded.engine.model.power import Condition
from winded.engine.model.sheet import PARTY, Id
from winded.engine.model.state import TURNS_A_DAY, Combatant, State
from winded.engine.refusal import Refusal
from winded.engine.rules.advice import reminders
from winded.engine.rules.conditions import scores
from winded.engine.rules.conditions.usual_conditions import CHARMED
from winded.engine.rules.decide import decide
from winded.engine.rules.fights import morale, turn_order
from winded.engine.rules.powers import moments
from winded.engine.rules.time import passing
from winded.engine.tactics import spending
from winded.engine.tactics.chooser import Chooser
from winded.engine.tactics.habits import Habits
from winded.engine.tactics.ranks import Team

ROUNDS = 100  # A fight that lasts this long is a draw (rule O3).
_CURES_EACH = 10  # after one fight, so that a power with no limit comes to an end

Result = Literal["win", "loss", "draw"]
# Called with the events of each command. It may raise an exception to cancel the run.
Watch = Callable[[Sequence[Event]], None]

# Most commands bring only these events, and the ranks then need not be worked out again.
_LEAVE_THE_RANKS_ALONE = frozenset(
    {
        Rolled, SureHit, Struck, Damaged, Unharmed, Spent, Affected, Drained, Reckoned, XpSet,
        RoundBegan, InitiativeSet, TurnBegan,
    }
)  # fmt: skip
_MAGIC = frozenset({"cast", "turn", "use", "breathe"})
_FIGHT, _NEXT, _END = Command("fight"), Command("next"), Command("end")
# `force` lets the turn pass over those who bleed with nobody to help them.
_FORCE = {"force": "yes"}
_WAIT = Command("wait", values=_FORCE)


def standing(state: State) -> tuple[list[Id], list[Id]]:
    """Who is up: of the party, and of all other sides, which fight as one (rule O2)."""
    party: list[Id] = []
    foes: list[Id] = []
    for combatant in state.combatants.values():
        if combatant.status == "up" and not combatant.away:  # `standing`, without the call
            if combatant.sheet.side == PARTY:
                party.append(combatant.id)
            else:
                foes.append(combatant.id)
    return party, foes


def _stops_it(condition: Condition) -> bool:
    return condition.loses_turns or condition.name.casefold() == CHARMED


def _is_out_of_the_fight(state: State, who: Id) -> bool:
    """Whether it is helpless for longer than a fight lasts (rule O3)."""
    for condition in state.combatants[who].borne:
        ends_soon = condition.unit == "r" and condition.ends - state.rounds <= ROUNDS
        if _stops_it(condition) and not ends_soon and not condition.held_by:
            return True
    return False


def _makes_helpless(event: Marked | Injured) -> bool:
    if isinstance(event, Marked):
        return _stops_it(event.condition)
    return bool(event.injury.effects and event.injury.effects.loses_turns)


def _may_end_badly(state: State, bearer: Combatant, condition: Condition) -> bool:
    """A slow poison has yet to act, and so has a condition whose end sets off a rule."""
    moment = f"{condition.name.casefold()} ends"
    return condition.fatal or bool(moments.rules_at(state, bearer, moment))


def _who_rolls_morale(state: State, side: str, cause: str) -> tuple[Id, ...]:
    """A named foe does not run at the first death, while it has underlings to fight for it."""
    members = [each for each in state.combatants.values() if each.sheet.side == side]
    if cause == morale.FIRST_DEATH:
        underlings = [each for each in members if each.sheet.kind != "named"]
        if any(each.standing and not scores.out_of_the_fight(each) for each in underlings):
            members = underlings
    return tuple(each.id for each in members)


def encounter(state: State) -> list[Combatant]:
    """The foes to meet again: those who are up, and those who have fallen in this fight."""
    return [
        combatant
        for combatant in state.combatants.values()
        if combatant.sheet.side != PARTY
        if combatant.standing or (state.fight and combatant.id not in state.fight.absent)
    ]


class Run:
    """A state being played on by itself, with the chooser moving both sides."""

    def __init__(
        self, state: State, rng: Random, watch: Watch | None = None, chooser: Chooser | None = None
    ) -> None:
        self.state, self.rng, self.watch = state, rng, watch
        self.chooser = chooser or Chooser(Habits())
        self.roller = Roller(rng)  # With no answers to draw on, it asks nobody.
        # Everyone who was not up at the start, or has fallen since.
        self.dropped = {
            combatant.id for combatant in state.combatants.values() if combatant.status != "up"
        }
        self.made_helpless: set[Id] = set()
        self.spells_cast = 0  # by the party
        self.used_magic = False  # The party has cast, turned, or used a power or an item.
        self._party = [who for who, each in state.combatants.items() if each.sheet.side == PARTY]
        self._teams: tuple[Team, Team] | None = None

    def carry_out(self, command: Command) -> Sequence[Event]:
        events, self.state = decide(self.state, command, Cup(self.roller))
        if self.watch:
            self.watch(events)
        return events

    def do(self, command: Command) -> None:
        """Carry out a command, and note what the odds count."""
        events = self.carry_out(command)
        if _LEAVE_THE_RANKS_ALONE.issuperset(map(type, events)):
            return
        self._teams = None
        for event in events:
            if type(event) is Fell:
                self.dropped.add(event.who)
            elif type(event) is Cast and event.who in self._party:
                self.spells_cast += 1
            elif isinstance(event, (Marked, Injured)) and event.who and _makes_helpless(event):
                self.made_helpless.add(event.who)

    def fight(self) -> tuple[Result, int]:
        """Play until it is decided. Returns the result, and the rounds from the present one on."""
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
        return result, self.state.round - first + 1

    def _take_turn(self) -> Result | None:
        """Have everyone act whose turn it is. Returns the result, if the fight is over.

        The whole turn is played before it is judged, since in a tie the fallen strike back.
        """
        assert self.state.fight is not None
        acted = set(self.state.fight.acted)
        while True:
            teams = self._teams = self._teams or self.chooser.ranks.teams(self.state)
            party_is_beaten, foes_are_beaten = map(self._is_beaten, teams)
            for actor in turn_order.acting(self.state):
                has_won = foes_are_beaten if actor.sheet.side == PARTY else party_is_beaten
                if has_won or actor.id in acted:
                    continue
                acted.add(actor.id)
                self._act(actor.id, teams)
                if self._teams is None:  # Others may now act and be attacked, so look again.
                    break
            if self._teams:
                break
            self._test_morale()
        if not teams[0].up:
            return "loss"
        if not teams[1].up:
            return "win"
        if foes_are_beaten:
            return "draw" if party_is_beaten else "win"
        return "loss" if party_is_beaten else None

    def _act(self, who: Id, teams: tuple[Team, Team]) -> bool:
        """Do the best that the rules allow it, and say whether there was anything."""
        state = self.state
        for command in self.chooser.choices(state, state.combatants[who], teams, self.rng):
            # The blow itself may take the points for a boost, so it is also tried without.
            for form in (*spending.with_saves_boosted(state, command), command):
                try:
                    self.do(form)
                except Refusal:
                    continue
                if command.verb in _MAGIC and who in self._party:
                    self.used_magic = True
                return True
        return False

    def _tend_the_hurt(self) -> None:
        """Out of a fight, the party uses its cures for as long as they do any good."""
        for who in self._party:
            for _ in range(_CURES_EACH):
                healer = self.state.combatants[who]
                if not (healer.standing and self.chooser.has_magic(healer)):
                    break
                friends, _ = self.chooser.ranks.teams(self.state)
                if not self._act(who, (friends, Team([], [], [], []))):
                    break

    def _is_beaten(self, team: Team) -> bool:
        if team.able:
            return False
        return all(_is_out_of_the_fight(self.state, who) for who in team.up)

    def _test_morale(self) -> None:
        # Those who flee may leave the rest half down, which calls for another roll.
        while due := morale.due(self.state):
            who = _who_rolls_morale(self.state, *next(iter(due.items())))
            self.do(Command("morale", {"who": who}, swept=who))

    def is_settled(self, won: bool) -> bool:
        """Whether nothing after this fight could change the party's fate, or what it has spent."""
        tends = self._has_someone_to_tend(won)
        for each in self.state.combatants.values():
            if not each.present or (each.sheet.side != PARTY and each.sheet.kind != "pc"):
                continue
            if each.down or each.has_rules or (tends and self.chooser.has_magic(each)):
                return False
        return True

    def _has_someone_to_tend(self, won: bool) -> bool:
        return won and not (self.dropped | self.made_helpless).isdisjoint(self._party)

    def play_out_the_dying(self, won: bool) -> None:
        """End the fight, and pass turns until the fate of all who are down is settled (rule O4).

        They get first aid only if the party won, and one of it is still up to give it.
        """
        self.do(_END)
        if self._has_someone_to_tend(won):
            self._tend_the_hurt()
        for _ in range(limits.TURNS):
            has_help = won and bool(standing(self.state)[0])
            everyone = self.state.combatants.values()
            if not any(self._hangs_in_the_balance(each, has_help) for each in everyone):
                return
            self.do(self._aftermath() if has_help else _WAIT)

    def _hangs_in_the_balance(self, combatant: Combatant, has_help: bool) -> bool:
        if not combatant.present or (combatant.status == "up" and not combatant.has_rules):
            return False
        state, is_party = self.state, combatant.sheet.side == PARTY
        for condition in combatant.conditions:
            if condition.unit in ("r", "t") and _may_end_badly(state, combatant, condition):
                return True
        if combatant.house and is_party and combatant.hp <= 0:
            # One who fights on at 0, or lies there, may be in danger without being "dying".
            if moments.would_act(state, combatant, "turn"):
                return True
            if combatant.down and moments.would_act(state, combatant, "round"):
                return True
        if not combatant.down:
            return False
        if passing.in_peril(state, combatant) or passing.cannot_wait(state, combatant):
            return True
        return has_help and is_party and passing.wants_aid(state, combatant)

    def rest(self) -> None:
        """Rest between fights: at least a turn, and then for as long as it helps."""
        self._tend_the_hurt()
        for _ in range(limits.TURNS):
            has_rested = self.state.clock != self.state.fought_at
            helps = reminders.recoverers(self.state) or self._someone_will_come_round()
            if has_rested and not helps:
                return
            self.do(self._aftermath())

    def _someone_will_come_round(self) -> bool:
        tomorrow = self.state.clock + TURNS_A_DAY
        return any(
            timer.unit == "r" or (timer.unit == "t" and timer.ends <= tomorrow)
            for combatant in self.state.combatants.values()
            if combatant.sheet.side == PARTY and combatant.present
            for timer in (*combatant.conditions, combatant.comes_round)
            if timer and (timer.loses_turns or timer is combatant.comes_round)
        )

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
        self.state, self._teams = replay(self.state, events), None
        if any(house.tracks for house in self.state.house):
            self.do(Command("rules"))  # It changes no rule, but rolls the newcomers' tracks.
