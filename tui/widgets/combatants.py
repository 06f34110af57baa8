"""The Combatants pane."""

from collections.abc import Collection, Mapping

from msgspec import Struct
from rich.cells import cell_len

from winded.engine.model.sheet import FOES, PARTY, Id
from winded.engine.model.state import Combatant, State
from winded.engine.rules import zones
from winded.engine.rules.hp_models.model import Gauge
from winded.engine.rules.lookups import armour, effects, turn_order
from winded.engine.rules.options import model_of, zero_of
from winded.tui.widgets.text import Line, bar, box, fit, more, on, padded, width_of, wrap

_ZONE_ROLES = {1: "good", 2: "good", 3: "warn", 4: "bad", None: "dim"}
_MOST_PIPS = 8
_LONGEST_NAME = 24
_INDENT = 5
_STEADY = 24  # Up to this many rows, the columns never move as the selection does.


def _numbers(gauge: Gauge) -> str:
    return f"{gauge.left}/{gauge.most}"


def _reserves(gauge: Gauge) -> str:
    if gauge.inner is not None:
        return f"{gauge.inner:>2}fp"
    if gauge.pips:
        left, most = gauge.pips
        return "◆" * left + "◇" * (most - left) if most <= _MOST_PIPS else f"◆{left}/{most}"
    if gauge.pool and gauge.pool[1]:
        return f"{bar(*gauge.pool, 4)} {gauge.pool[0]}"
    return ""


def _rank(combatant: Combatant) -> str:
    sheet = combatant.sheet
    return f"{sheet.calling[:1].upper()}{sheet.level}" if sheet.kind == "pc" else ""


def _notes(state: State, combatant: Combatant, roomy: bool = True) -> Line:
    """All that is out of the ordinary about it."""
    if not combatant.present:
        return []
    sheet = combatant.sheet
    notes = [(zero_of(state, combatant).plight(combatant).upper(), "bad")] if combatant.down else []
    notes += [("aided", "good")] * (combatant.down and combatant.aided)
    notes += [(f"{m.name} {state.left(m)}".strip(), "warn") for m in combatant.conditions]
    notes += [(name, "warn") for name in effects.implied_conditions(combatant)]
    for injury in combatant.injuries:
        days = state.days_left(injury)
        notes.append((f"{effects.injury_name(injury)} {f'{days}d' if days else 'for good'}", "bad"))
    notes += [("counterspell", "key")] * any(each >= state.rounds for each in combatant.declared)
    notes += [("unseen", "key")] * sheet.unseen
    if sheet.side != (PARTY if sheet.kind == "pc" else FOES):
        notes.append((sheet.side, "dim"))
    # The row has its mark, so a helmet alone is not worth a second line.
    notes += [("helmet", "dim")] * (sheet.helmet and (roomy or bool(notes)))
    return [span for note in notes for span in ((", ", "dim"), note)][1:]


class _Columns(Struct, frozen=True):
    name: int
    rank: int
    bar: int
    numbers: int
    reserves: int
    ac: int
    helmets: bool
    arms: int

    @classmethod
    def for_table(cls, everyone: list[Combatant], width: int) -> "_Columns":
        gauges = [model_of(combatant).gauge(combatant) for combatant in everyone]
        name = min(_LONGEST_NAME, max(cell_len(combatant.name) for combatant in everyone))
        rank = max(len(_rank(combatant)) for combatant in everyone)
        numbers = max(max(len(_numbers(g)), 2 * len(str(g.most)) + 1) for g in gauges)
        reserves = max(len(_reserves(gauge)) for gauge in gauges)
        helmets = any(combatant.sheet.helmet for combatant in everyone)
        ac = 6 + helmets + any(not 10 <= combatant.sheet.ac <= 17 for combatant in everyone)
        # What is left once the tag, zone and spaces have theirs is shared by name, rank and bar.
        room = width - _INDENT - numbers - reserves - bool(reserves) - ac - 8
        rank = rank if room >= name + rank + 7 else 0
        room -= rank + bool(rank)
        arms = min(30, max(len(combatant.sheet.weapon) for combatant in everyone)) * (width > 110)
        length = max(4, min(16 if width > 90 else 8, room - name))
        return cls(
            max(6, min(name, room - length)), rank, length, numbers, reserves, ac, helmets, arms
        )


class CombatantsPane:
    def __init__(self) -> None:
        self.top = 0
        self.drawn: list[Id] = []  # whose each line is, for the mouse

    def wanted(self, state: State, width: int) -> int:
        """Roughly the lines that it would take to show everyone."""
        everyone = state.combatants.values()
        second = sum(
            o.present and bool(o.conditions or o.injuries or o.down or o.sheet.unseen)
            for o in everyone
        )
        return len(everyone) + (second if width < 90 else 0)

    def draw(
        self,
        state: State,
        size: tuple[int, int],
        selected: Id | None,
        focus: bool = False,
        picked: Collection[Id] = (),
        changed: Mapping[Id, str] | None = None,
    ) -> list[Line]:
        everyone, (width, height) = turn_order.in_order(state), (size[0] - 2, size[1] - 2)
        self.drawn = []
        if not everyone:
            return box("Combatants", [[(" Nobody is on the table.", "dim")]], *size, focus)
        cursor_at = next(
            (at for at, combatant in enumerate(everyone) if combatant.id == selected), 0
        )
        # Only rows that could show set the columns, so that a horde costs no more than a band.
        reach = max(height, _STEADY)
        near = everyone[max(0, cursor_at - reach) : cursor_at + reach]
        columns = _Columns.for_table(near, width)
        acting = {combatant.id for combatant in turn_order.acting(state)}
        rows: dict[int, list[Line]] = {}

        def row(at: int) -> list[Line]:
            if at not in rows:
                combatant = everyone[at]
                cursor = "●" if combatant.id in picked else "›" if combatant.id == selected else " "
                line = [(cursor, "key"), *_row(state, combatant, columns, acting)]
                notes = _notes(state, combatant, width > 90)
                if changed and combatant.id in changed:
                    notes[:0] = [(f"« {changed[combatant.id]}" + " · " * bool(notes), "aloud")]
                rows[at] = _with_notes(line + _arms(combatant, columns), notes, width)
                if combatant.id == selected:
                    rows[at] = [on(line, "selected", width) for line in rows[at]]
            return rows[at]

        def top_for(last: int) -> int:
            """The highest top from which that row still shows."""
            top, room = last, height - len(row(last))
            while top and (room := room - len(row(top - 1))) >= 0:
                top -= 1
            return top

        self.top = min(cursor_at, max(self.top, top_for(cursor_at)))
        if self.top + height > len(everyone):
            self.top = min(self.top, top_for(len(everyone) - 1))
        lines: list[Line] = []
        end = self.top
        while end < len(everyone) and len(lines) < height:
            lines += row(end)
            self.drawn += [everyone[end].id] * len(row(end))
            end += 1
        return box("Combatants", lines, *size, focus, more(self.top, len(everyone) - end))


def all_rows(state: State) -> list[Line]:
    """With no box and no scrolling, for printing."""
    everyone, acting = (
        turn_order.in_order(state),
        {combatant.id for combatant in turn_order.acting(state)},
    )
    if not everyone:
        return []
    columns = _Columns.for_table(everyone, 90)
    return [
        [*_row(state, combatant, columns, acting), (" ", ""), *_notes(state, combatant)]
        for combatant in everyone
    ]


def _row(state: State, combatant: Combatant, columns: _Columns, acting: Collection[Id]) -> Line:
    acted = state.fight is not None and combatant.id in state.fight.acted
    turn = " " if combatant.id not in acting else "✓" if acted else "▶"
    role = "dim" if not combatant.present else "friend" if combatant.sheet.side == PARTY else ""
    line = [
        (turn, "good"),
        (f" {combatant.tag or ' '} ", "key"),
        (padded(combatant.name, columns.name) + " ", role),
    ]
    line += [(padded(_rank(combatant), columns.rank) + " ", "dim")] * bool(columns.rank)
    if not combatant.present:
        return [*line, (combatant.status, "dim")]
    gauge, true, told = (
        model_of(combatant).gauge(combatant),
        zones.zone(combatant),
        zones.told_zone(state, combatant),
    )
    line += [
        (bar(gauge.left, gauge.most, columns.bar, gauge.inner), _ZONE_ROLES[true]),
        (f" {_numbers(gauge):>{columns.numbers}} ", "bad" if combatant.down else ""),
    ]
    line += [(_reserves(gauge).ljust(columns.reserves) + " ", "friend")] * bool(columns.reserves)
    zone = "" if true is None else f"z{true}" if told == true else f"z{true}→{told}"
    ac = armour.both_ways(effects.armour_class(combatant))
    ac += ("^" if combatant.sheet.helmet else " ") * columns.helmets
    return [*line, (f"{zone:<5}", "dim" if told == true else "bad"), (f"{ac:>{columns.ac}}", "")]


def _arms(combatant: Combatant, columns: _Columns) -> Line:
    """Where there is room: what it fights with, and its morale."""
    if not (columns.arms and combatant.present):
        return []
    morale = f"ML {combatant.sheet.ml}" * (combatant.sheet.kind != "pc")
    return [(f"  {padded(combatant.sheet.weapon, columns.arms)} {morale:<5}", "dim")]


def _with_notes(line: Line, notes: Line, width: int) -> list[Line]:
    if not notes:
        return [line]
    if width_of(line) + 1 + width_of(notes) <= width:
        return [[*line, (" ", ""), *notes]]
    return [fit(line, width), *wrap([(" " * _INDENT, ""), *notes], width, _INDENT, most=3)]
