"""An empty campaign: what to type first."""

from winded.engine.model.state import State
from winded.engine.rules.hp_models import MODELS
from winded.tui.widgets.text import Line, wrap_all


def model_lines(state: State) -> list[Line]:
    """The hit point models, each with the number that picks it, and a tick at the one in use."""
    return [
        [
            (f" {number}", "key"),
            (f"{'✓' if name == state.model else ' '} {name:<13}", "title"),
            (model.idea, ""),
        ]
        for number, (name, model) in enumerate(MODELS.items(), 1)
    ]


def welcome(state: State, width: int) -> list[Line]:
    def step(keys: str, does: str) -> Line:
        return [(f"   {keys:<44}", "key"), (does, "dim")]

    lines = [
        [],
        [(" Choose how hit points work. You can change it later, and undo that.", "")],
        *model_lines(state),
        [],
        [(" Then type, each with Enter:", "")],
        step(":pc Brand fighter 3 ac=4 weapon=1d8", "a player character"),
        step(":add 3 goblin", "foes; or paste a stat block"),
        [],
        [(" And fight:", "")],
        step("n", "initiative, then each turn"),
        step("ab⏎", "attack the row tagged b"),
        step("7b⏎", "7 damage to it"),
        step("u", "undo, as far back as you like"),
    ]
    return wrap_all(lines, width, 4)
