"""Looking back, for the referee: a campaign's fights, and how each went."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Literal

from msgspec import Struct

from winded.engine.history.history import History
from winded.engine.model import events as e
from winded.engine.model.evolve import Draft
from winded.engine.model.sheet import PARTY, Id
from winded.engine.model.state import Combatant, State, Status
from winded.engine.rules.options import model_of

Health = tuple[int, int]  # the points left and their maximum, as zones measure them (rule Z3)
FightOutcome = Literal["won", "lost", "drawn", "broken off", "still on"]


class PastFight(Struct, frozen=True):
    number: int  # from 1
    first: int  # the index in `History.actions` of the action that began it
    last: int  # of the one that ended it, or of the latest while it is on
    day: int
    sides: dict[str, tuple[str, ...]]  # the names of those who fought
    rounds: int
    outcome: FightOutcome
    start: int  # the place of its FightBegan among the first action's events

    @property
    def who(self) -> str:
        """As in "Brand, Mira against Goblin ×3, Brok"."""
        party_first = sorted(self.sides, key=lambda side: side != PARTY)
        return " against ".join(roll_call(self.sides[side]) for side in party_first)


class Course(Struct, frozen=True):
    """A side's or a PC's health as the fight began, and then at the end of each round."""

    name: str
    health: tuple[Health | None, ...]  # None before it joined


class FighterTotals(Struct, frozen=True):
    name: str
    side: str
    dealt: int
    taken: int
    spent: int
    currency: str  # what `spent` counts: "reserves", "FP" or ""
    status: Status  # at the end


class CloseCall(Struct, frozen=True):
    name: str
    round: int
    left: int
    most: int

    def __str__(self) -> str:
        return f"{self.name}, down to {self.left} of {self.most} in round {self.round}"


class Summary(Struct, frozen=True):
    sides: tuple[Course, ...]
    pcs: tuple[Course, ...]
    tallies: tuple[FighterTotals, ...]
    closest: CloseCall | None  # the lowest that a PC was brought, and lived


def roll_call(names: Iterable[str]) -> str:
    """Names with the numbered ones gathered: "Goblin ×3, Brok"."""
    groups: dict[str, list[str]] = {}
    for name in names:
        stem, _, number = name.rpartition(" ")
        is_numbered = stem and number.isdigit()
        groups.setdefault(stem if is_numbered else name, []).append(name)
    return ", ".join(
        f"{stem} ×{len(group)}" if len(group) > 1 else group[0] for stem, group in groups.items()
    )


def walk(history: History, first: int = 0) -> Iterator[tuple[int, int, e.Event, State]]:
    """Each event from action `first` on: its action's index, its own, and the state before it.

    The state is a draft that the next step changes, so take from it what you want to keep.
    """
    draft = Draft(history.state_at(first))
    for at in range(first, len(history.actions)):
        for place, event in enumerate(history.actions[at].events):
            yield at, place, event, draft.state
            draft.apply(event)


def fights(history: History) -> list[PastFight]:
    """Every fight of the campaign, found in one pass over the events."""
    found: list[PastFight] = []
    first = start = 0  # where the latest fight began
    removed: dict[Id, Combatant] = {}  # taken off the table since then

    def add_fight(last: int, state: State, outcome: FightOutcome) -> None:
        sides: dict[str, list[str]] = {}
        for combatant in _fighters(state, removed).values():
            sides.setdefault(combatant.sheet.side, []).append(combatant.name)
        names = {side: tuple(members) for side, members in sides.items()}
        number = len(found) + 1
        found.append(PastFight(number, first, last, state.day, names, state.round, outcome, start))

    for action_index, event_index, event, state in walk(history):
        if type(event) is e.FightBegan:
            first, start = action_index, event_index
            removed.clear()
        elif type(event) is e.FightEnded:
            add_fight(action_index, state, _outcome(state))
        elif type(event) is e.Left:
            removed[event.who] = state.combatants[event.who]
    if history.state.fight:
        add_fight(len(history.actions) - 1, history.state, "still on")
    return found


def _fighters(state: State, removed: dict[Id, Combatant]) -> dict[Id, Combatant]:
    """All who have had a part in the fight that is on, in the order that they were added."""
    absent = state.fight.absent if state.fight else frozenset()
    everyone = state.combatants | removed
    # An id is numbers joined by dots, which rise as combatants are added.
    ids = sorted(everyone, key=lambda who: tuple(map(int, who.split("."))))
    return {who: everyone[who] for who in ids if who not in absent or everyone[who].present}


def _outcome(state: State) -> FightOutcome:
    sides_up = {each.sheet.side for each in state.combatants.values() if each.standing}
    if not sides_up:
        return "drawn"
    if PARTY not in sides_up:
        return "lost"
    return "won" if sides_up == {PARTY} else "broken off"


def summary(history: History, fight: PastFight) -> Summary:
    """How a fight went, found by replaying its events."""
    rounds: list[dict[Id, Combatant]] = []  # the fighters at the start, and after each round
    removed: dict[Id, Combatant] = {}
    dealt, taken, spent = Counter[Id](), Counter[Id](), Counter[Id]()
    lows: list[tuple[Id, int, Health]] = []  # a PC, the round, and its health after being hurt
    just_hurt: Id | None = None

    def note_low(state: State) -> None:
        """`walk` gives the state before an event, so a hurt is measured at the next one."""
        if just_hurt:
            victim = state.combatants[just_hurt]
            if victim.sheet.kind == "pc":
                lows.append((just_hurt, state.round, model_of(victim).measure(victim)))

    for _, _, event, state in islice(walk(history, fight.first), fight.start + 1, None):
        note_low(state)
        just_hurt = event.who if isinstance(event, e.Damaged | e.Bled) else None
        if isinstance(event, e.RoundBegan | e.FightEnded):
            rounds.append(_fighters(state, removed))
        match event:
            case e.FightEnded():
                break
            case e.Left():
                removed[event.who] = state.combatants[event.who]
            case e.Damaged():
                taken[event.who] += event.amount
                if event.by:
                    dealt[event.by] += event.amount
            case e.Spent():
                spent[event.who] += event.amount
    else:  # The fight is still on.
        note_low(history.state)
        rounds.append(_fighters(history.state, removed))

    fighters = rounds[-1]
    sides = []
    for side in fight.sides:
        members = {who for who, fighter in fighters.items() if fighter.sheet.side == side}
        sides.append(_course(side, rounds, members))
    pcs = [
        _course(fighter.name, rounds, {who})
        for who, fighter in fighters.items()
        if fighter.sheet.kind == "pc"
    ]
    totals = [
        FighterTotals(
            fighter.name,
            fighter.sheet.side,
            dealt[who],
            taken[who],
            spent[who],
            model_of(fighter).currency,
            fighter.status,
        )
        for who, fighter in fighters.items()
    ]
    close_calls = [
        CloseCall(fighters[who].name, round_number, *health)
        for who, round_number, health in lows
        if who in fighters and fighters[who].status != "dead"
    ]
    closest = min(close_calls, key=lambda call: call.left / call.most, default=None)
    return Summary(tuple(sides), tuple(pcs), tuple(totals), closest)


def _course(name: str, rounds: list[dict[Id, Combatant]], members: set[Id]) -> Course:
    return Course(name, tuple(_total_health(fighters, members) for fighters in rounds))


def _total_health(fighters: dict[Id, Combatant], members: set[Id]) -> Health | None:
    healths = [_health(fighters[who]) for who in members if who in fighters]
    if not healths:
        return None
    return sum(left for left, _ in healths), sum(most for _, most in healths)


def _health(combatant: Combatant) -> Health:
    left, most = model_of(combatant).measure(combatant)
    if combatant.status == "dead":
        return 0, most
    return max(0, left), most
