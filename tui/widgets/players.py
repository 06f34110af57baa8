"""The players' view in a terminal. It is given that view, and never the state."""

from rich.cells import cell_len

from winded.engine.views.players import Figure, PlayersView
from winded.tui.widgets.text import Line, beside, box, more, on, padded, spread, wrap, wrap_all

_ROLES = {1: "good", 2: "good", 3: "warn", 4: "bad"}
_SIDE_BY_SIDE = 120


def when(view: PlayersView) -> str:
    turn = f" · {view.turn} to act" * bool(view.turn)
    return f"Day {view.day}" + f" · Round {view.round}{turn}" * bool(view.round)


def figure_lines(view: PlayersView) -> list[Line]:
    column = min(30, max((cell_len(combatant.name) for combatant in view.combatants), default=0))
    standing_first = sorted(view.combatants, key=lambda combatant: combatant.gone)
    return [_figure(combatant, column) for combatant in standing_first]


def _figure(combatant: Figure, column: int) -> Line:
    role = "dim" if combatant.gone else _ROLES.get(combatant.zone or 4, "")
    marks = "●" * (5 - combatant.zone) + "○" * (combatant.zone - 1) if combatant.zone else "    "
    notes = ", ".join(filter(None, (combatant.points, *combatant.conditions, *combatant.injuries)))
    return [
        (" ▶ " if combatant.acting else "   ", "good"),
        (
            padded(combatant.name, column),
            "dim" if combatant.gone else "friend" if combatant.pc else "",
        ),
        (f"  {marks} {combatant.state:<12}", role),
        (notes, "warn"),
    ]


def story_lines(view: PlayersView) -> list[Line]:
    last = len(view.lines) - 1
    return [
        [(" » " if at == last else "   ", "key"), (line.text, "aloud" if at == last else "said")]
        for at, line in enumerate(view.lines)
    ]


def players_screen(view: PlayersView, width: int, height: int, top: int = 0) -> list[Line]:
    """`top` scrolls the combatants."""
    head = on(spread([(" Winded", "title")], [(f"{when(view)} ", "title")], width), "band", width)
    wide, height = width >= _SIDE_BY_SIDE, height - 1
    left = width // 2 if wide else width
    figures = [part for line in figure_lines(view) for part in wrap(line, left - 2, 6, most=2)]
    tall = height if wide else min(len(figures) + 2, max(3, height - 6))
    top = max(0, min(top, len(figures) - tall + 2))
    foot = more(top, len(figures) - top - tall + 2)
    who = box("Who is here", figures[top:], left, tall, foot=foot)
    across, room = (width - left, height) if wide else (width, height - tall)
    told = wrap_all(story_lines(view), across - 2, 3)[-max(1, room - 2) :]
    story = box("The story", told, across, room)
    return [head, *(beside(who, story) if wide else who + story)]
