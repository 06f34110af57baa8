"""An amount: a number or dice, such as `7`, `1d8+1d6-1`, `4d6kh3`, `d%` or `2d6x10`."""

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
_TYPOGRAPHY = str.maketrans({"×": "x", "−": "-", "–": "-"})


class Dice(Struct, frozen=True):
    """Dice of one size, of which `keep` count."""

    count: int
    sides: int
    keep: int
    lowest: bool = False
    sign: int = 1

    def __str__(self) -> str:
        kept = f"k{'l' if self.lowest else 'h'}{self.keep}" if self.keep < self.count else ""
        return f"{self.count}d{self.sides}{kept}"


class Amount(Struct, frozen=True):
    """Comes to `shown * times + bonus`, where `shown` is what the dice on the table add up to."""

    groups: tuple[Dice, ...]
    times: int
    bonus: int
    dice: str  # the dice alone, without multiplier or bonus
    count: int
    low: int  # the least that the dice can show
    high: int

    def __str__(self) -> str:
        if not self.groups:
            return str(self.bonus)
        times = f"x{self.times}" if self.times != 1 else ""
        # No amount starts with a minus, so in `5-1d4` the number stays in front.
        lead = str(max(0, self.bonus)) if self.dice.startswith("-") else ""
        bonus = self.bonus - int(lead or 0)
        return lead + self.dice + times + (f"{bonus:+}" if bonus else "")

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
        """What the dice show in all, and each face."""
        if self.count == 1 and self.low == 1:
            shown = int(rng.random() * self.high) + 1
            return shown, (shown,)
        shown, faces = 0, []
        for group in self.groups:
            thrown = [int(rng.random() * group.sides) + 1 for _ in range(group.count)]
            shown += group.sign * sum(sorted(thrown, reverse=not group.lowest)[: group.keep])
            faces += thrown
        return shown, tuple(faces)


@lru_cache(maxsize=4096)
def amount(text: str) -> Amount:
    source = "".join(text.lower().translate(_TYPOGRAPHY).split())
    if source.startswith("-"):
        raise Refusal(f"An amount cannot be negative: {quoted(text)}. To give points back, `cure`.")
    groups, times, bonus, at = [], 1, 0, 0
    while at < len(source) or not source:
        term = _TERM.match(source, at)
        if term is None:
            raise Refusal(f"{quoted(text)} is not a number or dice. Try 7, d6, 2d4+1 or 4d6kh3.")
        at, sign = term.end(), -1 if term["sign"] == "-" else 1
        if term["flat"]:
            bonus += sign * limits.number(term["flat"])
        else:
            groups.append(_dice(term, sign))
            times = limits.number(term["times"]) if term["times"] and times == 1 else times
    if times != 1 and (len(groups) > 1 or times == 0):
        raise Refusal("A multiplier is at least 1 and goes with one kind of dice, as in 2d6x10.")
    if not groups and bonus < 0:
        raise Refusal(f"An amount cannot be negative: {quoted(text)}.")
    limits.number(str(abs(bonus)))
    ends = [sorted((g.sign * g.keep, g.sign * g.keep * g.sides)) for g in groups]
    return Amount(
        tuple(groups),
        times,
        bonus,
        dice="".join(f"{'+' if g.sign > 0 else '-'}{g}" for g in groups).removeprefix("+"),
        count=limits.within(sum(group.count for group in groups), limits.DICE, "dice"),
        low=sum(low for low, _ in ends),
        high=sum(high for _, high in ends),
    )


def _dice(term: re.Match[str], sign: int) -> Dice:
    count = limits.within(limits.number(term["count"] or "1"), limits.DICE, "dice")
    sides = 100 if term["sides"] == "%" else limits.number(term["sides"])
    if not count or not sides:
        raise Refusal("Roll at least one die with at least one side, as in 1d6.")
    keep = limits.number(term["keep"]) if term["keep"] else count
    if not 1 <= keep <= count:
        raise Refusal(f"Of {count} dice you can keep from 1 to {count}, not {keep}.")
    return Dice(count, limits.within(sides, limits.SIDES, "sides"), keep, term["end"] == "l", sign)


@lru_cache(maxsize=256)
def _mean(dice: Dice) -> float:
    """The mean of the kept dice: for each face, how many of them are expected to reach it."""
    count, sides, keep = dice.count, dice.sides, dice.keep
    if keep == count:
        return count * (sides + 1) / 2
    highest = float(keep)
    for face in range(2, sides + 1):
        reach = (sides - face + 1) / sides
        if (count * reach - keep) ** 2 > 20 * count:  # Too far off for chance to carry it across.
            highest += min(count * reach, keep)
            continue
        # Binomial weights relative to the likeliest count, so that none underflows.
        likeliest = int(count * reach)
        weights = {likeliest: 1.0}
        for step in (1, -1):
            hits, weight = likeliest, 1.0
            while 0 <= hits + step <= count and weight > 1e-15:
                lower = min(hits, hits + step)
                weight *= ((count - lower) * reach / ((lower + 1) * (1 - reach))) ** step
                hits += step
                weights[hits] = weight
        highest += sum(min(n, keep) * w for n, w in weights.items()) / sum(weights.values())
    return keep * (sides + 1) - highest if dice.lowest else highest


D3, D6, D12, D20, D100, TWO_D6 = map(amount, ("d3", "d6", "d12", "d20", "d100", "2d6"))
