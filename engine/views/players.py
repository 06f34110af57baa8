"""What the players may know (Z1). All that is shown to them is built from this, never the state.

Nothing is filtered out here: each field is named in, so a new secret is hidden until someone
chooses to show it.
"""

import re
from collections.abc import Iterable

from msgspec import Struct

from winded.engine.model.sheet import PARTY
from winded.engine.model.state import Combatant, Spoken, State
from winded.engine.rules import zones
from winded.engine.rules.lookups import effects, turn_order
from winded.engine.rules.options import model_of, option
from winded.engine.wording import counted, listed, plain

# The same for the living and the undead, so that the word does not give a vampire away.
ZONE_WORDS = {1: "steady", 2: "pressed", 3: "flagging", 4: "staggering"}
LINES_SHOWN = 8


class Figure(Struct, frozen=True):
    """A combatant, as the players see it."""

    name: str
    side: str
    pc: bool
    state: str  # one of ZONE_WORDS, or unconscious, dying, dead or fled
    zone: int | None  # as told; None for one who is not up
    acting: bool
    conditions: tuple[str, ...]
    injuries: tuple[str, ...]
    points: str  # "9/11 hp, 2 reserves": only the party's, and only with hidden=foes

    @property
    def gone(self) -> bool:
        return self.state in ("dead", "fled")


class HeardLine(Struct, frozen=True):
    """A line that was read aloud."""

    about: str  # a name, or "" for everyone
    text: str
    you: str  # the same, said to the PC that it is about; or ""


class PlayersView(Struct, frozen=True):
    day: int
    round: int  # 0 outside a fight
    turn: str  # whose it is: "Party", "Party and Foes", "Brand"; or ""
    combatants: tuple[Figure, ...]  # as added, or in their order of individual initiative
    lines: tuple[HeardLine, ...]  # the newest last


def players_view(state: State) -> PlayersView:
    fight = state.fight
    seen = [combatant for combatant in turn_order.in_order(state) if not combatant.sheet.unseen]
    acting = _seen_to_act(state)
    by_name = fight is not None and fight.individual
    turn = dict.fromkeys(
        combatant.name if by_name else side_title(combatant.sheet.side) for combatant in acting
    )
    ids = {combatant.id for combatant in acting}
    return PlayersView(
        state.day,
        state.round,
        plain(listed(turn)),
        tuple(_figure(state, combatant, combatant.id in ids) for combatant in seen),
        heard(state, state.lines)[-LINES_SHOWN:],
    )


def side_title(side: str) -> str:
    return side[:1].upper() + side[1:]


def heard(state: State, lines: Iterable[Spoken]) -> tuple[HeardLine, ...]:
    """The lines, less any from before someone in them became unseen."""
    everyone = state.combatants.values()
    hidden = {
        name
        for combatant in everyone
        if combatant.sheet.unseen and combatant.was_seen
        for name in _called(combatant)
    }
    if hidden:
        # The longest name wins, so that an unseen "Orc" is not found in "Orc Chief".
        names = sorted(
            (name for combatant in everyone for name in _called(combatant)), key=len, reverse=True
        )
        named = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w| \d)").findall
        lines = [
            line
            for line in lines
            if hidden.isdisjoint((line.about, *named(line.text), *named(line.you)))
        ]
    return tuple(HeardLine(plain(line.about), plain(line.text), plain(line.you)) for line in lines)


def _called(combatant: Combatant) -> tuple[str, ...]:
    return combatant.name, f"the {combatant.name.lower()}", f"The {combatant.name.lower()}"


def _figure(state: State, combatant: Combatant, acting: bool) -> Figure:
    zone = zones.told_zone(state, combatant)
    own = combatant.sheet.side == PARTY and option(state, "hidden") == "foes"
    return Figure(
        name=plain(combatant.name),
        side=plain(combatant.sheet.side),
        pc=combatant.sheet.kind == "pc",
        state=ZONE_WORDS[zone] if zone else combatant.status,
        zone=zone,
        acting=acting,
        conditions=tuple(map(plain, effects.condition_names(combatant))),
        injuries=tuple(map(effects.injury_name, combatant.injuries)),
        points=_points(combatant) if own else "",
    )


def _points(combatant: Combatant) -> str:
    parts = [f"{combatant.hp}/{combatant.max_hp} {model_of(combatant).hp_name}"]
    if combatant.fp is not None:
        parts.append(f"{combatant.fp} FP")
    if combatant.max_reserves:
        parts.append(counted(combatant.reserves or 0, "reserve"))
    return ", ".join(parts)


def _seen_to_act(state: State) -> list[Combatant]:
    """Those whose turn it seems to be.

    A gap in the turns would give the unseen away. So a turn in which nobody is seen to act is
    shown as that of the next who can, or at the end of a round, as that of the last.
    """
    fight = state.fight
    if fight is None:
        return []
    seen = [combatant for combatant in state.combatants.values() if not combatant.sheet.unseen]
    now = turn_order.members_now(fight)
    # To strike back while falling takes a tie, and one with an unseen side must not show.
    tied = len({turn_order.seat(fight, combatant) for combatant in seen}.intersection(now)) > 1
    acting = [
        combatant
        for combatant in turn_order.acting(state)
        if not combatant.sheet.unseen and (tied or combatant.status == "up")
    ]
    if acting:
        return acting
    able = [combatant for combatant in seen if effects.able(combatant)]
    for place in (*fight.order[fight.at + 1 :], *reversed(fight.order[: fight.at])):
        if ready := [
            combatant for combatant in able if turn_order.seat(fight, combatant) in place.members
        ]:
            return ready
    return []
