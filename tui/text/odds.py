"""The odds as rows of cells, for the screen's tables and for `winded odds`."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from math import ceil, floor

from msgspec import Struct
from rich.cells import cell_len

from winded.engine.odds.figures import Chance, Figures
from winded.engine.odds.trial import Trial
from winded.engine.rules.hp_models import MODELS
from winded.engine.wording import counted
from winded.tui.text.lines import Line, bar, fit, padded, width_of

OddsByName = Mapping[str, Figures]
Row = list[Line]  # its cells

_CHANCE_WIDTH = len("100% (99–100)")
_LONGEST_NAME = 14
_WIDEST_COLUMN = 24  # of variants side by side
_LONGEST_BAR = 40
# What each fate is called when it befalls any PC, and when it befalls one.
_FATES = {
    "drops": ("", "drops"),
    "dies": ("A PC dies", "dies"),
    "injured": ("An injury", "injured"),
    "loses_ability": ("Ability loss", "ability loss"),
    "drained": ("A level lost", "drained"),
    "helpless": ("A PC helpless", "helpless"),
}
_MAIN_FATES = ("drops", "dies")  # shown even if they never happened


class Table(Struct, frozen=True):
    """Its first row is its headings."""

    rows: list[Row]

    def fitted(self) -> list[Row]:
        """Each cell after a space, and as wide as its column."""
        widths = self.widths
        return [
            [fit([(" ", ""), *cell], width) for cell, width in zip(row, widths, strict=True)]
            for row in self.rows
        ]

    @property
    def widths(self) -> list[int]:
        """No column is narrower than a chance can be, so none moves as the runs come in."""
        columns = zip(*self.rows, strict=True)
        return [1 + max(_CHANCE_WIDTH, *map(width_of, column)) for column in columns]

    def lines(self) -> list[Line]:
        return [[span for cell in row for span in cell] for row in self.fitted()]


def chance(of: Chance) -> Line:
    """A percentage and its interval. Rounding never makes it certain, or narrows the interval."""
    percent = round(100 * of.share)
    if percent == 0 and of.times > 0:
        shown = "<1"
    elif percent == 100 and of.times < of.runs:
        shown = ">99"
    else:
        shown = str(percent)
    low, high = of.interval
    return [(f"{shown:>3}%", ""), (f" ({floor(100 * low)}–{ceil(100 * high)})", "dim")]


def heading(trial: Trial, done: int) -> str:
    state = trial.state
    start = f"from round {state.round}" if state.fight else "from the start"
    runs = counted(done, "run") if done == trial.runs else f"{done:,} of {trial.runs:,} runs"
    return f"Odds {start} · {runs} · {trial.habits.abreast} abreast · (95% intervals)"


def fight_tables(odds: OddsByName, width: int) -> list[Table]:
    """The odds of one fight: in full for one variant, or side by side for several."""
    rows = [_headings("", odds), *_headlines(odds, width)]
    if len(odds) > 1:
        return [Table(rows + _side_by_side(odds))]
    [figures] = odds.values()
    model = figures.model
    rounds = (
        f"{figures.rounds:.1f} on average, and at most {figures.rounds_90} in nine fights of ten"
    )
    rows.append(_words("Rounds", [rounds]))
    if figures.left:
        shares = (
            f"{left:.0%} of their {_points(model, kind)}" for kind, left in figures.left.items()
        )
        rows.append(_words("After a win", [f"the PCs have {', '.join(shares)}"]))
    return [Table(rows), _pc_table(model, figures)] if figures.pcs else [Table(rows)]


def day_table(odds: OddsByName, width: int) -> Table:
    """Survival against the number of fights."""
    wins, no_deaths = [_headings("Wins them all", odds)], [_headings("With no PC dead", odds)]
    by_fight = zip(*(figures.fights for figures in odds.values()), strict=True)
    for number, streaks in enumerate(by_fight, 1):
        label = counted(number, "fight")
        wins += _chances(label, [each["win"] for each in streaks], "good", width)
        unharmed = [each["no_deaths"] for each in streaks]
        no_deaths += _chances(label, unharmed, "friend", width, is_main=False)
    return Table([*wins, _words("", [""] * len(odds)), *no_deaths])


def _headlines(odds: OddsByName, width: int) -> list[Row]:
    """A win and a death, and whatever else befell the party under some variant."""
    rows = _chances("Party wins", [each.results["win"] for each in odds.values()], "good", width)
    rows += _cost(list(odds.values()))
    others = [("A draw", [each.results["draw"] for each in odds.values()], False)]
    for fate, (label, _) in _FATES.items():
        if label:
            others.append((label, [each.any_pc[fate] for each in odds.values()], fate == "dies"))
    for label, chances, is_main in others:
        if is_main or any(each.times for each in chances):
            rows += _chances(label, chances, "bad" if is_main else "warn", width, is_main)
    return rows


def _cost(columns: Sequence[Figures]) -> list[Row]:
    """What the win takes in spells, and the chance of one with no spells, turning or items."""
    if not any(each.without_magic for each in columns):
        return []
    without = [chance(each.without_magic or each.results["win"]) for each in columns]
    if len(columns) > 1:
        spells = [f"{each.spells:4.1f}" for each in columns]
        return [_words("  spells cast", spells), [[("  no magic", "")], *without]]
    spells_cast = f"{columns[0].spells:.1f}"
    spending = "" if spells_cast == "0.0" else f"spending {spells_cast} spells; "
    (share, role), interval = without[0]
    cost = [(spending, ""), (share.strip(), role), interval, (" with no magic or items", "")]
    return [[[], cost]]


def _chances(
    label: str, chances: Sequence[Chance], role: str, width: int, is_main: bool = True
) -> list[Row]:
    """One variant's chance has a bar beside it. Of several, only a main one has bars, above it."""
    if len(chances) == 1:
        length = max(5, min(_LONGEST_BAR, width - 2 * _CHANCE_WIDTH - 6))
        drawn = (f"{bar(chances[0].share, 1, length)} ", role)
        return [[[(label, "")], [drawn, *chance(chances[0])]]]
    figures = [chance(each) for each in chances]
    if not is_main:
        return [[[(label, "")], *figures]]
    room = (width - _LONGEST_NAME - len("  drops")) // len(chances) - 1
    length = max(_CHANCE_WIDTH, min(_WIDEST_COLUMN, room))
    bars = [[(bar(each.share, 1, length), role)] for each in chances]
    return [[[(label, "")], *bars], [[], *figures]]


def _pc_table(model: str, figures: Figures) -> Table:
    """Under one model: a row for each PC, and a column for each fate."""
    fates = [
        fate
        for fate in _FATES
        if fate in _MAIN_FATES or any(pc.fates[fate].times for pc in figures.pcs.values())
    ]
    last = "left after a win" if len(fates) <= 3 else "left"  # So that 80 columns hold it.
    rows = [_headings("", [*(_FATES[fate][1] for fate in fates), last])]
    for name, pc in figures.pcs.items():
        left = ", ".join(f"{mean:.1f} {_points(model, kind)}" for kind, mean in pc.left.items())
        chances = [chance(pc.fates[fate]) for fate in fates]
        rows.append([[(_shortened(name), "friend")], *chances, [(left, "")]])
    return Table(rows)


def _side_by_side(odds: OddsByName) -> list[Row]:
    """The rounds, what the PCs have after a win, and each one's main fates."""
    rows = [_words("Rounds", [f"{figures.rounds:4.1f}" for figures in odds.values()])]
    left = [
        [f"{share:4.0%} {_points(figures.model, kind)}" for kind, share in figures.left.items()]
        for figures in odds.values()
    ]
    # Some models have more kinds of point than others.
    for index, shares in enumerate(zip_longest(*left, fillvalue="")):
        rows.append(_words("" if index else "After a win", shares))
    names = list(next(iter(odds.values())).pcs)
    name_width = max((cell_len(_shortened(name)) for name in names), default=0)
    for name in names:
        for shown_name, fate in zip((name, ""), _MAIN_FATES, strict=True):
            label = [(padded(shown_name, name_width), "friend"), (f" {fate}", "")]
            rows.append([label, *(chance(each.pcs[name].fates[fate]) for each in odds.values())])
    return rows


def _shortened(name: str) -> str:
    return padded(name, _LONGEST_NAME).rstrip()


def _points(model: str, kind: str) -> str:
    """What a model calls a kind of point: "hp", "fp" or "reserves"."""
    return {"hp": MODELS[model].hp_name, "fp": "FP"}.get(kind, kind)


def _headings(label: str, titles: Iterable[str]) -> Row:
    return [[(text, "title")] for text in (f"{label} ", *titles)]


def _words(label: str, texts: Iterable[str]) -> Row:
    return [[(text, "")] for text in (label, *texts)]
