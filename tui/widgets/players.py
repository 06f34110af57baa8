"""The players' view in a terminal. It is given that view, and never the state."""

from rich.cells import cell_len

from winded.engine.views.players import PlayersView, SeenCombatant
from winded.tui.view import Body, Footer, Pane, Scroll, View
from winded.tui.widgets.text import (
    ZONE_ROLES,
    Line,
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
    longest_name = max((cell_len(figure.name) for figure in view.combatants), default=0)
    name_width = min(_LONGEST_NAME, longest_name)
    gone_last = sorted(view.combatants, key=lambda figure: figure.gone)
    return [_figure_line(figure, name_width) for figure in gone_last]


def _figure_line(figure: SeenCombatant, name_width: int) -> Line:
    if figure.zone:  # From ●●●● in zone 1 to ●○○○ in zone 4.
        marks = ("●" * (5 - figure.zone)).ljust(4, "○")
        state_role = ZONE_ROLES[figure.zone]
    else:
        marks, state_role = "    ", "bad"
    name_role = "friend" if figure.pc else ""
    if figure.gone:
        name_role = state_role = "dim"
    notes = ", ".join(filter(None, (figure.points, *figure.conditions, *figure.injuries)))
    return [
        (" ▶ " if figure.acting else "   ", "good"),
        (padded(figure.name, name_width), name_role),
        (f"  {marks} {figure.state:<12}", state_role),
        (notes, "warn"),
    ]


def story_lines(view: PlayersView) -> list[Line]:
    """What has been read aloud, with a mark at the newest line."""
    lines = [[("   ", "key"), (heard.text, "said")] for heard in view.lines[:-1]]
    if view.lines:
        lines.append([(" » ", "key"), (view.lines[-1].text, "aloud")])
    return lines


def players_screen(view: PlayersView, width: int, foot: Line, scroll: Scroll) -> View:
    """The whole screen. `scroll` is that of the combatants."""

    def figures(width: int, _: int) -> Body:
        return Body([part for line in figure_lines(view) for part in wrap(line, width, 6, most=2)])

    def story(width: int, height: int) -> Body:
        return Body(wrap_all(story_lines(view), width, 3)[-height:])

    title = spread([(" Winded", "title")], [(f"{when(view)} ", "title")], width)
    panes = {"figures": Pane("Who is here", figures, scroll), "story": Pane("The story", story)}
    return View(panes, Footer(hints=foot), on(title, "band", width))
