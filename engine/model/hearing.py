"""What the state keeps of the lines that are read aloud."""

from collections.abc import Callable, Sequence
from typing import TypeVar, get_args

from msgspec.structs import replace

from winded.engine.model.events import Event, Joined, Left, Narrated, Revised
from winded.engine.model.sheet import Id
from winded.engine.model.state import LINES_KEPT, Combatant, Passage, State

QUIET_PHRASES_KEPT = 60

# The events of an action that has lines, `State.hidings` as it began, and its scene.
Telling = tuple[Sequence[Event], int, int]

_Told = TypeVar("_Told", Telling, Passage)

_ROLES = ("who", "by", "to")
_ROLES_OF = {
    kind: [role for role in _ROLES if role in kind.__struct_fields__] for kind in get_args(Event)
}


def passage_of(events: Sequence[Event], hidings: int, scene: int = 0) -> Passage:
    lines = [event.line for event in events if type(event) is Narrated]
    involved = {getattr(event, role) for event in events for role in _ROLES_OF[type(event)]}
    return Passage(
        tuple(line for line in lines if not line.only_for),
        frozenset(involved - {None}),
        hidings,
        tuple(line for line in lines if line.only_for),
        scene,
    )


def as_heard_by(state: State, pc: Combatant) -> State:
    """The state with what only an unseen PC has heard, in place of what the others did."""
    passages, last_lines = [], dict(state.last_lines)
    for passage in state.passages:
        asides = tuple(line for line in passage.asides if line.only_for == pc.name)
        passages.append(replace(passage, lines=asides or passage.lines))
        for line in passages[-1].lines:
            if line.leaves_a_mark and pc.name in (line.about, *line.among):
                last_lines[pc.id] = replace(passage, lines=(line,))
    return replace(state, passages=tuple(passages), last_lines=last_lines)


def changes_whose_line(state: State, event: Event) -> bool:
    """Whether the lines before this event must be given to their PCs before it happens."""
    if type(event) is Joined:
        return event.sheet.kind == "pc"
    if type(event) is Revised:
        return "pc" in (event.sheet.kind, state.combatants[event.who].sheet.kind)
    return type(event) is Left and state.combatants[event.who].sheet.kind == "pc"


def after_hearing(state: State, told: list[Telling], past: int) -> State:
    """Most of a long log's lines are not kept, so a `Passage` is made only for those that are.

    The first `past` of them came before a rest or a new fight, and are nobody's last line.
    """
    heard, quiet = state.heard, list(state.quiet_phrases)
    for events, _, _ in told:
        for event in events:
            if type(event) is Narrated and not event.line.only_for:
                heard += 1
                if event.line.quiet:
                    quiet += event.line.phrases
    newest = [passage_of(*telling) for telling in _latest(told, _is_for_all)]
    passages = _latest([*state.passages, *newest], lambda passage: bool(passage.lines))
    return replace(
        state,
        heard=heard,
        passages=tuple(passages),
        last_lines=state.last_lines | _last_lines(state, told[past:]),
        quiet_phrases=tuple(quiet[-QUIET_PHRASES_KEPT:]),
    )


def _is_for_all(telling: Telling) -> bool:
    return any(type(event) is Narrated and not event.line.only_for for event in telling[0])


def _latest(told: list[_Told], is_for_all: Callable[[_Told], bool]) -> list[_Told]:
    """Asides are counted apart, so that they push out nothing that the others can see."""
    kept = []
    counts = {True: 0, False: 0}
    for each in reversed(told):
        if counts[True] == LINES_KEPT:
            break
        counts[for_all := is_for_all(each)] += 1
        if counts[for_all] <= LINES_KEPT:
            kept.append(each)
    return kept[::-1]


def _last_lines(state: State, told: list[Telling]) -> dict[Id, Passage]:
    pcs = {each.name: each.id for each in state.combatants.values() if each.sheet.kind == "pc"}
    last = {}
    for telling in reversed(told):
        for event in reversed(telling[0]):
            if type(event) is Narrated and not (line := event.line).only_for:
                for name in (line.about, *line.among):
                    if name in pcs and line.leaves_a_mark:
                        last[pcs.pop(name)] = replace(passage_of(*telling), lines=(line,))
    return last
