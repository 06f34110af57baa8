"""A campaign: the engine, tied to a log on disk."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from random import Random, SystemRandom
from typing import Self

from winded.engine import act, report
from winded.engine.attempt import Means, Outcome, Progress
from winded.engine.dice.cup import Roller
from winded.engine.events import Rolled
from winded.engine.history import History
from winded.engine.language.parse import parse
from winded.engine.refusal import Refusal
from winded.engine.sentences import sentence
from winded.saves.files import read_text
from winded.saves.log import Writer

# A line, or several that make one action.
Order = str | Sequence[str]


class Campaign:
    """An open campaign, created if need be. `run`, `state` and `close` are public."""

    def __init__(self, path: str | PathLike[str], seed: int | None = None) -> None:
        self.log = Writer(Path(path))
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

    def commit(self, outcome: Outcome) -> None:
        if outcome.entry:
            self.log.append(outcome.entry)

    def _act(self, order: Order, roller: Roller, progress: Progress | None) -> Outcome:
        means = Means(roller, progress=progress)
        if not isinstance(order, str):
            return act.act_together(self.history, order, means)
        parsed = parse(self.history.state, order, means.bestiary)
        if parsed.command.verb == "load":
            path = Path(parsed.command.values["file"].strip("\"'")).expanduser()
            return act.act_together(self.history, read_text(path).splitlines(), means)
        return act.act(self.history, parsed, means)
