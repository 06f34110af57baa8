"""Readers: each takes a value as typed and gives its one spelling, or refuses it."""

import re
from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct

from winded.engine import limits
from winded.engine.dice.amount import amount
from winded.engine.model.sheet import ABILITIES, SAVES, attacks, hit_dice
from winded.engine.refusal import Refusal
from winded.engine.rules.lookups import armour, classes
from winded.engine.wording import did_you_mean, listed, quoted

Reader = Callable[[str], str]
_DASHES = str.maketrans("−–", "--")
# The spaces round the sign in `1d8 + 1` or `2d6 x 10`.
_SPACED_SIGN = re.compile(r"(?<=[\d%])\s*([-+−–x×*])\s*(?=d?[\d%])", re.IGNORECASE)


class NotANumber(Refusal):
    pass


def whole(low: int = 0, high: int = limits.NUMBER) -> Reader:
    def read(text: str) -> str:
        found = re.fullmatch(r"([+-]?)(\d+)", text.translate(_DASHES), re.ASCII)
        if not found:
            raise NotANumber(f"{quoted(text)} is not a whole number.")
        value = -limits.number(found[2]) if found[1] == "-" else limits.number(found[2])
        if value < low:
            raise Refusal(f"{value} is too low: the least is {low}.")
        if value > high:
            raise Refusal(f"{value:,} is too high: the limit is {high:,}.")
        return str(value)

    return read


natural, positive, signed = whole(), whole(1), whole(-limits.NUMBER)


def maximum(text: str) -> str:
    """A new maximum, or with a sign, a change to it."""
    if text.translate(_DASHES).startswith(("+", "-")):
        return f"{int(signed(text)):+}"
    return positive(text)


def several(reader: Reader) -> Reader:
    return lambda text: ",".join(reader(part.strip()) for part in text.split(","))


def or_none(reader: Reader) -> Reader:
    """For a stat that can be taken away again."""
    return lambda text: "" if text.casefold() in ("none", "auto", "default") else reader(text)


class Choice(Struct, frozen=True):
    """One of a few words, or the start of just one."""

    words: tuple[str, ...]
    aliases: Mapping[str, str] = {}

    def __call__(self, text: str) -> str:
        word = self.aliases.get(text.casefold(), text.casefold())
        if word in self.words:
            return word
        started = [each for each in self.words if each.startswith(word)]
        if len(started) == 1 and len(word) > 2:
            return started[0]
        hint = did_you_mean(text, self.words) if len(self.words) > 5 else ""
        raise Refusal(f"{quoted(text)} is not {listed(self.words, 'or', most=12)}.{hint}")


def one_of(words: Iterable[str], **aliases: str) -> Choice:
    return Choice(tuple(words), aliases)


yes_or_no = one_of(("yes", "no"), y="yes", n="no", true="yes", false="no", on="yes", off="no")
save = one_of(SAVES, poison="death", petrify="paralysis", stone="paralysis", magic="spells")
book_class = Choice(tuple(classes.CLASSES), classes.ALIASES)
ability = Choice(
    ABILITIES,
    {
        full: full[:3]
        for full in ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
    },
)


def ability_or_number(text: str) -> str:
    return natural(text) if text[:1].isdigit() else ability(text)


def spell_level(text: str) -> str:
    return "talent" if text.casefold() == "talent" else natural(text)


def percent(text: str) -> str:
    return natural(text.removesuffix("%"))


def feet(text: str) -> str:
    return natural(text.rstrip("'′"))


def dice(text: str) -> str:
    return str(amount(text))


def name(text: str) -> str:
    limits.within(len(text), limits.NAME, "characters in a name")
    if not text or '"' in text:
        raise Refusal("A name cannot be empty, or hold a double quote.")
    return text


def side(text: str) -> str:
    if not text[:1].isalpha():
        raise Refusal("A side's name starts with a letter, like party or foes.")
    return name(text).casefold()


def label(text: str) -> str:
    return text


def weapon(text: str) -> str:
    parts = text.split("/")
    limits.within(len(parts), limits.ATTACKS, "attacks")  # before any work on each
    # Twice, since an odd name may read differently once the dice beside it are respelled.
    spelled = "/".join(_attack(_attack(part)) for part in parts)
    attacks(spelled)  # for the limit on all their dice together
    return spelled


def _attack(text: str) -> str:
    """In `2d6 x 10` and `1d8 + d6` all of it is damage, but `claw 2 x 1d6` has only a name.

    `attacks` cannot do this itself: it also reads logs, whose weapons must keep their meaning.
    """
    try:
        [attack] = attacks(_SPACED_SIGN.sub(r"\1", text))
    except Refusal:
        [attack] = attacks(text)
    return str(attack)


def one_attack(text: str) -> str:
    if "/" in text:
        raise Refusal("with= makes one attack, so it takes one lot of dice.")
    return weapon(text)


def hd(text: str) -> str:
    text = "".join(text.translate(_DASHES).replace("½", "1/2").replace("¼", "1/4").split())
    hit_dice(text)
    return text


def descending(text: str) -> str:
    return str(armour.other_way(int(signed(text))))


def armour_class(text: str) -> str:
    """As ascending, whichever way it is written (rule B3). Of `5 [14]`, that is the second."""
    if both := re.fullmatch(r"\S+? ?\[(.+)\]", text):
        return signed(both[1])
    return descending(text) if armour.reads_as_descending(int(signed(text))) else signed(text)


def saves(text: str) -> str:
    numbers = several(positive)(",".join(re.split(r"[,/ ]+", text)))
    if numbers.count(",") not in (0, 4):
        raise Refusal(f"Give one number, or five: {listed(SAVES)}.")
    return numbers


_SPAN = re.compile(r"(\d+) ?(r|rds?|rounds?|t|turns?|d|days?)", re.ASCII | re.IGNORECASE)


def is_span(text: str) -> bool:
    return bool(_SPAN.fullmatch(text))


def span(text: str) -> str:
    found = _SPAN.fullmatch(text)
    if not found:
        raise Refusal(f"{quoted(text)} is not a time. Try 3r (rounds), 6t (turns) or 2days.")
    return positive(found[1]) + found[2][0].lower()


def turns_or_off(text: str) -> str:
    return "off" if text.casefold() in ("off", "0") else whole(1, 144)(text)
