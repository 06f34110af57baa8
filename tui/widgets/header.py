"""The top line: campaign, model, day, round and timers."""

from winded.engine.model.state import TURNS_A_DAY, State
from winded.tui.widgets.text import Line, on, spread, width_of


def when(state: State) -> Line:
    turn = state.clock % TURNS_A_DAY + 1
    now = f"Round {state.round}" if state.fight else f"Turn {turn}"
    line = [(f" Day {state.day} · ", ""), (now, "title")]
    for timer in state.timers:
        left = state.left(timer)
        low = left in ("1t", "1r")
        line += [(" · ", ""), (f"{timer.name} {left}".strip() + "!" * low, "warn" if low else "")]
    return [*line, (" ", "")]


def header(title: str, state: State, width: int) -> Line:
    left, right = [(f" {title}", "title"), (f" · {state.model}", "")], when(state)
    if width_of(left + right) > width:  # The referee knows the campaign's name.
        left = [(f" {state.model}", "")]
    return on(spread(left, right, width), "band", width)
