"""From events to state. There is no rule here, so a log outlives any correction of the rules."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from winded.engine.model import events as e
from winded.engine.model.sheet import ABILITIES, Id
from winded.engine.model.state import (
    Combatant,
    Condition,
    Fight,
    Injury,
    MoraleState,
    Spoken,
    State,
)

LINES_KEPT = 12

# Each changes `state.combatants` in place, and returns a new state only if more than that changes.
Change = Callable[[State, Any], State | None]
_CHANGES: dict[type, Change] = {}


def evolve(state: State, event: e.Event) -> State:
    """The state after the event. Give it a `draft`, since it changes the combatants in place."""
    change = _CHANGES.get(type(event))
    return (change and change(state, event)) or state


def replay(state: State, events: Iterable[e.Event]) -> State:
    """The state after the events. The table of combatants is copied once, however many they are."""
    state, said = draft(state), []
    # This loop is much of the time that a long log takes to open, so it does not call `evolve`.
    for event in events:
        if type(event) is e.Narrated:
            said.append(event.line)
        elif change := _CHANGES.get(type(event)):
            state = change(state, event) or state
    return _heard(state, said) if said else state


def draft(state: State) -> State:
    """A copy for `evolve` to work on."""
    return replace(state, combatants=state.combatants.copy())


def _on(*kinds: type[e.Fact]) -> Callable[[Change], None]:
    return lambda change: _CHANGES.update(dict.fromkeys(kinds, change))


def _put(state: State, who: Id, **fields: Any) -> None:
    state.combatants[who] = replace(state.combatants[who], **fields)


def _in_fight(state: State, **fields: Any) -> State:
    return replace(state, fight=replace(state.fight, **fields)) if state.fight else state


def _acted(state: State, who: Id | None) -> State | None:
    fight = state.fight
    if fight is None or who is None or who in fight.acted:
        return None
    return replace(state, fight=replace(fight, acted=fight.acted | {who}))


def _heard(state: State, said: list[Spoken]) -> State:
    return replace(state, heard=state.heard + len(said), lines=(*state.lines, *said)[-LINES_KEPT:])


def _without(conditions: tuple[Condition, ...], name: str) -> tuple[Condition, ...]:
    return tuple(mark for mark in conditions if mark.name.casefold() != name.casefold())


def _other_injuries(combatant: Combatant, injury: Injury) -> tuple[Injury, ...]:
    return tuple(
        old for old in combatant.injuries if (old.kind, old.side) != (injury.kind, injury.side)
    )


def _clear_channelling(state: State) -> None:
    for combatant in state.combatants.values():
        if combatant.channelled or combatant.guessing:
            _put(state, combatant.id, channelled=0, guessing=False)


def _nerve(state: State, side: str, change: Callable[[MoraleState], MoraleState]) -> State:
    nerve = state.fight.nerve if state.fight else {}
    return _in_fight(state, nerve={**nerve, side: change(nerve.get(side, MoraleState()))})


@_on(e.RulesSet)
def _rules_set(state: State, event: e.RulesSet) -> State:
    options = {**state.options, **event.options}
    return replace(state, model=event.model, options={k: v for k, v in options.items() if v})


@_on(e.Joined)
def _joined(state: State, event: e.Joined) -> None:
    state.combatants[event.who] = Combatant(event.who, event.sheet, event.tag)


@_on(e.Revised)
def _revised(state: State, event: e.Revised) -> State:
    combatant, fight = state.combatants[event.who], state.fight
    name = combatant.name
    _put(
        state,
        event.who,
        sheet=event.sheet,
        was_seen=combatant.was_seen or not combatant.sheet.unseen,
    )
    renamed = name != event.sheet.name
    return _in_fight(state, gone=(*fight.gone, name)) if fight and renamed else state


@_on(e.Reckoned)
def _reckoned(state: State, event: e.Reckoned) -> None:
    _put(
        state,
        event.who,
        model=event.model,
        hp=event.hp,
        max_hp=event.max_hp,
        fp=event.fp,
        reserves=event.reserves,
        max_reserves=event.max_reserves,
        hp_dice=event.hp_dice,
    )


@_on(e.Adjusted)
def _adjusted(state: State, event: e.Adjusted) -> None:
    _put(state, event.who, hp=event.hp, fp=event.fp, reserves=event.reserves)


@_on(e.Left)
def _left(state: State, event: e.Left) -> State:
    name, fight = state.combatants.pop(event.who).name, state.fight
    return _in_fight(state, gone=(*fight.gone, name), xp=fight.xp + event.xp) if fight else state


@_on(e.FightBegan)
def _fight_began(state: State, event: e.FightBegan) -> State:
    return replace(state, fight=Fight(event.individual, frozenset(event.absent)))


@_on(e.RoundBegan)
def _round_began(state: State, event: e.RoundBegan) -> State:
    _clear_channelling(state)
    fight = state.fight and replace(state.fight, round=event.round, falling=frozenset())
    return replace(state, rounds=state.rounds + 1, fight=fight)


@_on(e.InitiativeSet)
def _initiative_set(state: State, event: e.InitiativeSet) -> State:
    return _in_fight(state, order=event.order, at=event.at, sides=event.sides)


@_on(e.TurnBegan)
def _turn_began(state: State, event: e.TurnBegan) -> State:
    return _in_fight(state, at=event.at, acted=frozenset(), falling=frozenset())


@_on(e.FightEnded)
def _fight_ended(state: State, event: e.FightEnded) -> State:
    for combatant in state.combatants.values():
        if combatant.threat:
            _put(state, combatant.id, threat=None)
    for who in event.beaten:
        _put(state, who, counted=True)
    return replace(state, fight=None, fought_at=state.clock, xp=event.total)


@_on(e.MoraleDue)
def _morale_due(state: State, event: e.MoraleDue) -> State:
    raised, due = event.causes, " and ".join(event.causes)
    return _nerve(state, event.side, lambda old: MoraleState(old.raised + raised, due, old.passes))


@_on(e.MoraleChecked)
def _morale_checked(state: State, event: e.MoraleChecked) -> State:
    return _nerve(
        state, event.side, lambda old: MoraleState(old.raised, "", old.passes + event.held)
    )


@_on(e.Damaged)
def _damaged(state: State, event: e.Damaged) -> None:
    # Blows are most of a log, so this and the next skip `_put`.
    table, who = state.combatants, event.who
    table[who] = replace(table[who], hp=event.hp, fp=event.fp, hurt_at=state.clock, aided=False)


@_on(e.Struck)
def _struck(state: State, event: e.Struck) -> State | None:
    combatant = state.combatants[event.who]
    state.combatants[event.who] = replace(
        combatant, blow=event.blow, threat=event.by or combatant.threat
    )
    return _acted(state, event.by)


@_on(e.Bled, e.Survived)
def _hit_points(state: State, event: e.Bled | e.Survived) -> None:
    _put(state, event.who, hp=event.hp)


@_on(e.Healed)
def _healed(state: State, event: e.Healed) -> None:
    mending = state.combatants[event.who].mending if event.mending is None else event.mending
    _put(state, event.who, hp=event.hp, fp=event.fp, mending=mending)


@_on(e.Fell)
def _fell(state: State, event: e.Fell) -> State:
    _put(state, event.who, status=event.status)
    if event.strikes_back and state.fight:
        return _in_fight(state, falling=state.fight.falling | {event.who})
    return state


@_on(e.Woke)
def _woke(state: State, event: e.Woke) -> None:
    _put(state, event.who, status="up", hp=event.hp, fp=event.fp, aided=False, counted=False)


@_on(e.Aided)
def _aided(state: State, event: e.Aided) -> None:
    _put(state, event.who, aided=event.helps)


@_on(e.HelmetRuined)
def _helmet_ruined(state: State, event: e.HelmetRuined) -> None:
    _put(state, event.who, sheet=replace(state.combatants[event.who].sheet, helmet=False))


@_on(e.Injured)
def _injured(state: State, event: e.Injured) -> None:
    others = _other_injuries(state.combatants[event.who], event.injury)
    _put(state, event.who, injuries=(*others, event.injury))


@_on(e.InjuryHealed)
def _injury_healed(state: State, event: e.InjuryHealed) -> None:
    _put(state, event.who, injuries=_other_injuries(state.combatants[event.who], event.injury))


@_on(e.AbilityLost)
def _ability_lost(state: State, event: e.AbilityLost) -> None:
    sheet = state.combatants[event.who].sheet
    scores = list(sheet.abilities)
    scores[ABILITIES.index(event.ability)] = event.score
    _put(state, event.who, sheet=replace(sheet, abilities=tuple(scores)))


@_on(e.Spent, e.Refreshed)
def _purse(state: State, event: e.Spent | e.Refreshed) -> None:
    if event.fp is None:
        _put(state, event.who, reserves=event.reserves)
    else:
        _put(state, event.who, fp=event.fp)


@_on(e.Channelled)
def _channelled(state: State, event: e.Channelled) -> State | None:
    _put(state, event.who, channelled=state.combatants[event.who].channelled + event.amount)
    return _acted(state, event.who)


@_on(e.Cast)
def _cast(state: State, event: e.Cast) -> State | None:
    if event.slot:
        _put(state, event.who, spells_cast=(*state.combatants[event.who].spells_cast, event.level))
    return _acted(state, event.who)


@_on(e.Fizzled, e.Turned, e.Withdrew)
def _took_its_turn(state: State, event: e.Fizzled | e.Turned | e.Withdrew) -> State | None:
    return _acted(state, event.who)


@_on(e.Memorised)
def _memorised(state: State, event: e.Memorised) -> None:
    _put(state, event.who, spells_cast=())


@_on(e.Hexed)
def _hexed(state: State, event: e.Hexed) -> None:
    _put(state, event.who, hex=event.penalty)


@_on(e.Declared)
def _declared(state: State, event: e.Declared) -> None:
    _put(state, event.who, declared=event.rounds)


@_on(e.Countered)
def _countered(state: State, event: e.Countered) -> None:
    _put(state, event.who, declared=event.rounds, guessing=event.outcome == "unidentified")


@_on(e.TimePassed)
def _time_passed(state: State, event: e.TimePassed) -> State:
    _clear_channelling(state)
    return replace(state, clock=state.clock + event.turns)


@_on(e.Rested)
def _rested(state: State, event: e.Rested) -> State:
    return replace(state, rested_at=state.clock)


@_on(e.Marked)
def _marked(state: State, event: e.Marked) -> State:
    new = event.condition
    if event.who is None:
        return replace(state, timers=(*_without(state.timers, new.name), new))
    others = _without(state.combatants[event.who].conditions, new.name)
    _put(state, event.who, conditions=(*others, new))
    return state


@_on(e.Unmarked)
def _unmarked(state: State, event: e.Unmarked) -> State:
    if event.who is None:
        return replace(state, timers=_without(state.timers, event.name))
    _put(state, event.who, conditions=_without(state.combatants[event.who].conditions, event.name))
    return state


@_on(e.Narrated)
def _narrated(state: State, event: e.Narrated) -> State:
    return _heard(state, [event.line])
