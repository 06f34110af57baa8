"""One combatant's row: its name, points, zone and armour class, and notes on its state."""

from msgspec import Struct
from rich.cells import cell_len

from winded.engine.model.sheet import FOES, PARTY
from winded.engine.model.state import Combatant, State
from winded.engine.rules import zones
from winded.engine.rules.hp_models.model import Gauge
from winded.engine.rules.lookups import armour, effects
from winded.engine.rules.options import model_of, zero_of
from winded.tui.widgets.text import ZONE_ROLES, Line, bar, joined, padded

INDENT = 5  # cells before the name: the cursor, the turn mark and the tag
ROOMY = 90  # A pane wider than this has longer bars, and names every helmet.
_WEAPONS_SHOW = 110  # A pane wider than this also shows weapons and morale.
_MOST_PIPS = 8
_SHORTEST_NAME, _LONGEST_NAME = 6, 24
_SHORTEST_BAR = 4
_LONGEST_WEAPON = 30
_ZONE_WIDTH = 5
_GAPS = 3  # the spaces after the name, the bar and the points


class Columns(Struct, frozen=True):
    """The width of each column. One with a width of 0 is left out."""

    name: int
    rank: int
    bar: int
    points: int
    reserves: int
    ac: int
    weapon: int
    helmets: bool  # whether the armour class column has a cell for the helmet mark


def fit_columns(combatants: list[Combatant], width: int) -> Columns:
    """Columns that suit all these combatants in a pane of this width."""
    sheets = [combatant.sheet for combatant in combatants]
    gauges = [model_of(combatant).gauge(combatant) for combatant in combatants]
    name = min(_LONGEST_NAME, max(cell_len(sheet.name) for sheet in sheets))
    rank = max(len(_rank(combatant)) for combatant in combatants)
    # Wide enough for full health too, so that the column stays put as points come and go.
    points = max(max(len(_points(gauge)), len(f"{gauge.most}/{gauge.most}")) for gauge in gauges)
    reserves = max(len(_reserves(gauge)) for gauge in gauges)

    helmets = any(sheet.helmet for sheet in sheets)
    ac = len("5 [14]")
    if helmets:
        ac += 1
    # Outside this range an armour class is, or may soon become, as long as "-1 [20]".
    if any(sheet.ac < 10 or sheet.ac > 17 for sheet in sheets):
        ac += 1

    # The name, the rank and the bar share what the other columns leave. The rank gives way first.
    room = width - INDENT - points - _ZONE_WIDTH - ac - _GAPS
    if reserves:
        room -= reserves + 1
    if room < name + rank + 7:  # It would leave the bar fewer than six cells.
        rank = 0
    if rank:
        room -= rank + 1
    longest_bar = 16 if width > ROOMY else 8
    bar_width = max(_SHORTEST_BAR, min(longest_bar, room - name))
    name = max(_SHORTEST_NAME, min(name, room - bar_width))

    weapon = 0
    if width > _WEAPONS_SHOW:
        weapon = min(_LONGEST_WEAPON, max(len(sheet.weapon) for sheet in sheets))
    return Columns(name, rank, bar_width, points, reserves, ac, weapon, helmets)


def row(state: State, combatant: Combatant, columns: Columns, acting: bool) -> Line:
    """The columns from the turn mark to the weapon. `acting` is whether it is its turn."""
    line = [
        (_turn_mark(state, combatant) if acting else " ", "good"),
        (f" {combatant.tag or ' '} ", "key"),
        (padded(combatant.name, columns.name) + " ", _name_role(combatant)),
    ]
    if columns.rank:
        line.append((padded(_rank(combatant), columns.rank) + " ", "dim"))
    if not combatant.present:
        return [*line, (combatant.status, "dim")]

    line += _health(state, combatant, columns)
    ac = armour.both_ways(effects.armour_class(combatant))
    if columns.helmets:
        ac += "^" if combatant.sheet.helmet else " "
    line.append((ac.rjust(columns.ac), ""))
    if columns.weapon:
        morale = "" if combatant.sheet.kind == "pc" else f"ML {combatant.sheet.ml}"
        line.append((f"  {padded(combatant.sheet.weapon, columns.weapon)} {morale:<5}", "dim"))
    return line


def notes(state: State, combatant: Combatant, roomy: bool = True) -> Line:
    """All that is out of the ordinary about a combatant, separated by commas."""
    if not combatant.present:
        return []
    sheet = combatant.sheet
    found: Line = []
    if combatant.down:
        found.append((zero_of(state, combatant).plight(combatant).upper(), "bad"))
        if combatant.aided:
            found.append(("aided", "good"))
    for condition in combatant.conditions:
        found.append((f"{condition.name} {state.left(condition)}".strip(), "warn"))
    found += [(name, "warn") for name in effects.implied_conditions(combatant)]
    for injury in combatant.injuries:
        days = state.days_left(injury)
        lasts = f"{days}d" if days else "for good"
        found.append((f"{effects.injury_name(injury)} {lasts}", "bad"))
    if any(declared_for >= state.rounds for declared_for in combatant.declared):
        found.append(("counterspell", "key"))
    if sheet.unseen:
        found.append(("unseen", "key"))
    usual_side = PARTY if sheet.kind == "pc" else FOES
    if sheet.side != usual_side:
        found.append((sheet.side, "dim"))
    # The armour class already has a ^, so a helmet alone is not worth a second line.
    if sheet.helmet and (roomy or found):
        found.append(("helmet", "dim"))
    return joined(found, (", ", "dim"))


def _turn_mark(state: State, combatant: Combatant) -> str:
    has_acted = state.fight is not None and combatant.id in state.fight.acted
    return "✓" if has_acted else "▶"


def _name_role(combatant: Combatant) -> str:
    if not combatant.present:
        return "dim"
    return "friend" if combatant.sheet.side == PARTY else ""


def _rank(combatant: Combatant) -> str:
    """A PC's class and level, as in "F3"."""
    sheet = combatant.sheet
    return f"{sheet.calling[:1].upper()}{sheet.level}" if sheet.kind == "pc" else ""


def _health(state: State, combatant: Combatant, columns: Columns) -> Line:
    """The bar, the points, any reserves, and the zone."""
    gauge = model_of(combatant).gauge(combatant)
    zone, told_zone = zones.zone(combatant), zones.told_zone(state, combatant)
    bar_role = "dim" if zone is None else ZONE_ROLES[zone]
    line = [
        (bar(gauge.left, gauge.most, columns.bar, gauge.inner), bar_role),
        (f" {_points(gauge):>{columns.points}} ", "bad" if combatant.down else ""),
    ]
    if columns.reserves:
        line.append((_reserves(gauge).ljust(columns.reserves) + " ", "friend"))
    if zone is None:
        text, role = "", "dim"
    elif told_zone == zone:
        text, role = f"z{zone}", "dim"
    else:
        text, role = f"z{zone}→{told_zone}", "bad"
    return [*line, (text.ljust(_ZONE_WIDTH), role)]


def _points(gauge: Gauge) -> str:
    return f"{gauge.left}/{gauge.most}"


def _reserves(gauge: Gauge) -> str:
    """What a model keeps beside hit points: fatigue points, reserve dice or a reserve pool."""
    if gauge.inner is not None:
        return f"{gauge.inner:>2}fp"
    if gauge.pips:
        left, most = gauge.pips
        if most > _MOST_PIPS:
            return f"◆{left}/{most}"
        return "◆" * left + "◇" * (most - left)
    if gauge.pool:
        left, most = gauge.pool
        if most:
            return f"{bar(left, most, 4)} {left}"
    return ""
