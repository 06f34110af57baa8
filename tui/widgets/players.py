"""The players' view in a terminal. It is given that view, and never the state."""

from rich.cells import cell_len

from winded.engine.model.sheet import PARTY
from winded.engine.views.players import PlayersView, SeenCombatant, side_title
from winded.tui.view import Body, Footer, Pane, Scroll, View
from winded.tui.widgets.players_side import notes_of, side_lines, state_span
from winded.tui.widgets.text import Line, cut_short, on, padded, spread, wrap_all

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
    """A line for each combatant, with the dead and the fled last. Scripts read these."""
    longest = max((cell_len(figure.name) for figure in view.combatants), default=0)
    return [
        [
            (" ▶ " if figure.acting else "   ", ""),
            (padded(figure.name, min(_LONGEST_NAME, longest)), ""),
            (f"  {state_span(figure)[0]:<17}{notes_of(figure)}", ""),
        ]
        for figure in sorted(view.combatants, key=lambda figure: figure.gone)
    ]


def story_lines(view: PlayersView) -> list[Line]:
    """What has been read aloud, with a mark at the newest line."""
    lines = [[("   ", "key"), (heard.text, "said")] for heard in view.lines[:-1]]
    if view.lines:
        lines.append([(" » ", "key"), (view.lines[-1].text, "aloud")])
    return lines


def players_screen(
    view: PlayersView, width: int, height: int, foot: Line, scrolls: tuple[Scroll, Scroll]
) -> View:
    """The whole screen. `scrolls` are those of the party and of the foes."""
    shown = [figure for figure in view.combatants if not figure.bygone]
    party = [figure for figure in shown if figure.side == PARTY]
    others = [figure for figure in shown if figure.side != PARTY]
    other_sides = {figure.side for figure in others}
    room = height * 2 // 3 - 2  # The story has the rest.

    def pane(title: str, figures: list[SeenCombatant], scroll: Scroll) -> Pane:
        return Pane(title, lambda width, _: Body(side_lines(figures, width, room)), scroll)

    panes = {"party": pane("Party", party, scrolls[0])}
    if others:
        title = side_title(others[0].side) if len(other_sides) == 1 else "Others"
        panes["foes"] = pane(title, others, scrolls[1])
    panes["log"] = Pane("The story", lambda width, height: Body(_story(view, width, height)))
    header = spread([(" Winded", "title")], [(f"{when(view)} ", "title")], width)
    return View(panes, Footer(hints=foot), on(header, "band", width))


def _story(view: PlayersView, width: int, height: int) -> list[Line]:
    """The latest action's lines, the gravest first, under as many earlier ones as fit."""
    newest = wrap_all(([(" » ", "key"), (line.text, "aloud")] for line in view.newest), width, 3)
    if len(newest) > height:
        return cut_short(newest, height, width)
    before = view.lines[: -len(view.newest)]
    earlier = wrap_all(([("   ", ""), (line.text, "said")] for line in before), width, 3)
    return (earlier + newest)[-height:]
