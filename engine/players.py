"""What the players may know (Z1). All that is shown to them is built from this, never the state.

Nothing is filtered out here: each field is named in, so a new secret is hidden until someone
chooses to show it.
"""

import re
from collections.abc import Iterable

from msgspec import Struct

from winded.engine.language.words import plain
from winded.engine.refusal import counted, listed
from winded.engine.rules import effects, status, zones
from winded.engine.rules.options import model_of, option
from winded.engine.sheet import PARTY
from winded.engine.state import Combatant, Spoken, State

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


class Line(Struct, frozen=True):
    """A line that was read aloud."""

    about: str  # a name, or "" for everyone
    text: str
    you: str  # the same, said to the PC that it is about; or ""


class PlayersView(Struct, frozen=True):
    day: int
    round: int  # 0 outside a fight
    turn: str  # whose it is: "Party", "Party and Foes", "Brand"; or ""
    combatants: tuple[Figure, ...]  # as added, or in their order of individual initiative
    lines: tuple[Line, ...]  # the newest last


def players_view(state: State) -> PlayersView:
    fight = state.fight
    seen = [one for one in status.in_order(state) if not one.sheet.unseen]
    acting = _seen_to_act(state)
    by_name = fight is not None and fight.individual
    turn = dict.fromkeys(one.name if by_name else side_title(one.sheet.side) for one in acting)
    ids = {one.id for one in acting}
    return PlayersView(
        state.day,
        state.round,
        plain(listed(turn)),
        tuple(_figure(state, one, one.id in ids) for one in seen),
        heard(state, state.lines)[-LINES_SHOWN:],
    )


def side_title(side: str) -> str:
    return side[:1].upper() + side[1:]


def heard(state: State, lines: Iterable[Spoken]) -> tuple[Line, ...]:
    """The lines, less any from before someone in them became unseen."""
    everyone = state.combatants.values()
    hidden = {
        name for one in everyone if one.sheet.unseen and one.was_seen for name in _called(one)
    }
    if hidden:
        # The longest name wins, so that an unseen "Orc" is not found in "Orc Chief".
        names = sorted((name for one in everyone for name in _called(one)), key=len, reverse=True)
        named = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w| \d)").findall
        lines = [
            line
            for line in lines
            if hidden.isdisjoint((line.about, *named(line.text), *named(line.you)))
        ]
    return tuple(Line(plain(line.about), plain(line.text), plain(line.you)) for line in lines)


def _called(one: Combatant) -> tuple[str, ...]:
    return one.name, f"the {one.name.lower()}", f"The {one.name.lower()}"


def _figure(state: State, one: Combatant, acting: bool) -> Figure:
    zone = zones.told_zone(state, one)
    own = one.sheet.side == PARTY and option(state, "hidden") == "foes"
    return Figure(
        name=plain(one.name),
        side=plain(one.sheet.side),
        pc=one.sheet.kind == "pc",
        state=ZONE_WORDS[zone] if zone else one.status,
        zone=zone,
        acting=acting,
        conditions=tuple(map(plain, effects.condition_names(one))),
        injuries=tuple(map(effects.injury_name, one.injuries)),
        points=_points(one) if own else "",
    )


def _points(one: Combatant) -> str:
    parts = [f"{one.hp}/{one.max_hp} {model_of(one).hp_name}"]
    if one.fp is not None:
        parts.append(f"{one.fp} FP")
    if one.max_reserves:
        parts.append(counted(one.reserves or 0, "reserve"))
    return ", ".join(parts)


def _seen_to_act(state: State) -> list[Combatant]:
    """Those whose turn it seems to be.

    A gap in the turns would give the unseen away. So a turn in which nobody is seen to act is
    shown as that of the next who can, or at the end of a round, as that of the last.
    """
    fight = state.fight
    if fight is None:
        return []
    seen = [one for one in state.combatants.values() if not one.sheet.unseen]
    now = status.members_now(fight)
    # To strike back while falling takes a tie, and one with an unseen side must not show.
    tied = len({status.seat(fight, one) for one in seen}.intersection(now)) > 1
    acting = [
        one for one in status.acting(state) if not one.sheet.unseen and (tied or one.status == "up")
    ]
    if acting:
        return acting
    able = [one for one in seen if effects.able(one)]
    for place in (*fight.order[fight.at + 1 :], *reversed(fight.order[: fight.at])):
        if ready := [one for one in able if status.seat(fight, one) in place.members]:
            return ready
    return []
