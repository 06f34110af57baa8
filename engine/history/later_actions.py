"""Carrying a correction through the actions after it, and touching only those that it affects.

The rules may have been corrected since an action was made, so deciding it again is not enough to
tell whether it is affected. It is tried on the table as it was and as it now is, under today's
rules. Where the two agree, its record stands.
"""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from winded.engine.dice.cup import BadAnswer, Question, Roller
from winded.engine.history.attempt import Attempt, Change, Outcome, Services
from winded.engine.history.history import History
from winded.engine.language import stored
from winded.engine.model.command import Command
from winded.engine.model.entries import Action, Correction
from winded.engine.model.events import Event, Narrated, Revised
from winded.engine.model.evolve import replay
from winded.engine.model.sheet import Id
from winded.engine.model.state import State
from winded.engine.refusal import Refusal
from winded.engine.wording import listed

_NO_NEW_DICE = Services(Roller(None))
_POINTS = ("hp", "max_hp", "fp", "reserves", "status")  # An event carries these as they now stand.


def follow(
    history: History, text: str, corrected: Action, services: Services, attempt: Attempt | None
) -> Outcome:
    """The correction that puts `corrected` in its place. `attempt` is what decided it, if any."""
    at = history.place_of(corrected.number)
    start = at if history.find(corrected.number) is None else at + 1
    then, now = history.state_at(start), replay(history.state_at(at), corrected.events)
    needs = [(corrected.number, attempt.need)] if attempt and attempt.need else []
    changes = []
    differs = True
    for place in range(start, len(history.actions)):
        if services.progress:
            services.progress(place - at, len(history.actions) - at)
        old = new = history.actions[place]
        differs = differs and then != _with_lines_of(then, now)
        if differs and not old.dropped:
            new, need = _reconsider(old, then, now, services, history)
            if need:
                needs.append((old.number, need))
            if new != old:
                changes.append(Change(old, new))
            then = replay(then, old.events)
        now = replay(now, new.events)
    return Outcome(
        Correction(text, (corrected, *(change.new for change in changes))),
        corrected,
        now,
        tuple(needs),
        dropped=tuple(change.new for change in changes if change.new.dropped),
        changed=tuple(change for change in changes if not change.new.dropped),
        message=attempt.warning if attempt else "",
    )


def decide_again(
    state: State, action: Action, commands: Sequence[Command], services: Services
) -> Attempt:
    """Decide commands that come from the log, with the action's dice."""
    attempt = Attempt(state, action.number, services, action.dice)
    for command in commands:
        try:
            attempt.play(command)
        except (LookupError, ValueError):
            stored.check(command)  # If it passes, the fault is in a rule.
            raise
    return attempt


def lines_for(old: Action, then: State, attempt: Attempt) -> Sequence[Narrated]:
    """The lines that were read aloud, unless they would no longer be true of the attempt."""
    if _is_told_alike(old, then, attempt.before, attempt.events, attempt.services):
        return old.lines
    return attempt.narrate(old.draws)


def _reconsider(
    old: Action, then: State, now: State, services: Services, history: History
) -> tuple[Action, Question | None]:
    """The action as it should now stand and, in a preview, the roll that it would need."""
    facts, trial = old.facts, _trial(now, old, old.commands)
    if trial == _Trial(facts) or (
        trial == _trial(then, old, old.commands) and _record_fits(facts, then, now)
    ):
        if services.narrator is None or _is_told_alike(old, then, now, facts, services):
            return old, None
        return replace(old, events=(*facts, *services.narrator(now, facts, old.draws))), None
    commands = _without_impossible_targets(old, now, history) if trial.refusal else old.commands
    try:
        attempt = decide_again(now, old, commands, services)
    except BadAnswer:
        raise
    except Refusal as refusal:
        return replace(old, events=(), dropped=_cause(refusal, now)), None
    was = old.was if commands == old.commands else old.text
    return attempt.finish(lines_for(old, then, attempt), was, old.draws), attempt.need


class _Trial(Struct, frozen=True):
    """How far an action gets with only the dice that it has."""

    events: Sequence[Event] = ()
    need: Question | None = None
    refusal: str = ""


def _trial(state: State, action: Action, commands: Sequence[Command]) -> _Trial:
    try:
        attempt = decide_again(state, action, commands, _NO_NEW_DICE)
    except Refusal as refusal:
        return _Trial(refusal=str(refusal))
    return _Trial(tuple(attempt.events), attempt.need)


def _record_fits(events: Sequence[Event], then: State, now: State) -> bool:
    """Whether these events would leave alone whatever the correction has changed."""
    for event in events:
        who = getattr(event, "who", "")
        old, new = then.combatants.get(who), now.combatants.get(who)
        if old is None or new is None:
            continue
        if isinstance(event, Revised) and old.sheet != new.sheet:
            return False
        sets_points = any(hasattr(event, name) for name in _POINTS)
        if sets_points and any(getattr(old, name) != getattr(new, name) for name in _POINTS):
            return False
    try:
        replay(now, events)
    except KeyError:  # They name someone who is no longer there.
        return False
    return True


def _is_told_alike(
    old: Action, then: State, now: State, events: Sequence[Event], services: Services
) -> bool:
    """Whether the narrator would say the same of the record and of these events."""
    facts = old.facts
    if facts == tuple(events) and _same_for_those_involved(facts, then, now):
        return True
    narrator = services.narrator
    if narrator is None:
        return False
    # A phrase is picked by what was said lately, which must not count as a difference.
    return narrator(then, facts, 0) == narrator(_with_lines_of(then, now), events, 0)


def _same_for_those_involved(events: Sequence[Event], then: State, now: State) -> bool:
    """A quick check that spares most actions from being narrated twice."""
    involved = {getattr(event, role, None) for event in events for role in ("who", "by")}
    involved |= {each.last_attacker for each in then.combatants.values() if each.id in involved}
    same = (then.combatants.get(who) == now.combatants.get(who) for who in involved if who)
    return then.options == now.options and all(same)


def _with_lines_of(source: State, state: State) -> State:
    return replace(state, heard=source.heard, lines=source.lines)


def _without_impossible_targets(
    action: Action, state: State, history: History
) -> tuple[Command, ...]:
    """Where a command names several, leave out each for whom it would be refused alone."""
    commands: list[Command] = []
    for command in action.commands:
        for role, ids in command.who.items():
            if len(ids) < 2:
                continue
            possible = [
                who
                for who in ids
                if not _trial(state, action, [*commands, _only(command, role, [who])]).refusal
            ]
            lost = [who for who in ids if who not in possible and who not in command.swept]
            if possible and lost:
                text = f"{command.text} (without {listed(map(history.name_of, lost))})"
                others = [who for who in ids if who not in lost]
                command = replace(_only(command, role, others), text=text)
        commands.append(command)
    return tuple(commands)


def _only(command: Command, role: str, ids: Sequence[Id]) -> Command:
    """The command with just these in a role, and not the side or pattern that was typed."""
    values = {name: value for name, value in command.values.items() if name != role}
    return replace(command, who=command.who | {role: tuple(ids)}, values=values)


def _cause(refusal: Refusal, state: State) -> str:
    """Its first sentence: the way out that follows is for one who has just typed the command."""
    text = str(refusal)
    names = [
        re.escape(combatant.name)
        for combatant in state.combatants.values()
        if "." in combatant.name
    ]
    stops = (found for found in re.finditer("|".join((*names, r"(\. )")), text) if found[1])
    return next((text[: stop.start()] for stop in stops), text.rstrip("."))
