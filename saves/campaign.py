"""A campaign: the engine, tied to a log on disk."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from os import PathLike
from os.path import expanduser
from pathlib import Path
from random import Random, SystemRandom
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from winded.engine import act, report
from winded.engine.attempt import Means, Outcome, Progress
from winded.engine.command import Command
from winded.engine.dice.cup import Roller
from winded.engine.dice.loaded import Loaded
from winded.engine.entries import Action
from winded.engine.events import Rolled
from winded.engine.history import History
from winded.engine.language.parse import parse
from winded.engine.refusal import Refusal, listed
from winded.engine.rules import classes
from winded.engine.sentences import sentence
from winded.engine.sheet import Sheet
from winded.engine.state import State
from winded.saves import phrases
from winded.saves.files import read_text
from winded.saves.log import Writer

if TYPE_CHECKING:
    from winded.saves.bestiary import Bestiary

_SPANS = ("recover", "aftermath", "downtime", "rules", "cure", "heal")
_NO_STATS = {"name", "number", "side", "named", "unseen", "force"}
# A line, or several that make one action.
Order = str | Sequence[str]


class Campaign:
    """An open campaign, created if need be. `run`, `state` and `close` are public."""

    def __init__(self, path: str | PathLike[str], seed: int | None = None) -> None:
        self.log = Writer(Path(path))
        self.warning = self.log.repair  # what the referee should be told on opening
        try:
            self._narrator = phrases.narrator()
        except Refusal as refusal:
            self._narrator = phrases.narrator(own=False)
            self.warning = f"{self.warning} {refusal} Winded's own phrases are used.".strip()
        self._seed = SystemRandom().getrandbits(64) if seed is None else seed

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.log.close()

    @property
    def history(self) -> History:
        return self.log.history

    def state(self) -> report.Json:
        """What `winded show --json` prints."""
        return report.state_json(self.history.state)

    def run(self, command: str) -> report.Json:
        """Do one command, and return what `winded run --json` prints for it."""
        try:
            outcome = self.do(command)
        except Refusal as refusal:
            return {"ok": False, "error": str(refusal), "state": self.state()}
        action, name_of = outcome.action, self.history.name_of
        events = action.events if action else ()
        return {
            "ok": True,
            "action": action and action.number,
            "text": self.tell(outcome),
            "rolls": [report.roll_json(e, name_of) for e in events if isinstance(e, Rolled)],
            "events": [report.event_json(e) for e in events if not isinstance(e, Rolled)],
            "dropped": [{"action": a.number, "reason": a.dropped} for a in outcome.dropped],
            "state": self.state(),
        }

    def tell(self, outcome: Outcome) -> str:
        """What was done, in a line."""
        action = outcome.action
        if action is None:
            return outcome.message
        done = f"Struck {action.text}" if action.dropped else sentence(action, self.history.name_of)
        dropped = (f"Dropped {each.number}: {each.dropped}" for each in outcome.dropped)
        return ". ".join(filter(None, (done, *dropped, outcome.message)))

    def do(self, order: Order) -> Outcome:
        outcome = self.decide(order)
        self.commit(outcome)
        return outcome

    def decide(
        self,
        order: Order,
        answers: Sequence[int | None] | None = None,
        progress: Progress | None = None,
    ) -> Outcome:
        """What the order comes to. Nothing changes until it is committed.

        With `answers`, raises NeedRoll for each roll that the table's options want asked for.
        """
        # The count of entries makes a command typed again after `undo` roll afresh.
        rng = Random(f"{self._seed}/{self.history.entries}")
        return self._act(order, Roller(rng, answers), progress)

    def preview(self, order: Order, progress: Progress | None = None) -> Outcome:
        """What the order comes to, as far as the first roll not yet made."""
        return self._act(order, Roller(None), progress)

    def span(self, order: Order, preview: Outcome) -> tuple[State, State] | None:
        """For a rest or a change of model that waits on dice: the worst and the best result."""
        action = preview.entry
        if not (preview.needs and isinstance(action, Action) and action.commands[0].verb in _SPANS):
            return None
        ends = []
        for face in (0.0, 0.999999):
            try:
                outcome = self._act(order, Roller(Loaded(face)), None)
            except Refusal:
                return None
            rolled = (
                {die.name for die in outcome.action.dice if die.faces} if outcome.action else ()
            )
            if not outcome.state or not {"heal", "hpdice"}.issuperset(rolled):
                return None  # Of other dice, low is not always bad.
            ends.append(outcome.state)
        return ends[0], ends[1]

    def commit(self, outcome: Outcome) -> None:
        if outcome.entry:
            self.log.append(outcome.entry)

    def understands(self, line: str) -> bool:
        try:
            parse(self.history.state, line)
        except Refusal:
            return False
        return True

    def _act(self, order: Order, roller: Roller, progress: Progress | None) -> Outcome:
        means = Means(roller, self._look_up, self._narrator, progress)
        if not isinstance(order, str):
            return act.act_together(self.history, order, means)
        parsed = parse(self.history.state, order, means.bestiary)
        command = parsed.command
        if command.verb == "load":
            path = Path(expanduser(command.values["file"].strip("\"'")))  # noqa: PTH111 (never raises)
            return act.act_together(self.history, read_text(path).split("\n"), means)
        if command.verb == "remember":
            return self._remember(command, really=roller.rng is not None)
        outcome = act.act(self.history, parsed, means)
        if "calling" in command.values and "like" not in command.values:
            return replace(outcome, message=classes.if_unknown(command.values["calling"]))
        return (
            replace(outcome, message=self._warning(command)) if command.verb == "add" else outcome
        )

    def _look_up(self, name: str) -> Mapping[str, str] | None:
        return self.bestiary.lookup(name)

    @cached_property
    def bestiary(self) -> "Bestiary":
        from winded.saves.bestiary import Bestiary  # Opening a campaign does not wait for it.

        return Bestiary()

    def _remember(self, command: Command, really: bool) -> Outcome:
        sheet = self.history.state.combatants[command.who["who"][0]].sheet
        if len(command.who["who"]) > 1:
            raise Refusal("Name just one to remember.")
        said = self.bestiary.remember(sheet) if really else f"Saves {sheet.name} to your bestiary."
        return Outcome(None, message=said)

    def _warning(self, add: Command) -> str:
        """That a monster got the defaults, and any mistakes in the user's bestiary."""
        name, said = add.values["name"], self.bestiary.problems[:1]
        if not add.values.keys() - _NO_STATS and self.bestiary.lookup(name) is None:
            near = listed(self.bestiary.near(name), "or")
            kind, _, count = name.rpartition(" ")
            near = f"`add {count} {kind}`" if kind and count.isdigit() else near
            hint = f" Did you mean {near}?" if near else ""
            blank = Sheet(name)
            stats = f"{blank.hd} HD, AC {classes.both_ways(blank.ac)} and {blank.weapon}"
            said.append(f"{name} is in no bestiary, so it has {stats}.{hint}")
        return " ".join(said)
