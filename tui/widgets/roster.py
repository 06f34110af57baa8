"""The lines of the Party and Foes panes: a row for each, or a mob folded into a few lines."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property, partial

from winded.engine.model.sheet import FOES, PARTY, Id
from winded.engine.model.state import Combatant, State
from winded.engine.rules import zones
from winded.engine.rules.lookups import effects, mobs, tags, turn_order
from winded.engine.rules.options import model_of
from winded.tui.widgets.roster_columns import MARKS, Columns, reserves
from winded.tui.widgets.roster_groups import Batch, Group, groups
from winded.tui.widgets.roster_notes import asides, attack_text, notes
from winded.tui.widgets.text import ZONE_ROLES, Line, Span, fit, joined, on, width_of, wrap

_COMMA = (", ", "dim")
_ROOMY_NOTES = 34  # With this many cells for notes, nothing in them is shortened.
_PRINTED_WIDTH = 110


class RosterLine:
    """One line of a pane. It is drawn only if it is looked at, so a long list costs little."""

    def __init__(
        self, draw: Callable[[], Line], members: Sequence[Combatant] = (), x: int = 0, step: int = 0
    ) -> None:
        """Several `members` stand side by side from `x`, each `step` cells wide."""
        self._draw, self._members, self._x, self._step = draw, members, x, step

    @cached_property
    def line(self) -> Line:
        return self._draw()

    def who_at(self, x: int) -> Id | None:
        index = (x - self._x) // self._step if self._step else 0
        return self._members[index].id if 0 <= index < len(self._members) else None

    def has(self, who: Id | None) -> bool:
        return any(each.id == who for each in self._members)


class _Roster:
    """What follows from the state alone, which is kept while only the selection changes."""

    latest: "_Roster | None" = None

    def __init__(self, state: State) -> None:
        self.state = state
        self.groups = {party: groups(state, party) for party in (True, False)}
        self.tags = tags.by_id(state)
        self.acting = {each.id for each in turn_order.acting(state)}
        self.acted = state.fight.acted if state.fight else frozenset()
        self.places: dict[Id, str] = {}  # under individual initiative
        if state.fight and state.fight.individual:
            order = [each for each in turn_order.in_order(state) if each.present]
            self.places = {each.id: str(number) for number, each in enumerate(order, 1)}
        self._columns: dict[tuple[bool, int], Columns] = {}

    @classmethod
    def of(cls, state: State) -> "_Roster":
        if cls.latest is None or cls.latest.state is not state:
            cls.latest = cls(state)
        return cls.latest

    def members(self, party: bool) -> list[Combatant]:
        return [each for group in self.groups[party] for each in group.members]

    def columns(self, party: bool, width: int) -> Columns:
        if (party, width) not in self._columns:
            members = self.members(party)
            tag = max(len(self.tags[each.id]) for each in members)
            place = len(str(len(self.places))) if self.places else 0
            self._columns[party, width] = Columns(members, width, tag, place)
        return self._columns[party, width]


def display_order(state: State) -> list[Id]:
    """Everyone as they are shown: the party, and then the foes."""
    roster = _Roster.of(state)
    return [each.id for party in (True, False) for each in roster.members(party)]


def roster_title(state: State, party: bool) -> str:
    roster = _Roster.of(state)
    title = "Party" if party else "Foes"
    acting = [each for each in roster.members(party) if each.id in roster.acting]
    if not acting:
        return title
    if roster.places:
        return f"{title} · {acting[0].name} to act"
    sides = dict.fromkeys(each.sheet.side for each in acting)
    if sides.keys() <= {PARTY, FOES}:
        return f"{title} · to act"
    return f"{title} · {' and '.join(sides)} to act"


def roster_lines(
    state: State,
    party: bool,
    width: int,
    height: int,
    selected: Id | None,
    picked: Collection[Id],
    changed: Mapping[Id, str] | None = None,
) -> list[RosterLine]:
    """The headings, and then the party or everyone else, unfolded as far as `height` allows.

    `changed` says, in a replay, what the latest action did to each combatant.
    """
    roster = _Roster.of(state)
    if not roster.groups[party]:
        return [RosterLine(list), RosterLine(lambda: [("  Nobody yet.", "dim")])]
    return _Pane(roster, party, width, selected, picked, changed or {}).lines(height)


def all_rows(state: State) -> list[Line]:
    """Everyone's row with nothing folded or cut, for printing."""
    roster = _Roster.of(state)
    room = 100 * len(state.combatants)
    return [
        each.line
        for party in (True, False)
        if roster.groups[party]
        for each in roster_lines(state, party, _PRINTED_WIDTH, room, None, ())
    ]


class _Pane:
    def __init__(
        self,
        roster: _Roster,
        party: bool,
        width: int,
        selected: Id | None,
        picked: Collection[Id],
        changed: Mapping[Id, str],
    ) -> None:
        self.roster, self.state, self.groups = roster, roster.state, roster.groups[party]
        self.width, self.columns = width, roster.columns(party, width)
        self.selected, self.picked, self.changed = selected, picked, changed

    def lines(self, height: int) -> list[RosterLine]:
        """The fullest layout that fits, or else the shortest, which then scrolls."""
        sides = {group.members[0].sheet.side for group in self.groups} - {PARTY, FOES}
        fold = 1 + len(sides) + sum(len(group.members) for group in self.groups) > height
        layout = self._layout(fold, list_helpless=True)
        if len(layout) > height:
            layout = self._layout(fold, list_helpless=False)

        # Spare lines go to notes that do not fit beside their rows, the selected row's first.
        spare = height - len(layout)
        rows = [each for each in layout if isinstance(each, Combatant)]
        beneath: dict[Id, list[Line]] = {}
        for combatant in sorted(rows, key=lambda each: each.id != self.selected):
            if spare <= 0:
                break
            if 0 < len(more := self._notes_beneath(combatant)) <= spare:
                beneath[combatant.id] = more
                spare -= len(more)

        lines = []
        for each in layout:
            if isinstance(each, RosterLine):
                lines.append(each)
                continue
            lines.append(RosterLine(partial(self._row, each, each.id in beneath), [each]))
            for line in beneath.get(each.id, ()):
                lines.append(RosterLine(partial(self._shaded, line, each), [each]))
        return lines

    def _layout(self, fold: bool, list_helpless: bool) -> list[RosterLine | Combatant]:
        """The lines in order, with a combatant standing for its row."""
        layout: list[RosterLine | Combatant] = [RosterLine(self.columns.heading)]
        gone: list[Combatant] = []
        side = FOES
        for group in self.groups:
            first = group.members[0]
            if first.sheet.side not in (side, PARTY):
                side = first.sheet.side
                layout.append(RosterLine(partial(self._side_name, side)))
            if not fold:
                layout += group.members
            elif group.batches:
                layout += self._mob(group, list_helpless)
            elif first.present or first.sheet.side == PARTY or self._stands_out(first):
                layout.append(first)
            else:
                gone.append(first)
        if gone:
            batches = [
                Batch(((status, "dim"),), members)
                for status in ("dead", "fled")
                if (members := [each for each in gone if each.status == status])
            ]
            layout += self._counts(batches, MARKS)
        return layout

    def _stands_out(self, combatant: Combatant) -> bool:
        who = combatant.id
        return who == self.selected or who in self.changed or who in self.picked

    def _side_name(self, side: str) -> Line:
        return [("  ── ", "edge"), (side, "title"), (" ──", "edge")]

    # Rows

    def _row(self, combatant: Combatant, notes_are_beneath: bool) -> Line:
        who = combatant.id
        role = "friend" if combatant.sheet.side == PARTY else ""
        cells = {
            "place": (self.roster.places.get(who, ""), "dim"),
            "tag": (self.roster.tags[who], "key" if combatant.present else "dim"),
            "name": (combatant.name, role if combatant.present else "dim"),
        }
        if combatant.present:
            cells |= self.columns.health(combatant) | self.columns.numbers(combatant)
        line = [self._cursor(who), self._turn_mark(who), *self.columns.line(cells)]
        room = self.columns.for_notes
        urgent = [] if notes_are_beneath else self._notes(combatant)
        if _width(urgent) > room:
            return self._shaded(line + _shortened(urgent, room), combatant)
        if combatant.present:
            for aside in asides(self.state, combatant, room >= _ROOMY_NOTES):
                if not urgent or _width([*urgent, aside]) <= room:
                    urgent.append(aside)
        return self._shaded(line + joined(urgent, _COMMA), combatant)

    def _notes(self, combatant: Combatant) -> list[Span]:
        found: list[Span] = [(combatant.status, "dim")]
        if combatant.present:
            found = notes(self.state, combatant)
        if combatant.id in self.changed:
            found.insert(0, (f"« {self.changed[combatant.id]}", "aloud"))
        return found

    def _notes_beneath(self, combatant: Combatant) -> list[Line]:
        found = self._notes(combatant)
        if _width(found) <= self.columns.for_notes:
            return []
        return self._indented(joined(found, _COMMA), self.columns.indent)

    def _indented(self, line: Line, indent: int) -> list[Line]:
        return wrap([(" " * indent, ""), *line], self.width, indent)

    def _shaded(self, line: Line, combatant: Combatant) -> Line:
        if combatant.id == self.selected:
            return on(line, "selected", self.width)
        return fit(line, self.width)

    def _cursor(self, who: Id) -> Span:
        if who in self.picked:
            return "●", "key"
        return "›" if who == self.selected else " ", "key"

    def _turn_mark(self, who: Id) -> Span:
        if who not in self.roster.acting:
            return " ", ""
        return ("✓", "dim") if who in self.roster.acted else ("▶", "good")

    # Mobs

    def _mob(self, group: Group, list_helpless: bool) -> list[RosterLine | Combatant]:
        lines = self._mob_heading(group)
        counted = []
        for batch in group.batches:
            first = batch.members[0]
            if effects.able(first) or (first.present and list_helpless):
                lines += self._batch(batch)
            else:
                counted.append(batch)
        lines += self._counts(counted, self.columns.indent)
        # A cell has no room for a name, so whoever is selected or has just changed gets a row too.
        rows = [
            each
            for each in group.members
            if each.id == self.selected
            or each.id in self.changed
            or (each.id in self.picked and any(each in batch.members for batch in counted))
        ]
        return [*lines, *rows]

    def _mob_heading(self, group: Group) -> list[RosterLine]:
        typical = group.typical or group.members[0]
        able = sum(len(batch.members) for batch in group.batches if effects.able(batch.members[0]))
        acting = [each.id for each in group.members if each.id in self.roster.acting]
        waiting = [who for who in acting if who not in self.roster.acted]
        mark = self._turn_mark((waiting or acting or [""])[0])
        cells = {"name": (mobs.kind_of(typical), "title" if typical.present else "dim")}
        attack: Line = []
        if typical.present:
            cells |= self.columns.numbers(typical)
            cells["hp"] = (f"×{able}", "")
            if "attack" not in self.columns.widths:
                attack = [(attack_text(typical), "dim")]
        line = [(" ", ""), mark, *self.columns.line(cells)]
        if width_of(attack) <= self.columns.for_notes:
            lines = [line + attack]
        else:
            lines = [line, *self._indented(attack, self.columns.indent)]
        return [RosterLine(each.copy, group.members[:1]) for each in lines]

    def _batch(self, batch: Batch) -> list[RosterLine]:
        """What sets these apart, if anything does, and then a cell for each."""
        members = batch.members
        tag = self.columns.widths["tag"]
        points = max(len(self._points(each)) for each in members)
        step = 1 + tag + 1 + points + 1  # The cell starts with a mark, and ends with a space.
        lines = []
        start: Line = [(" " * (self.columns.indent - 1), "")]
        if batch.label:
            label = [*_count(batch), (":", "dim")]
            labelled = [(" " * self.columns.indent, ""), *label]
            if width_of(labelled) + step * len(members) <= self.width + 1:
                start = labelled
            else:
                wrapped = self._indented(label, self.columns.indent)
                lines = [RosterLine(line.copy) for line in wrapped]
        x = width_of(start)
        across = max(1, (self.width + 1 - x) // step)
        for index in range(0, len(members), across):
            some = members[index : index + across]
            lines.append(RosterLine(partial(self._cells, start, some, tag, points), some, x, step))
        return lines

    def _cells(self, start: Line, members: list[Combatant], tag: int, points: int) -> Line:
        line = list(start)
        for combatant in members:
            who = combatant.id
            mark = self._cursor(who)
            # When a whole side is to act, the mob's heading says so once.
            if mark[0] == " " and (who in self.roster.acted or self.roster.places):
                mark = self._turn_mark(who)
            zone = zones.zone(combatant) or 4
            role = ZONE_ROLES[zone] if zone > 2 else ""
            if not effects.able(combatant):
                role = "dim"
            cell = [
                mark,
                (self.roster.tags[who].rjust(tag), "key"),
                (
                    f" {self._points(combatant):<{points}}",
                    role if effects.able(combatant) else "dim",
                ),
            ]
            line += on(cell, "selected", width_of(cell)) if who == self.selected else cell
            line.append((" ", ""))
        return line[:-1]

    def _points(self, combatant: Combatant) -> str:
        """Its hit points, any reserves, and its place under individual initiative: "4+2◆ #7"."""
        text = str(combatant.hp)
        if more := reserves(model_of(combatant).gauge(combatant), 0):
            text += f"+{more}"
        if place := self.roster.places.get(combatant.id):
            text += f" #{place}"
        return text

    def _counts(self, batches: list[Batch], indent: int) -> list[RosterLine]:
        """As in "11 asleep 9t · 1 dead"."""
        line: Line = []
        for batch in batches:
            line += [(" · ", "dim"), *_count(batch)]
        return [RosterLine(each.copy) for each in self._indented(line[1:], indent)] if line else []


def _count(batch: Batch) -> Line:
    return [(f"{len(batch.members)} ", batch.label[0][1]), *joined(batch.label, _COMMA)]


def _width(found: list[Span]) -> int:
    return width_of(joined(found, _COMMA))


def _shortened(found: list[Span], room: int) -> Line:
    """As many notes as fit, or the start of the first, and how many more there are."""
    for shown in range(len(found) - 1, 0, -1):
        more = f" +{len(found) - shown}"
        if _width(found[:shown]) + len(more) <= room:
            return [*joined(found[:shown], _COMMA), (more, "title")]
    more = f"+{len(found) - 1}" if len(found) > 1 else ""
    return [*fit(found[:1], room - len(more)), (more, "title")]
