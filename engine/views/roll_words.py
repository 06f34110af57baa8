"""A roll in words: its working once it is made, and the question before that."""

from winded.engine.dice.cup import TOTAL, Question
from winded.engine.model import events as e
from winded.engine.views.deeds import Names


def roll_label(name: str, who: str | None, name_of: Names) -> str:
    return f"{name_of(who)} {name}" if who else name


def roll_working(roll: e.Rolled) -> str:
    """Every die, modifier and target: "[14] +2 bonus +1 str = 17 ≥ 13 ✓"."""
    faces = " ".join(map(str, roll.faces)) or str(roll.shown)
    if roll.dice == TOTAL:
        parts = [f"[{faces}]"] if roll.faces else []
        faces = str(roll.shown)
        parts.append(f"called {faces}")
    else:
        parts = [] if roll.dice == "1d20" else [roll.dice]
        parts += [f"[{faces}]"] if roll.dice else []
    parts += [f"{value:+} {name}".strip() for name, value in roll.modifiers]
    if faces != str(roll.total) or not roll.dice:
        parts.append(f"= {roll.total}")
    if roll.target is not None:
        if roll.under:
            reached = roll.total <= roll.target
            sign = "≤" if reached else ">"
        else:
            reached = roll.total >= roll.target
            sign = "≥" if reached else "<"
        natural = " natural" if roll.name == "hit" and reached != roll.success else ""
        parts.append(f"{sign} {roll.target}{natural} {'✓' if roll.success else '✗'}")
    return " ".join(parts).strip()


def asking(question: Question, name_of: Names) -> str:
    label = roll_label(question.name, question.who, name_of)
    return f"{label} ({question.dice or f'0 to {question.high}'})"


def what_is_wanted(question: Question) -> str:
    """Whether an answer is the bare dice or the total, with the modifiers that are known."""
    known = " ".join(f"{value:+} {name}".strip() for name, value in question.modifiers)
    if not question.dice:
        return ""
    if question.wants_total:
        return f"the total, with {known or 'any bonus'} in it"
    dice = "die" if question.dice.startswith("1d") else "dice"
    return f"the bare {dice}; Winded adds {known}" if known else f"the bare {dice}"
