"""From events to state. It copies what events say, so a log outlives any correction of the rules.

A few consequences follow from an event without being said. Each is marked "Implied rule" below:

- damage cancels first aid, and so does waking;
- an attack, a spell, a power, channelling, turning, withdrawing and retreating use up the turn;
- a declared spell lapses once its caster casts, or the fight ends;
- whoever attacks a combatant is a danger to it until the fight ends;
- a new round, or time passing, resets what a cleric has channelled and a mage's counterspell.
"""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from winded.engine.model import events as e
from winded.engine.model import own_part
from winded.engine.model.hearing import Telling, after_hearing, changes_whose_line
from winded.engine.model.power import Condition
from winded.engine.model.sheet import ABILITIES, PARTY, Id, Sheet
from winded.engine.model.state import (
    Combatant,
    Fight,
    Injury,
    MoraleState,
    OpenAdventure,
    OwnPart,
    State,
    Visit,
)

# Only of these is `changes_whose_line` asked, for speed.
_NEED_THE_LINES = frozenset({e.Joined, e.Revised, e.Left, e.Rested, e.FightBegan})
_NO_PART = OwnPart()

# Each changes a draft's `combatants` in place, and returns a new state if more than that changes.
Change = Callable[[State, Any], State | None]
CHANGES: dict[type, Change] = {}


def evolve(state: State, event: e.Event) -> State:
    """The state after one event. The state that is passed in stays as it was."""
    return replay(state, (event,)) if type(event) in CHANGES else state


def replay(state: State, events: Sequence[e.Event]) -> State:
    """The state after one action's events. The state that is passed in stays as it was."""
    return replay_actions(state, (events,))


def replay_actions(state: State, actions: Sequence[Sequence[e.Event]]) -> State:
    """The same for several actions, each given as its events."""
    state = Draft(state).state
    told: list[Telling] = []
    past = 0
    last_end = _last_to_end_a_fight(actions)
    # This loop is much of the time that a long log takes to open, so it calls as little as it can.
    for place, events in enumerate(actions):
        changes = _LASTING_CHANGES if place < last_end else _ALL_CHANGES
        hidings = state.hidings
        for event in events:
            if type(event) in changes:
                if told and type(event) in _NEED_THE_LINES:
                    if type(event) is e.Rested or type(event) is e.FightBegan:
                        past = len(told)
                    elif changes_whose_line(state, event):
                        state, told, past = after_hearing(state, told, past), [], 0
                state = changes[type(event)](state, event) or state
        if events and type(events[-1]) is e.Narrated:  # An action's lines come last.
            told.append((events, hidings, state.scene))
    return after_hearing(state, told, past) if told else state


def _last_to_end_a_fight(actions: Sequence[Sequence[e.Event]]) -> int:
    for place in reversed(range(1, len(actions))):
        if e.FightEnded in map(type, actions[place]):
            return place
    return 0


class Draft:
    """A private copy of a state, for one who must look at it between events.

    It copies the combatants once, where `evolve` would for each event. So `state` is good only
    until the next `apply`. No rule reads the lines that are read aloud, or a PC's own part in a
    fight, so it keeps neither.
    """

    def __init__(self, state: State) -> None:
        self.state = replace(state, combatants=state.combatants.copy())

    def apply(self, event: e.Event) -> None:
        if type(event) in CHANGES:
            self.state = CHANGES[type(event)](self.state, event) or self.state


def _on(*kinds: type[e.Event]) -> Callable[[Change], Change]:
    def register(change: Change) -> Change:
        CHANGES.update(dict.fromkeys(kinds, change))
        return change

    return register


def _put(state: State, who: Id, **fields: Any) -> None:
    state.combatants[who] = replace(state.combatants[who], **fields)


def _in_fight(state: State, **fields: Any) -> State:
    return replace(state, fight=replace(state.fight, **fields)) if state.fight else state


def _use_up_turn(state: State, who: Id | None) -> State | None:
    """Implied rule: each event that calls this uses up the turn."""
    fight = state.fight
    if fight is None or who is None or who in fight.acted:
        return None
    during, actor = fight.acted_during, state.combatants.get(who)
    if actor and actor.sheet.side == PARTY and fight.at < len(fight.order):
        during = during | {who: fight.order[fight.at]}
    return replace(state, fight=replace(fight, acted=fight.acted | {who}, acted_during=during))


def _note_the_bygone(state: State) -> None:
    for combatant in state.combatants.values():
        if combatant.status in ("dead", "fled") and not combatant.bygone:
            _put(state, combatant.id, bygone=True)


def _without(conditions: tuple[Condition, ...], name: str) -> tuple[Condition, ...]:
    if not conditions:
        return ()
    return tuple(mark for mark in conditions if mark.name.casefold() != name.casefold())


def _other_injuries(combatant: Combatant, injury: Injury) -> tuple[Injury, ...]:
    return tuple(
        old for old in combatant.injuries if (old.kind, old.side) != (injury.kind, injury.side)
    )


def _clear_channelling(state: State) -> None:
    """Implied rule: these last only until the next round, or until time passes."""
    for combatant in state.combatants.values():
        if combatant.channelled or combatant.guessing or combatant.stops_level is not None:
            _put(state, combatant.id, channelled=0, guessing=False, stops_level=None)


def _morale_of(state: State, side: str) -> MoraleState:
    return state.fight.morale.get(side, MoraleState()) if state.fight else MoraleState()


def _with_morale(state: State, side: str, morale: MoraleState) -> State:
    return _in_fight(state, morale={**state.fight.morale, side: morale}) if state.fight else state


@_on(e.RulesSet)
def _rules_set(state: State, event: e.RulesSet) -> State:
    options = {**state.options, **event.options}
    return replace(state, model=event.model, options={k: v for k, v in options.items() if v})


@_on(e.HouseSet)
def _house_set(state: State, event: e.HouseSet) -> State:
    for who in state.combatants:
        _put(state, who, house=event.house)
    return replace(state, house=event.house)


@_on(e.TrackSet)
def _track_set(state: State, event: e.TrackSet) -> None:
    _put(state, event.who, tracks=state.combatants[event.who].tracks | {event.track: event.value})


@_on(e.KnockedOut)
def _knocked_out(state: State, event: e.KnockedOut) -> None:
    _put(state, event.who, comes_round=event.timer)


@_on(e.Joined)
def _joined(state: State, event: e.Joined) -> None:
    state.combatants[event.who] = Combatant(event.who, event.sheet, event.tag, house=state.house)


@_on(e.Revised)
def _revised(state: State, event: e.Revised) -> State:
    combatant, fight = state.combatants[event.who], state.fight
    name = combatant.name
    state = _note_what_the_players_know(state, combatant, event.sheet)
    _put(state, event.who, sheet=event.sheet)
    if event.sheet.weapon != combatant.sheet.weapon:
        _put(state, event.who, first_weapon="")
    renamed = name != event.sheet.name
    return (
        _in_fight(state, former_names=(*fight.former_names, name)) if fight and renamed else state
    )


def _note_what_the_players_know(state: State, combatant: Combatant, new: Sheet) -> State:
    who, old = combatant.id, combatant.sheet
    if not old.unseen:
        _put(state, who, was_seen=True)
        if new.unseen:
            state = replace(state, hidings=state.hidings + 1)
            _put(state, who, hidden_at=state.hidings)
    elif not new.unseen:  # Nobody else is to learn what it did while out of sight.
        _put(state, who, part=_NO_PART)
    if new.name == old.name:
        return state
    if old.unseen or new.unseen:  # To join its two names would give the disguise away.
        _put(state, who, earlier_names=())
        return _vanish(state, state.combatants[who])
    _put(state, who, earlier_names=(*combatant.earlier_names, old.name))
    return state


def _vanish(state: State, combatant: Combatant) -> State:
    """What the players saw of it is never to be shown again."""
    if not combatant.hidden_at:
        return state
    return replace(state, vanished=state.vanished | {combatant.id: combatant.hidden_at})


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
    if state.combatants[event.who].sheet.unseen:
        state = _vanish(state, state.combatants[event.who])
    name, fight = state.combatants.pop(event.who).name, state.fight
    return (
        _in_fight(state, former_names=(*fight.former_names, name), xp=fight.xp + event.xp)
        if fight
        else state
    )


@_on(e.FightBegan)
def _fight_began(state: State, event: e.FightBegan) -> State:
    _note_the_bygone(state)
    fight = Fight(event.individual, frozenset(event.absent))
    return replace(state, fight=fight, wandered_at=None, scene=state.scene + 1, last_lines={})


@_on(e.RoundBegan)
def _round_began(state: State, event: e.RoundBegan) -> State:
    _clear_channelling(state)
    fight = state.fight and replace(
        state.fight,
        round=event.round,
        falling=frozenset(),
        disrupted=frozenset(),
        lost_spells=frozenset(),
        acted_during={},
    )
    return replace(state, rounds=state.rounds + 1, fight=fight)


@_on(e.InitiativeSet)
def _initiative_set(state: State, event: e.InitiativeSet) -> State:
    apart = frozenset(who for place in event.order if place.pace for who in place.members)
    return _in_fight(state, order=event.order, out_of_step=apart, at=event.at, sides=event.sides)


@_on(e.TurnBegan)
def _turn_began(state: State, event: e.TurnBegan) -> State:
    return _in_fight(state, at=event.at, acted=frozenset(), falling=frozenset())


@_on(e.FightEnded)
def _fight_ended(state: State, event: e.FightEnded) -> State:
    """Implied rule: nobody is in danger any more, and declared spells lapse."""
    for combatant in state.combatants.values():
        state.combatants[combatant.id] = _out_of_the_fight(combatant)
    _note_the_bygone(state)
    for who in event.beaten:
        _put(state, who, xp_given=True)
    return replace(state, fight=None, fought_at=state.clock, xp=event.total, scene=state.scene + 1)


def _out_of_the_fight(combatant: Combatant) -> Combatant:
    return replace(combatant, attackers=(), has_attacked=False, part=_NO_PART, intents=())


@_on(e.XpAwarded)
def _xp_awarded(state: State, event: e.XpAwarded) -> State:
    return replace(state, xp=event.total)


@_on(e.XpGained)
def _xp_gained(state: State, event: e.XpGained) -> None:
    _put(state, event.who, xp=state.combatants[event.who].xp + event.amount)


@_on(e.XpSet)
def _xp_set(state: State, event: e.XpSet) -> None:
    _put(state, event.who, xp=event.xp)


@_on(e.Away, e.Back)
def _away_or_back(state: State, event: e.Away | e.Back) -> None:
    _put(state, event.who, away=type(event) is e.Away)


@_on(e.MoraleDue)
def _morale_due(state: State, event: e.MoraleDue) -> State:
    old = _morale_of(state, event.side)
    new = MoraleState(old.causes + event.causes, " and ".join(event.causes), old.passes)
    return _with_morale(state, event.side, new)


@_on(e.MoraleChecked)
def _morale_checked(state: State, event: e.MoraleChecked) -> State:
    old = _morale_of(state, event.side)
    passes = old.passes + 1 if event.held else old.passes
    return _with_morale(state, event.side, MoraleState(old.causes, "", passes))


@_on(e.Damaged)
def _damaged(state: State, event: e.Damaged) -> None:
    """Implied rule: damage cancels first aid."""
    # Blows are most of a log, so this and the next skip `_put`, for speed.
    table, who = state.combatants, event.who
    table[who] = replace(
        table[who],
        hp=event.hp,
        fp=event.fp,
        hurt_at=state.clock,
        aided=False,
        last_damage=event.amount,
    )


@_on(e.Struck)
def _struck(state: State, event: e.Struck) -> State | None:
    """Implied rule: the attacker is now one that its victim is in danger from."""
    table, by = state.combatants, event.by
    attackers = table[event.who].attackers
    if by and by not in attackers:
        attackers = (*attackers, by)
    elif by and by != attackers[-1]:
        at = attackers.index(by)
        attackers = (*attackers[:at], *attackers[at + 1 :], by)
    table[event.who] = replace(table[event.who], blow=event.blow, attackers=attackers)
    striker = table.get(by or "")
    if striker and striker.sheet.powers and not striker.has_attacked:
        _put(state, striker.id, has_attacked=True)
    return None if event.manner == "other" else _use_up_turn(state, event.by)


@_on(e.Bled, e.Survived)
def _hit_points(state: State, event: e.Bled | e.Survived) -> None:
    _put(state, event.who, hp=event.hp)


@_on(e.Healed)
def _healed(state: State, event: e.Healed) -> None:
    mending = state.combatants[event.who].mending if event.mending is None else event.mending
    _put(state, event.who, hp=event.hp, fp=event.fp, mending=mending)


@_on(e.Fell)
def _fell(state: State, event: e.Fell) -> State:
    _put(
        state, event.who, status=event.status, bygone=False, comes_round=None, fell_at=state.rounds
    )
    if event.strikes_back and state.fight:
        return _in_fight(state, falling=state.fight.falling | {event.who})
    return state


@_on(e.Woke)
def _woke(state: State, event: e.Woke) -> None:
    """Implied rule: waking cancels first aid."""
    _put(
        state,
        event.who,
        status="up",
        hp=event.hp,
        fp=event.fp,
        aided=False,
        bygone=False,
        comes_round=None,
    )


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
def _reserves_or_fp(state: State, event: e.Spent | e.Refreshed) -> None:
    if event.fp is None:
        _put(state, event.who, reserves=event.reserves)
    else:
        _put(state, event.who, fp=event.fp)


@_on(e.Channelled)
def _channelled(state: State, event: e.Channelled) -> State | None:
    _put(state, event.who, channelled=state.combatants[event.who].channelled + event.amount)
    return _use_up_turn(state, event.who)


@_on(e.Cast)
def _cast(state: State, event: e.Cast) -> State | None:
    if event.slot:
        _use_up_slot(state, event.who, event.spell, event.level)
    _drop_intent(state, event.who, state.rounds if state.fight else state.rounds + 1)
    return _use_up_turn(state, event.who)


def _use_up_slot(state: State, who: Id, spell: str, level: int) -> None:
    caster = state.combatants[who]
    levels, names = (*caster.spells_cast, level), (*caster.spells_spent, spell)
    _put(state, who, spells_cast=levels, spells_spent=names)


def _drop_intent(state: State, who: Id, up_to_round: int) -> None:
    """Implied rule: a declared spell lapses once its caster casts."""
    if intents := state.combatants[who].intents:
        _put(state, who, intents=tuple(each for each in intents if each.round > up_to_round))


@_on(e.SpellDeclared)
def _spell_declared(state: State, event: e.SpellDeclared) -> None:
    earlier = state.combatants[event.who].intents
    kept = (each for each in earlier if state.rounds <= each.round != event.intent.round)
    _put(state, event.who, intents=(*kept, event.intent))


@_on(e.Disrupted)
def _disrupted(state: State, event: e.Disrupted) -> State | None:
    if event.lost and event.slot:
        _use_up_slot(state, event.who, event.lost.spell, event.lost.level)
    _drop_intent(state, event.who, state.rounds)
    fight = state.fight
    if fight is None:
        return None
    lost_spells = fight.lost_spells | {event.who} if event.lost else fight.lost_spells
    return _in_fight(state, disrupted=fight.disrupted | {event.who}, lost_spells=lost_spells)


@_on(e.Turned)
def _turned(state: State, event: e.Turned) -> State | None:
    _put(state, event.who, channelled=state.combatants[event.who].channelled + event.fp)
    return _use_up_turn(state, event.who)


@_on(e.Fizzled, e.Withdrew, e.Retreated)
def _took_its_turn(state: State, event: e.Fizzled | e.Withdrew | e.Retreated) -> State | None:
    return _use_up_turn(state, event.who)


@_on(e.Memorised)
def _memorised(state: State, event: e.Memorised) -> None:
    _put(state, event.who, powers_used=())
    if event.spells:
        _put(state, event.who, spells_cast=(), spells_spent=())


@_on(e.Hexed)
def _hexed(state: State, event: e.Hexed) -> None:
    _put(state, event.who, spell_save_penalty=event.penalty)


@_on(e.Declared)
def _declared(state: State, event: e.Declared) -> None:
    _put(state, event.who, declared=event.rounds)


@_on(e.Countered)
def _countered(state: State, event: e.Countered) -> None:
    guessing = event.outcome == "unidentified"
    _put(state, event.who, declared=event.rounds, guessing=guessing, stops_level=event.level)


@_on(e.SpellStopped)
def _spell_stopped(state: State, event: e.SpellStopped) -> None:
    _put(state, event.who, stops_level=None)


@_on(e.Used)
def _used(state: State, event: e.Used) -> State | None:
    if event.counts:
        _put(state, event.who, powers_used=(*state.combatants[event.who].powers_used, event.power))
    return _use_up_turn(state, event.who)


@_on(e.Affected)
def _affected(state: State, event: e.Affected) -> State | None:
    if state.fight is None:
        return None
    affected = state.fight.affected | {(event.who, event.power): state.rounds}
    return replace(state, fight=replace(state.fight, affected=affected))


@_on(e.Drained, e.Levelled)
def _sheet(state: State, event: e.Drained | e.Levelled) -> None:
    _put(state, event.who, sheet=event.sheet)


@_on(e.Wielded)
def _wielded(state: State, event: e.Wielded) -> None:
    wielder = state.combatants[event.who]
    was_in_hand, in_hand = (each.weapon.partition(", ")[0] for each in (wielder.sheet, event.sheet))
    first = wielder.first_weapon or was_in_hand
    put_away = "" if first == in_hand else first
    _put(state, event.who, sheet=event.sheet, first_weapon=put_away)


@_on(e.Regenerated)
def _regenerated(state: State, event: e.Regenerated) -> None:
    _put(state, event.who, hp=event.hp, fp=event.fp)


@_on(e.RegrowthSet)
def _regrowth_set(state: State, event: e.RegrowthSet) -> None:
    _put(state, event.who, regrowth=event.regrowth)


@_on(e.TimePassed)
def _time_passed(state: State, event: e.TimePassed) -> State:
    _clear_channelling(state)
    clock, rounds = state.clock + event.turns, state.rounds + event.rounds
    return replace(state, clock=clock, rounds=rounds, scene=state.scene + 1)


@_on(e.Rested)
def _rested(state: State, event: e.Rested) -> State:
    return replace(state, rested_at=state.clock, last_lines={})


@_on(e.Wandered, e.Encountered)
def _wandered(state: State, event: e.Wandered | e.Encountered) -> State:
    return replace(state, wandered_at=state.clock if type(event) is e.Wandered else None)


@_on(e.AdventureOpened)
def _adventure_opened(state: State, event: e.AdventureOpened) -> State:
    return replace(state, adventure=OpenAdventure(event.file, event.chance, event.sides))


@_on(e.Entered)
def _entered(state: State, event: e.Entered) -> State:
    waiting = state.visits[event.place].waiting if event.place in state.visits else ()
    visit = Visit(event.key, event.title, waiting)
    visits = state.visits | {event.place: visit}
    return replace(state, room=event.place, visits=visits, scene=state.scene + 1)


@_on(e.Stayed)
def _stayed(state: State, event: e.Stayed) -> State:
    foe, here = state.combatants.pop(event.who), state.visits[state.room]
    if foe.sheet.unseen:
        state = _vanish(state, foe)
    foe = replace(_out_of_the_fight(foe), xp_given=foe.xp_given or event.beaten)
    here = replace(here, waiting=(*here.waiting, foe), left_at=state.clock)
    return replace(state, visits=state.visits | {state.room: here})


@_on(e.Returned)
def _returned(state: State, event: e.Returned) -> State:
    here = state.visits[state.room]
    waiting = {each.id: each for each in here.waiting}
    state.combatants[event.who] = replace(waiting.pop(event.who), tag=event.tag, house=state.house)
    here = replace(here, waiting=tuple(waiting.values()))
    return replace(state, visits=state.visits | {state.room: here})


@_on(e.Marked)
def _marked(state: State, event: e.Marked) -> State:
    new = event.condition
    if event.who is None:
        return replace(state, timers=(*_without(state.timers, new.name), new))
    before = state.combatants[event.who].conditions
    others = before if event.beside else _without(before, new.name)
    _put(state, event.who, conditions=(*others, new))
    return state


@_on(e.Unmarked)
def _unmarked(state: State, event: e.Unmarked) -> State:
    if event.who is None:
        timers = _without(state.timers, event.name)
        return replace(state, timers=timers, past_timers=state.past_timers | {event.name})
    before = state.combatants[event.who].conditions
    if event.held_by:
        ended = (event.name, event.held_by)
        left = tuple(each for each in before if (each.name, each.held_by) != ended)
    else:
        left = _without(before, event.name)
    _put(state, event.who, conditions=left)
    return state


def _struck_and_noted(state: State, event: e.Struck) -> State | None:
    if state.fight:
        own_part.note(state, event)
    return _struck(state, event)


def _last_blow(state: State, event: e.Struck) -> None:
    state.combatants[event.who] = replace(state.combatants[event.who], blow=event.blow)


_ALL_CHANGES: dict[type, Change] = CHANGES | {e.Struck: _struck_and_noted}
# Most of a log is fights that are over, and a replay skips what their ends would wipe out.
_ONLY_FOR_THE_FIGHT = (e.InitiativeSet, e.TurnBegan, e.MoraleDue, e.MoraleChecked)
_LASTING_CHANGES: dict[type, Change] = {
    kind: change for kind, change in CHANGES.items() if kind not in _ONLY_FOR_THE_FIGHT
} | {e.Struck: _last_blow}
