"""The players' view in a terminal. It is given that view, and never the state."""

from rich.cells import cell_len

from winded.engine.views.players import PlayersView, SeenCombatant
from winded.tui.widgets.text import (
    ZONE_ROLES,
    Line,
    beside,
    box,
    more,
    on,
    padded,
    spread,
    wrap,
    wrap_all,
)

_SIDE_BY_SIDE = 120  # From this width the story is beside the combatants, not beneath them.
_LONGEST_NAME = 30
_SHORTEST_STORY = 6  # lines kept for the story when it is beneath them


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


def players_screen(view: PlayersView, width: int, height: int, top: int = 0) -> list[Line]:
    """The whole screen, with the combatants scrolled down by `top` lines."""
    title = spread([(" Winded", "title")], [(f"{when(view)} ", "title")], width)
    header = on(title, "band", width)
    room = height - 1
    if width >= _SIDE_BY_SIDE:
        half = width // 2
        combatants = _combatants_box(_wrapped_figures(view, half), half, room, top)
        return [header, *beside(combatants, _story_box(view, width - half, room))]
    figures = _wrapped_figures(view, width)
    box_height = min(len(figures) + 2, max(3, room - _SHORTEST_STORY))
    combatants = _combatants_box(figures, width, box_height, top)
    return [header, *combatants, *_story_box(view, width, room - box_height)]


def _wrapped_figures(view: PlayersView, box_width: int) -> list[Line]:
    return [part for line in figure_lines(view) for part in wrap(line, box_width - 2, 6, most=2)]


def _combatants_box(figures: list[Line], width: int, height: int, top: int) -> list[Line]:
    hidden = len(figures) - (height - 2)
    top = max(0, min(top, hidden))
    return box("Who is here", figures[top:], width, height, foot=more(top, hidden - top))


def _story_box(view: PlayersView, width: int, height: int) -> list[Line]:
    """As much of the end of the story as fits."""
    lines = wrap_all(story_lines(view), width - 2, 3)
    return box("The story", lines[-max(1, height - 2) :], width, height)
