"""The odds as lines: one model in full, the models side by side, and a day of fights."""

from collections.abc import Mapping, Sequence
from math import ceil, floor

from winded.engine.odds.figures import LEAVES_OUT, Chance, Figures
from winded.engine.odds.trial import Trial
from winded.engine.rules.hp_models import MODELS
from winded.engine.wording import counted
from winded.tui.widgets.text import Line, Span, bar, block_of, padded, width_of, wrap

Odds = Mapping[str, Figures]  # by model

_LABEL = 15
_CELL = 14  # holds "100% (99–100)"
_PLOT_ROWS = 5
_CHIEF = ("Party wins", "A PC dies")
_ANY_PC = {"dies": "A PC dies", "injured": "An injury", "loses_ability": "Ability loss"}
_EACH_PC = {"drops": "drops", "dies": "dies", "injured": "injured", "loses_ability": "ability loss"}


def chance(of: Chance) -> Line:
    """Rounding never turns the rare into the impossible, or narrows an interval."""
    percent, (low, high) = round(100 * of.share), of.interval
    shown = str(percent)
    if 0 < of.times < of.runs:
        shown = "<1" if percent == 0 else ">99" if percent == 100 else shown
    return [(f"{shown:>3}%", ""), (f" ({floor(100 * low)}–{ceil(100 * high)})", "dim")]


def heading(trial: Trial, done: int) -> str:
    state = trial.state
    start = f"from round {state.round}" if state.fight else "from the first round"
    runs = counted(done, "run") if done == trial.runs else f"{done:,} of {trial.runs:,} runs"
    return f"Odds {start} · {runs} · 95% intervals in brackets"


def leaves_out(width: int) -> list[Line]:
    return wrap([(f" {LEAVES_OUT}", "dim")], width, 1)


def fight_lines(odds: Odds, width: int) -> list[Line]:
    if len(odds) > 1:
        return _side_by_side(odds, width)
    ((model, combatant),) = odds.items()
    return _in_full(model, combatant, width)


def _headlines(odds: Odds) -> list[tuple[str, str, list[Chance]]]:
    """Each one's label and colour, and its chance under each model."""
    rows = [
        ("Party wins", "good", [each.results["win"] for each in odds.values()]),
        ("A draw", "warn", [each.results["draw"] for each in odds.values()]),
    ]
    for fate, label in _ANY_PC.items():
        chances = [each.any_pc[fate] for each in odds.values()]
        rows.append((label, "bad" if fate == "dies" else "warn", chances))
    # Of the lesser ones, what never happened gets no row.
    return [row for row in rows if row[0] in _CHIEF or any(each.times for each in row[2])]


def _points(model: str, kind: str) -> str:
    return {"hp": MODELS[model].hp_name, "fp": "FP"}.get(kind, kind)


def _label(text: str, role: str = "") -> Span:
    return (f" {padded(text, _LABEL - 2)} ", role)


def _row(first: Span, cells: Sequence[Line], cell: int) -> Line:
    line = [first]
    for each in cells:
        line += [*each, (" " * max(1, cell - width_of(each)), "")]
    return line


def _in_full(model: str, odds: Figures, width: int) -> list[Line]:
    lines: list[Line] = [[_label(""), (model, "title")]]
    room = max(5, min(40, width - _LABEL - _CELL - 1))
    for label, role, (each,) in _headlines({model: odds}):
        lines.append([_label(label), (f"{bar(each.share, 1, room)} ", role), *chance(each)])
    nine = f"{odds.rounds:.1f} on average, and at most {odds.rounds_90} in nine fights of ten"
    lines += wrap([_label("Rounds"), (nine, "")], width, _LABEL)
    if odds.left:
        shares = (f"{share:.0%} of their {_points(model, k)}" for k, share in odds.left.items())
        left = f"the PCs have {', '.join(shares)}"
        lines += wrap([_label("After a win"), (left, "")], width, _LABEL)
    return [*lines, [], *_each_pc(model, odds, width)] if odds.pcs else lines


def _each_pc(model: str, odds: Figures, width: int) -> list[Line]:
    fates = [
        fate
        for fate in _EACH_PC
        if fate in ("drops", "dies") or any(pc.fates[fate].times for pc in odds.pcs.values())
    ]
    titles: list[Line] = [[(f" {_EACH_PC[fate]}", "dim")] for fate in fates]
    lines = [[*_row(_label(""), titles, _CELL), (" left after a win" * bool(odds.left), "dim")]]
    for name, pc in odds.pcs.items():
        left = ", ".join(f"{mean:.1f} {_points(model, kind)}" for kind, mean in pc.left.items())
        row = _row(_label(name, "friend"), [chance(pc.fates[fate]) for fate in fates], _CELL)
        lines.append([*row, (f" {left}", "")])
    return [part for line in lines for part in wrap(line, width, _LABEL + 1)]


def _cell(odds: Odds, width: int) -> int:
    return max(_CELL, min(24, (width - _LABEL) // len(odds)))


def _side_by_side(odds: Odds, width: int) -> list[Line]:
    cell = _cell(odds, width)
    lines = [_row(_label(""), [[(model, "title")] for model in odds], cell)]
    for label, role, chances in _headlines(odds):
        if label in _CHIEF:
            bars = [[(bar(each.share, 1, cell - 2), role)] for each in chances]
            lines.append(_row(_label(label), bars, cell))
            label = ""
        lines.append(_row(_label(label), [chance(each) for each in chances], cell))
    rounds = [[(f"{each.rounds:4.1f}", "")] for each in odds.values()]
    lines.append(_row(_label("Rounds"), rounds, cell))
    left = [
        [f"{share:4.0%} {_points(model, kind)}" for kind, share in each.left.items()]
        for model, each in odds.items()
    ]
    for at in range(max(map(len, left))):
        shares = [[("".join(each[at : at + 1]), "")] for each in left]
        lines.append(_row(_label("" if at else "After a win"), shares, cell))
    for name in next(iter(odds.values())).pcs:
        lead, room = name, _LABEL - len("  drops ")
        if width_of([(name, "")]) > room:
            lines.append([(f" {name}", "friend")])
            lead = ""
        for fate in ("drops", "dies"):
            label = f"{padded(lead if fate == 'drops' else '', room)} {fate}"
            cells = [chance(each.pcs[name].fates[fate]) for each in odds.values()]
            lines.append(_row(_label(label, "friend"), cells, cell))
    return lines


def day_lines(odds: Odds, width: int) -> list[Line]:
    """Survival against the number of fights: a plot for each model, with its figures beneath."""
    cell = _cell(odds, width)
    fights = len(next(iter(odds.values())).fights)
    room = cell - 2 if len(odds) > 1 else max(cell, width - _LABEL - 1)
    columns = min(fights, room)
    # With more fights than columns, evenly spaced ones stand for the rest.
    shown = [at * (fights - 1) // max(1, columns - 1) for at in range(columns)]
    step = min(6, (room + 1) // columns)
    lines = [_row(_label("Survival", "title"), [[(model, "title")] for model in odds], cell)]
    for level in reversed(range(_PLOT_ROWS)):
        plots = [
            "".join(_column(each.fights[at]["win"], level, step) for at in shown).rstrip()
            for each in odds.values()
        ]
        scale = f"{(level + 1) / _PLOT_ROWS:.0%} ▔ ".rjust(_LABEL)
        lines.append(_row((scale, "dim"), [[(plot, "good")] for plot in plots], cell))
    if step > len(str(fights)):
        axis = "".join(f"{at + 1:<{step}}" for at in shown).rstrip()
    else:
        axis = "1" + str(fights).rjust(step * (columns - 1))
    lines.append(_row(("fights ".rjust(_LABEL), "dim"), [[(axis, "dim")]] * len(odds), cell))
    for key, title in (("win", "Wins them all"), ("no_deaths", "Wins them all, and no PC dies")):
        lines.append([(f" {title}", "title")])
        for at in range(fights):
            cells = [chance(each.fights[at][key]) for each in odds.values()]
            lines.append(_row(_label(f"  {counted(at + 1, 'fight')}"), cells, cell))
    return lines


def _column(of: Chance, level: int, step: int) -> str:
    eighths = max(round(of.share * 8 * _PLOT_ROWS), of.times > 0) - 8 * level
    block = block_of(eighths) if level or of.times else "·"
    return (block * max(1, step - 1)).ljust(step)
