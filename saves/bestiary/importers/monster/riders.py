"""What a hit does besides damage, from the words of an attack: `bite (1d6 + poison)`."""

import re

# The name of each of our powers, and how it is printed. All text is in lower case.
_RIDERS = {
    "paralysis": r"paraly",
    "poison": r"poison(?! gas)|venom|toxin",
    "petrification": r"petrif|to stone",
    "drain 2": r"drains? \(?(?:2|two) (?:\w+ )?levels|double (?:energy |level )?drain",
    "drain": r"(?:energy|level) drain|drains? (?:1|one|a) (?:\w+ )?level|[+(] ?drain(?! [a-z])",
    "strength drain": r"str(?:ength)? (?:drain|loss)|1 point of str",
    "disease": r"disease",
    "lycanthropy": r"lycanthropy",
    "attach": r"blood (?:drain|suck)|\+ ?(?:attach|latch|constrict)",
    "blindness": r"blindness",
}
_PATTERNS = {name: re.compile(printed) for name, printed in _RIDERS.items()}
# What a monster's own trait may say that its poison does.
_POISONS = {
    "paralysis": r"paraly",
    "sickness": r"\bsick",
    "weak poison": r"\+2",
    "slow poison": r"in (?:1|one|a) turn|(?:1|one) turn later",
    "snake poison": r"1d6 turns",
    "cobra poison": r"1d10 turns",
    "poison": r"\bdie\b|death|deadly|fatal|kill|\b0 hp",
}
# A power, and those that are a more exact form of it.
_FORMS = {
    "poison": (
        "sickness", "weak poison", "slow poison", "snake poison", "cobra poison", "numbing poison",
    ),
    "disease": ("rot", "lycanthropy"),
    "attach": ("coils", "constriction"),
    "drain": ("drain 2", "strength drain"),
    "hug": ("freezing hug",),
    "charm": ("strong charm", "song"),
    "surprise": ("surprise 3", "surprise 4", "surprise 5", "surprise 6"),
}  # fmt: skip
_GENERAL_FORM = {form: general for general, forms in _FORMS.items() for form in forms}


def riders_in(text: str) -> list[str]:
    return merged([name for name, pattern in _PATTERNS.items() if pattern.search(text)])


def as_described(rider: str, traits: dict[str, str]) -> str | None:
    """The form of it that the monster's traits describe. None if we have no such form."""
    about = " ".join(text for title, text in traits.items() if _is_about(rider, title))
    if rider == "drain" and re.search(r"(?:2|two) (?:\w+ )?levels", about):
        return "drain 2"
    if rider == "poison" and about:
        return next((name for name, sign in _POISONS.items() if re.search(sign, about)), None)
    return rider


def in_titles(titles: list[str]) -> list[str]:
    """The riders that traits are named for, as `Paralysis:` is."""
    return merged([name for title in titles for name in _RIDERS if _is_about(name, title)])


def _is_about(rider: str, title: str) -> bool:
    is_no_blow = re.search(r"immun|resist|gaze|breath|terror|cloud|spray|spit|cure|blood", title)
    return not is_no_blow and bool(_PATTERNS[rider].search(title))


def merged(names: list[str]) -> list[str]:
    """One form of each power: the first that is exact, or else the general one."""
    chosen: dict[str, str] = {}
    for name in names:
        general = _GENERAL_FORM.get(name, name)
        if chosen.get(general, general) == general:
            chosen[general] = name
    return list(chosen.values())
