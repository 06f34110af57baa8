"""The Log pane: the actions in plain sentences, and the lines to read aloud."""

from collections.abc import Callable

from winded.engine.history.corrections import STRUCK
from winded.engine.history.history import History
from winded.engine.model.entries import Action
from winded.engine.model.events import FightEnded, Narrated, Rolled, RoundBegan, TimePassed
from winded.engine.views.sentences import clauses, names_in, sentence
from winded.tui.widgets.rolls import roll_lines
from winded.tui.widgets.text import Line, box, more, on, wrap, wrap_all

# Whether to list an action, given it and whether it is in force.
Filter = Callable[[Action, bool], bool]
# A filter that matches little must not make each frame search the whole campaign.
_LOOK_BACK = 2_000
_LONGEST = 3_000  # characters of a sentence: more than its three lines can show


def as_it_stands(history: History, number: int) -> tuple[Action, bool]:
    """An action with any corrections, and whether it is in force."""
    at = history.find(number)
    return (history.made[number - 1], False) if at is None else (history.actions[at], True)


def is_landmark(action: Action) -> bool:
    """Whether a jump by round stops at it: a new round, time passing, or a fight's end."""
    return any(isinstance(e, RoundBegan | FightEnded | TimePassed) for e in action.events)


def aloud(action: Action) -> list[str]:
    """A PC's line is said to its player (Z6), so it starts with whom to look at."""
    spoken = [event.line for event in action.events if isinstance(event, Narrated)]
    return [f"{s.about}: “{s.you}”" if s.you else f"“{s.text}”" for s in spoken]


class _Sentence:
    """An action of thousands of events is slow to tell, and stays on the screen for many keys."""

    def __init__(self, history: History, action: Action) -> None:
        self.action, self.names = action, dict[str, str]()

        def name_of(who: str) -> str:
            return self.names.get(who) or self.names.setdefault(who, history.name_of(who))

        self.text = sentence(action, name_of)[:_LONGEST]

    def holds(self, history: History, action: Action) -> bool:
        same_names = all(history.name_of(who) == name for who, name in self.names.items())
        return action is self.action and same_names


def _entry(history: History, number: int, told: str, width: int, newest_line: bool) -> list[Line]:
    action, in_force = as_it_stands(history, number)
    head = (f"{number:>{max(3, len(str(len(history.made))))}} ", "dim")
    indent = len(head[0])
    if action.dropped or not in_force:
        why = "undone" if not in_force else "struck" if action.dropped == STRUCK else "dropped"
        text = action.text if action.dropped else told
        reason = f" {action.dropped}" * (why == "dropped")
        return wrap(
            [head, (f"{why}: ", "warn"), (text, "undone"), (reason, "dim")], width, indent, 2
        )
    lines = wrap([head, (told, "")], width, indent, most=3)
    if action.was:
        was = [(" " * indent + "corrected; was: ", "warn"), (action.was, "dim")]
        lines += wrap(was, width, indent, most=1)
    for text in aloud(action):
        mark = ("»".rjust(indent - 1) + " " if newest_line else " " * indent, "key")
        lines += wrap([mark, (text, "aloud" if newest_line else "said")], width, indent + 1)
    return lines


class LogPane:
    """Only the entries on screen are ever put into words, so its cost is the same at any length."""

    def __init__(self) -> None:
        self.bottom = 0
        self.drawn: list[int] = []  # the action on each line, for the mouse
        self._told: dict[int, _Sentence] = {}  # of the actions last drawn

    def draw(
        self,
        history: History,
        size: tuple[int, int],
        last: int,
        selected: int | None = None,
        focus: bool = False,
        keep: Filter | None = None,
        title: str = "Log",
    ) -> list[Line]:
        """The actions up to number `last`, scrolled so that the selected one shows."""
        self.bottom = min(last, max(self.bottom, selected)) if focus and selected else last
        lines = self._lines(history, size, last, selected, keep)
        if selected is not None and selected not in self.drawn[1:] and len(lines) >= size[1] - 2:
            self.bottom = selected
            lines = self._lines(history, size, last, selected, keep)
        return box(title, lines, *size, focus, more(0, last - self.bottom))

    def _lines(
        self,
        history: History,
        size: tuple[int, int],
        last: int,
        selected: int | None,
        keep: Filter | None,
    ) -> list[Line]:
        width, height = size[0] - 2, size[1] - 2
        lines: list[Line] = []
        self.drawn, newest_line = [], self.bottom == last
        earlier, self._told = self._told, {}
        for number in range(self.bottom, max(0, self.bottom - _LOOK_BACK), -1):
            if len(lines) >= height:
                break
            action, in_force = as_it_stands(history, number)
            if keep and not keep(action, in_force):
                continue
            old = earlier.get(number)
            told = old if old and old.holds(history, action) else _Sentence(history, action)
            self._told[number] = told
            entry = _entry(history, number, told.text, width - 1, newest_line)
            newest_line = newest_line and not (in_force and aloud(action))
            entry = [
                [("›" if number == selected and not i else " ", "key"), *line]
                for i, line in enumerate(entry)
            ]
            if number == selected:
                entry = [on(line, "selected", width) for line in entry]
            if not lines and len(entry) > height:  # Of one too tall, its start and its end.
                gap = [("     … Tab, then Enter, shows all of it", "dim")]
                entry = [entry[0], gap, *entry[2 - height :]] if height > 3 else entry[:height]
            lines[:0] = entry
            self.drawn[:0] = [number] * len(entry)
        cut = max(0, len(lines) - height)
        del self.drawn[:cut]
        return lines[cut:]


def entry_page(history: History, number: int, width: int) -> list[Line]:
    """All that there is to know of one action."""
    action, in_force = as_it_stands(history, number)
    name_of = names_in(action, history.name_of)
    lines = [[(" Typed    ", "dim"), (command.text, "key")] for command in action.commands]
    lines += [[(" Was      ", "dim"), (action.was, "")]] * bool(action.was)
    lines += [[(" Now      ", "dim"), (action.dropped or "undone", "warn")]] * (
        bool(action.dropped) or not in_force
    )
    lines += [[], *([(f" · {clause}", "")] for clause in clauses(action.events, name_of)), []]
    lines += [[(f" {text}", "aloud")] for text in aloud(action)]
    rolls = (roll_lines(e, name_of, width) for e in action.events if isinstance(e, Rolled))
    return [*wrap_all(lines, width, 3), [], *(line for roll in rolls for line in roll)]
