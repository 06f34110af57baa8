"""What is to be simulated, and the count of how its runs came out."""

from collections import Counter
from functools import cached_property
from operator import lt
from random import Random

from msgspec import Struct, field
from msgspec.structs import replace

from winded.engine import limits
from winded.engine.model.sheet import PARTY, Id
from winded.engine.model.state import Combatant, State
from winded.engine.odds.run import Result, Run, Watch, encounter, standing
from winded.engine.odds.variants import Variant
from winded.engine.refusal import Refusal
from winded.engine.tactics.chooser import Chooser
from winded.engine.tactics.habits import Habits

MAX_RUNS = 1_000_000
MAX_FIGHTS = 100
MAX_ABREAST = 100
ANY_PC = ""  # in place of an id in `Tally.fates`


class Trial(Struct, frozen=True, dict=True):
    """What to simulate: `runs` runs from this state, each of up to `fights` fights in a row."""

    state: State
    seed: int
    runs: int
    compare: tuple[Variant, ...] = ()  # With none, the table's rules alone are played.
    fights: int = 1
    habits: Habits = Habits()
    tries_without_magic: bool = False  # as well, to show what a win costs

    def __post_init__(self) -> None:
        at_least_one(self.runs, MAX_RUNS, "runs")
        at_least_one(self.fights, MAX_FIGHTS, "fights")
        at_least_one(self.habits.abreast, MAX_ABREAST, "fighters abreast")
        party, foes = standing(self.state)
        sides = {combatant.sheet.side for combatant in self.state.combatants.values()}
        if PARTY not in sides:
            raise Refusal("There is no party to give odds for. Try `pc Brand fighter 1`.")
        if not party:
            raise Refusal("Nobody in the party is up to fight. `cure` or `set` someone first.")
        if not foes:
            cause = "There are no foes" if sides == {PARTY} else "None of the foes is up"
            raise Refusal(f"{cause} to fight. Try `add 3 goblin`.")

    def dice_of_run(self, number: int) -> Random:
        return Random(f"{self.seed}/{number}")

    # These are kept from one batch of runs to the next, with all that has been worked out for them.

    @cached_property
    def start(self) -> State:
        """Nobody goes up a level in a run, so to share out XP would only take time."""
        combatants = {
            who: replace(each, sheet=replace(each.sheet, half_shares=0))
            for who, each in self.state.combatants.items()
        }
        return replace(self.state, combatants=combatants)

    @cached_property
    def chooser(self) -> Chooser:
        return Chooser(self.habits)

    @cached_property
    def chooser_without_magic(self) -> Chooser:
        return Chooser(replace(self.habits, magic=False))

    @property
    def variants(self) -> tuple[Variant, ...]:
        return self.compare or (Variant(self.state.model),)

    @cached_property
    def pcs(self) -> list[Combatant]:
        return [
            combatant
            for combatant in self.state.combatants.values()
            if combatant.sheet.kind == "pc" and not combatant.away
        ]


def at_least_one(value: int, limit: int, what: str) -> int:
    """Return the value, or refuse it if it is not from 1 to the limit."""
    if value < 1:
        raise Refusal(f"The number of {what} is from 1 to {limit:,}, not {value:,}.")
    return limits.within(value, limit, what)


class Tally(Struct):
    """One variant's runs. All whole numbers, so the order of adding tallies cannot change the sum.

    Only `streaks` and `no_deaths` look past the first fight.
    """

    results: Counter[str] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    spells: Counter[int] = field(default_factory=Counter)  # runs, by how many the party cast
    # The results of the same runs with no magic or items, and of those in which any was used.
    without_magic: Counter[str] = field(default_factory=Counter)
    used_magic: Counter[str] = field(default_factory=Counter)
    # The runs in which a fate befell a PC. ANY_PC stands for any living PC of the party.
    fates: Counter[tuple[str, Id]] = field(default_factory=Counter)
    # Points of each kind at the moment of winning, and their maxima.
    left: Counter[tuple[str, Id]] = field(default_factory=Counter)
    most: Counter[tuple[str, Id]] = field(default_factory=Counter)
    # Runs that won this many fights in a row, and those that also lost no PC on the way.
    streaks: Counter[int] = field(default_factory=Counter)
    no_deaths: Counter[int] = field(default_factory=Counter)

    @property
    def runs(self) -> int:
        return self.results.total()

    @property
    def mean_spells(self) -> float:
        return sum(count * times for count, times in self.spells.items()) / self.runs

    def add(self, other: "Tally") -> None:
        for name in self.__struct_fields__:
            getattr(self, name).update(getattr(other, name))


def simulate(trial: Trial, numbers: range, watch: Watch | None = None) -> dict[str, Tally]:
    """These runs under each variant. A run's dice depend on the seed and its number alone."""
    tallies = {variant.name: Tally() for variant in trial.variants}

    def begin(variant: Variant, number: int, chooser: Chooser) -> Run:
        run = Run(trial.start, trial.dice_of_run(number), watch, chooser)
        # In every run, so that no one roll of new hit points or tracks colours them all.
        if variant.change:
            run.do(variant.change)
        return run

    for variant in trial.variants:
        tally = tallies[variant.name]
        for number in numbers:
            result, used_magic = _play(trial, begin(variant, number, trial.chooser), tally)
            if trial.tries_without_magic:
                if used_magic:  # Any other run would only be played again as it was.
                    tally.used_magic[result] += 1
                    result, _ = begin(variant, number, trial.chooser_without_magic).fight()
                tally.without_magic[result] += 1
    return tallies


def _play(trial: Trial, run: Run, tally: Tally) -> tuple[Result, bool]:
    """Play one run's fights until one is not won, and count them in the tally.

    Returns the result of the first, and whether the party used any magic in it.
    """
    start, pcs = run.state, trial.pcs
    living = [pc.id for pc in pcs if pc.sheet.side == PARTY and pc.status != "dead"]
    for fight in range(1, trial.fights + 1):
        if fight > 1:
            run.rest()
            run.meet(encounter(start))
        result, rounds = run.fight()
        won = result == "win"
        at_the_end = run.state
        if fight < trial.fights or not run.is_settled(won):
            run.play_out_the_dying(won)
        if fight == 1:
            first = result, run.used_magic
            tally.results[result] += 1
            tally.rounds[rounds] += 1
            tally.spells[run.spells_cast] += 1
            _count_fates(tally, pcs, run)
            if won:
                for who in living:
                    _count_points(tally, at_the_end.combatants[who])
        if not won:
            break
        tally.streaks[fight] += 1
        if all(run.state.combatants[who].status != "dead" for who in living):
            tally.no_deaths[fight] += 1
    return first


def _count_fates(tally: Tally, pcs: list[Combatant], run: Run) -> None:
    befell_any = set()
    for before in pcs:
        for fate in _fates(before, run):
            tally.fates[fate, before.id] += 1
            if before.sheet.side == PARTY and before.status != "dead":
                befell_any.add(fate)
    for fate in befell_any:
        tally.fates[fate, ANY_PC] += 1


def _fates(before: Combatant, run: Run) -> list[str]:
    after = run.state.combatants[before.id]
    fates = ["drops"] if before.id in run.dropped else []
    if before.id in run.made_helpless:
        fates.append("helpless")
    if after.status == "dead":
        return [*fates, "dies"]
    if after.sheet.level != before.sheet.level:
        fates.append("drained")
    if any(injury not in before.injuries for injury in after.injuries):
        fates.append("injured")
    if any(map(lt, after.sheet.abilities, before.sheet.abilities)):
        fates.append("loses_ability")
    return fates


def _count_points(tally: Tally, combatant: Combatant) -> None:
    for kind, left, most in (
        ("hp", combatant.hp, combatant.max_hp),
        ("fp", combatant.fp, combatant.max_hp),
        ("reserves", combatant.reserves, combatant.max_reserves),
    ):
        if left is not None and most:
            tally.left[kind, combatant.id] += 0 if combatant.status == "dead" else max(0, left)
            tally.most[kind, combatant.id] += most
