"""The players' view in a terminal. It is given that view, and never the state."""

from collections import Counter
from collections.abc import Iterable

from rich.cells import cell_len

from winded.engine.views.players import PlayersView, SeenCombatant
from winded.tui.view import Body, Footer, Pane, Scroll, View
from winded.tui.widgets.text import (
    ZONE_ROLES,
    Line,
    Span,
    on,
    padded,
    spread,
    wrap,
    wrap_all,
)

_LONGEST_NAME = 30


def when(view: PlayersView) -> str:
    """As in "Day 1 · Round 2 · party to act"."""
    parts = [f"Day {view.day}"]
    if view.round:
        parts.append(f"Round {view.round}")
        if view.turn:
            parts.append(f"{view.turn} to act")
    return " · ".join(parts)


def figure_lines(view: PlayersView) -> list[Line]:
    """A line for each combatant, with the dead and the fled last."""
    name_width = _name_width(figure.name for figure in view.combatants)
    gone_last = sorted(view.combatants, key=lambda figure: figure.gone)
    return [_figure_line(figure, name_width) for figure in gone_last]


def folded_lines(view: PlayersView, width: int) -> list[Line]:
    """The same for a screen of that width, on which a mob takes only a few lines."""
    groups: dict[tuple[str, str] | str, list[SeenCombatant]] = {}
    for figure in view.combatants:
        groups.setdefault((figure.side, figure.mob) if figure.mob else figure.name, []).append(
            figure
        )
    name_width = _name_width(map(_title, groups.values()))
    lines = []
    for group in sorted(groups.values(), key=lambda group: all(each.gone for each in group)):
        if group[0].mob:
            lines += wrap_all(_mob_lines(group, name_width), width, name_width + 10)
        else:
            lines += wrap(_figure_line(group[0], name_width), width, 6, most=2)
    return lines


def _name_width(names: Iterable[str]) -> int:
    return min(_LONGEST_NAME, max(map(cell_len, names), default=0))


def _title(group: list[SeenCombatant]) -> str:
    """A name, or a mob's kind and how many of it are left: "Kobold ×18"."""
    kind, left = group[0].mob, sum(not each.gone for each in group)
    if not kind:
        return group[0].name
    return f"{kind} ×{left}" if left else kind


def _mob_lines(members: list[SeenCombatant], name_width: int) -> list[Line]:
    """A line for those who look alike, with their numbers. The dead and fled are only counted."""
    kind = members[0].mob
    here = [each for each in members if not each.gone]
    gone = Counter(each.state for each in members if each.gone)
    batches: dict[tuple[str, str], list[SeenCombatant]] = {}
    for each in sorted(here, key=lambda each: (each.zone or 5, _notes(each))):
        batches.setdefault((each.state, _notes(each)), []).append(each)
    acting = [each for each in members if each.acting]
    lines: list[Line] = []
    for (_, notes), batch in batches.items():
        line = [_state(batch[0]), (f"{notes}: " if notes else "", "warn")]
        for each in batch:
            number = each.name.removeprefix(kind).strip() or "1"
            # The title's mark says enough, unless the turn is that of one alone.
            line.append((f"▶{number} ", "good") if acting == [each] else (f"{number} ", ""))
        lines.append(line)
    if gone:
        counts = ", ".join(f"{count} {state}" for state, count in gone.items())
        lines.append([(f"       {counts}", "dim")])
    title = (padded(_title(members), name_width), "" if here else "dim")
    first, *rest = lines
    margin = (" " * (3 + name_width), "")
    return [[_turn_mark(bool(acting)), title, *first], *([margin, *line] for line in rest)]


def _figure_line(figure: SeenCombatant, name_width: int) -> Line:
    name_role = "friend" if figure.pc else ""
    return [
        _turn_mark(figure.acting),
        (padded(figure.name, name_width), "dim" if figure.gone else name_role),
        _state(figure),
        (_notes(figure), "warn"),
    ]


def _turn_mark(acting: bool) -> Span:
    return " ▶ " if acting else "   ", "good"


def _state(figure: SeenCombatant) -> Span:
    if figure.zone:  # From ●●●● in zone 1 to ●○○○ in zone 4.
        marks, role = ("●" * (5 - figure.zone)).ljust(4, "○"), ZONE_ROLES[figure.zone]
    else:
        marks, role = "    ", "dim" if figure.gone else "bad"
    return f"  {marks} {figure.state:<12}", role


def _notes(figure: SeenCombatant) -> str:
    return ", ".join(filter(None, (figure.points, *figure.conditions, *figure.injuries)))


def story_lines(view: PlayersView) -> list[Line]:
    """What has been read aloud, with a mark at the newest line."""
    lines = [[("   ", "key"), (heard.text, "said")] for heard in view.lines[:-1]]
    if view.lines:
        lines.append([(" » ", "key"), (view.lines[-1].text, "aloud")])
    return lines


def players_screen(view: PlayersView, width: int, foot: Line, scroll: Scroll) -> View:
    """The whole screen. `scroll` is that of the combatants."""

    def figures(width: int, _: int) -> Body:
        return Body(folded_lines(view, width))

    def story(width: int, height: int) -> Body:
        return Body(wrap_all(story_lines(view), width, 3)[-height:])

    title = spread([(" Winded", "title")], [(f"{when(view)} ", "title")], width)
    panes = {"figures": Pane("Who is here", figures, scroll), "story": Pane("The story", story)}
    return View(panes, Footer(hints=foot), on(title, "band", width))
