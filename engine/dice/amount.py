"""An amount: a number or dice, such as `7`, `1d8+1d6-1`, `4d6kh3`, `d%`, `2d6x10` or `2-8`."""

import re
from functools import lru_cache
from random import Random

from msgspec import Struct

from winded.engine import limits
from winded.engine.refusal import Refusal
from winded.engine.wording import quoted

_TERM = re.compile(
    r"(?P<sign>[+-]|^)(?:(?P<count>\d*)d(?P<sides>\d+|%)(?:k(?P<end>[hl])(?P<keep>\d+))?"
    r"(?:[x*](?P<times>\d+))?|(?P<flat>\d+))",
    re.ASCII,
)
_RANGE = re.compile(r"(?P<low>\d+)-(?P<high>\d+)(?=[x*+]|$)", re.ASCII)
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_TYPOGRAPHY = str.maketrans({"×": "x", "−": "-", "–": "-"})
_USUAL_SIDES = (100, 20, 12, 10, 8, 6, 4)
# For finding dice among other words: what they start with, and all that they may hold.
DICE_START = r"(?:\d*d[\d%]|\d+[-−–]\d)"
DICE_LIKE = rf"{DICE_START}[\dd%khlx×*+−–-]*"


class DiceGroup(Struct, frozen=True):
    """Dice of one size, such as `4d6kh3`. Only the highest `keep` count, or the lowest."""

    count: int
    sides: int
    keep: int
    lowest: bool = False
    sign: int = 1  # -1 when the group is subtracted

    def __str__(self) -> str:
        text = f"{self.count}d{self.sides}"
        if self.keep < self.count:
            text += f"kl{self.keep}" if self.lowest else f"kh{self.keep}"
        return text


class Amount(Struct, frozen=True):
    """Comes to `shown * times + bonus`, where `shown` is what the dice on the table add up to."""

    groups: tuple[DiceGroup, ...]
    times: int
    bonus: int
    dice: str  # the dice alone, without multiplier or bonus
    count: int  # how many dice are thrown
    low: int  # the least that the dice can show
    high: int  # the most that they can show

    def __str__(self) -> str:
        if not self.groups:
            return str(self.bonus)
        text, bonus = self.dice, self.bonus
        if text.startswith("-"):
            # No amount starts with a minus, so in `5-1d4` the number stays in front.
            in_front = max(0, bonus)
            text = f"{in_front}{text}"
            bonus -= in_front
        if self.times != 1:
            text += f"x{self.times}"
        if bonus:
            text += f"{bonus:+}"
        return text

    def total(self, shown: int) -> int:
        return shown * self.times + self.bonus

    @property
    def least(self) -> int:
        return self.total(self.low)

    @property
    def most(self) -> int:
        return self.total(self.high)

    @property
    def mean(self) -> float:
        return sum(group.sign * _mean(group) for group in self.groups) * self.times + self.bonus

    def throw(self, rng: Random) -> tuple[int, tuple[int, ...]]:
        """Roll the dice. Returns what they show in all, and each face."""
        if self.count == 1 and self.low == 1:  # A short cut for the usual case: one die, added.
            shown = int(rng.random() * self.high) + 1
            return shown, (shown,)
        shown, faces = 0, []
        for group in self.groups:
            thrown = [int(rng.random() * group.sides) + 1 for _ in range(group.count)]
            kept = thrown
            if group.keep < group.count:
                kept = sorted(thrown, reverse=not group.lowest)[: group.keep]
            shown += group.sign * sum(kept)
            faces += thrown
        return shown, tuple(faces)


@lru_cache(maxsize=4096)
def amount(text: str) -> Amount:
    """Read an amount as it was typed, or refuse it."""
    source = "".join(text.lower().translate(_TYPOGRAPHY).split())
    if "x" in source or "*" in source:
        source = _THOUSANDS.sub("", source)
    source = _range_as_dice(source)
    if source.startswith("-"):
        raise Refusal(f"An amount cannot be negative: {quoted(text)}. To give points back, `cure`.")
    groups: list[DiceGroup] = []
    times, bonus = 1, 0
    at = 0
    while True:  # There must be at least one term.
        term = _TERM.match(source, at)
        if term is None:
            raise Refusal(f"{quoted(text)} is not a number or dice. Try 7, d6, 2d4+1 or 4d6kh3.")
        sign = -1 if term["sign"] == "-" else 1
        if term["flat"]:
            bonus += sign * limits.number(term["flat"])
        else:
            groups.append(_group(term, sign))
            if term["times"] and times == 1:
                times = limits.number(term["times"])
        at = term.end()
        if at == len(source):
            break
    if times == 0 or (times > 1 and len(groups) > 1):
        raise Refusal("A multiplier is at least 1 and goes with one kind of dice, as in 2d6x10.")
    if not groups and bonus < 0:
        raise Refusal(f"An amount cannot be negative: {quoted(text)}.")
    limits.number(str(abs(bonus)))  # Each term was within the limit, but their sum may not be.
    count = limits.within(sum(group.count for group in groups), limits.DICE, "dice")
    dice, low, high = "", 0, 0
    for group in groups:
        if group.sign > 0:
            dice += f"+{group}"
            low += group.keep
            high += group.keep * group.sides
        else:
            dice += f"-{group}"
            low -= group.keep * group.sides
            high -= group.keep
    return Amount(tuple(groups), times, bonus, dice.removeprefix("+"), count, low, high)


def _range_as_dice(source: str) -> str:
    """The text with dice in place of a range at its start. `8-2` is no range, but a sum."""
    found = _RANGE.match(source)
    if found is None:
        return source
    low, high, rest = (
        limits.number(found["low"]),
        limits.number(found["high"]),
        source[found.end() :],
    )
    if low >= high:
        return source
    dice = dice_for_range(low, high)
    # 2-7 is 1d6+1, so a multiplier is for its bonus too.
    bonus, times = re.search(r"[+-]\d+$", dice), re.match(r"[x*](\d+)", rest, re.ASCII)
    if bonus and times:
        scaled = int(bonus[0]) * limits.number(times[1])
        return f"{dice[: bonus.start()]}{rest}{scaled:+}"
    return dice + rest


def dice_for_range(low: int, high: int) -> str:
    """The dice that a referee would pick up for a range: 2-7 is 1d6+1, and 2-8 is 2d4."""
    if low == high:
        return str(low)
    if low > 0 and high % low == 0 and high // low in _USUAL_SIDES:
        return f"{low}d{high // low}"
    # Each die widens the range by one less than its sides. The last size always fits, with one die.
    width = high - low
    for sides in (*_USUAL_SIDES, 3, width + 1):
        count, remainder = divmod(width, sides - 1)
        if remainder == 0 and count <= max(low, 1):
            break
    bonus = low - count
    return f"{count}d{sides}{bonus:+}" if bonus else f"{count}d{sides}"


def _group(term: re.Match[str], sign: int) -> DiceGroup:
    count = limits.within(limits.number(term["count"] or "1"), limits.DICE, "dice")
    sides = 100 if term["sides"] == "%" else limits.number(term["sides"])
    if not count or not sides:
        raise Refusal("Roll at least one die with at least one side, as in 1d6.")
    keep = limits.number(term["keep"]) if term["keep"] else count
    if not 1 <= keep <= count:
        raise Refusal(f"Of {count} dice you can keep from 1 to {count}, not {keep}.")
    limits.within(sides, limits.SIDES, "sides")
    return DiceGroup(count, sides, keep, lowest=term["end"] == "l", sign=sign)


@lru_cache(maxsize=256)
def _mean(group: DiceGroup) -> float:
    """The mean of the kept dice.

    A die that shows 4 reaches the faces 1, 2, 3 and 4. So the sum of the highest dice is the sum,
    over the faces, of how many of them reach that face.
    """
    count, sides, keep = group.count, group.sides, group.keep
    if keep == count:
        return count * (sides + 1) / 2
    highest = float(keep)  # Every die reaches 1.
    for face in range(2, sides + 1):
        highest += _mean_successes(count, chance=(sides - face + 1) / sides, cap=keep)
    if group.lowest:  # The lowest dice mirror the highest.
        return keep * (sides + 1) - highest
    return highest


def _mean_successes(tries: int, chance: float, cap: int) -> float:
    """The mean number of successes in so many tries, when no more than `cap` of them count."""
    expected = tries * chance
    if (expected - cap) ** 2 > 20 * tries:
        # So far from the cap that the successes nearly always fall on the same side of it.
        return min(expected, cap)
    # Binomial weights, worked outwards from the likeliest count so that none underflows.
    likeliest = int(expected)
    weights = {likeliest: 1.0}
    for step in (1, -1):
        successes, weight = likeliest, 1.0
        while 0 <= successes + step <= tries and weight > 1e-15:
            lower = min(successes, successes + step)
            ratio_to_next = (tries - lower) * chance / ((lower + 1) * (1 - chance))
            weight *= ratio_to_next**step
            successes += step
            weights[successes] = weight
    total = sum(min(successes, cap) * weight for successes, weight in weights.items())
    return total / sum(weights.values())


D3, D6, D12, D20, D100, TWO_D6 = map(amount, ("d3", "d6", "d12", "d20", "d100", "2d6"))
