"""Looking back, for the referee: a campaign's fights, and how each went."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import Struct

from winded.engine.history.history import History
from winded.engine.model import events as e
from winded.engine.model.evolve import draft, evolve
from winded.engine.model.sheet import PARTY, Id
from winded.engine.model.state import Combatant, State, Status
from winded.engine.rules.options import model_of

Health = tuple[int, int]  # what is left, and of how much (Z3)


class PastFight(Struct, frozen=True):
    number: int  # from 1
    first: int  # the index in `History.actions` of the action that began it
    last: int  # of the one that ended it, or of the latest while it is on
    day: int
    sides: dict[str, tuple[str, ...]]  # the names of those who fought
    rounds: int
    outcome: str  # "won", "lost", "drawn", "broken off" or "still on"
    start: int  # the place of its FightBegan among the first action's events

    @property
    def who(self) -> str:
        """As in "Brand, Mira against Goblin ×3, Brok"."""
        sides = sorted(self.sides, key=lambda side: side != PARTY)
        return " against ".join(roll_call(self.sides[side]) for side in sides)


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
    kinds: dict[str, list[str]] = {}
    for name in names:
        kind, _, number = name.rpartition(" ")
        kinds.setdefault(kind if kind and number.isdigit() else name, []).append(name)
    return ", ".join(f"{k} ×{len(all_)}" if all_[1:] else all_[0] for k, all_ in kinds.items())


def walk(history: History, first: int = 0) -> Iterator[tuple[int, int, e.Event, State]]:
    """Each event from action `first` on: its action's index, its own, and the state before it.

    The state is a draft that the next step changes, so take from it what you want to keep.
    """
    state = draft(history.state_at(first))
    for at in range(first, len(history.actions)):
        for place, event in enumerate(history.actions[at].events):
            yield at, place, event, state
            state = evolve(state, event)


def fights(history: History) -> list[PastFight]:
    """In one pass over the events."""
    found: list[PastFight] = []
    began = (0, 0)
    gone: dict[Id, Combatant] = {}

    def close(last: int, state: State, outcome: str) -> None:
        sides: dict[str, list[str]] = {}
        for combatant in _fighters(state, gone).values():
            sides.setdefault(combatant.sheet.side, []).append(combatant.name)
        names = {side: tuple(members) for side, members in sides.items()}
        number, (first, start) = len(found) + 1, began
        found.append(PastFight(number, first, last, state.day, names, state.round, outcome, start))

    for at, place, event, state in walk(history):
        kind = type(event)
        if kind is e.FightBegan:
            began, gone = (at, place), {}
        elif kind is e.FightEnded:
            close(at, state, _outcome(state))
        elif isinstance(event, e.Left):
            gone[event.who] = state.combatants[event.who]
    if history.state.fight:
        close(len(history.actions) - 1, history.state, "still on")
    return found


def _fighters(state: State, gone: dict[Id, Combatant]) -> dict[Id, Combatant]:
    """All who have had a part in the fight that is on, in the order that they were added."""
    absent = state.fight.absent if state.fight else frozenset()
    everyone = state.combatants | gone
    ids = sorted(everyone, key=lambda who: tuple(map(int, who.split("."))))
    return {who: everyone[who] for who in ids if who not in absent or everyone[who].present}


def _outcome(state: State) -> str:
    standing = {
        combatant.sheet.side == PARTY
        for combatant in state.combatants.values()
        if combatant.status == "up"
    }
    if len(standing) == 1:
        return "won" if True in standing else "lost"
    return "broken off" if standing else "drawn"


def summary(history: History, fight: PastFight) -> Summary:
    rounds: list[dict[Id, Combatant]] = []
    gone: dict[Id, Combatant] = {}
    dealt, taken, spent = Counter[Id](), Counter[Id](), Counter[Id]()
    calls: list[tuple[Id, int, Health]] = []
    hurt: Id | None = None

    def note_low(state: State) -> None:
        if hurt and (combatant := state.combatants[hurt]).sheet.kind == "pc":
            calls.append((hurt, state.round, model_of(combatant).measure(combatant)))

    for _, _, event, state in islice(walk(history, fight.first), fight.start + 1, None):
        note_low(state)
        hurt = event.who if isinstance(event, e.Damaged | e.Bled) else None
        if isinstance(event, e.RoundBegan | e.FightEnded):
            rounds.append(_fighters(state, gone))
        match event:
            case e.FightEnded():
                break
            case e.Left():
                gone[event.who] = state.combatants[event.who]
            case e.Damaged():
                taken[event.who] += event.amount
                dealt[event.by or ""] += event.amount
            case e.Spent():
                spent[event.who] += event.amount
    else:
        note_low(history.state)
        rounds.append(_fighters(history.state, gone))

    last = rounds[-1]
    lived = [
        CloseCall(last[who].name, number, *health)
        for who, number, health in calls
        if who in last and last[who].status != "dead"
    ]
    return Summary(
        tuple(
            _course(side, rounds, {who for who, combatant in last.items() if combatant.sheet.side == side})
            for side in fight.sides
        ),
        tuple(
            _course(combatant.name, rounds, {who}) for who, combatant in last.items() if combatant.sheet.kind == "pc"
        ),
        tuple(
            FighterTotals(
                combatant.name, combatant.sheet.side, dealt[who], taken[who], spent[who],
                model_of(combatant).currency, combatant.status,
            )
            for who, combatant in last.items()
        ),
        min(lived, key=lambda call: call.left / call.most, default=None),
    )  # fmt: skip


def _course(name: str, rounds: list[dict[Id, Combatant]], members: set[Id]) -> Course:
    def together(table: dict[Id, Combatant]) -> Health | None:
        each = [_health(table[who]) for who in members if who in table]
        return (sum(left for left, _ in each), sum(most for _, most in each)) if each else None

    return Course(name, tuple(map(together, rounds)))


def _health(combatant: Combatant) -> Health:
    left, most = model_of(combatant).measure(combatant)
    return 0 if combatant.status == "dead" else max(0, left), most
