"""Saying no: with the cause, and the way out."""

from collections.abc import Iterable


class Refusal(Exception):
    """Something cannot be done. The message is for the referee, and nothing has changed."""


class Incomplete(Refusal):
    """Nothing is wrong yet: the message says what to type next."""


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """The end of a refusal that offers the nearest choices, or nothing if none is near."""
    near = nearest(word, choices)
    return f" Did you mean {listed(near, 'or')}?" if near else ""


def nearest(word: str, choices: Iterable[str]) -> list[str]:
    from difflib import get_close_matches  # Only mistakes pay for the import.

    folded = {choice.casefold(): choice for choice in choices}
    return [folded[match] for match in get_close_matches(word.casefold()[:80], folded)]


def listed(words: Iterable[str], last: str = "and", most: int = 8) -> str:
    """Words as a sentence lists them: "a, b and c"."""
    items = list(words)
    if len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def quoted(text: str) -> str:
    """What was typed, cut short enough for a one-line message."""
    return f"“{text}”" if len(text) <= 40 else f"“{text[:39]}…”"
