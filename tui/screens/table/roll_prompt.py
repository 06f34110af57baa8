"""Asking the referee for a roll made with real dice, or for a player's choice."""

from collections import Counter
from collections.abc import Callable, Sequence

from winded.engine.dice.cup import Natural, NeedRoll
from winded.engine.language import values
from winded.engine.refusal import Refusal
from winded.engine.rules.options import option
from winded.engine.rules.play import Unfinished
from winded.engine.views.roll_words import (
    asking,
    roll_working,
    rolls_named,
    what_is_wanted,
    what_it_needs,
)
from winded.tui.input.line_editor import LineEditor
from winded.tui.screens.table.prompt import Prompt, Table
from winded.tui.text import foot
from winded.tui.text.action_rolls import label_of
from winded.tui.text.foot import Foot
from winded.tui.text.lines import Line, hints, text_of, wrap

_FOR_ANSWER = 6  # cells


class RollPrompt(Prompt):
    def __init__(
        self,
        table: Table,
        need: NeedRoll,
        answers: Sequence[int | None],
        run_again: Callable[[Sequence[int | None]], None],
    ) -> None:
        """`answers` are to the action's earlier questions. An empty answer is given as None."""
        self.table = table
        self.history = table.game.history
        self.need = need
        self.questions = (need.question, *need.question.then)
        self.answers = answers
        self.run_again = run_again
        self.editor = LineEditor()

    def key(self, key: str) -> None:
        if key in ("escape", "ctrl+c"):
            self.table.set_prompt(None)
            self.table.say("Cancelled. Nothing has changed.")
        elif key == "enter":
            typed = self.editor.text.strip()
            self.editor.set_text("")  # If a number is refused, the prompt stays, empty.
            answers = self._read(typed)
            self.table.set_prompt(None)
            self.run_again([*self.answers, *answers])
        else:
            self.editor.key(key)

    def paste(self, text: str) -> None:
        self.editor.paste(text)

    def _read(self, typed: str) -> Sequence[int | None]:
        """Several questions take a number each. Any that are left over are asked again."""
        if not typed:
            return [None] * len(self.questions)
        words = typed.replace(",", " ").split() if len(self.questions) > 1 else [typed]
        if len(words) > len(self.questions):
            raise Refusal(f"That is {len(words)} numbers for {len(self.questions)} rolls.")
        pairs = zip(self.questions, words, strict=False)
        return [question.check(_number(word)) for question, word in pairs]

    def _name_of(self, who: str) -> str:
        """The unfinished action may be adding this combatant, whom the history does not know."""
        if isinstance(self.need, Unfinished) and who in self.need.state.combatants:
            return self.need.state.combatants[who].name
        return self.history.name_of(who)

    def _so_far(self, width: int) -> list[Line]:
        """The last rolls made, on a line of their own so as not to pass for the question."""
        rolls = rolls_named(self.need.events) if isinstance(self.need, Unfinished) else []
        made = [f"{label_of(roll, self._name_of)} {roll_working(roll)}" for roll in rolls[-2:]]
        return wrap([(f" So far: {' · '.join(made)}", "dim")], width, 1, most=2) if made else []

    def foot(self, width: int, height: int) -> Foot:
        question = self.need.question
        number = f"{len(self.answers) + 1}. " if self.answers else ""
        # A long question is wrapped, so that the answer stays in sight.
        times = Counter(asking(each, self._name_of) for each in self.questions)
        asked = ", ".join(text if n == 1 else f"{text} ×{n}" for text, n in times.items())
        room = max(width // 2, width - _FOR_ANSWER * len(self.questions))
        *start, end = wrap([(f" {number}{asked}?", "key")], room, 1)
        line = self.editor.draw(f"{text_of(end)} ", width)
        if_empty = "alone rolls it" if question.dice else f"alone is {question.high}"
        keys = [("Enter", if_empty), ("Esc", "cancels the action")]
        if question.then:
            keys[:1] = [("Space", "between the numbers"), ("Enter", "alone rolls them")]
        if question.wants_total and question.dice == "1d20":
            keys.insert(0, ("n20 n1", "the die showed that"))
        totals = option(self.history.state, "totals") == "on"
        items = [
            (question.stakes, ""),
            (what_it_needs(question), ""),
            (what_is_wanted(question, totals), "key"),
        ]
        own = foot.with_preview(line, items, width, height)
        above = [*self._so_far(width), *own.above, *start]
        return Foot(own.line, hints(keys, width), above, hides_reminders=True)


class ChoicePrompt(RollPrompt):
    """A house rule's question, which one key answers."""

    def key(self, key: str) -> None:
        answers = {"y": 1, "n": 0, "enter": None}
        if key in ("escape", "ctrl+c"):
            super().key(key)
        elif key.casefold() in answers:
            self.table.set_prompt(None)
            self.run_again([*self.answers, answers[key.casefold()]])
        else:
            raise Refusal("Answer with y or n.")

    def foot(self, width: int, height: int) -> Foot:
        question = self.need.question
        asked = [(f" {asking(question, self._name_of)}", "key"), (" y or n", "dim")]
        *start, end = wrap(asked, width, 1)
        usually = f"is {'yes' if question.usually else 'no'}"
        keys = [("y", "yes"), ("n", "no"), ("Enter", usually), ("Esc", "cancels the action")]
        return Foot(end, hints(keys, width), [*self._so_far(width), *start], hides_reminders=True)


def _number(typed: str) -> int:
    """`n20` or `nat 20` is what the die itself showed."""
    digits = typed.casefold().lstrip("nat ")
    number = int(values.signed(digits or typed))
    return number if digits == typed else Natural(number)
